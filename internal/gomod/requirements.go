package gomod

import (
	"cmp"
	"fmt"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// The versions that the generated code is tested on.
const (
	goVersion         = "1.26.0"
	kubernetesVersion = "v0.37.2"
	jsonVersion       = "v1.27.2"
	yamlVersion       = "v1.6.0"
)

// Needs says which parts of an SDK there are that bring requirements.
type Needs struct {
	Client, TestServer bool
	// KubernetesTypes is set if the SDK relies on the fields of the k8s.io/api that crdgen knows.
	KubernetesTypes bool
	// Imports are the packages of the existing types that the SDK uses.
	Imports []string
}

// oldestKubernetes returns the first release of Kubernetes' modules that will do.
func (n Needs) oldestKubernetes() string {
	switch {
	case n.KubernetesTypes && n.importsAPI():
		return semver.MajorMinor(kubernetesVersion) + ".0"
	case n.TestServer:
		return "v0.34.0"
	case n.Client:
		return "v0.33.0"
	}
	return "v0.28.0"
}

func (n Needs) importsAPI() bool {
	return slices.ContainsFunc(n.Imports, func(path string) bool { return strings.HasPrefix(path, "k8s.io/api/") })
}

// missing returns the requirements to add or to raise, and a sentence for each to raise.
func (m goModule) missing(needs Needs) (missing []module.Version, tooOld []string) {
	lack := func(path, oldest, wanted string) {
		missing = append(missing, module.Version{Path: path, Version: wanted})
		if has := m.required[path]; has != "" {
			tooOld = append(tooOld, fmt.Sprintf("the SDK needs %s %s or later, and go.mod has %s", path, oldest, has))
		}
	}
	require := func(path, oldest, wanted string) {
		if semver.Compare(m.required[path], oldest) < 0 {
			lack(path, oldest, wanted)
		}
	}
	if language := version.Lang("go" + goVersion); version.Compare("go"+m.required["go"], language) < 0 {
		lack("go", strings.TrimPrefix(language, "go"), goVersion)
	}
	// Kubernetes' modules only work together at one release.
	oldest := needs.oldestKubernetes()
	release := cmp.Or(m.required["k8s.io/apimachinery"], m.required["k8s.io/client-go"])
	if semver.Compare(release, oldest) < 0 {
		release = kubernetesVersion
	}
	kubernetes := func(name string, isNeeded bool) {
		if isNeeded || release == kubernetesVersion && m.required["k8s.io/"+name] != "" {
			require("k8s.io/"+name, oldest, release)
		}
	}
	require("github.com/go-json-experiment/json", jsonVersion, jsonVersion)
	kubernetes("api", needs.importsAPI())
	kubernetes("apiextensions-apiserver", needs.TestServer)
	kubernetes("apimachinery", true)
	kubernetes("apiserver", needs.TestServer)
	kubernetes("client-go", needs.Client || needs.TestServer)
	require("sigs.k8s.io/yaml", "v1.0.0", yamlVersion)
	return missing, tooOld
}
