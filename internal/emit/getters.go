package emit

import (
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (g generator) getters(f *jen.File) bool {
	replaced := g.presetGetters()
	for _, s := range g.pkg.AllStructs() {
		for _, field := range s.Fields {
			if !replaced[[2]string{s.Name, field.Name}] {
				g.getter(f, s, field)
			}
		}
	}
	return true
}

var getterDeclaration = regexp.MustCompile(`(?m)^func \(x \*(\S+)\) Get([^(]+)\(`)

// presetGetters returns the struct and the field of each getter that a preset writes itself.
func (g generator) presetGetters() map[[2]string]bool {
	replaced := map[[2]string]bool{}
	for _, helper := range g.helpers {
		source, _ := helper.render() // Its own job reports an error.
		for _, match := range getterDeclaration.FindAllStringSubmatch(string(source), -1) {
			replaced[[2]string{match[1], match[2]}] = true
		}
	}
	return replaced
}

// getter returns a struct by pointer, so that calls chain, and anything else by value.
func (g generator) getter(f *jen.File, s *ir.Struct, field *ir.Field) {
	name, value := "Get"+field.Name, field.Type.Value()
	result, access, absent := g.Type(value), "x."+field.Name, "x == nil"
	fallback, fallbackText := g.fallback(value, field.Schema)
	byPointer := value.Form == ir.Object || value.Form == ir.External
	if byPointer {
		result = jen.Op("*").Add(result)
	}
	returned := jen.Id(access)
	switch form := field.Type.Form; {
	case form == ir.Nullable && byPointer:
		returned = jen.Id(access + ".Value")
	case form == ir.Nullable:
		returned = jen.Id(access + ".Or").Call(fallback)
	case form == ir.Pointer && !byPointer:
		returned, absent = jen.Id("*"+access), absent+" || "+access+" == nil"
	case form != ir.Pointer && byPointer:
		returned = jen.Id("&" + access)
	}
	doc := "// " + name + " returns " + field.Name + ", or " + fallbackText + " if it is absent."
	if field.Deprecated != "" {
		doc += "\n//\n" + comment(field.Deprecated)
	}
	f.Comment(doc)
	method(f, "x", s.Name, name).Params().Add(result).Block(
		jen.If(jen.Id(absent)).Block(jen.Return(fallback)),
		jen.Return(returned),
	)
	f.Line()
}

// fallback returns what an absent value reads as, and a word for it.
func (g generator) fallback(t *ir.Type, s *ir.Schema) (code *jen.Statement, text string) {
	if !t.Form.IsScalar() {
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
		text = "false"
	case ir.String, ir.Time, ir.Bytes:
		text = `""`
	case ir.IntOrString, ir.Quantity:
		return g.Type(t).Values(), "zero"
	default:
		text = "0"
	}
	return jen.Id(text), text
}
