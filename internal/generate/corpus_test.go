package generate_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

func from(sources ...string) config.Config { return config.Config{Sources: config.Sources(sources...)} }

func typesFrom(sources ...string) config.Config {
	return config.Config{Sources: config.Sources(sources...), NoClient: true}
}

func TestCases(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	cases := sdktest.Repo("testdata", "crds", "cases")
	m.Generate("sdk", from(cases))
	m.Lint()
	samples := m.Samples("sdk", cases+"/*/object-*.yaml")
	m.Accept(samples)
	converts(t, m, "sdk", from(cases), samples)
	if len(m.Warnings) > 0 {
		t.Errorf("unexpected warnings: %q", m.Warnings)
	}
}

func TestCorpusCases(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	m.Generate("sdk", typesFrom(sdktest.Corpus(t, "cases")))
	m.Accept(m.Samples("sdk", sdktest.Corpus(t, "cases", "*", "object-*.yaml")))
}

func TestCorpusReleases(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	for _, release := range sdktest.Glob(t, sdktest.Corpus(t, "argocd", "v*")) {
		m.Generate(filepath.Base(release), from(release))
	}
	m.Lint()
}

func TestCorpusArgoCDObjects(t *testing.T) {
	t.Parallel()
	m, objects := sdktest.NewModule(t), sdktest.Corpus(t, "argocd", "objects", "*.yaml")
	current := typesFrom(sdktest.Corpus(t, "argocd", "v3.5.1"))
	m.Generate("new", current)
	m.Accept(m.Samples("new", objects))
	converts(t, m, "new", current, m.Samples("new", objects))

	for _, release := range []string{"v2.8.0", "v2.4.0"} {
		m.Generate(release, typesFrom(sdktest.Corpus(t, "argocd", release)))
		samples, refused := m.Samples(release, objects), 0
		for i, result := range m.Exercise(samples) {
			if len(result.Losses) > 0 {
				t.Errorf("the %s SDK changed %s: %s", release, samples[i].Name, result.Losses)
			}
			if strings.Contains(result.Refusal, "unknown field") {
				refused++
			}
		}
		if refused == 0 {
			t.Errorf("no object has a field that %s lacks, so this shows nothing", release)
		}
	}
}

// These find the fields in the API server's messages.
var (
	faultyField  = regexp.MustCompile(`(?:invalid: \[?|, )([\w.\[\]]+): (?:Required|Invalid|Unsupported) value`)
	unknownField = regexp.MustCompile(`unknown field "([^"]+)"`)
	metaField    = regexp.MustCompile(`ObjectMeta(\.\w+)`)
)

func TestCorpusRejectedObjects(t *testing.T) {
	t.Parallel()
	m, dir := sdktest.NewModule(t), sdktest.Corpus(t, "argocd", "rejected")
	m.Generate("sdk", typesFrom(sdktest.Corpus(t, "argocd", "v3.5.1")))
	verdicts := map[string]string{}
	for line := range strings.Lines(sdktest.ReadFile(t, filepath.Join(dir, "VERDICTS.tsv"))) {
		file, message, _ := strings.Cut(line, "\t")
		verdicts[file] = message
	}
	samples := m.Samples("sdk", dir+"/*.yaml")
	for i, result := range m.Exercise(samples) {
		name := filepath.Base(samples[i].Name)
		var fields []string
		for _, pattern := range []*regexp.Regexp{faultyField, unknownField, metaField} {
			for _, match := range pattern.FindAllStringSubmatch(verdicts[name], -1) {
				fields = append(fields, match[1])
			}
		}
		if len(fields) == 0 {
			t.Errorf("%s: found no field in the verdict %q", name, verdicts[name])
		}
		for _, field := range fields {
			if !strings.Contains(result.Refusal, field) {
				t.Errorf("%s: the refusal does not name %s: %q", name, field, result.Refusal)
			}
		}
	}
}

func TestCorpusProjects(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	all := from(sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds"))...)
	// Rollouts and Workflows share Argo CD's package.
	all.Sources = append(all.Sources, config.Source{Source: sdktest.Corpus(t, "argocd", "v3.5.1")})
	m.Generate("sdk", all)
	samples := m.Samples("sdk", sdktest.Corpus(t, "projects", "*", "objects", "*"))
	m.Accept(samples)
	converts(t, m, "sdk", all, samples)
	m.Go("vet", "./...")
}

func TestCorpusOdd(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	for _, dir := range sdktest.Glob(t, sdktest.Corpus(t, "odd", "*")) {
		if name := filepath.Base(dir); !strings.HasPrefix(name, "helm-") {
			m.Generate(name, typesFrom(dir))
		} else if _, err := m.Job(name, from(dir)).Model(t.Context()); err == nil || !strings.Contains(err.Error(), "helm template") {
			t.Errorf("%s: got %v, want advice to render the template", name, err)
		}
	}
	m.Go("vet", "./...")
}

func TestCorpusCatalog(t *testing.T) {
	if os.Getenv("CRDGEN_CATALOG") == "" {
		t.Skip(`"make corpus" runs this; it takes many minutes`)
	}
	m, dirs := sdktest.NewModule(t), sdktest.Glob(t, sdktest.Corpus(t, "catalog", "*"))
	for _, dir := range dirs {
		m.Generate(filepath.Base(dir), from(dir))
	}
	m.Go("vet", "./...")
	t.Logf("%d folders; %d schemas fell back to free-form\n%s", len(dirs), len(m.Warnings), strings.Join(m.Warnings, "\n"))
}

func TestCorpusBundleGivesTheSameSDK(t *testing.T) {
	t.Parallel()
	folder, bundle := sdktest.NewModule(t), sdktest.NewModule(t)
	folder.Generate("sdk", from(sdktest.Corpus(t, "argocd", "v3.5.1")))
	bundle.Generate("sdk", from(sdktest.Corpus(t, "argocd", "install-v3.5.1.yaml")))
	if diff := cmp.Diff(sdktest.Snapshot(t, folder.Dir), sdktest.Snapshot(t, bundle.Dir)); diff != "" {
		t.Error(diff)
	}
}

func TestCorpusFixtureHasUpstreamsAPI(t *testing.T) {
	t.Parallel()
	fixture, upstream := sdktest.NewModule(t), sdktest.NewModule(t)
	upstream.Generate("sdk", from(sdktest.Corpus(t, "argocd", "v3.5.1")))
	fixture.Generate("sdk", from(sdktest.Repo("testdata", "crds", "argocd")))
	want, got := exportedAPI(t, upstream), exportedAPI(t, fixture)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	structs := slices.DeleteFunc(got, func(line string) bool {
		return !strings.HasPrefix(line, "type ") || !strings.Contains(line, " struct{")
	})
	if t.Logf("%d structs", len(structs)); len(structs) < 100 || len(structs) > 220 {
		t.Errorf("the SDK has %d structs, want at most 220", len(structs))
	}
}

// converts checks that each sample becomes Go code that encodes to what it came from.
func converts(t *testing.T, m *sdktest.Module, sdk string, c config.Config, samples []exercise.Sample) {
	t.Helper()
	var files []string
	for _, sample := range samples {
		files = append(files, sample.Name)
	}
	for i, line := range m.Converted(sdk, c, files) {
		if want, got := exercise.Writable([]byte(samples[i].Manifest)), exercise.Parse([]byte(line)); !got.Equal(want) {
			t.Errorf("%s converts to\n%s\nwant\n%s", samples[i].Name, got.Key(), want.Key())
		}
	}
}
