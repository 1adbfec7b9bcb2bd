package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// codecVariable names the package's codec, which encodes and decodes its structs.
const codecVariable = "structs"

func (g generator) json(f *jen.File) {
	declared := g.pkg.DeclaredStructs()
	notes := g.externalNotes()
	for _, s := range declared {
		if facts := factsOf(s); len(facts) > 0 {
			notes = append(notes, g.note(jen.Id(s.Name), facts...))
		}
	}
	f.Comment("// " + codecVariable + " encodes and decodes this package's structs.\n" +
		"// The notes hold what their tags do not.")
	f.Var().Id(codecVariable).Op("=").Add(g.internal("codec", "New")).
		Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, notes...)
	f.Line()
	for _, s := range declared {
		if HasJSONMethods(s) {
			marshal(f, s)
			unmarshal(f, s)
		}
	}
}

func (g generator) note(typeName jen.Code, facts ...jen.Code) jen.Code {
	of := Keyed("Of", jen.Parens(jen.Op("*").Add(typeName)).Call(jen.Nil()))
	return g.internal("codec", "Note").Values(append([]jen.Code{of}, facts...)...)
}

func factsOf(s *graph.Struct) (facts elements) {
	if s.Role == graph.InputRole || s.Role == graph.PatchRole {
		facts.add("Kind", jen.Id(s.Kind.KindValue))
	}
	facts.flag("IsPatch", s.Role == graph.PatchRole)
	facts.texts("Withheld", s.Withheld)
	var loose []string
	var oddKeys []jen.Code
	for _, field := range s.Fields {
		if field.Loose {
			loose = append(loose, field.Key)
		}
		if !fitsTag(field.Key) {
			oddKeys = append(oddKeys, jen.Lit(field.Name).Op(":").Add(Quoted(field.Key)))
		}
	}
	facts.texts("Loose", loose)
	if len(oddKeys) > 0 {
		facts.add("Keys", jen.Map(jen.String()).String().Values(oddKeys...))
	}
	return facts
}

func (g generator) externalNotes() (notes []jen.Code) {
	noted := map[ir.ExternalType]bool{}
	for _, s := range g.pkg.DeclaredStructs() {
		for _, field := range s.Fields {
			if t := g.pkg.TypeOf(field).Leaf(); t.Sort == External && !noted[*t.External] {
				noted[*t.External] = true
				notes = append(notes, g.note(g.Type(t), Keyed("IsExternal", jen.True())))
			}
		}
	}
	return notes
}

// HasJSONMethods is false where tags can carry all that the schema declares. Go promotes methods,
// so with them a struct that embeds this one would lose its other fields.
func HasJSONMethods(s *graph.Struct) bool { return s.Kind != nil || s.IsOpen() || hasOddKey(s) }

func hasOddKey(s *graph.Struct) bool {
	return slices.ContainsFunc(s.Fields, func(f *graph.Field) bool { return !fitsTag(f.Key) })
}

// marshal has a value receiver, so that a struct keeps its unknown members wherever it is held.
func marshal(f *jen.File, s *graph.Struct) {
	f.Comment("// MarshalJSON implements json.Marshaler.")
	f.Func().Params(jen.Id("x").Id(s.Name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Add(
		oneLine(jen.Return(member(codecVariable, "Marshal").Call(jen.Op("&").Id("x")))),
	)
	f.Line()
}

func unmarshal(f *jen.File, s *graph.Struct) {
	f.Comment("// UnmarshalJSON implements json.Unmarshaler. It replaces all of x.")
	switch s.Role {
	case graph.ListRole:
		f.Comment("//\n// An item that does not fit is left out, and the error has a crd.DecodeError for it.")
	case graph.PatchRole:
		f.Comment("//\n// The stored object that x names is the exception, and leaves x as it is. Clients decode\n" +
			"// the server's reply into the patch, and applying that again would claim every field.")
	}
	method(f, "x", s, "UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Add(
		oneLine(jen.Return(member(codecVariable, "Unmarshal").Call(jen.Id("data"), jen.Id("x")))),
	)
	f.Line()
}
