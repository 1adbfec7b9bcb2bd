package openapi_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestGoTypes(t *testing.T) {
	const preserve = "x-kubernetes-preserve-unknown-fields: true"
	for _, c := range []struct{ schema, want, warning string }{
		{"type: integer", "*int64", ""},
		{"type: integer, format: int32", "*int32", ""},
		{"type: integer, format: int32, maximum: 4294967295", "*int64", ""},
		{"type: number, format: float", "*float64", ""},
		{"type: string, format: date-time", "*crd.Time", ""},
		{"type: string, format: byte, nullable: true", "crd.Nullable[crd.Bytes]", ""},
		{"type: string, format: made-up", "*string", ""},
		{"anyOf: [{type: integer}, {type: string}]", "*crd.IntOrString", ""},
		{"x-kubernetes-int-or-string: true, pattern: '([KMGTPE]i)?'", "*crd.Quantity", ""},
		{"type: boolean, enum: [true]", "*bool", ""},
		{"type: number, enum: [0.5, null]", "*WidgetValue", ""},
		{"type: object", "*WidgetValue", ""},
		{"type: object, additionalProperties: false", "*WidgetValue", ""},
		{"type: object, additionalProperties: true", "map[string]crd.JSON", ""},
		{"type: object, additionalProperties: true, properties: {a: {type: string}}", "*WidgetValue", ""},
		{"type: object, additionalProperties: {type: array, items: {type: string, nullable: true}}", "map[string][]*string", ""},
		{"type: object, nullable: true, " + preserve, "crd.JSON", ""},
		{"type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: string}}, " + preserve, "crd.JSON", ""},
		{"type: object, x-kubernetes-embedded-resource: true, properties: {spec: {type: string}}", "*WidgetValue", ""},
		{"description: no type", "crd.JSON", "Widget.value: the schema has no type"},
		{"type: number, default: '0.5'", "*float64", `the default "0.5" is not of type number`},
		{"type: int", "crd.JSON", `type "int" is unknown`},
		{"type: [string, 'null']", "crd.JSON", `Widget.value: its "type" is malformed`},
		{"type: string, required: true", "crd.JSON", `its "required" is malformed`},
		{"$ref: '#/a'", "crd.JSON", "$ref"},
		{"type: array", "[]crd.JSON", "Widget.value[]: "},
		{"type: array, items: [{type: string}]", "[]crd.JSON", "Widget.value[]: "},
		{"type: array, items: {properties: []}", "[]crd.JSON", `Widget.value[]: its "properties" is malformed`},
	} {
		resources, warnings := sdktest.Resources(t, sdktest.CRD("Widget", "value: {"+c.schema+"}, other: {type: string}"))
		packages, _, err := sdktest.Name(resources, graph.Options{})
		assert.OK(t, err)
		fields, warned := sdktest.Fields(packages), strings.Join(warnings, "\n")
		if fields["Widget.value"] != "Value "+c.want || fields["Widget.other"] != "Other *string" || !strings.Contains(warned, c.warning) || (warned == "") != (c.warning == "") {
			t.Errorf("%s: got %s with warnings %q", c.schema, fields["Widget.value"], warnings)
		}
	}
}

func TestWithoutPruningAnObjectIsFreeForm(t *testing.T) {
	crd := strings.Replace(sdktest.CRD("Widget", "value: {type: object}"), "scope:", "preserveUnknownFields: true\n  scope:", 1)
	if resources, _ := sdktest.Resources(t, crd); resources[0].Schema.Property("value").Form != ir.FreeForm || !resources[0].Schema.Open {
		t.Errorf("got %+v", resources[0].Schema)
	}
}

func TestDeprecation(t *testing.T) {
	for description, want := range map[string]ir.Doc{
		`A size.\n\nDeprecated: use\nlimit.\n\nMore.`: {Description: "A size.\n\nMore.", Deprecated: "use\nlimit."},
		`A size. DEPRECATED - use limit.`:             {Description: "A size.", Deprecated: "use limit."},
		`Deprecated in favour of limit.`:              {Deprecated: "Deprecated in favour of limit."},
		`Deprecated`:                                  {Deprecated: "the CRD gives no reason."},
		`Deprecated APIs to allow.`:                   {Description: "Deprecated APIs to allow."},
		`Replaces the deprecated: size.`:              {Description: "Replaces the deprecated: size."},
	} {
		resources, _ := sdktest.Resources(t, sdktest.CRD("Widget", `size: {type: string, description: "`+description+`"}`))
		if got := resources[0].Schema.Property("size").Doc; got != want {
			t.Errorf("%s: got %q", description, got)
		}
	}
}
