package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/ir"
)

func (g generator) deepCopies(f *jen.File) bool {
	for _, s := range g.pkg.AllStructs() {
		f.Comment("// DeepCopy returns a copy that shares no memory with in.")
		method(f, "in", s.Name, "DeepCopy").Params().Id("*"+s.Name).Block(
			jen.If(jen.Id("in == nil")).Block(jen.Return(jen.Nil())),
			jen.Id("out").Op(":=").New(jen.Id(s.Name)),
			jen.Id("in.DeepCopyInto(out)"),
			jen.Return(jen.Id("out")),
		)
		f.Line()
		f.Comment("// DeepCopyInto makes out a deep copy of in.")
		method(f, "in", s.Name, "DeepCopyInto").Params(jen.Id("out *" + s.Name)).BlockFunc(func(body *jen.Group) { g.deepCopy(body, s) })
		f.Line()
		switch s.Role {
		case ir.InputRole:
			g.kindConversions(f, s.Kind)
		case ir.ForkRole:
			g.forkConversions(f, s)
		}
	}
	return true
}

func (g generator) deepCopy(body *jen.Group, s *ir.Struct) {
	body.Id("*out = *in")
	switch s.Role {
	case ir.ObjectRole:
		body.Id("in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)")
	case ir.ListRole:
		body.Id("in.ListMeta.DeepCopyInto(&out.ListMeta)")
	case ir.InputRole, ir.PatchRole:
		body.Id("out.Metadata = in.Metadata.DeepCopy()")
	}
	optionalScalars := map[string][]jen.Code{}
	for _, field := range s.Fields {
		if t := field.Type; t.Form == ir.Pointer && t.Elem.Form.IsScalar() {
			optionalScalars[t.String()] = append(optionalScalars[t.String()], jen.Id("&out."+field.Name))
		}
	}
	for _, field := range s.Fields {
		switch alike := optionalScalars[field.Type.String()]; {
		case len(alike) > 1 || field.Type.Form.IsScalar():
		case field.Type.Form == ir.Object || field.Type.Form == ir.External || field.Type.Form == ir.Nullable || len(alike) == 1:
			body.Add(g.copyField(field.Name, field.Type, field.Type))
		default:
			// Most fields are absent, and then already right.
			body.If(jen.Id("in." + field.Name + " != nil")).Block(g.copyField(field.Name, field.Type, field.Type))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(optionalScalars)) {
		if fields := optionalScalars[name]; len(fields) > 1 {
			body.Add(g.internal("clone", "Detach")).Call(fields...)
		}
	}
	body.If(jen.Id("in.Unknown != nil")).Block(g.copyUnknown(nil))
}

func (g generator) kindConversions(f *jen.File, k *ir.Kind) {
	doc, left := "// Input returns a deep copy of the part that can be written.", slices.Clone(k.Input.Withheld)
	for _, field := range k.Input.Fields {
		if field.OneShot {
			doc += "\n// It leaves out " + field.Name + ", which would be carried out again."
			left = append(left, field.Key)
		}
	}
	nilCheck := jen.If(jen.Id("in == nil")).Block(jen.Return(jen.Nil()))
	f.Comment(doc)
	method(f, "in", k.Object.Name, "Input").Params().Id("*" + k.Input.Name).BlockFunc(func(body *jen.Group) {
		body.Add(nilCheck)
		body.Id("out := &" + k.Input.Name).Values(jen.Id("Metadata:").Add(g.CRD("MetaOf")).Call(jen.Id("&in.ObjectMeta")))
		g.convert(body, k.Object, k.Input, left)
		body.Return(jen.Id("out"))
	})
	f.Line()
	f.Comment("// Object returns a deep copy as a whole object, for the clients that take one.")
	method(f, "in", k.Input.Name, "Object").Params().Id("*" + k.Object.Name).BlockFunc(func(body *jen.Group) {
		body.Add(nilCheck)
		body.Id("out := &" + k.Object.Name).Values(jen.Id("ObjectMeta: in.Metadata.ObjectMeta()"))
		body.Id("out.SetGroupVersionKind(in.GroupVersionKind())")
		g.convert(body, k.Input, k.Object, k.Input.Withheld)
		body.Return(jen.Id("out"))
	})
	f.Line()
}

func (g generator) forkConversions(f *jen.File, fork *ir.Struct) {
	for _, pair := range [][2]*ir.Struct{{fork.Origin, fork}, {fork, fork.Origin}} {
		from, to := pair[0], pair[1]
		f.Func().Id(conversion(from, to)).Params(jen.Id("in *"+from.Name), jen.Id("out *"+to.Name)).BlockFunc(func(body *jen.Group) {
			g.convert(body, from, to, fork.Withheld)
		})
		f.Line()
	}
}

func conversion(from, to *ir.Struct) string {
	if to.Origin == from {
		return "to" + to.Name
	}
	return "from" + from.Name
}

// convert copies the fields that two structs share, less those that are left out.
func (g generator) convert(body *jen.Group, from, to *ir.Struct, left []string) {
	for _, field := range from.Fields {
		if !slices.Contains(left, field.Key) {
			body.Add(g.copyField(field.Name, field.Type, to.Field(field.Key).Type))
		}
	}
	body.Add(g.copyUnknown(left))
}

func (g generator) copyUnknown(left []string) *jen.Statement {
	return jen.Id("out.Unknown =").Add(g.internal("clone", "Unknown")).Call(append([]jen.Code{jen.Id("in.Unknown")}, quotedAll(left)...)...)
}

var containerNames = map[ir.Form]string{ir.Pointer: "Ptr", ir.Nullable: "Nullable", ir.List: "Slice", ir.Map: "Map"}

func (g generator) copyField(name string, from, to *ir.Type) *jen.Statement {
	in, assign := jen.Id("in."+name), jen.Id("out."+name+" =")
	flat := from.Elem != nil && from.Elem.Form.IsScalar()
	switch {
	case from.Form.IsScalar():
		return assign.Add(in)
	case from.Form == ir.Object && from.Struct == to.Struct:
		return jen.Id("in." + name + ".DeepCopyInto(&out." + name + ")")
	case from.Form == ir.FreeForm || flat && from.Form == ir.List:
		return assign.Qual("slices", "Clone").Call(in)
	case from.Elem == nil:
		return g.copier(from, to).Call(jen.Id("&in."+name), jen.Id("&out."+name))
	case flat && from.Form == ir.Map:
		return assign.Qual("maps", "Clone").Call(in)
	case flat && from.Form == ir.Pointer:
		return assign.Add(g.internal("clone", "Scalar")).Call(in)
	case from.Form == ir.Pointer && from.Elem.Form == ir.Object && from.Elem.Struct == to.Elem.Struct:
		return assign.Id("in." + name + ".DeepCopy()")
	}
	return assign.Add(g.internal("clone", containerNames[from.Form])).Call(in, g.copier(from.Elem, to.Elem))
}

// copier returns the function that copies one element.
func (g generator) copier(from, to *ir.Type) *jen.Statement {
	switch {
	case from.Elem != nil:
		return g.internal("clone", containerNames[from.Form]+"Of").Call(g.copier(from.Elem, to.Elem))
	case from.Form == ir.Object && from.Struct == to.Struct:
		return jen.Id("(*" + from.Declared() + ").DeepCopyInto")
	case from.Form == ir.Object:
		return jen.Id(conversion(from.Struct, to.Struct))
	case from.Form == ir.FreeForm:
		return g.internal("clone", "JSON")
	case from.Form == ir.External:
		return g.internal("clone", "External").Types(g.Type(from))
	}
	return g.internal("clone", "Assign").Types(g.Type(from))
}
