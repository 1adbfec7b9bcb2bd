package naming_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

const (
	text  = "{type: string}"
	ref   = "{type: object, required: [name], properties: {name: " + text + "}}"
	refs  = "{type: array, items: " + ref + "}"
	wider = "{type: object, required: [name], properties: {name: " + text + ", key: " + text + "}}"
)

func object(properties string) string { return "{type: object, properties: {" + properties + "}}" }

func name(t *testing.T, crds, overrides string, pins ir.Pins) (map[string]string, ir.Pins, error) {
	t.Helper()
	var c config.Config
	assert.OK(t, yaml.Unmarshal([]byte("overrides: ["+overrides+"]"), &c))
	resources, _ := sdktest.Resources(t, crds)
	packages, pins, err := sdktest.Name(resources, graph.Options{Overrides: assert.Must(c.ParsedOverrides())(t).ByPath, Pins: pins})
	return sdktest.Fields(packages), pins, err
}

// expect takes lines of "Struct.key Name Type", or of "Struct.key" alone for a field that must not exist.
func expect(t *testing.T, crds, overrides string, pins ir.Pins, want ...string) ir.Pins {
	t.Helper()
	fields, pins, err := name(t, crds, overrides, pins)
	assert.OK(t, err)
	for _, line := range want {
		if key, field, _ := strings.Cut(line, " "); fields[key] != field {
			t.Errorf("%s is %q, want %q", key, fields[key], field)
		}
	}
	return pins
}

func widget(properties string) string { return sdktest.CRD("Widget", properties) }

func TestSharing(t *testing.T) {
	expect(t, widget("status: "+object("secret: "+wider)+", spec: "+object("secrets: "+refs+", info: "+ref+", a: "+object("secret: "+ref)+", b: "+object("secret: "+wider))), "", nil,
		"WidgetSpec.secrets Secrets []WidgetSecret",
		"WidgetA.secret Secret *WidgetSecret",
		"WidgetSpec.info Info *WidgetInfo",
		"WidgetB.secret Secret *WidgetBSecret",
		"WidgetStatus.secret Secret *WidgetBSecret",
		"WidgetSpecPatch.info Info *WidgetInfoPatch",
		"WidgetSpecPatch.secrets Secrets []WidgetSecret",
		"WidgetInfoPatch.name Name *string",
		"WidgetInput.status")
}

func TestCollisions(t *testing.T) {
	expect(t, sdktest.CRD("WidgetSpec", "")+widget("name: "+text+", spec: "+object("URL: "+text+", url: "+text+", getUrl: "+text+", unknown: "+text+", list: "+ref)), "", nil,
		"Widget.name NameField *string",
		"Widget.spec Spec *WidgetSpec2",
		"WidgetSpec2.url URL *string",
		"WidgetSpec2.URL URL2 *string",
		"WidgetSpec2.getUrl GetURLField *string",
		"WidgetSpec2.unknown UnknownField *string",
		"WidgetSpec2.list List *WidgetSpecList2")
}

func TestTheLockKeepsNames(t *testing.T) {
	deep := func(a, b string) string { return "a: " + object("ref: "+a) + ", b: " + object("ref: "+b) }
	pins := expect(t, widget(deep(ref, ref)+", URL: "+text), "", nil, "WidgetA.ref Ref *WidgetRef", "WidgetB.ref Ref *WidgetRef", "Widget.URL URL *string")
	// The first path keeps the name in a split, even if it is the one that changes.
	pins = expect(t, widget(deep(wider, ref)+", URL: "+text+", url: "+text+", ref: "+text), "", pins,
		"WidgetA.ref Ref *WidgetRef", "WidgetB.ref Ref *WidgetBRef", "Widget.URL URL *string", "Widget.url URL2 *string")
	// Equal again, they stay apart. Nor does a new kind, or a shallower path, take a name.
	pins = expect(t, sdktest.CRD("WidgetA", "x: "+text)+widget(deep(wider, wider)+", refs: "+refs), "", pins,
		"WidgetA.ref Ref *WidgetRef", "WidgetB.ref Ref *WidgetBRef", "Widget.refs Refs []WidgetRefItem", "WidgetAKind.x X *string")
	// The user's word beats the lock.
	expect(t, widget(deep(wider, wider)), "{path: Widget.a.ref, name: Ref}, {path: Widget.b.ref, name: Ref}, {path: Widget.a, fieldName: First}", pins,
		"WidgetA.ref Ref *Ref", "WidgetB.ref Ref *Ref", "Widget.a First *WidgetA", "WidgetAPatch.ref Ref *RefPatch")
}

func TestOverrides(t *testing.T) {
	crd := widget("spec: " + object("token: "+ref+", password: "+ref+", tokens: "+refs+", free: {x-kubernetes-preserve-unknown-fields: true}") + ", status: " + ref)
	expect(t, crd, `{path: Widget.spec.token, name: Secret}, {path: Widget.spec.password, name: Secret}, {path: Widget.spec.password.name, fieldName: ID}`, nil,
		"WidgetSpec.password Password *Secret", "WidgetSpec.tokens Tokens []Secret", "Secret.name ID string")
	expect(t, crd, `{path: Widget.spec.token.name, outputOnly: true}, {path: Widget.status, outputOnly: false}`, nil,
		"WidgetInput.spec Spec *WidgetSpecInput", "WidgetSpecInput.token Token *WidgetTokenInput", "WidgetTokenInput.name", "WidgetToken.name Name string",
		"WidgetSpecInput.tokens Tokens []WidgetToken", "WidgetInput.status Status *WidgetStatus", "WidgetPatch.status Status *WidgetStatusPatch")
	expect(t, crd, `{path: Widget.spec.token, goType: corev1.LocalObjectReference}, {path: Widget.spec.free, shape: {type: array, items: {$ref: Widget.status}}}, {path: Widget, name: Gadget}`, nil,
		"GadgetSpec.token Token *k8s.io/api/core/v1.LocalObjectReference", "GadgetSpec.free Free []GadgetFree", "GadgetFree.name Name string", "GadgetInput.spec Spec *GadgetSpec")

	for overrides, want := range map[string]string{
		"{path: Widget.spec.tokens.name, name: A}":                     "matches nothing: after Widget.spec.tokens can come [[]]",
		"{path: Widget.spec, version: v2, name: A}":                    "no such kind",
		"{path: Widget.spec, name: A}, {path: Widget.status, name: A}": "another shape",
		"{path: Widget.spec, name: Widget}":                            "the name of a kind",
		"{path: Widget.spec, name: AddToScheme}":                       "every package declares",
		"{path: Widget.spec.token, fieldName: DeepCopy}":               "another use",
		"{path: Widget.spec.tokens, name: A}":                          `end the path in "[]"`,
		"{path: Widget.spec.tokens, goType: metav1.Condition}":         "this is a list",
		"{path: Widget.spec, values: [a]}":                             "only a plain string",
		"{path: Widget.spec, shape: {type: string}}":                   "only a free-form value",
		"{path: Widget.spec.free, shape: {$ref: Widget.none}}":         "matches no field",
		"{path: Widget.spec.token, oneShot: true}":                     "top-level",
	} {
		_, _, err := name(t, crd, overrides, nil)
		assert.Error(t, err, want)
	}
}
