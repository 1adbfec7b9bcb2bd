package compat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func diff(t *testing.T, old, next string) string {
	t.Helper()
	return diffIn(t, ir.Go, old, next)
}

// diffIn returns each finding as "RULE path impact", where impact has O for objects, G for Go and T for TypeScript.
func diffIn(t *testing.T, language ir.Language, old, next string) string {
	t.Helper()
	oldResources, _ := sdktest.Resources(t, old)
	nextResources, _ := sdktest.Resources(t, next)
	before, pins, err := sdktest.Name(oldResources, graph.Options{})
	assert.OK(t, err)
	after, _, err := sdktest.Name(nextResources, graph.Options{Pins: pins})
	assert.OK(t, err)
	var lines []string
	for _, f := range compat.Compare(before, after, language) {
		line := fmt.Sprint(f.Rule, " ", f.Path, " ", map[bool]string{true: "O"}[f.BreaksObjects], map[bool]string{true: "G"}[f.BreaksGo])
		if f.BreaksTypeScript {
			line += "T"
		}
		if f.Paths > 1 {
			line += fmt.Sprint(" x", f.Paths)
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "; ")
}

func TestSchemaRules(t *testing.T) {
	const (
		text   = "type: string"
		open   = "x-kubernetes-preserve-unknown-fields: true"
		object = "type: object, properties: {a: {type: string}}"
		list   = "type: array, items: {type: object, required: [a, b], properties: {a: {type: string}, b: {type: string}}}"
	)
	rule := func(expression, more string) string {
		return `, x-kubernetes-validations: [{rule: "` + expression + `"` + more + "}]"
	}
	// Each row has the findings for the change and for its reverse.
	for _, c := range [][4]string{
		{text, text + ", description: Reworded., title: A, example: a", "", ""},
		{"type: object", object, "FIELD_ADDED W.x.a", "FIELD_REMOVED W.x.a OG"},
		{"type: object", object + ", required: [a]", "GO_TYPE_CHANGED W.x G; FIELD_ADDED W.x.a O", "FIELD_REMOVED W.x.a OG"},
		{object, object + ", required: [a]", "GO_TYPE_CHANGED W.x G; REQUIRED_CHANGED W.x.a OG", "REQUIRED_CHANGED W.x.a G"},
		{text, "type: boolean", "TYPE_CHANGED W.x OG", "TYPE_CHANGED W.x OG"},
		{text, "x-kubernetes-int-or-string: true", "TYPE_CHANGED W.x G", "TYPE_CHANGED W.x OG"},
		{"type: array, items: {type: integer}", "type: array, items: {type: number}", "TYPE_CHANGED W.x[] G", "TYPE_CHANGED W.x[] OG"},
		{text, text + ", format: date-time", "FORMAT_CHANGED W.x OG", "FORMAT_CHANGED W.x G"},
		{text, text + ", nullable: true", "NULLABLE_CHANGED W.x G", "NULLABLE_CHANGED W.x OG"},
		{text, text + ", default: a", "DEFAULT_CHANGED W.x O", "DEFAULT_CHANGED W.x O"},
		{text, text + ", enum: [a]", "ENUM_CHANGED W.x OG", "ENUM_CHANGED W.x G"},
		{text + ", enum: [a]", text + ", enum: [b, a]", "ENUM_CHANGED W.x", "ENUM_CHANGED W.x OG"},
		{text, text + ", pattern: a", "PATTERN_CHANGED W.x O", "PATTERN_CHANGED W.x"},
		{text + ", maxLength: 2", text + ", maxLength: 1", "BOUNDS_CHANGED W.x O", "BOUNDS_CHANGED W.x"},
		{"type: number, minimum: 1", "type: number, minimum: 1, exclusiveMinimum: true", "BOUNDS_CHANGED W.x O", "BOUNDS_CHANGED W.x"},
		{"type: integer, multipleOf: 2", "type: integer, multipleOf: 4", "BOUNDS_CHANGED W.x O", "BOUNDS_CHANGED W.x"},
		{list, list + ", x-kubernetes-list-type: atomic", "", ""},
		{list, list + ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]",
			"LIST_TYPE_CHANGED W.x OG; GO_TYPE_CHANGED W.x[].b G", "LIST_TYPE_CHANGED W.x OG; GO_TYPE_CHANGED W.x[].b G"},
		{text, text + ", x-kubernetes-validations: [{rule: 'true'}]", "CEL_RULE_CHANGED W.x O", "CEL_RULE_CHANGED W.x"},
		{text, text + ", description: 'Deprecated: no.'", "DEPRECATION_CHANGED W.x", "DEPRECATION_CHANGED W.x"},
		{object, object + ", oneOf: [{required: [a]}]", "OTHER_CHANGED W.x O", "OTHER_CHANGED W.x"},
		{object, object + ", x-kubernetes-preserve-unknown-fields: true", "OTHER_CHANGED W.x", "OTHER_CHANGED W.x O; GO_TYPE_CHANGED W.x G"},
		{"type: object", "type: object, properties: {a: {type: string, default: a}}", "FIELD_ADDED W.x.a O", "FIELD_REMOVED W.x.a OG"},
		{"type: object, additionalProperties: true", "type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true, nullable: true}",
			"OTHER_CHANGED W.x{}", "OTHER_CHANGED W.x{} O"},
		{text + rule("self == 'a'", ""), text + rule("self == 'a'", ", optionalOldSelf: true"),
			"CEL_RULE_CHANGED W.x O; CEL_RULE_CHANGED W.x", "CEL_RULE_CHANGED W.x O; CEL_RULE_CHANGED W.x"},
		{text + rule("self == 'a b'", ""), text + rule("self == 'ab'", ""),
			"CEL_RULE_CHANGED W.x O; CEL_RULE_CHANGED W.x", "CEL_RULE_CHANGED W.x O; CEL_RULE_CHANGED W.x"},
		{text + ", anyOf: [{pattern: a}]", text + ", anyOf: [{pattern: b}, {pattern: a}]", "OTHER_CHANGED W.x", "OTHER_CHANGED W.x O"},
		{text + ", maxLength: 1, default: a", "x-kubernetes-int-or-string: true, maxLength: 1, maximum: 1",
			"TYPE_CHANGED W.x G; DEFAULT_CHANGED W.x O", "TYPE_CHANGED W.x OG; DEFAULT_CHANGED W.x O; BOUNDS_CHANGED W.x"},
		{"type: object, x-kubernetes-embedded-resource: true, " + open, open, "TYPE_CHANGED W.x O", "TYPE_CHANGED W.x O"},
		// A server sees no difference in these.
		{text + rule("self == 'a'", ""), text + rule(`self==\n'a'`, ", message: m, reason: FieldValueForbidden"), "", ""},
		{text + ", oneOf: [{pattern: a}, {pattern: b}]", text + ", oneOf: [{pattern: b}, {pattern: a}]", "", ""},
		{text, text + ", minimum: 1, maxItems: 1, minLength: 0", "", ""},
		{text, text + ", format: colour", "FORMAT_CHANGED W.x", "FORMAT_CHANGED W.x"},
		{"type: integer, minimum: 1", "type: integer, minimum: 0, exclusiveMinimum: true", "", ""},
		{list, list + ", uniqueItems: true", "OTHER_CHANGED W.x O", "OTHER_CHANGED W.x"},
	} {
		old, next := sdktest.CRD("W", "x: {"+c[0]+"}"), sdktest.CRD("W", "x: {"+c[1]+"}")
		if got := []string{diff(t, old, next), diff(t, next, old)}; !slices.Equal(got, c[2:]) {
			t.Errorf("from %s to %s: got %q", c[0], c[1], got)
		}
	}
}

func TestResourceRules(t *testing.T) {
	old := sdktest.CRD("W", "")
	for _, c := range [][4]string{
		{"---", sdktest.CRD("V", "") + "---", "KIND_ADDED V", "KIND_REMOVED V OG"},
		{"versions:", "versions:\n  - {name: v2, served: true}", "VERSION_ADDED W", "VERSION_REMOVED W OG"},
		{"Namespaced", "Cluster", "SCOPE_CHANGED W OG", "SCOPE_CHANGED W OG"},
		{"served: true", "served: true, subresources: {status: {}}", "SUBRESOURCE_CHANGED W", "SUBRESOURCE_CHANGED W OG"},
		{"served: true", "served: true, deprecated: true", "DEPRECATION_CHANGED W", "DEPRECATION_CHANGED W"},
		{"plural: ws", "plural: ws, shortNames: [w]", "OTHER_CHANGED W", "OTHER_CHANGED W"},
		{"served: true", "served: true, selectableFields: [{jsonPath: .a}]", "OTHER_CHANGED W", "OTHER_CHANGED W O"},
		{"served: true", "served: true, subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a}}", "SUBRESOURCE_CHANGED W", "SUBRESOURCE_CHANGED W OG"},
		{"versions:", "versions:\n  - {name: v0, served: false}", "", "VERSION_REMOVED W"},
		{"plural: ws", "plural: wses", "OTHER_CHANGED W O", "OTHER_CHANGED W O"},
		{"properties: {", "properties: {metadata: {properties: {name: {type: string, maxLength: 9}}}", "BOUNDS_CHANGED W.metadata.name O", "BOUNDS_CHANGED W.metadata.name"},
	} {
		next := strings.Replace(old, c[0], c[1], 1)
		if got := []string{diff(t, old, next), diff(t, next, old)}; !slices.Equal(got, c[2:]) {
			t.Errorf("%s: got %q", c[1], got)
		}
	}
}

func TestSharedTypes(t *testing.T) {
	const narrow, wide = "{type: object}", "{type: object, properties: {a: {type: string}}}"
	crd := func(one, many string) string {
		return sdktest.CRD("W", "ref: "+one+", refs: {type: array, items: "+many+"}")
	}
	if got := diff(t, crd(narrow, narrow), crd(wide, wide)); got != "FIELD_ADDED W.ref.a x2" {
		t.Errorf("a change to both gives %q", got)
	}
	if got := diff(t, crd(narrow, narrow), crd(wide, narrow)); got != "GO_TYPE_CHANGED W.refs[] G; FIELD_ADDED W.ref.a" {
		t.Errorf("a split gives %q", got)
	}
}

func TestTypeScriptRules(t *testing.T) {
	const text, object = "type: string", "type: object, properties: {a: {type: string}}"
	for _, c := range [][4]string{
		{"type: object", object, "FIELD_ADDED W.x.a", "FIELD_REMOVED W.x.a OT"},
		{"type: object", object + ", required: [a]", "FIELD_ADDED W.x.a OT", "FIELD_REMOVED W.x.a OT"},
		{object, object + ", required: [a]", "REQUIRED_CHANGED W.x.a OT", "REQUIRED_CHANGED W.x.a T"},
		{"type: integer", "type: number", "TYPE_CHANGED W.x", "TYPE_CHANGED W.x O"},
		{text, "x-kubernetes-int-or-string: true", "TYPE_CHANGED W.x T", "TYPE_CHANGED W.x OT"},
		{text, text + ", format: date-time", "FORMAT_CHANGED W.x O", "FORMAT_CHANGED W.x"},
		{text, text + ", nullable: true", "NULLABLE_CHANGED W.x T", "NULLABLE_CHANGED W.x OT"},
		{text, text + ", enum: [a]", "ENUM_CHANGED W.x OT", "ENUM_CHANGED W.x T"},
		{text + ", enum: [a]", text + ", enum: [b, a]", "ENUM_CHANGED W.x", "ENUM_CHANGED W.x OT"},
		{"type: boolean, enum: [true]", "type: boolean, enum: [true, false]", "ENUM_CHANGED W.x", "ENUM_CHANGED W.x OT"},
		{object, object + ", x-kubernetes-preserve-unknown-fields: true", "OTHER_CHANGED W.x", "OTHER_CHANGED W.x O; TYPESCRIPT_TYPE_CHANGED W.x T"},
	} {
		old, next := sdktest.CRD("W", "x: {"+c[0]+"}"), sdktest.CRD("W", "x: {"+c[1]+"}")
		if got := []string{diffIn(t, ir.TypeScript, old, next), diffIn(t, ir.Pulumi, next, old)}; !slices.Equal(got, c[2:]) {
			t.Errorf("from %s to %s: got %q", c[0], c[1], got)
		}
	}
}
