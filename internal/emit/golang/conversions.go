package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
)

// This file builds the functions that copy an object into its input, and back.

func (g generator) toInput(f *jen.File, k *graph.Kind) {
	f.Comment("// Input returns a deep copy of the part that can be written.")
	leftOut := slices.Clone(k.Input.Withheld)
	for _, field := range k.Input.Fields {
		if field.OneShot {
			f.Commentf("// It leaves out %s, which would be carried out again.", field.Name)
			leftOut = append(leftOut, field.Key)
		}
	}
	meta := Keyed("Metadata", g.CRD("MetaOf").Call(address("in", "ObjectMeta")))
	method(f, "in", k.Object, "Input").Params().Add(pointerTo(k.Input)).BlockFunc(func(body *jen.Group) {
		body.Add(returnIfNil())
		body.Id("out").Op(":=").Op("&").Id(k.Input.Name).Values(meta)
		g.copySharedFields(body, k.Object, k.Input, leftOut)
		body.Return(jen.Id("out"))
	})
	f.Line()
}

func (g generator) toObject(f *jen.File, k *graph.Kind) {
	f.Comment("// Object returns a deep copy as a whole object, for the clients that take one.")
	meta := Keyed("ObjectMeta", member("in", "Metadata").Dot("ObjectMeta").Call())
	method(f, "in", k.Input, "Object").Params().Add(pointerTo(k.Object)).BlockFunc(func(body *jen.Group) {
		body.Add(returnIfNil())
		body.Id("out").Op(":=").Op("&").Id(k.Object.Name).Values(meta)
		body.Id("out").Dot("SetGroupVersionKind").Call(member("in", "GroupVersionKind").Call())
		g.copySharedFields(body, k.Input, k.Object, k.Input.Withheld)
		body.Return(jen.Id("out"))
	})
	f.Line()
}

func (g generator) nestedConversion(f *jen.File, from, to *graph.Struct, leftOut []string) {
	f.Func().Id(conversionName(from, to)).
		Params(jen.Id("in").Add(pointerTo(from)), jen.Id("out").Add(pointerTo(to))).
		BlockFunc(func(body *jen.Group) { g.copySharedFields(body, from, to, leftOut) })
	f.Line()
}

// conversionName is made from the input's name, since one struct can have several inputs.
func conversionName(from, to *graph.Struct) string {
	if to.Origin == from {
		return "to" + to.Name
	}
	return "from" + from.Name
}

func (g generator) copySharedFields(body *jen.Group, from, to *graph.Struct, leftOut []string) {
	for _, field := range from.Fields {
		if !slices.Contains(leftOut, field.Key) {
			body.Add(g.copyField(field.Name, g.pkg.TypeOf(field), g.pkg.TypeOf(to.Field(field.Key))))
		}
	}
	body.Add(g.copyUnknown(leftOut))
}

func (g generator) copyUnknown(leftOut []string) *jen.Statement {
	arguments := append([]jen.Code{member("in", "Unknown")}, quotedAll(leftOut)...)
	return member("out", "Unknown").Op("=").Add(g.internal("clone", "Unknown")).Call(arguments...)
}

// copyField copies a field between two structs, of which one is the other's input.
func (g generator) copyField(name string, from, to *Type) *jen.Statement {
	switch {
	case from.Sort == Struct && from.Struct == to.Struct:
		return member("in", name).Dot("DeepCopyInto").Call(address("out", name))
	case from.Sort == Struct || from.Sort == External:
		return g.copier(from, to).Call(address("in", name), address("out", name))
	}
	return member("out", name).Op("=").Add(g.copyOf(member("in", name), from, to))
}
