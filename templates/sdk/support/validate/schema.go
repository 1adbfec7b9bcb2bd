// Package validate checks JSON against a CRD's schema as the API server does,
// short of CEL rules.
package validate

// Type is the JSON type that a schema asks for.
type Type uint8

// The types, and the absence of one.
const (
	Any Type = iota
	Boolean
	Integer
	Number
	String
	IntOrString
	Array
	Object
)

// Schema is what a CRD says about one value.
type Schema struct {
	Type     Type
	Nullable bool
	// Default and Enum hold JSON text.
	Default string
	Enum    []string
	// Struct stands for the rest of the schema, where many values share it.
	Struct *Schema

	Properties []Property
	Required   []string
	// Elem describes the items of a list, or the other members of an object.
	Elem *Schema
	// Open lets the value hold members that are not declared; Closed makes them invalid.
	Open, Closed bool
	// Pruned marks a value that has no schema, as under "additionalProperties: true".
	// The server keeps scalars there, but removes the members of every object.
	Pruned bool
	// Resource marks an embedded object, with its own kind and metadata.
	Resource bool

	// Atomic marks an object that a patch holds whole, as it does any list that
	// is not a Set and has no Keys.
	Atomic bool
	Set    bool
	Keys   []string

	Format, Pattern                    string
	Minimum, Maximum, MultipleOf       *float64
	ExclusiveMinimum, ExclusiveMaximum bool
	MinLength, MinItems, MinProperties int64
	MaxLength, MaxItems, MaxProperties *int64

	AllOf, AnyOf, OneOf []Schema
	Not                 *Schema
}

// Property is a declared member of an object. Properties are sorted by name.
type Property struct {
	Name string
	// OutputOnly marks a member that inputs leave out.
	OutputOnly bool
	// Schema is nil for an output-only member.
	Schema *Schema
}

// The schemas that most values have.
var (
	Anything = Schema{Open: true}
	Scalars  = Schema{Nullable: true, Pruned: true}
	Flag     = Schema{Type: Boolean}
	Text     = Schema{Type: String}
	Texts    = Schema{Type: Array, Elem: &Text}
	TextMap  = Schema{Type: Object, Elem: &Text}
)

// Shape returns the schema that describes the value's content.
func (s *Schema) Shape() *Schema {
	if s.Struct != nil {
		return s.Struct
	}
	return s
}

// Property returns the declared member of that name, or nil.
func (s *Schema) Property(name string) *Property {
	low, high := 0, len(s.Properties)
	for low < high {
		if middle := (low + high) / 2; s.Properties[middle].Name < name {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(s.Properties) && s.Properties[low].Name == name {
		return &s.Properties[low]
	}
	return nil
}

// Member returns the schema of an object's member, or nil if it has none.
func (s *Schema) Member(name string) *Schema {
	if p := s.Property(name); p != nil {
		return p.Schema
	}
	return s.Elem
}
