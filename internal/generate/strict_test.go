package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

const strictProperties = `spec: {type: object, required: [list, note], properties: {
  list: {type: array, items: {type: string}},
  note: {type: string, nullable: true},
  free: {type: object, additionalProperties: true},
  ratio: {type: number, format: float},
  count: {type: number, format: int32},
  port: {x-kubernetes-int-or-string: true, format: int32}}}`

// TestStrictReading gives the same manifests to ReadManifests and to convert.
func TestStrictReading(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	fixture := func(path ...string) string {
		return sdktest.ReadFile(t, sdktest.Repo(append([]string{"testdata", "manifests"}, path...)...))
	}
	widget := func(metadata, spec string) string {
		return "{apiVersion: example.com/v1, kind: Widget, metadata: " + metadata + ", spec: " + spec + "}"
	}
	settings := typesFrom(
		m.Write("widget.yaml", sdktest.CRD("Widget", strictProperties)),
		m.Write("wrapper.yaml", fixture("embedded-resource", "crd.yaml")),
		sdktest.Repo("testdata", "crds", "argocd"),
	)
	m.Generate("sdk", settings)

	// A case has either a refusal, or a part of the Input's encoding.
	cases := []struct{ manifest, refusal, encoded string }{
		{manifest: widget("{name: a}", "{note: a}"), refusal: "spec.list: Required"},
		{manifest: widget("{name: a}", "{list: []}"), refusal: "spec.note: Required"},
		{manifest: widget("{name: a}", "{list: [], note: null}"), encoded: `"note":null`},
		{manifest: widget("{name: null}", "{list: [], note: a}"), refusal: `Widget "": metadata.name: Required`},
		{manifest: widget(`{name: ""}`, "{list: [], note: a}"), refusal: "metadata.name: Required"},
		{manifest: widget("{name: null, generateName: a-}", "{list: [], note: a}"), encoded: `{"generateName":"a-"}`},
		{manifest: widget("{name: a}", "{list: [], note: a, free: {k: [{b: 1}]}}"), refusal: "spec.free.k[0].b"},
		{manifest: widget("{name: a}", "{list: [], note: a, free: {k: [1, {}]}}"), encoded: `"free":{"k":[1,{}]}`},
		{
			manifest: widget("{name: a}", "{list: [], note: a, ratio: 1e300, count: 3000000000, port: 3000000000}"),
			encoded:  `"port":3000000000`,
		},
		{manifest: fixture("embedded-resource", "obj-ok.yaml"), encoded: `"kind":"Thing"`},
		{manifest: fixture("embedded-resource", "obj-no-kind.yaml"), refusal: "spec.input.kind: Required"},
		{manifest: fixture("embedded-resource", "obj-meta-bool.yaml"), refusal: "spec.input.metadata.labels.a"},
		{manifest: fixture("embedded-resource", "obj-meta-typo.yaml"), refusal: "spec.input.metadata.lables"},
		{manifest: fixture("helm-parameter-null-value", "obj-null.yaml"), encoded: `"labels":{"team":""}}`},
	}
	var samples []exercise.Sample
	for i, c := range cases {
		file := m.Write(fmt.Sprintf("objects/%d.yaml", i), c.manifest)
		samples = append(samples, exercise.Sample{SDK: "sdk", Name: file, Manifest: c.manifest})
	}
	var files, inputs []string
	for i, result := range m.Exercise(samples) {
		c, file := cases[i], samples[i].Name
		if c.refusal != "" {
			_, err := m.Job("sdk", settings).Convert(t.Context(), []string{file}, generate.Placement{})
			assert.Error(t, err, c.refusal, result.Refusal)
			if result.Input != "" {
				t.Errorf("ReadManifests accepts %s", c.manifest)
			}
			continue
		}
		if result.Refusal != "" || !strings.Contains(result.Input, c.encoded) {
			t.Errorf("%s\nreads as %s, with the refusal %q; want %s", c.manifest, result.Input, result.Refusal, c.encoded)
		}
		files, inputs = append(files, file), append(inputs, result.Input)
	}
	for i, converted := range m.Converted("sdk", settings, files) {
		assert.JSON(t, exercise.Parse([]byte(converted)).Equal(exercise.Parse([]byte(inputs[i]))), "true")
	}
}
