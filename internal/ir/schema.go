package ir

import (
	"slices"
	"strings"
)

// Form is the sort of data that a schema describes, by its type and its format.
type Form uint8

// The forms.
const (
	FreeForm Form = iota
	Bool
	Int32
	Int64
	Float
	String
	Time
	Bytes
	IntOrString
	Quantity
	List
	Map
	Object
)

// IsScalar reports whether a value of this form has no parts.
func (f Form) IsScalar() bool { return Bool <= f && f <= Quantity }

// JSONType is the type that the API server checks a value against.
type JSONType string

// The JSON types.
const (
	AnyType         JSONType = ""
	BooleanType     JSONType = "boolean"
	IntegerType     JSONType = "integer"
	NumberType      JSONType = "number"
	StringType      JSONType = "string"
	IntOrStringType JSONType = "int-or-string"
	ArrayType       JSONType = "array"
	ObjectType      JSONType = "object"
)

// Schema describes one value.
type Schema struct {
	Form Form
	Type JSONType
	Doc

	Nullable bool
	// Default is canonical JSON, or empty.
	Default string

	// Properties and Required are sorted by name.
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
	// Atomic marks an object that server-side apply replaces whole, as it does any
	// list that is not a Set and has no Keys.
	Atomic bool
	Set    bool
	Keys   []string

	Written Written

	// Limits is never nil, and is shared between the schemas that have none.
	*Limits

	// Ref, in an override's shape, is the path of the schema to use here.
	Ref string
}

// Written holds how a CRD says what the other fields of a schema mean, so that markers can repeat it.
// It makes no difference to a server.
type Written struct {
	// Topology is the list type or the map type, if one is given.
	Topology string
	// Keys are those of a list, in the CRD's order.
	Keys []string
	// ZeroMinimum is set if the least length, or number of items or members, is given as zero.
	ZeroMinimum bool
}

// Doc is a schema's text.
type Doc struct {
	Description string
	// Deprecated is the deprecation notice, which Description does not repeat.
	Deprecated string
}

// Property is a declared member of an object.
type Property struct {
	Name string
	*Schema
}

// Limits narrow the values of a type.
type Limits struct {
	// Enum holds canonical JSON.
	Enum            []string
	Format, Pattern string

	Minimum, Maximum, MultipleOf       *float64
	ExclusiveMinimum, ExclusiveMaximum bool
	MinLength, MinItems, MinProperties int64
	MaxLength, MaxItems, MaxProperties *int64

	AllOf, AnyOf, OneOf []*Schema
	Not                 *Schema
	Rules               []Rule
	// Other holds, as JSON, the keywords that crdgen gives no meaning to.
	Other string
}

// NoLimits is the Limits of a schema that has none.
var NoLimits = &Limits{}

// Rule is a CEL expression that the API server enforces.
type Rule struct {
	Expression string
	// OptionalOldSelf makes a rule about a change run without an old value too.
	OptionalOldSelf bool
	// These only shape the server's refusal.
	Message, MessageExpression, Reason, FieldPath string
}

// Property returns the schema of a declared member, or nil.
func (s *Schema) Property(name string) *Schema {
	i, found := slices.BinarySearchFunc(s.Properties, name, func(p Property, name string) int {
		return strings.Compare(p.Name, name)
	})
	if !found {
		return nil
	}
	return s.Properties[i].Schema
}

// Requires reports whether an author has to give the member: it is required,
// and the server has no default for it.
func (s *Schema) Requires(name string) bool {
	if _, listed := slices.BinarySearch(s.Required, name); !listed {
		return false
	}
	member := s.Property(name)
	return member == nil || member.Default == ""
}

// Merges reports whether a patch can hold the value in part.
func (s *Schema) Merges() bool {
	return s.Form == List && len(s.Keys) > 0 || (s.Form == Map || s.Form == Object) && !s.Atomic
}
