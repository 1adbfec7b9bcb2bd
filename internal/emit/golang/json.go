package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// These are the SDK's packages for JSON, and also the names of each struct's two methods.
const (
	encoding = "encode"
	decoding = "decode"
)

func (g generator) json(f *jen.File) {
	for _, s := range g.pkg.DeclaredStructs() {
		if HasJSONMethods(s) {
			g.marshal(f, s)
			g.unmarshal(f, s)
		}
		method(f, "x", s, encoding).
			Params(jen.Id("e").Op("*").Add(g.internal(encoding, "Encoder"))).
			Block(g.encode(s)...)
		f.Line()
		method(f, "x", s, decoding).
			Params(jen.Id("d").Op("*").Add(g.internal(decoding, "Decoder"))).
			Block(g.decode(s))
		f.Line()
	}
}

// HasJSONMethods is false where tags can carry all that the schema declares. Go promotes methods,
// so with them a struct that embeds this one would lose its other fields.
func HasJSONMethods(s *graph.Struct) bool { return s.Kind != nil || s.IsOpen() || hasOddKey(s) }

func hasOddKey(s *graph.Struct) bool {
	return slices.ContainsFunc(s.Fields, func(f *graph.Field) bool { return !fitsTag(f.Key) })
}

// marshal has a value receiver, so that a struct keeps its unknown members wherever it is held.
func (g generator) marshal(f *jen.File, s *graph.Struct) {
	f.Comment("// MarshalJSON implements json.Marshaler.")
	f.Func().Params(jen.Id("x").Id(s.Name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
		jen.Return(g.internal(encoding, "Marshal").Call(member("x", encoding))),
	)
	f.Line()
}

func (g generator) unmarshal(f *jen.File, s *graph.Struct) {
	f.Comment("// UnmarshalJSON implements json.Unmarshaler. It replaces all of x.")
	var skipReply jen.Code
	function := "Unmarshal"
	switch s.Role {
	case graph.ObjectRole:
		function = "Resource"
	case graph.ListRole:
		f.Comment("//\n// An item that does not fit is left out, and the error has a crd.DecodeError for it.")
	case graph.PatchRole:
		f.Comment("//\n// The stored object that x names is the exception, and leaves x as it is. Clients decode\n" +
			"// the server's reply into the patch, and applying that again would claim every field.")
		isReply := g.internal(decoding, "IsReplyTo").Call(jen.Id("data"), address("x", "Metadata"))
		skipReply = jen.If(isReply).Block(jen.Return(jen.Nil()))
	}
	method(f, "x", s, "UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(
		skipReply,
		jen.Op("*").Id("x").Op("=").Id(s.Name).Values(),
		jen.Return(g.internal(decoding, function).Call(jen.Id("data"), member("x", decoding))),
	)
	f.Line()
}

// metadata describes the metadata of each of a kind's four types.
var metadata = map[graph.Role]struct{ field, decoder string }{
	graph.ObjectRole: {"ObjectMeta", "ObjectMeta"},
	graph.ListRole:   {"ListMeta", "External"},
	graph.InputRole:  {"Metadata", "Meta"},
	graph.PatchRole:  {"Metadata", "Meta"},
}

func (g generator) encode(s *graph.Struct) []jen.Code {
	body := []jen.Code{jen.Id("start").Op(":=").Id("e").Dot("Object").Call()}
	write := func(function, key string, arguments ...jen.Code) {
		arguments = append([]jen.Code{jen.Id("e"), Quoted(escaped(key))}, arguments...)
		body = append(body, g.internal(encoding, function).Call(arguments...))
	}
	switch s.Role {
	case graph.ObjectRole, graph.ListRole:
		body = append(body, member("e", "Type").Call(member("x", "APIVersion"), member("x", "Kind")))
	case graph.InputRole, graph.PatchRole:
		body = append(body, member("e", "Type").Call(Quoted(s.Kind.APIVersion()), Quoted(s.Kind.Kind)))
	}
	if s.Kind != nil {
		write("Always", "metadata", address("x", metadata[s.Role].field), g.internal(encoding, "Metadata"))
	}
	// Unknown is never sent under these names.
	fieldsOnly := slices.Clone(s.Withheld)
	for _, field := range s.Fields {
		t := g.pkg.TypeOf(field)
		switch {
		case s.Role == graph.ListRole:
			write("Always", field.Key, address("x", field.Name), g.codec(encoding, t))
		case g.pkg.AlwaysSent(field):
			write("Required", field.Key, address("x", field.Name), g.inferredCodec(encoding, t), member("x", "Unknown"))
		case t.Sort == FreeForm:
			write("FreeForm", field.Key, member("x", field.Name))
		default:
			write(wrapperNames[t.Sort], field.Key, member("x", field.Name), g.inferredCodec(encoding, t.Elem))
		}
		if t.Leaf().IsScalar(ir.Float) && !field.Loose {
			fieldsOnly = append(fieldsOnly, field.Key)
		}
	}
	arguments := append([]jen.Code{jen.Id("start"), member("x", "Unknown")}, quotedAll(fieldsOnly)...)
	return append(body, member("e", "End").Call(arguments...))
}

// escaped returns a name as it stands between the quotes in JSON.
func escaped(name string) string {
	quoted := jsontree.NewString(name).JSON()
	return string(quoted[1 : len(quoted)-1])
}

func (g generator) decode(s *graph.Struct) *jen.Statement {
	var cases []jen.Code
	on := func(key string, read jen.Code) { cases = append(cases, jen.Case(Quoted(key)).Block(read)) }
	switch s.Role {
	case graph.ObjectRole, graph.ListRole:
		on("apiVersion", g.read("String", "APIVersion"))
		on("kind", g.read("String", "Kind"))
	case graph.InputRole, graph.PatchRole:
		on("apiVersion", member("d", "Constant").Call(Quoted(s.Kind.APIVersion())))
		on("kind", member("d", "Constant").Call(Quoted(s.Kind.Kind)))
	}
	if s.Kind != nil {
		on("metadata", g.read(metadata[s.Role].decoder, metadata[s.Role].field))
	}
	arguments := []jen.Code{address("x", "Unknown")}
	for _, field := range s.Fields {
		on(field.Key, g.decodeField(s, field))
		if g.pkg.AlwaysSent(field) {
			arguments = append(arguments, Quoted(field.Key))
		}
	}
	if len(s.Withheld) > 0 {
		cases = append(cases, jen.Case(quotedAll(s.Withheld)...).Block(member("d", "Skip").Call()))
	}
	body := member("d", "Keep").Call()
	if len(cases) > 0 {
		cases = append(cases, jen.Default().Block(body))
		body = jen.Switch(jen.String().Call(member("d", "Name").Call())).Block(cases...)
	}
	return jen.For(member("d", "Object").Call(arguments...), member("d", "Next").Call(), jen.Empty()).Block(body)
}

func (g generator) decodeField(holder *graph.Struct, field *graph.Field) *jen.Statement {
	t := g.pkg.TypeOf(field)
	switch {
	case holder.Role == graph.ListRole:
		return g.read("Items", field.Name, g.inferredCodec(decoding, t.Elem))
	case field.Loose && t.Sort == Pointer:
		return g.read("Loose", field.Name, g.internal(decoding, "OptionalOf").Call(g.codec(decoding, t.Elem)))
	case field.Loose:
		return g.read("Loose", field.Name, g.codec(decoding, t))
	case t.PointsToPlain(ir.String):
		return g.read("StringPtr", field.Name)
	case t.Elem != nil:
		return g.read(wrapperNames[t.Sort], field.Name, g.inferredCodec(decoding, t.Elem))
	case t.Sort == Struct:
		return member("x", field.Name).Dot(decoding).Call(jen.Id("d"))
	}
	return g.read(codecName(t), field.Name)
}

// read calls a function of the decode package on a field.
func (g generator) read(function, field string, more ...jen.Code) *jen.Statement {
	return g.internal(decoding, function).Call(append([]jen.Code{address("x", field), jen.Id("d")}, more...)...)
}

// wrapperNames holds each sort's function in the SDK's encode, decode and clone packages.
var wrapperNames = map[Sort]string{Pointer: "Ptr", Nullable: "Nullable", Slice: "Slice", Map: "Map"}

var scalarCodecs = map[ir.Form]string{
	ir.Bool:        "Bool",
	ir.Int32:       "Int",
	ir.Int64:       "Int",
	ir.Float:       "Float",
	ir.String:      "String",
	ir.Time:        "String",
	ir.Bytes:       "String",
	ir.IntOrString: "IntOrString",
	ir.Quantity:    "IntOrString",
}

func codecName(t *Type) string {
	switch t.Sort {
	case FreeForm:
		return "JSON"
	case External:
		return "External"
	}
	return scalarCodecs[t.Form]
}

// codec returns the function of the encode or decode package for one value.
func (g generator) codec(direction string, t *Type) *jen.Statement {
	function := g.inferredCodec(direction, t)
	if isGeneric := t.Sort == External || t.Sort == Scalar && t.Form != ir.Bool; isGeneric {
		return function.Types(g.Type(t))
	}
	return function
}

// inferredCodec is codec for a place where the compiler can infer the value's type.
func (g generator) inferredCodec(direction string, t *Type) *jen.Statement {
	switch {
	case t.Elem != nil:
		return g.internal(direction, wrapperNames[t.Sort]+"Of").Call(g.codec(direction, t.Elem))
	case t.Sort == Struct:
		return methodValue(t.Declared(), direction)
	}
	return g.internal(direction, codecName(t))
}
