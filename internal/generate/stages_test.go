package generate_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// mayImport lists, for each package in internal, the others that it may use. It is in the order of
// the stages, and an entry may name only those before it.
var mayImport = []struct{ pkg, others string }{
	{"ir", ""},
	{"words", ""},
	{"source", "ir"},
	{"openapi", "ir"},
	{"load", "ir source openapi"},
	{"shapes", "ir"},
	{"baseline", "ir openapi shapes"},
	{"kubetypes", "ir words"},
	{"graph", "ir words shapes kubetypes"},
	{"naming", "ir words graph"},
	{"rules", "ir graph"},
	{"emit", "ir graph"},
	{"emit/golang", "ir graph rules emit"},
	{"emit/typescript", "ir graph emit"},
	{"output", "ir"},

	{"compat", "ir shapes graph emit/golang emit/typescript"},
	{"config", "ir source openapi compat"},
	{"gomod", ""},
	{"installable", "ir source openapi"},
	{"scaffold", "output gomod"},
	{"convert", "ir words load graph naming rules emit/golang emit/typescript"},
	{"uses", "ir graph emit/golang compat"},
	{"vet", ""},
	{"report", "output compat uses"},
	{"generate", "ir source load baseline graph naming emit/golang emit/typescript output config gomod installable scaffold convert compat uses"},
}

// productPackages returns the packages in internal, less the tests' helpers.
func productPackages(t *testing.T) map[string]*build.Package {
	t.Helper()
	packages := map[string]*build.Package{}
	visit := func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if dir == "sdktest" || path.Base(dir) == "testdata" {
			return fs.SkipDir
		}
		packages[dir], err = build.ImportDir(sdktest.Repo("internal", dir), 0)
		return err
	}
	assert.OK(t, fs.WalkDir(os.DirFS(sdktest.Repo("internal")), ".", visit))
	return packages
}

func TestStagesImportOneWay(t *testing.T) {
	packages := productPackages(t)
	if len(packages) != len(mayImport) {
		t.Errorf("internal has %d packages, and the list has %d", len(packages), len(mayImport))
	}
	var earlier []string
	for _, stage := range mayImport {
		beforeGo := !slices.Contains(earlier, "naming") && stage.pkg != "naming"
		for _, imported := range packages[stage.pkg].Imports {
			other, isOurs := strings.CutPrefix(imported, "github.com/crdgen/crdgen/internal/")
			if isOurs && (!slices.Contains(strings.Fields(stage.others), other) || !slices.Contains(earlier, other)) {
				t.Errorf("%s imports %s", stage.pkg, other)
			}
			if beforeGo && (strings.HasPrefix(imported, "go/") || strings.Contains(imported, "jennifer")) {
				t.Errorf("%s comes before any language, and imports %s", stage.pkg, imported)
			}
		}
		earlier = append(earlier, stage.pkg)
	}
}

func TestOnlyThePresetKnowsArgoCD(t *testing.T) {
	for dir, pkg := range productPackages(t) {
		for _, name := range pkg.GoFiles {
			source := strings.ToLower(sdktest.ReadFile(t, sdktest.Repo("internal", dir, name)))
			if strings.Contains(source, "argo") {
				t.Errorf("internal/%s/%s mentions Argo", dir, name)
			}
		}
	}
}
