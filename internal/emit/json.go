package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (g generator) json(f *jen.File) bool {
	for _, s := range g.pkg.AllStructs() {
		// By value, so that a struct keeps its unknown members wherever it is held.
		f.Comment("// MarshalJSON implements json.Marshaler.")
		f.Func().Id("(x " + s.Name + ") MarshalJSON() ([]byte, error)").Block(
			jen.Return(g.internal("encode", "Marshal").Call(jen.Id("x.encode"))),
		)
		f.Line()
		g.unmarshal(f, s)
		method(f, "x", s.Name, "encode").Params(jen.Id("e *").Add(g.internal("encode", "Encoder"))).BlockFunc(func(body *jen.Group) { g.encode(body, s) })
		f.Line()
		method(f, "x", s.Name, "decode").Params(jen.Id("d *").Add(g.internal("decode", "Decoder"))).Block(g.decode(s))
		f.Line()
	}
	return true
}

func (g generator) unmarshal(f *jen.File, s *ir.Struct) {
	f.Comment("// UnmarshalJSON implements json.Unmarshaler. It replaces all of x.")
	var keep jen.Code
	if s.Role == ir.PatchRole {
		f.Comment("//\n// The stored object that x names is the exception, and leaves x as it is. Clients decode\n" +
			"// the server's reply into the patch, and applying that again would claim every field.")
		keep = jen.If(g.internal("decode", "IsReplyTo").Call(jen.Id("data"), jen.Id("&x.Metadata"))).Block(jen.Return(jen.Nil()))
	}
	unmarshal := "Unmarshal"
	switch s.Role {
	case ir.ObjectRole:
		unmarshal = "Resource"
	case ir.ListRole:
		f.Comment("//\n// An item that does not fit is left out, and the error has a crd.DecodeError for it.")
	}
	method(f, "x", s.Name, "UnmarshalJSON(data []byte) error").Block(
		keep,
		jen.Id("*x = "+s.Name+"{}"),
		jen.Return(g.internal("decode", unmarshal).Call(jen.Id("data"), jen.Id("x.decode"))),
	)
	f.Line()
}

func (g generator) encode(body *jen.Group, s *ir.Struct) {
	always := func(key, field string, write jen.Code) {
		body.Add(g.internal("encode", "Always")).Call(jen.Id("e"), Quoted(key), jen.Id("&x."+field), write)
	}
	body.Id("start := e.Object()")
	switch s.Role {
	case ir.ObjectRole, ir.ListRole:
		body.Id("e.Type(x.APIVersion, x.Kind)")
	case ir.InputRole, ir.PatchRole:
		body.Id("e.Type").Call(Quoted(s.Kind.APIVersion()), Quoted(s.Kind.Kind))
	}
	if field := metadataFields[s.Role]; field != "" {
		always("metadata", field, g.internal("encode", "External"))
	}
	fieldsOnly := slices.Clone(s.Withheld)
	for _, field := range s.Fields {
		t, e, key := field.Type, jen.Id("e"), Quoted(escaped(field.Key))
		switch {
		case s.Role == ir.ListRole:
			always(field.Key, field.Name, g.codec("encode", t, false))
		case field.AlwaysSent():
			body.Add(g.internal("encode", "Required")).Call(e, key, jen.Id("&x."+field.Name), g.codec("encode", t, true), jen.Id("x.Unknown"))
		case t.Form == ir.FreeForm:
			body.Add(g.internal("encode", "FreeForm")).Call(e, key, jen.Id("x."+field.Name))
		default:
			body.Add(g.internal("encode", containerNames[t.Form])).Call(e, key, jen.Id("x."+field.Name), g.codec("encode", t.Elem, true))
		}
		if t.Leaf().Form == ir.Float && !field.Loose {
			fieldsOnly = append(fieldsOnly, field.Key)
		}
	}
	body.Id("e.End").Call(append([]jen.Code{jen.Id("start, x.Unknown")}, quotedAll(fieldsOnly)...)...)
}

// escaped returns a name as it stands between the quotes in JSON.
func escaped(name string) string {
	quoted := jsontree.NewString(name).JSON()
	return string(quoted[1 : len(quoted)-1])
}

var metadataFields = map[ir.Role]string{ir.ObjectRole: "ObjectMeta", ir.ListRole: "ListMeta", ir.InputRole: "Metadata", ir.PatchRole: "Metadata"}

var metadataDecoders = map[ir.Role]string{ir.ObjectRole: "ObjectMeta", ir.ListRole: "External", ir.InputRole: "Meta", ir.PatchRole: "Meta"}

func (g generator) decode(s *ir.Struct) *jen.Statement {
	var cases []jen.Code
	on := func(key string, read jen.Code) { cases = append(cases, jen.Case(Quoted(key)).Block(read)) }
	into := func(function, field string, rest ...jen.Code) *jen.Statement {
		return g.internal("decode", function).Call(append([]jen.Code{jen.Id("&x." + field + ", d")}, rest...)...)
	}
	switch s.Role {
	case ir.ObjectRole, ir.ListRole:
		on("apiVersion", into("String", "APIVersion"))
		on("kind", into("String", "Kind"))
	case ir.InputRole, ir.PatchRole:
		on("apiVersion", jen.Id("d.Constant").Call(Quoted(s.Kind.APIVersion())))
		on("kind", jen.Id("d.Constant").Call(Quoted(s.Kind.Kind)))
	}
	if field := metadataFields[s.Role]; field != "" {
		on("metadata", into(metadataDecoders[s.Role], field))
	}
	arguments := []jen.Code{jen.Id("&x.Unknown")}
	for _, field := range s.Fields {
		switch t := field.Type; {
		case s.Role == ir.ListRole:
			on(field.Key, into("Items", field.Name, g.codec("decode", t.Elem, true)))
		case field.Loose && t.Form == ir.Pointer:
			on(field.Key, into("Loose", field.Name, g.internal("decode", "OptionalOf").Call(g.codec("decode", t.Elem, false))))
		case field.Loose:
			on(field.Key, into("Loose", field.Name, g.codec("decode", t, false)))
		case t.String() == "*string":
			on(field.Key, into("StringPtr", field.Name))
		case t.Elem != nil:
			on(field.Key, into(containerNames[t.Form], field.Name, g.codec("decode", t.Elem, true)))
		case t.Form == ir.Object:
			on(field.Key, jen.Id("x."+field.Name+".decode(d)"))
		default:
			on(field.Key, into(codecNames[t.Form], field.Name))
		}
		if field.AlwaysSent() {
			arguments = append(arguments, Quoted(field.Key))
		}
	}
	if len(s.Withheld) > 0 {
		cases = append(cases, jen.Case(quotedAll(s.Withheld)...).Block(jen.Id("d.Skip()")))
	}
	body := jen.Id("d.Keep()")
	if len(cases) > 0 {
		body = jen.Switch(jen.Id("string(d.Name())")).Block(append(cases, jen.Default().Block(body))...)
	}
	return jen.For(jen.Id("d.Object").Call(arguments...), jen.Id("d.Next()"), jen.Empty()).Block(body)
}

// codecNames holds each form's function in the SDK's encode and decode packages.
var codecNames = map[ir.Form]string{
	ir.FreeForm: "JSON", ir.Bool: "Bool", ir.Int32: "Int", ir.Int64: "Int", ir.Float: "Float", ir.String: "String", ir.Time: "String",
	ir.Bytes: "String", ir.IntOrString: "IntOrString", ir.Quantity: "IntOrString", ir.External: "External",
}

// codec returns the function of the encode or decode package for one value. Where
// the compiler cannot infer the value's type, it is spelled out.
func (g generator) codec(pkg string, t *ir.Type, inferred bool) *jen.Statement {
	switch {
	case t.Elem != nil:
		return g.internal(pkg, containerNames[t.Form]+"Of").Call(g.codec(pkg, t.Elem, false))
	case t.Form == ir.Object:
		return jen.Id("(*" + t.Declared() + ")." + pkg)
	case inferred || t.Form == ir.Bool || t.Form == ir.FreeForm:
		return g.internal(pkg, codecNames[t.Form])
	}
	return g.internal(pkg, codecNames[t.Form]).Types(g.Type(t))
}
