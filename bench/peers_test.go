//go:build linux

package bench

import (
	"os"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// BenchmarkPeers runs other generators on Argo CD's types, as if written by hand. It downloads them.
func BenchmarkPeers(b *testing.B) {
	r, argoCD := newRig(b), objectSets(b)[0]
	tools := map[string]string{"controller-gen": installControllerGen(b)}
	for _, tool := range []string{"deepcopy-gen", "applyconfiguration-gen", "client-gen", "lister-gen", "informer-gen"} {
		tools[tool] = install(b, "k8s.io/code-generator/cmd/"+tool, "v0.37.2")
	}
	model := r.Generate("sdk", config.Config{Sources: config.Sources(argoCD.crds)})
	argoCD.writeHandWritten(b, r.Module, model.Packages, tools["controller-gen"])
	// These tools take the group and the version from the path.
	const dir = "api/argoproj/v1alpha1"
	declarations := strings.Replace(sdktest.ReadFile(b, r.Path("plain/types.go")), "package plain", "package v1alpha1", 1)
	head, _, _ := strings.Cut(declarations, "import")
	r.Write(dir+"/doc.go", "// +kubebuilder:ac:generate=true\n"+head)
	r.Write(dir+"/types.go", declarations[strings.Index(declarations, "package v1alpha1"):])
	types, out := sdktest.ModulePath+"/"+dir, sdktest.ModulePath+"/out/"
	into := func(name string) []string { return []string{"--output-dir=out/" + name, "--output-pkg=" + out + name} }
	peers := map[string][][]string{
		"controller-gen": {{"controller-gen", "object", "applyconfiguration", "paths=./" + dir}},
		"code-generator": {
			{"deepcopy-gen", "--output-file=zz_generated.deepcopy.go", types},
			append([]string{"applyconfiguration-gen", types}, into("apply")...),
			append([]string{"client-gen", "--input-base=", "--input=" + types, "--clientset-name=versioned"}, into("clientset")...),
			append([]string{"lister-gen", types}, into("listers")...),
			append([]string{"informer-gen", "--versioned-clientset-package=" + out + "clientset/versioned", "--listers-package=" + out + "listers", types}, into("informers")...),
		},
	}
	for name, commands := range peers {
		b.Run(name+"-over-crdgen", func(b *testing.B) {
			compare(b, func() usage {
				assert.OK(b, os.RemoveAll(r.Path("fresh")))
				return r.run(b, r.crdgen, "generate", argoCD.crds, "-o", "fresh")
			}, func() (total usage) {
				for _, command := range commands {
					u := r.run(b, append([]string{tools[command[0]]}, command[1:]...)...)
					total = usage{total.wall + u.wall, total.cpu + u.cpu, max(total.peak, u.peak)}
				}
				return total
			})
		})
	}
}
