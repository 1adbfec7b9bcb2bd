package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

func (g generator) deepCopies(f *jen.File) {
	for _, s := range g.pkg.DeclaredStructs() {
		f.Comment("// DeepCopy returns a copy that shares no memory with in.")
		method(f, "in", s, "DeepCopy").Params().Add(pointerTo(s)).Add(g.deepCopy(s))
		f.Line()
		f.Comment("// DeepCopyInto makes out a deep copy of in.")
		method(f, "in", s, "DeepCopyInto").Params(jen.Id("out").Add(pointerTo(s))).Block(
			jen.Op("*").Id("out").Op("=").Op("*").Id("in"),
			member("out", "detach").Call(jen.New(g.internal("clone", "Room"))),
		)
		f.Line()
		method(f, "x", s, "detach").
			Params(jen.Id("room").Op("*").Add(g.internal("clone", "Room"))).
			Block(g.detach(s)...)
		f.Line()
		switch s.Role {
		case graph.InputRole:
			g.toInput(f, s.Kind)
			g.toObject(f, s.Kind)
		case graph.NestedInput:
			g.nestedConversion(f, s.Origin, s, s.Withheld)
			g.nestedConversion(f, s, s.Origin, s.Withheld)
		}
	}
}

// deepCopy spells the body out for the objects that clients copy all the time. The others share
// one function, which is a little slower and much less to compile.
func (g generator) deepCopy(s *graph.Struct) *jen.Statement {
	if s.Role != graph.ObjectRole {
		return oneLine(jen.Return(jen.Id("deepCopy").Call(jen.Id("in")).Assert(pointerTo(s))))
	}
	return jen.Block(
		returnIfNil(),
		jen.Id("out").Op(":=").New(jen.Op("*").Id("in")),
		member("out", "detach").Call(jen.New(g.internal("clone", "Room"))),
		jen.Return(jen.Id("out")),
	)
}

func returnIfNil() *jen.Statement {
	return jen.If(jen.Id("in").Op("==").Nil()).Block(jen.Return(jen.Nil()))
}

// detach returns the body of the method that turns a shallow copy into a deep one.
func (g generator) detach(s *graph.Struct) (body []jen.Code) {
	switch s.Role {
	case graph.ObjectRole:
		body = append(body, member("room", "ObjectMeta").Call(address("x", "ObjectMeta")))
	case graph.ListRole:
		body = append(body, jen.New(member("x", "ListMeta")).Dot("DeepCopyInto").Call(address("x", "ListMeta")))
	case graph.InputRole, graph.PatchRole:
		body = append(body, member("x", "Metadata").Op("=").Add(member("x", "Metadata")).Dot("DeepCopy").Call())
	}
	for _, field := range s.Fields {
		body = append(body, g.detachField(field.Name, g.pkg.TypeOf(field))...)
	}
	return append(body, member("room", "Unknown").Call(address("x", "Unknown")))
}

// roomMethod returns the method of clone.Room that copies a field of the type, if there is one.
func roomMethod(t *Type) string {
	switch {
	case t.Sort == FreeForm:
		return "JSON"
	case t.IsSliceOf(plainString.Type):
		return "Strings"
	case t.Sort == Map && t.Elem.SameAs(plainString.Type):
		return "StringMap"
	case t.Sort == Pointer && t.PointsToPlain(t.Elem.Form):
		return optionalScalarMethods[t.Elem.Form]
	}
	return ""
}

var optionalScalarMethods = map[ir.Form]string{
	ir.String: "String",
	ir.Bool:   "Bool",
	ir.Int32:  "Int32",
	ir.Int64:  "Int64",
}

// detachField spells out the copy of a struct. A generic function would have to be compiled
// anew for each, and would put the room on the heap.
func (g generator) detachField(name string, t *Type) []jen.Code {
	field, pointer := member("x", name), address("x", name)
	detach := jen.Dot("detach").Call(jen.Id("room"))
	var copying jen.Code
	switch {
	case t.Sort == Scalar:
		return nil
	case roomMethod(t) != "":
		copying = member("room", roomMethod(t)).Call(pointer)
	case t.Sort == Struct:
		copying = jen.Add(field, detach)
	case t.Sort == External:
		copying = g.copier(t, t).Call(jen.New(field), pointer)
	case t.Sort == Pointer && (t.Elem.IsScalar(ir.String) || t.Elem.IsScalar(ir.Time)):
		copying = g.internal("clone", "Text").Call(jen.Id("room"), pointer)
	case t.Sort == Pointer && t.Elem.Sort == Struct:
		copying = jen.If(jen.Add(field).Op("!=").Nil()).Block(
			jen.Add(field).Op("=").New(jen.Op("*").Add(field)),
			jen.Add(field, detach),
		)
	case t.Sort == Slice && t.Elem.Sort == Struct:
		return []jen.Code{
			g.internal("clone", "Items").Call(pointer),
			jen.For(jen.Id("i").Op(":=").Range().Add(field)).Block(jen.Add(field).Index(jen.Id("i")).Add(detach)),
		}
	default:
		copying = jen.Add(field).Op("=").Add(g.copyOf(member("x", name), t, t))
	}
	return []jen.Code{copying}
}

// containerNames holds each sort's function in the SDK's clone package.
var containerNames = map[Sort]string{Pointer: "Ptr", Nullable: "Nullable", Slice: "Slice", Map: "Map"}

// copyOf returns a deep copy of anything but a struct.
func (g generator) copyOf(in *jen.Statement, from, to *Type) *jen.Statement {
	ofScalars := from.Elem != nil && from.Elem.Sort == Scalar
	switch {
	case from.Sort == Scalar:
		return in
	case from.Sort == FreeForm || from.Sort == Slice && ofScalars:
		return jen.Qual("slices", "Clone").Call(in)
	case from.Sort == Map && ofScalars:
		return jen.Qual("maps", "Clone").Call(in)
	case from.Sort == Pointer && ofScalars:
		return g.internal("clone", "Scalar").Call(in)
	case from.Sort == Pointer && from.Elem.Sort == Struct && from.Elem.Struct == to.Elem.Struct:
		return in.Dot("DeepCopy").Call()
	}
	return g.internal("clone", containerNames[from.Sort]).Call(in, g.copier(from.Elem, to.Elem))
}

// copier returns the function that copies one element.
func (g generator) copier(from, to *Type) *jen.Statement {
	switch {
	case from.Elem != nil:
		return g.internal("clone", containerNames[from.Sort]+"Of").Call(g.copier(from.Elem, to.Elem))
	case from.Sort == Struct && from.Struct == to.Struct:
		return methodValue(from.Declared(), "DeepCopyInto")
	case from.Sort == Struct:
		return jen.Id(conversionName(from.Struct, to.Struct))
	case from.Sort == FreeForm:
		return g.internal("clone", "JSON")
	case from.Sort == External:
		return g.internal("clone", "External").Types(g.Type(from))
	}
	return g.internal("clone", "Assign").Types(g.Type(from))
}
