package graph_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func build(t *testing.T, crds string) *graph.Package {
	t.Helper()
	resources, _ := sdktest.Resources(t, crds)
	return assert.Must(graph.Build(resources, graph.Options{}))(t)[0]
}

func peer(description string) string {
	return "{type: object, description: " + description + ", required: [host], properties: {host: {type: string}}}"
}

func TestATypeKnowsAllItsUses(t *testing.T) {
	pkg := build(t, sdktest.CRD("A", "peer: "+peer("First")+", other: "+peer("Third"))+
		sdktest.CRD("B", "peers: {type: array, items: "+peer("Second")+"}"))
	shared, other := pkg.Kinds[0].Object.Field("peer").Type.Struct, pkg.Kinds[0].Object.Field("other").Type.Struct
	if d := shared.Decl; len(d.Uses) != 2 || len(d.Kinds) != 2 || d.HasOnePath() || !d.Uses[1].InCollection {
		t.Errorf("the shared type has the uses %+v", d.Uses)
	}
	if other == shared || !other.Decl.HasOnePath() {
		t.Error("an equal shape under another name was shared")
	}
	if shared.Name != "" {
		t.Error("the graph has chosen a name")
	}
}

func TestATypeTakesNoTextOfOneUse(t *testing.T) {
	for properties, want := range map[string]string{
		"peer: " + peer("First"):                               "First",
		"peer: " + peer("Second"):                              "",
		"peers: {type: array, items: " + peer("AnyPeer") + "}": "AnyPeer",
	} {
		pkg := build(t, sdktest.CRD("A", "peer: "+peer("First"))+sdktest.CRD("B", properties))
		if got := pkg.Structs[0].Description; got != want {
			t.Errorf("beside %s, the description is %q", properties, got)
		}
	}
}

func TestVariants(t *testing.T) {
	const keyed = "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [host]"
	item := strings.Replace(peer("A"), "[host], properties: {", "[host, port], properties: {port: {type: integer}, ", 1)
	kind := build(t, sdktest.CRD("A", "peers: {type: array, "+keyed+", items: "+item+"}, status: "+peer("B"))).Kinds[0]
	if kind.Input.Field("status") != nil || kind.Patch.Field("status") != nil {
		t.Error("status can be written")
	}
	patch := kind.Patch.Field("peers").Type.Elem.Struct
	if patch.Role != graph.NestedPatch || !patch.Field("host").Required || patch.Field("port").Required {
		t.Error("a patch does not require just the list's key")
	}
}
