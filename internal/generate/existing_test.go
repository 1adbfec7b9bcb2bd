package generate_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

const (
	texts    = "{type: array, items: {type: string}}"
	selector = "{type: object, x-kubernetes-map-type: atomic, properties: {matchLabels: {type: object, additionalProperties: {type: string}}, " +
		"matchExpressions: {type: array, items: {type: object, required: [key, operator], properties: {key: {type: string}, operator: {type: string}, values: " + texts + "}}}}}"
)

func toleration(more string) string {
	return "{type: array, items: {type: object, properties: {effect: {type: string}, key: {type: string}, operator: {type: string}, value: {type: string}, " + more + "}}}"
}

// widgetWith returns the config for a Widget with the given spec, and further settings in YAML's flow style.
func widgetWith(t *testing.T, m *sdktest.Module, spec, settings string) (c config.Config) {
	assert.OK(t, yaml.UnmarshalStrict([]byte("{noClient: true, "+settings+"}"), &c))
	c.Sources = config.Sources(m.Write("crd.yaml", sdktest.CRD("Widget", "spec: {type: object, properties: {"+spec+"}}")))
	return c
}

func wantFields(t *testing.T, m *sdktest.Module, c config.Config, want map[string]string) {
	t.Helper()
	fields := sdktest.Fields(m.Generate("sdk", c).Packages)
	for key, field := range want {
		if got := strings.ReplaceAll(fields[key], "k8s.io/apimachinery/pkg/apis/meta/", "meta"); got != field {
			t.Errorf("%s is %q, want %q", key, got, field)
		}
	}
}

func TestOverridesByType(t *testing.T) {
	t.Parallel()
	m, spec := sdktest.NewModule(t), "pods: "+selector+", nodes: {type: array, items: "+selector+"}, mode: {type: string, enum: [a]}"
	wantFields(t, m, widgetWith(t, m, spec, "overrides: [{type: LabelSelector, name: Picker}, {type: WidgetMode, name: Mode}]"), map[string]string{
		"WidgetSpec.pods": "Pods *Picker", "WidgetSpec.nodes": "Nodes []Picker", "WidgetSpec.mode": "Mode *Mode",
	})
	if enums := sdktest.ReadFile(t, m.Path("sdk/example.com/v1/enums.go")); !strings.Contains(enums, "\tModeA ") {
		t.Errorf("the constant does not follow its type:\n%s", enums)
	}
	wantFields(t, m, widgetWith(t, m, spec, "overrides: [{type: Picker, goType: metav1.LabelSelector}]"), map[string]string{
		"WidgetSpec.pods": "Pods *metav1.LabelSelector", "WidgetSpec.nodes": "Nodes []metav1.LabelSelector", "LabelSelectorRequirement.key": "",
	})
	m.Lint()
	// The lock has kept the name meanwhile.
	wantFields(t, m, widgetWith(t, m, spec, ""), map[string]string{"WidgetSpec.pods": "Pods *Picker"})

	for overrides, message := range map[string]string{
		"{type: Nope, name: A}":                        "the type Nope matches nothing",
		"{type: Picker, name: A, version: v2}":         "the type Picker matches nothing",
		"{type: Picker, name: WidgetInput}":            "another use for the name WidgetInput",
		"{type: Widget, goType: metav1.Status}":        "a kind cannot be an existing type",
		"{type: Picker, fieldName: A}":                 "the other keys need a path",
		"{type: Picker, path: Widget.spec, name: Foo}": "either a path or a type",
		"{type: WidgetSpec, goType: metav1.Status}, {path: Widget.spec.mode, outputOnly: true}": "it holds an output-only field",
	} {
		_, err := m.Job("sdk", widgetWith(t, m, spec, "overrides: ["+overrides+"]")).Model(t.Context())
		assert.Error(t, err, message)
	}
}

func TestKubernetesTypesLoseNoDeclaredField(t *testing.T) {
	t.Parallel()
	const seconds = "tolerationSeconds: {type: integer, format: int64}"
	for _, c := range []struct{ members, overrides, want, comment string }{
		{seconds, "", "[]k8s.io/api/core/v1.Toleration", ""},
		{seconds + ", newer: {type: string}", "", "[]Toleration", "The real type has no field for newer."},
		{"tolerationSeconds: {type: string}", "", "[]Toleration", "The real type has another type for tolerationSeconds."},
		{seconds, "{path: 'Widget.spec.tolerations[].key', fieldName: Taint}", "[]Toleration", "would undo an override"},
		{seconds, "{path: 'Widget.spec.tolerations[].key', outputOnly: true}", "[]Toleration", "would undo an override"},
	} {
		m := sdktest.NewModule(t)
		settings := widgetWith(t, m, "tolerations: "+toleration(c.members), "kubernetesTypes: true, overrides: ["+c.overrides+"]")
		wantFields(t, m, settings, map[string]string{"WidgetSpec.tolerations": "Tolerations " + c.want})
		if source := sdktest.ReadFile(t, m.Path("sdk/example.com/v1/types.go")); !strings.Contains(source, c.comment) {
			t.Errorf("no comment says %q", c.comment)
		}
	}
}

// The packages have the names of variables in generated code, and the types are of every sort.
func TestExistingTypesOfAnySort(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	m.Write("room/types.go", "package room\n\ntype Level uint8\n\ntype Table map[string][]int\n\ntype Anything = any\n")
	m.Write("structs/types.go", "package structs\n\ntype Labels = map[string]string\n\ntype Pair struct {\n\tA []string `json:\"a\"`\n}\n")
	const open = "{x-kubernetes-preserve-unknown-fields: true}"
	c := typesFrom(m.Write("crd.yaml", sdktest.CRD("Widget", `spec: {type: object, required: [level, pair, table], properties: {
    level: {type: integer}, pair: `+open+`, table: `+open+`, anything: `+open+`, labels: `+open+`, free: `+open+`,
    plain: {type: object, additionalProperties: {type: string}}}}`)))
	for field, goType := range map[string]string{
		"level": "room.Level", "table": "room.Table", "anything": "room.Anything", "labels": "structs.Labels", "pair": "structs.Pair",
	} {
		c.Overrides = append(c.Overrides, config.Override{Path: "Widget.spec." + field, GoType: sdktest.ModulePath + "/" + goType})
	}
	m.Generate("sdk", c)
	const start = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {level: 0, pair: {a: [b]}, table: {a: [1]}"
	m.Write("objects/least.yaml", start+"}}")
	m.Write("objects/most.yaml", start+", anything: [1, {a: b}], labels: {a: b}, plain: {c: d}, free: 1}}")
	m.Accept(m.Samples("sdk", m.Path("objects/*")))
}
