package golang

import (
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (g generator) getters(f *jen.File) {
	replaced := g.presetGetters()
	for _, s := range g.pkg.DeclaredStructs() {
		for _, field := range s.Fields {
			if !replaced[fieldOfStruct{s.Name, field.Name}] {
				g.getter(f, s, field)
			}
		}
	}
}

type fieldOfStruct struct{ structName, fieldName string }

var getterDeclaration = regexp.MustCompile(`(?m)^func \(x \*(\S+)\) Get([^(]+)\(`)

// presetGetters returns the struct and the field of each getter that a preset writes itself.
func (g generator) presetGetters() map[fieldOfStruct]bool {
	replaced := map[fieldOfStruct]bool{}
	for _, helper := range g.helpers {
		source, _ := helper.Render() // Its own job reports an error.
		for _, match := range getterDeclaration.FindAllStringSubmatch(string(source), -1) {
			replaced[fieldOfStruct{match[1], match[2]}] = true
		}
	}
	return replaced
}

// getter returns a struct by pointer, so that calls chain, and anything else by value.
func (g generator) getter(f *jen.File, s *graph.Struct, field *graph.Field) {
	name, t := "Get"+field.Name, g.pkg.TypeOf(field)
	fallback, fallbackText := g.fallback(t.Value(), field.Schema)
	result := g.Type(t.Value())
	byPointer := t.Value().Sort == Struct || t.Value().Sort == External
	if byPointer {
		result = jen.Op("*").Add(result)
	}
	returned, absent := member("x", field.Name), jen.Id("x").Op("==").Nil()
	switch {
	case t.Sort == Nullable && byPointer:
		returned.Dot("Value")
	case t.Sort == Nullable:
		returned.Dot("Or").Call(fallback)
	case t.Sort == Pointer && !byPointer:
		absent.Op("||").Add(returned).Op("==").Nil()
		returned = jen.Op("*").Add(returned)
	case t.Sort != Pointer && byPointer:
		returned = jen.Op("&").Add(returned)
	}
	doc := "// " + name + " returns " + field.Name + ", or " + fallbackText + " if it is absent."
	if field.Deprecated != "" {
		doc += "\n//\n" + comment(field.Deprecated)
	}
	f.Comment(doc)
	method(f, "x", s, name).Params().Add(result).Block(
		jen.If(absent).Block(jen.Return(fallback)),
		jen.Return(returned),
	)
	f.Line()
}

// fallback returns what an absent value reads as, and a word for it.
func (g generator) fallback(t *Type, s *ir.Schema) (code *jen.Statement, text string) {
	if t.Sort != Scalar {
		return jen.Nil(), "nil"
	}
	if s.Default != "" {
		value, _ := jsontree.Parse([]byte(s.Default))
		if code, _, fits := g.Scalar(t, value, Quoted); fits {
			return code, "its default"
		}
	}
	switch t.Form {
	case ir.Bool:
		return jen.False(), "false"
	case ir.String, ir.Time, ir.Bytes:
		return jen.Lit(""), `""`
	case ir.IntOrString, ir.Quantity:
		return g.Type(t).Values(), "zero"
	}
	return jen.Lit(0), "0"
}
