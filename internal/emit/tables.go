package emit

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/ir"
)

// tables declares the schemas that Validate and ReadManifests go by: one for each
// struct that an input can hold.
func (g generator) tables(f *jen.File) bool {
	w := tableWriter{generator: g, queued: map[*ir.Struct]bool{}}
	for _, kind := range g.pkg.Kinds {
		w.queue = append(w.queue, kind.Input)
	}
	for i := 0; i < len(w.queue); i++ {
		s := w.queue[i]
		f.Var().Id(tableName(s)).Op("=").Add(w.validate("Schema"), Lines(w.content(s.Schema, s, nil)...))
		f.Line()
	}
	return true
}

func tableName(s *ir.Struct) string { return "schemaOf" + s.Name }

type tableWriter struct {
	generator
	queue  []*ir.Struct
	queued map[*ir.Struct]bool
}

func (w *tableWriter) validate(name string) *jen.Statement { return w.internal("validate", name) }

var typeNames = map[ir.JSONType]string{
	ir.BooleanType: "Boolean", ir.IntegerType: "Integer", ir.NumberType: "Number", ir.StringType: "String",
	ir.IntOrStringType: "IntOrString", ir.ArrayType: "Array", ir.ObjectType: "Object",
}

// schema returns a pointer to the table for s. t is its Go type, or nil if it has none.
func (w *tableWriter) schema(s *ir.Schema, t *ir.Type) *jen.Statement {
	if name := stockName(s); name != "" {
		return jen.Op("&").Add(w.validate(name))
	}
	if t != nil && t.Value().Form == s.Form {
		t = t.Value()
	} else {
		t = &ir.Type{}
	}
	elements := w.own(s)
	if t.Struct == nil {
		return jen.Op("&").Add(w.validate("Schema")).Add(braces(s, append(elements, w.content(s, nil, t.Elem)...)))
	}
	if !w.queued[t.Struct] {
		w.queue, w.queued[t.Struct] = append(w.queue, t.Struct), true
	}
	shared := jen.Id("&" + tableName(t.Struct))
	if len(elements) == 0 {
		return shared
	}
	return jen.Op("&").Add(w.validate("Schema")).Values(append(elements, jen.Id("Struct:").Add(shared))...)
}

func braces(s *ir.Schema, elements []jen.Code) *jen.Statement {
	if len(s.Properties)+len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		return Lines(elements...)
	}
	return jen.Values(elements...)
}

// stockName returns the name of the SDK's ready-made table for a common schema.
func stockName(s *ir.Schema) string {
	if s.Limits != ir.NoLimits || s.Nullable || s.Default != "" || s.Resource || s.Atomic || s.Set || s.Closed ||
		len(s.Keys)+len(s.Properties)+len(s.Required) > 0 || s.Open != (s.Type == ir.AnyType) {
		return ""
	}
	if s.Elem == nil {
		return map[ir.JSONType]string{ir.AnyType: "Anything", ir.BooleanType: "Flag", ir.StringType: "Text"}[s.Type]
	}
	if stockName(s.Elem) == "Text" {
		return map[ir.JSONType]string{ir.ArrayType: "Texts", ir.ObjectType: "TextMap"}[s.Type]
	}
	return ""
}

// elements collects the keyed elements of a literal, leaving out zero values.
type elements []jen.Code

func (e *elements) add(key string, value jen.Code) { *e = append(*e, jen.Id(key+":").Add(value)) }

func (e *elements) flag(key string, set bool) {
	if set {
		e.add(key, jen.True())
	}
}

func (e *elements) text(key, value string) {
	if value != "" {
		e.add(key, Quoted(value))
	}
}

func (e *elements) texts(key string, values []string) {
	if len(values) > 0 {
		e.add(key, jen.Index().String().Values(quotedAll(values)...))
	}
}

func (e *elements) bound(key string, value *float64) {
	if value != nil {
		e.add(key, jen.Id("new(float64("+formatNumber(*value)+"))"))
	}
}

func (e *elements) counts(key string, least int64, most *int64) {
	if least > 0 {
		e.add("Min"+key, jen.Id(strconv.FormatInt(least, 10)))
	}
	if most != nil {
		e.add("Max"+key, jen.Id("new(int64("+strconv.FormatInt(*most, 10)+"))"))
	}
}

// own returns what belongs to the place of a value rather than to its type.
func (w *tableWriter) own(s *ir.Schema) (e elements) {
	e.flag("Nullable", s.Nullable)
	e.text("Default", s.Default)
	return e
}

func (w *tableWriter) content(s *ir.Schema, strukt *ir.Struct, elem *ir.Type) (e elements) {
	if s.Type != ir.AnyType {
		e.add("Type", w.validate(typeNames[s.Type]))
	}
	e.flag("Open", s.Open)
	e.flag("Closed", s.Closed)
	e.flag("Resource", s.Resource)
	e.flag("Atomic", s.Atomic)
	e.flag("Set", s.Set)
	e.texts("Keys", s.Keys)
	e.texts("Required", s.Required)
	e.texts("Enum", s.Enum)
	if s.Format != "int64" && s.Format != "double" {
		e.text("Format", s.Format)
	}
	e.text("Pattern", s.Pattern)
	e.bound("Minimum", s.Minimum)
	e.flag("ExclusiveMinimum", s.ExclusiveMinimum)
	e.bound("Maximum", s.Maximum)
	e.flag("ExclusiveMaximum", s.ExclusiveMaximum)
	e.bound("MultipleOf", s.MultipleOf)
	e.counts("Length", s.MinLength, s.MaxLength)
	e.counts("Items", s.MinItems, s.MaxItems)
	e.counts("Properties", s.MinProperties, s.MaxProperties)
	if properties := w.properties(s, cmp.Or(strukt, &ir.Struct{})); len(properties) > 0 {
		e.add("Properties", jen.Index().Add(w.validate("Property"), Lines(properties...)))
	}
	if s.Elem != nil {
		e.add("Elem", w.schema(s.Elem, elem))
	}
	w.junctor(&e, "AllOf", s.AllOf)
	w.junctor(&e, "AnyOf", s.AnyOf)
	w.junctor(&e, "OneOf", s.OneOf)
	if s.Not != nil {
		e.add("Not", w.schema(s.Not, nil))
	}
	return e
}

func (w *tableWriter) properties(s *ir.Schema, strukt *ir.Struct) []jen.Code {
	names := slices.Clone(strukt.Withheld)
	for _, p := range s.Properties {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	var properties []jen.Code
	for _, name := range slices.Compact(names) {
		e := elements{jen.Id("Name:").Add(Quoted(name))}
		if slices.Contains(strukt.Withheld, name) {
			e.flag("OutputOnly", true)
		} else {
			e.add("Schema", w.schema(s.Property(name), cmp.Or(strukt.Field(name), &ir.Field{}).Type))
		}
		properties = append(properties, jen.Values(e...))
	}
	return properties
}

func (w *tableWriter) junctor(e *elements, key string, branches []*ir.Schema) {
	var literals []jen.Code
	for _, branch := range branches {
		literals = append(literals, braces(branch, append(w.own(branch), w.content(branch, nil, nil)...)))
	}
	if len(literals) > 0 {
		e.add(key, jen.Index().Add(w.validate("Schema"), Lines(literals...)))
	}
}
