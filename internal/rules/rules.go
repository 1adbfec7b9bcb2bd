// Package rules turns a package's schemas into the tables that the SDK's validate
// package goes by. The emitter prints them, and convert runs them in memory, so the
// tool and the SDK judge a manifest alike.
package rules

import (
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// Tables holds the rules of one package.
type Tables struct {
	Kinds map[*graph.Kind]*validate.Kind
	// Structs lists the structs that an input can hold, in the order of their first use.
	Structs []*graph.Struct
	// OfStruct holds the table of each, which all its uses share.
	OfStruct map[*graph.Struct]*validate.Schema
	// Formats holds the formats that the tables name.
	Formats map[string]bool
}

// For builds the tables of a package.
func For(pkg *graph.Package) *Tables {
	t := &Tables{
		Kinds:    map[*graph.Kind]*validate.Kind{},
		OfStruct: map[*graph.Struct]*validate.Schema{},
		Formats:  map[string]bool{},
	}
	for _, kind := range pkg.Kinds {
		t.Kinds[kind] = &validate.Kind{Schema: t.shared(kind.Input), Replicas: kind.ScaleReplicas}
	}
	// Filling one table in may add others to the list.
	for i := 0; i < len(t.Structs); i++ {
		s := t.Structs[i]
		*t.OfStruct[s] = t.content(s.Schema, s, nil)
	}
	return t
}

// shared returns the table of a struct, which stays empty until its turn comes.
func (t *Tables) shared(s *graph.Struct) *validate.Schema {
	if t.OfStruct[s] == nil {
		t.Structs = append(t.Structs, s)
		t.OfStruct[s] = new(validate.Schema)
	}
	return t.OfStruct[s]
}

// schema returns the table for one place. placeType is nil where the place has no type.
func (t *Tables) schema(s *ir.Schema, placeType *graph.Type) *validate.Schema {
	if table := readyMade(s); table != nil {
		return table
	}
	// Without this, each use of an existing type would repeat its whole schema.
	if placeType != nil && placeType.Replaces != nil {
		placeType = placeType.Replaces
	}
	value := &graph.Type{}
	// An override may have given the place a type that the server knows nothing of.
	if placeType != nil && placeType.Follows(s) {
		value = placeType
	}
	if value.Struct == nil {
		return new(t.inline(s, value.Elem))
	}
	shared := t.shared(value.Struct)
	if !s.Nullable && s.Default == "" {
		return shared
	}
	return &validate.Schema{Nullable: s.Nullable, Default: s.Default, Struct: shared}
}

// inline returns a table that no other place shares.
func (t *Tables) inline(s *ir.Schema, elem *graph.Type) validate.Schema {
	table := t.content(s, &graph.Struct{}, elem)
	table.Nullable, table.Default = s.Nullable, s.Default
	return table
}

// readyMade returns the SDK's own table for a common schema, or nil.
func readyMade(s *ir.Schema) *validate.Schema {
	if s.Pruned {
		return &validate.Scalars
	}
	hasFlags := s.Nullable || s.Resource || s.Atomic || s.Set || s.Closed || s.Open != (s.Type == ir.AnyType)
	hasMembers := len(s.Keys)+len(s.Properties)+len(s.Required) > 0
	if hasFlags || hasMembers || s.Default != "" || s.Limits != ir.NoLimits {
		return nil
	}
	if s.Elem == nil {
		return plainTables[s.Type]
	}
	if readyMade(s.Elem) == &validate.Text {
		return textContainers[s.Type]
	}
	return nil
}

var plainTables = map[ir.JSONType]*validate.Schema{
	ir.AnyType:     &validate.Anything,
	ir.BooleanType: &validate.Flag,
	ir.StringType:  &validate.Text,
}

var textContainers = map[ir.JSONType]*validate.Schema{
	ir.ArrayType:  &validate.Texts,
	ir.ObjectType: &validate.TextMap,
}

var types = map[ir.JSONType]validate.Type{
	ir.BooleanType:     validate.Boolean,
	ir.IntegerType:     validate.Integer,
	ir.NumberType:      validate.Number,
	ir.StringType:      validate.String,
	ir.IntOrStringType: validate.IntOrString,
	ir.ArrayType:       validate.Array,
	ir.ObjectType:      validate.Object,
}

// content returns what belongs to a value's type, rather than to its place.
func (t *Tables) content(s *ir.Schema, holder *graph.Struct, elem *graph.Type) validate.Schema {
	table := validate.Schema{
		Type:             types[s.Type],
		Open:             s.Open,
		Closed:           s.Closed,
		Resource:         s.Resource,
		Atomic:           s.Atomic,
		Set:              s.Set,
		Keys:             s.Keys,
		Required:         s.Required,
		Enum:             s.Enum,
		Pattern:          s.Pattern,
		Minimum:          s.Minimum,
		ExclusiveMinimum: s.ExclusiveMinimum,
		Maximum:          s.Maximum,
		ExclusiveMaximum: s.ExclusiveMaximum,
		MultipleOf:       s.MultipleOf,
		MinLength:        s.MinLength,
		MaxLength:        s.MaxLength,
		MinItems:         s.MinItems,
		MaxItems:         s.MaxItems,
		MinProperties:    s.MinProperties,
		MaxProperties:    s.MaxProperties,
		Properties:       t.properties(s, holder),
	}
	// These two are the most common formats, and limit nothing.
	if s.Format != "int64" && s.Format != "double" {
		table.Format = s.Format
		t.Formats[s.Format] = true
	}
	if s.Elem != nil {
		table.Elem = t.schema(s.Elem, elem)
	}
	table.AllOf = t.branches(s.AllOf)
	table.AnyOf = t.branches(s.AnyOf)
	table.OneOf = t.branches(s.OneOf)
	if s.Not != nil {
		table.Not = t.schema(s.Not, nil)
	}
	return table
}

func (t *Tables) properties(s *ir.Schema, holder *graph.Struct) []validate.Property {
	names := slices.Clone(holder.Withheld)
	for _, p := range s.Properties {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	properties := make([]validate.Property, 0, len(names))
	for _, name := range slices.Compact(names) {
		property := validate.Property{Name: name, OutputOnly: slices.Contains(holder.Withheld, name)}
		if !property.OutputOnly {
			var placeType *graph.Type
			if field := holder.Field(name); field != nil {
				placeType = field.Type
			}
			property.Schema = t.schema(s.Property(name), placeType)
		}
		properties = append(properties, property)
	}
	return properties
}

func (t *Tables) branches(schemas []*ir.Schema) []validate.Schema {
	var tables []validate.Schema
	for _, branch := range schemas {
		tables = append(tables, t.inline(branch, nil))
	}
	return tables
}
