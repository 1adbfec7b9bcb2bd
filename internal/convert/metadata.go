package convert

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// metaStruct describes crd.Meta as if it were generated.
var metaStruct = func() *ir.Struct {
	schema := &ir.Schema{}
	field := func(name, key string, t *ir.Type) *ir.Field {
		return &ir.Field{Name: name, Key: key, Type: t, Schema: schema}
	}
	text := &ir.Type{Form: ir.String}
	texts, flag := &ir.Type{Form: ir.Map, Elem: text}, &ir.Type{Form: ir.Pointer, Elem: &ir.Type{Form: ir.Bool}}
	owner := &ir.Struct{Schema: schema, Fields: []*ir.Field{
		field("APIVersion", "apiVersion", text), field("BlockOwnerDeletion", "blockOwnerDeletion", flag), field("Controller", "controller", flag),
		field("Kind", "kind", text), field("Name", "name", text), field("UID", "uid", text),
	}}
	owners := &ir.Type{Form: ir.Object, Struct: owner, External: &ir.ExternalType{ImportPath: emit.MetaV1, Name: "OwnerReference"}}
	return &ir.Struct{Schema: schema, Fields: []*ir.Field{
		field("Annotations", "annotations", texts), field("Finalizers", "finalizers", &ir.Type{Form: ir.List, Elem: text}),
		field("GenerateName", "generateName", text), field("Labels", "labels", texts), field("Name", "name", text), field("Namespace", "namespace", text),
		field("OwnerReferences", "ownerReferences", &ir.Type{Form: ir.List, Elem: owners}),
	}}
}()

func (b *builder) metadata(n *jsontree.Node) *jen.Statement {
	if n == nil {
		return b.CRD("Meta").Values()
	}
	if annotations := n.Get("annotations"); annotations.Get(ir.LastApplied) != nil {
		if annotations.Delete(ir.LastApplied); len(annotations.Children) == 0 {
			n.Delete("annotations")
		}
	}
	// The name comes first, as people write it.
	rank := map[string]int{"name": -3, "generateName": -2, "namespace": -1}
	slices.SortStableFunc(n.Children, func(a, b *jsontree.Node) int { return rank[a.Name] - rank[b.Name] })
	return b.CRD("Meta").Add(braces(b.fields(metaStruct, n, "metadata"), n))
}
