package baseline_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crdgen/crdgen/internal/baseline"
	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

// standsFor checks that the baseline can take the place of the CRDs: it compares as equal, and gives the same Go types.
func standsFor(t *testing.T, name string, resources []*ir.Resource) {
	t.Helper()
	text := assert.Must(baseline.Write(resources))(t)
	remembered := assert.Must(baseline.Read(text))(t)
	if again := assert.Must(baseline.Write(remembered))(t); string(again) != string(text) {
		t.Errorf("%s is written otherwise the second time:\n%.2000s", name, udiff.Unified("first", "second", string(text), string(again)))
	}
	options := graph.Options{Presets: assert.Must(config.Presets())(t)}
	original, pins, err := sdktest.Name(resources, options)
	assert.OK(t, err)
	options.Pins = pins
	read, _, err := sdktest.Name(remembered, options)
	assert.OK(t, err)
	for _, f := range compat.Compare(read, original, ir.Go) {
		t.Errorf("%s: %s: %s", name, f.Path, f.Message)
	}
	if !maps.Equal(sdktest.Fields(read), sdktest.Fields(original)) {
		t.Errorf("%s gives other Go types", name)
	}
}

func TestStandsForTheCRDs(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"argocd", "cases", "features", "markers", "changes/unserved-stored-version-removed/old.yaml"} {
		standsFor(t, name, sdktest.ResourcesIn(t, sdktest.Repo("testdata", "crds", name)))
	}
	for seed := range 100 * random.Rounds() {
		resources, _ := sdktest.Resources(t, string(assert.Must(json.Marshal(random.New(seed).CRD("example.com")))(t)))
		standsFor(t, fmt.Sprint("seed ", seed), resources)
	}
}

func TestCorpusStandsForTheCRDs(t *testing.T) {
	t.Parallel()
	patterns := []string{"argocd/v*", "projects/*/crds", "odd/[^h]*"}
	if os.Getenv("CRDGEN_CATALOG") != "" {
		patterns = append(patterns, "catalog/*")
	}
	for _, pattern := range patterns {
		for _, dir := range sdktest.Glob(t, sdktest.Corpus(t, pattern)) {
			standsFor(t, dir, sdktest.ResourcesIn(t, dir))
		}
	}
}

func TestCorpusIsSmallAndReadable(t *testing.T) {
	t.Parallel()
	of := func(release string) string {
		return string(assert.Must(baseline.Write(sdktest.ResourcesIn(t, sdktest.Corpus(t, "argocd", release))))(t))
	}
	if size := len(of("v3.5.1")); size > 75_000 {
		t.Errorf("the baseline has %d bytes", size)
	}
	diff := udiff.Unified("v3.0.0", "v3.1.0", of("v3.0.0"), of("v3.1.0"))
	changed := strings.Count(diff, "\n+") + strings.Count(diff, "\n-")
	if t.Logf("%d bytes; %d changed lines:\n%s", len(of("v3.5.1")), changed, diff); changed > 80 || !strings.Contains(diff, `"description": {"type":"string","maxLength":255}`) {
		t.Error("the diff does not show the change plainly")
	}
}

func TestDamageIsRefused(t *testing.T) {
	const kind = `{"kinds": {"a.io/v1 A": {"plural": "as", "listKind": "AList", "schema": {"$ref": "0"}}}, "shapes": {%s}}`
	var doubling []string
	for i := range 60 {
		doubling = append(doubling, fmt.Sprintf(`"%d": {"type": "object", "properties": {"a": {"$ref": "%d"}, "b": {"$ref": "%[2]d"}}}`, i, i+1))
	}
	for shapes, want := range map[string]string{
		``: `"0" is missing`,
		`"0": {"type": "object", "properties": {"a": {"$ref": "0"}}}`: "holds itself",
		strings.Join(doubling, ", ") + `, "60": {"type": "object"}`:   "too many schemas",
	} {
		_, err := baseline.Read(fmt.Appendf(nil, kind, shapes))
		assert.Error(t, err, want)
	}
}
