package typescript

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// speller turns the graph's types into TypeScript's.
type speller struct {
	// declared holds the names of the file's types, which hide JavaScript's own of the same name.
	declared map[string]bool
	// isOutline leaves out the names and the values of declared types.
	isOutline bool
}

// FieldType spells a field's type for a message.
func FieldType(field *graph.Field) string { return speller{}.valueOf(field).String() }

// HasSameOutline reports whether code that uses one field compiles with the other, as long as the
// structs and the enums in them agree. Their names do not matter, since TypeScript goes by structure.
func HasSameOutline(a, b *graph.Field) bool {
	outline := speller{isOutline: true}
	return outline.valueOf(a).String() == outline.valueOf(b).String()
}

// valueOf returns the type that reading a field gives.
func (s speller) valueOf(field *graph.Field) expression {
	t := s.typeOf(field.Type, field.Schema)
	if field.Required {
		return t
	}
	return union(t, named("undefined"))
}

// anything stands in for the schema where an override has given a value another shape.
var anything = &ir.Schema{Limits: ir.NoLimits}

func (s speller) typeOf(t *graph.Type, schema *ir.Schema) expression {
	if !t.Follows(schema) {
		schema = anything
	}
	if t.Nullable || schema.Nullable {
		return union(s.withoutNull(t, schema), named("null"))
	}
	return s.withoutNull(t, schema)
}

func (s speller) withoutNull(t *graph.Type, schema *ir.Schema) expression {
	switch {
	case t.Struct != nil && s.isOutline:
		return named("object")
	case t.Struct != nil:
		return named(t.Struct.Name)
	case s.isOutline && (isClosed(t.Enum) || len(listedValues(t.Form, schema)) > 0):
		return named("some", scalarTypes[t.Form])
	case t.Enum != nil && !s.isOutline:
		return named(t.Enum.Name)
	case t.Form == ir.List:
		return arrayOf(s.typeOf(t.Elem, elemOf(schema)))
	case t.Form == ir.Map:
		return s.recordOf(s.typeOf(t.Elem, elemOf(schema)))
	case t.Form == ir.FreeForm && schema.Type == ir.ObjectType:
		return s.recordOf(named("unknown"))
	case t.Form == ir.FreeForm:
		return named("unknown")
	}
	if values := listedValues(t.Form, schema); len(values) > 0 {
		return union(values...)
	}
	return scalarTypes[t.Form]
}

func elemOf(schema *ir.Schema) *ir.Schema {
	if schema.Elem == nil {
		return anything
	}
	return schema.Elem
}

func (s speller) recordOf(elem expression) expression {
	return named(s.global("Record"), named("string"), elem)
}

// global returns how the file reaches one of JavaScript's own names.
func (s speller) global(name string) string {
	if s.declared[name] {
		return "globalThis." + name
	}
	return name
}

var scalarTypes = map[ir.Form]expression{
	ir.Bool:        named("boolean"),
	ir.Int32:       named("number"),
	ir.Int64:       named("number"),
	ir.Float:       named("number"),
	ir.String:      named("string"),
	ir.Time:        named("string"),
	ir.Bytes:       named("string"),
	ir.IntOrString: union(named("number"), named("string")),
	ir.Quantity:    union(named("number"), named("string")),
}

// listedValues returns the allowed values of a scalar for which the graph declares no enum.
func listedValues(form ir.Form, schema *ir.Schema) (values []expression) {
	if form != ir.Bool && form != ir.IntOrString && form != ir.Quantity {
		return nil
	}
	for _, spelled := range schema.Enum {
		value, _ := jsontree.Parse([]byte(spelled))
		switch {
		case value.Is(jsontree.Bool) != (form == ir.Bool):
		case value.Is(jsontree.Bool):
			values = append(values, named(value.Text))
		case value.Is(jsontree.Number):
			values = append(values, named(number(value.Text)))
		case value.Is(jsontree.String):
			values = append(values, stringLiteral(value.Text))
		}
	}
	return values
}

// isClosed reports whether there is an enum, and it has no values but its constants.
func isClosed(enum *graph.Enum) bool {
	return enum != nil && len(enum.Schema.Enum) > 0 && len(enum.Constants) > 0
}

func enumType(enum *graph.Enum) expression {
	if len(enum.Constants) == 0 {
		return scalarTypes[enum.Form]
	}
	var values []expression
	for _, constant := range enum.Constants {
		if enum.Form == ir.String {
			values = append(values, stringLiteral(constant.Value))
		} else {
			values = append(values, named(number(constant.Value)))
		}
	}
	if !isClosed(enum) {
		// A plain string would swallow the other choices, and editors would no longer offer them.
		values = append(values, named("("+scalarTypes[enum.Form].name+" & {})"))
	}
	return union(values...)
}

// number returns the literal for the double that is nearest to a JSON number.
func number(spelled string) string {
	value, _ := strconv.ParseFloat(spelled, 64)
	return strings.Replace(jsontext.Float(value).String(), "e+", "e", 1)
}
