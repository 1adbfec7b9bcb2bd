package convert_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/convert"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/source"
)

func converted(t *testing.T, members string) (string, error) {
	t.Helper()
	resources, _ := sdktest.Resources(t, sdktest.CRD("Widget", "size: {type: integer}, note: {type: string}"))
	packages, _, err := sdktest.Name(resources, graph.Options{})
	assert.OK(t, err)
	reader := source.Reader{Stdin: strings.NewReader("{apiVersion: example.com/v1, kind: Widget, " + members + "}")}
	manifests := assert.Must(load.Manifests(t.Context(), &reader, []string{"-"}))(t)
	code, err := convert.Go(manifests, packages, "example.com/sdk", "main")
	return strings.Join(strings.Fields(string(code)), " "), err
}

func TestLiterals(t *testing.T) {
	code, err := converted(t, `size: 0, note: "a\nb\0", metadata: {uid: x, labels: {a: b}, finalizers: [f], name: my-app,
  ownerReferences: [{apiVersion: v1, kind: A, name: a, uid: u, controller: false}]}`)
	assert.OK(t, err)
	for _, want := range []string{
		"func MyAppWidget() *v1.WidgetInput",
		`crd.Meta{ Name: "my-app",`,
		`Labels: map[string]string{"a": "b"}`,
		`Finalizers: []string{"f"}`,
		"[]metav1.OwnerReference{",
		"Controller: new(false)",
		"Size: new(int64(0))",
		`Note: new("a\n" + "b\x00")`,
	} {
		if !strings.Contains(code, want) {
			t.Errorf("%s is not in %s", want, code)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	_, err := converted(t, "metadata: {name: a}, size: large, colour: red")
	assert.Error(t, err, "size")
	assert.Error(t, err, "colour")
}
