package golang

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
)

func (g generator) deepCopies(f *jen.File) {
	for _, s := range g.pkg.DeclaredStructs() {
		f.Comment("// DeepCopy returns a copy that shares no memory with in.")
		method(f, "in", s, "DeepCopy").Params().Add(pointerTo(s)).Block(
			returnIfNil(),
			jen.Id("out").Op(":=").New(jen.Id(s.Name)),
			member("in", "DeepCopyInto").Call(jen.Id("out")),
			jen.Return(jen.Id("out")),
		)
		f.Line()
		f.Comment("// DeepCopyInto makes out a deep copy of in.")
		method(f, "in", s, "DeepCopyInto").Params(jen.Id("out").Add(pointerTo(s))).Block(g.deepCopy(s)...)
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

func returnIfNil() *jen.Statement {
	return jen.If(jen.Id("in").Op("==").Nil()).Block(jen.Return(jen.Nil()))
}

func ifSet(field string, then jen.Code) *jen.Statement {
	return jen.If(member("in", field).Op("!=").Nil()).Block(then)
}

func (g generator) deepCopy(s *graph.Struct) []jen.Code {
	body := []jen.Code{jen.Op("*").Id("out").Op("=").Op("*").Id("in")}
	switch s.Role {
	case graph.ObjectRole, graph.ListRole:
		body = append(body, copyInto(metadata[s.Role].field))
	case graph.InputRole, graph.PatchRole:
		body = append(body, member("out", "Metadata").Op("=").Add(member("in", "Metadata")).Dot("DeepCopy").Call())
	}
	groups := g.optionalScalars(s)
	for _, field := range s.Fields {
		t := g.pkg.TypeOf(field)
		switch {
		case t.Sort == Scalar:
		case slices.ContainsFunc(groups, func(group []*graph.Field) bool { return slices.Contains(group, field) }):
		case t.Sort == Struct || t.Sort == External || t.Sort == Nullable || t.Sort == Pointer && t.Elem.Sort == Scalar:
			body = append(body, g.copyField(field.Name, t, t))
		default:
			// Most fields are absent, and then already right.
			body = append(body, ifSet(field.Name, g.copyField(field.Name, t, t)))
		}
	}
	for _, group := range groups {
		body = append(body, g.internal("clone", "Detach").CallFunc(func(arguments *jen.Group) {
			for _, field := range group {
				arguments.Add(address("out", field.Name))
			}
		}))
	}
	return append(body, ifSet("Unknown", g.copyUnknown(nil)))
}

// optionalScalars returns the groups of two or more fields that point to scalars of one type.
// The copies of such a group share one allocation.
func (g generator) optionalScalars(s *graph.Struct) [][]*graph.Field {
	var groups [][]*graph.Field
	typeOf := func(group []*graph.Field) *Type { return g.pkg.TypeOf(group[0]) }
	for _, field := range s.Fields {
		t := g.pkg.TypeOf(field)
		if t.Sort != Pointer || t.Elem.Sort != Scalar {
			continue
		}
		if i := slices.IndexFunc(groups, func(group []*graph.Field) bool { return typeOf(group).SameAs(t) }); i >= 0 {
			groups[i] = append(groups[i], field)
		} else {
			groups = append(groups, []*graph.Field{field})
		}
	}
	groups = slices.DeleteFunc(groups, func(group []*graph.Field) bool { return len(group) == 1 })
	slices.SortFunc(groups, func(a, b []*graph.Field) int {
		return strings.Compare(typeOf(a).String(), typeOf(b).String())
	})
	return groups
}

func (g generator) copyUnknown(leftOut []string) *jen.Statement {
	arguments := append([]jen.Code{member("in", "Unknown")}, quotedAll(leftOut)...)
	return member("out", "Unknown").Op("=").Add(g.internal("clone", "Unknown")).Call(arguments...)
}

func copyInto(field string) *jen.Statement {
	return member("in", field).Dot("DeepCopyInto").Call(address("out", field))
}

// copyField copies a field between two structs, of which one may be the other's input.
func (g generator) copyField(name string, from, to *Type) *jen.Statement {
	in, assign := member("in", name), member("out", name).Op("=")
	ofScalars := from.Elem != nil && from.Elem.Sort == Scalar
	switch {
	case from.Sort == Scalar:
		return assign.Add(in)
	case from.Sort == Struct && from.Struct == to.Struct:
		return copyInto(name)
	case from.Sort == FreeForm || from.Sort == Slice && ofScalars:
		return assign.Qual("slices", "Clone").Call(in)
	case from.Elem == nil:
		return g.copier(from, to).Call(address("in", name), address("out", name))
	case from.Sort == Map && ofScalars:
		return assign.Qual("maps", "Clone").Call(in)
	case from.Sort == Pointer && ofScalars:
		return assign.Add(g.internal("clone", "Scalar")).Call(in)
	case from.Sort == Pointer && from.Elem.Sort == Struct && from.Elem.Struct == to.Elem.Struct:
		return assign.Add(in).Dot("DeepCopy").Call()
	}
	return assign.Add(g.internal("clone", wrapperNames[from.Sort])).Call(in, g.copier(from.Elem, to.Elem))
}

// copier returns the function that copies one element.
func (g generator) copier(from, to *Type) *jen.Statement {
	switch {
	case from.Elem != nil:
		return g.internal("clone", wrapperNames[from.Sort]+"Of").Call(g.copier(from.Elem, to.Elem))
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
