package golang_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func widget(t *testing.T, properties string) []*graph.Package {
	t.Helper()
	resources, _ := sdktest.Resources(t, sdktest.CRD("Widget", properties))
	packages, _, err := sdktest.Name(resources, graph.Options{})
	assert.OK(t, err)
	return packages
}

func TestGoTypes(t *testing.T) {
	const texts = "type: array, items: {type: string}"
	for _, c := range [][2]string{
		{"type: string", "*string"},
		{"type: string, nullable: true", "crd.Nullable[string]"},
		{texts, "[]string"},
		{texts + ", nullable: true", "crd.Nullable[[]string]"},
		{"type: object, additionalProperties: {" + texts + ", nullable: true}", "map[string]*[]string"},
		{"x-kubernetes-preserve-unknown-fields: true, nullable: true", "crd.JSON"},
	} {
		if got := sdktest.Fields(widget(t, "x: {"+c[0]+"}"))["Widget.x"]; got != "X "+c[1] {
			t.Errorf("%s: got %s", c[0], got)
		}
	}
}

func TestAPatchIsAnAliasWhereItCanBe(t *testing.T) {
	const text = "properties: {a: {type: string}}"
	pkg := golang.NewPackage(widget(t, "loose: {type: object, "+text+"}, strict: {type: object, required: [a], "+text+"}")[0])
	if !pkg.IsAlias(pkg.Patches[0]) || pkg.IsAlias(pkg.Patches[1]) {
		t.Errorf("only %s should be an alias", pkg.Patches[0].Name)
	}
}

func render(t *testing.T, packages []*graph.Package, path string) string {
	t.Helper()
	files := assert.Must(golang.SDK(golang.NewPackages(packages), golang.Options{Root: "example.com/sdk"}))(t)
	return string(files[slices.IndexFunc(files, func(f ir.File) bool { return f.Path == path })].Content)
}

func TestNestedStructsHaveJSONMethodsOnlyWhereTagsFail(t *testing.T) {
	source := render(t, widget(t, "plain: {type: object, properties: {a: {type: string}}}, "+
		"open: {type: object, properties: {a: {type: string}}, x-kubernetes-preserve-unknown-fields: true}, "+
		"odd: {type: object, properties: {'a,b': {type: string}}}"), "example.com/v1/json.go")
	for name, want := range map[string]bool{"Widget": true, "WidgetPlain": false, "WidgetOpen": true, "WidgetOdd": true} {
		if strings.Contains(source, "(x "+name+") MarshalJSON") != want {
			t.Errorf("%s has the method: %t", name, !want)
		}
	}
}

func TestImportsAreGrouped(t *testing.T) {
	source := render(t, widget(t, "x: {type: array, items: {type: string}}"), "example.com/v1/deepcopy.go")
	if !strings.Contains(source, "\t\"slices\"\n\n\t\"example.com/sdk/crd\"\n") {
		t.Errorf("%.300s", source)
	}
}
