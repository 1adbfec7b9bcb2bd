package typescript

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

// keyOf returns a text that is the same for manifests that differ only in what their author cannot write.
func keyOf(manifest []byte) string { return exercise.Writable(manifest).Key() }

// convertAll converts the manifests that a pattern matches, and returns what they have to evaluate to.
// It leaves out those with a number that JavaScript cannot hold.
func (p project) convertAll(sdk string, c config.Config, pattern string) (wanted []string) {
	p.t.Helper()
	p.Generate(sdk, c)
	var files []string
	for _, file := range sdktest.Glob(p.t, pattern) {
		if filepath.Base(filepath.Dir(file)) == "big-integers-and-numbers" {
			assert.Error(p.t, p.convert(sdk, c, file), "JavaScript cannot hold the number 9007199254740993, and would send 9007199254740992")
			continue
		}
		files, wanted = append(files, file), append(wanted, keyOf([]byte(sdktest.ReadFile(p.t, file))))
	}
	assert.OK(p.t, p.convert(sdk, c, files...))
	return wanted
}

func TestCases(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, p project) {
		cases := sdktest.Repo("testdata", "crds", "cases")
		wanted := p.convertAll("sdk", p.settings(cases), cases+"/*/object-*.yaml")
		p.check("**/*.ts")
		p.evaluatesTo("sdk", wanted)
	})
}

func TestCorpusObjects(t *testing.T) {
	projects := sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds"))
	inBothLanguages(t, func(t *testing.T, p project) {
		argoCD := p.convertAll("argocd", p.settings(sdktest.Corpus(t, "argocd", "v3.5.1")), sdktest.Corpus(t, "argocd", "objects", "*"))
		others := p.convertAll("projects", p.settings(projects...), sdktest.Corpus(t, "projects", "*", "objects", "*"))
		p.Generate("cases", p.settings(sdktest.Corpus(t, "cases")))
		p.check("argocd/**/*.ts", "*.ts")
		p.evaluatesTo("argocd", argoCD)
		p.evaluatesTo("projects", others)
		t.Logf("%d and %d objects", len(argoCD), len(others))
	})
}

func TestCorpusCatalog(t *testing.T) {
	if os.Getenv("CRDGEN_CATALOG") == "" {
		t.Skip("set CRDGEN_CATALOG to run this; it takes minutes")
	}
	dirs := slices.Concat(sdktest.Glob(t, sdktest.Corpus(t, "catalog", "*")), sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds")))
	inBothLanguages(t, func(t *testing.T, p project) {
		for i, dir := range dirs {
			p.Generate(fmt.Sprint("sdk", i), p.settings(dir))
		}
		p.check("**/*.ts")
		t.Logf("%d folders", len(dirs))
	})
}

var faultyFile = regexp.MustCompile(`(?m)^rejected/(\S+)\.ts\(\d+,\d+\): error`)

// TestCorpusRejectedObjects writes each as it stands, since convert would refuse most.
func TestCorpusRejectedObjects(t *testing.T) {
	files := sdktest.Glob(t, sdktest.Corpus(t, "argocd", "rejected", "*.yaml"))
	inBothLanguages(t, func(t *testing.T, p project) {
		p.Generate("sdk", p.settings(sdktest.Corpus(t, "argocd", "v3.5.1")))
		control := sdktest.Glob(t, sdktest.Corpus(t, "argocd", "objects", "*.yaml"))[0]
		for _, file := range append([]string{control}, files...) {
			object := exercise.Writable([]byte(sdktest.ReadFile(t, file)))
			use := "export const object: sdk.%sInput = %s;"
			if p.language == ir.Pulumi {
				use = `export const object = new sdk.%s("a", %s);`
			}
			code := fmt.Sprintf(`import * as sdk from "../sdk/argoproj.io/v1alpha1.js";`+use, object.Get("kind").Scalar(), object.JSON())
			p.Write("rejected/"+filepath.Base(file)+".ts", code)
		}
		said, _ := p.tool("tsc", "--noEmit").Output()
		refused := map[string]bool{}
		for _, match := range faultyFile.FindAllStringSubmatch(string(said), -1) {
			refused[match[1]] = true
		}
		if refused[filepath.Base(control)] {
			t.Fatalf("a valid object does not compile either:\n%.2000s", said)
		}
		t.Logf("the compiler refuses %d of %d", len(refused), len(files))
		for line := range strings.Lines(sdktest.ReadFile(t, sdktest.Corpus(t, "argocd", "rejected", "VERDICTS.tsv"))) {
			file, verdict, _ := strings.Cut(line, "\t")
			// No type says what a name or a label may look like.
			if !refused[file] && strings.HasSuffix(file, ".yaml") && !strings.Contains(verdict, "is invalid: metadata.") {
				t.Errorf("%s compiles, although %s", file, verdict)
			}
		}
	})
}

var exportedName = regexp.MustCompile(`(?m)^export (?:interface|type|class|const) (\w+)`)

func TestCorpusReleasesKeepNames(t *testing.T) {
	releases := sdktest.Releases(t)
	inBothLanguages(t, func(t *testing.T, p project) {
		var before []string
		for _, release := range releases {
			p.Generate("sdk", p.settings(release))
			var names []string
			for _, match := range exportedName.FindAllStringSubmatch(sdktest.ReadFile(t, p.Path("sdk/argoproj.io/v1alpha1.ts")), -1) {
				names = append(names, match[1])
			}
			// Argo CD dropped Ksonnet in v2.4.0, and its types went with their field.
			isAccountedFor := func(name string) bool { return slices.Contains(names, name) || strings.Contains(name, "Ksonnet") }
			if lost := slices.DeleteFunc(before, isAccountedFor); len(lost) > 0 {
				t.Errorf("%s loses %q", filepath.Base(release), lost)
			}
			before = names
		}
	})
}
