package golang

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// tables declares the schemas that Validate, ReadManifests and the client go by: one
// for each struct that an input can hold.
func (g generator) tables(f *jen.File) {
	tables := g.pkg.Tables()
	w := tableWriter{generator: g, variables: map[*validate.Schema]jen.Code{}}
	for table, name := range readyMadeTables {
		w.variables[table] = w.validate(name)
	}
	for s, table := range tables.OfStruct {
		w.variables[table] = jen.Id(tableName(s))
	}
	for _, s := range tables.Structs {
		f.Var().Id(tableName(s)).Op("=").Add(w.validate("Schema"), jen.Values(w.content(tables.OfStruct[s])...))
		f.Line()
	}
}

func tableName(s *graph.Struct) string { return "schemaOf" + s.Name }

type tableWriter struct {
	generator
	// variables holds the name of each table that has one.
	variables map[*validate.Schema]jen.Code
}

func (w *tableWriter) validate(name string) *jen.Statement { return w.internal("validate", name) }

var readyMadeTables = map[*validate.Schema]string{
	&validate.Anything: "Anything",
	&validate.Scalars:  "Scalars",
	&validate.Flag:     "Flag",
	&validate.Text:     "Text",
	&validate.Texts:    "Texts",
	&validate.TextMap:  "TextMap",
}

var typeNames = map[validate.Type]string{
	validate.Boolean:     "Boolean",
	validate.Integer:     "Integer",
	validate.Number:      "Number",
	validate.String:      "String",
	validate.IntOrString: "IntOrString",
	validate.Array:       "Array",
	validate.Object:      "Object",
}

// pointer returns an expression that points to the table.
func (w *tableWriter) pointer(s *validate.Schema) *jen.Statement {
	if variable := w.variables[s]; variable != nil {
		return jen.Op("&").Add(variable)
	}
	return jen.Op("&").Add(w.validate("Schema"), w.literal(s))
}

func (w *tableWriter) literal(s *validate.Schema) *jen.Statement { return jen.Values(w.content(s)...) }

// elements collects the keyed elements of a literal, leaving out zero values.
type elements []jen.Code

func (e *elements) add(key string, value jen.Code) { *e = append(*e, Keyed(key, value)) }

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
		e.add(key, jen.New(jen.Float64().Call(verbatim(formatNumber(*value)))))
	}
}

func (e *elements) counts(key string, least int64, most *int64) {
	if least > 0 {
		e.add("Min"+key, verbatim(strconv.FormatInt(least, 10)))
	}
	if most != nil {
		e.add("Max"+key, jen.New(jen.Lit(*most)))
	}
}

func (w *tableWriter) content(s *validate.Schema) (e elements) {
	e.flag("Nullable", s.Nullable)
	e.text("Default", s.Default)
	if s.Struct != nil {
		e.add("Struct", w.pointer(s.Struct))
	}
	if s.Type != validate.Any {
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
	e.text("Format", s.Format)
	e.text("Pattern", s.Pattern)
	e.bound("Minimum", s.Minimum)
	e.flag("ExclusiveMinimum", s.ExclusiveMinimum)
	e.bound("Maximum", s.Maximum)
	e.flag("ExclusiveMaximum", s.ExclusiveMaximum)
	e.bound("MultipleOf", s.MultipleOf)
	e.counts("Length", s.MinLength, s.MaxLength)
	e.counts("Items", s.MinItems, s.MaxItems)
	e.counts("Properties", s.MinProperties, s.MaxProperties)
	if len(s.Properties) > 0 {
		e.add("Properties", jen.Index().Add(w.validate("Property"), Lines(w.properties(s)...)))
	}
	if s.Elem != nil {
		e.add("Elem", w.pointer(s.Elem))
	}
	w.branches(&e, "AllOf", s.AllOf)
	w.branches(&e, "AnyOf", s.AnyOf)
	w.branches(&e, "OneOf", s.OneOf)
	if s.Not != nil {
		e.add("Not", w.pointer(s.Not))
	}
	return e
}

func (w *tableWriter) properties(s *validate.Schema) []jen.Code {
	var literals []jen.Code
	for _, property := range s.Properties {
		var e elements
		e.add("Name", Quoted(property.Name))
		e.flag("OutputOnly", property.OutputOnly)
		if property.Schema != nil {
			e.add("Schema", w.pointer(property.Schema))
		}
		literals = append(literals, jen.Values(e...))
	}
	return literals
}

func (w *tableWriter) branches(e *elements, key string, branches []validate.Schema) {
	var literals []jen.Code
	for i := range branches {
		literals = append(literals, w.literal(&branches[i]))
	}
	if len(literals) > 0 {
		e.add(key, jen.Index().Add(w.validate("Schema"), Lines(literals...)))
	}
}
