package golang

import (
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// Sort says how a Go type is built.
type Sort uint8

// The sorts. The last four have an element.
const (
	Scalar Sort = iota
	FreeForm
	Struct
	External
	Pointer
	Nullable
	Slice
	Map
)

// Type is a Go type expression.
type Type struct {
	Sort Sort
	Elem *Type
	// Form is set for a scalar, and Enum if that has a declared type.
	Form ir.Form
	Enum *graph.Enum
	// Struct is set for a struct, and Alias if it goes by another name here.
	Struct   *graph.Struct
	Alias    string
	External *ir.ExternalType
}

// IsScalar reports whether the type is a scalar of the given form, with or without a declared type.
func (t *Type) IsScalar(form ir.Form) bool { return t.Sort == Scalar && t.Form == form }

// PointsToPlain reports whether the type is a pointer to a scalar that has no declared type.
func (t *Type) PointsToPlain(form ir.Form) bool {
	return t.Sort == Pointer && t.Elem.IsScalar(form) && t.Elem.Enum == nil
}

// CanBeAbsent reports whether the type has a value that stands for a missing member.
func (t *Type) CanBeAbsent() bool { return t.Elem != nil || t.Sort == FreeForm }

// Value returns the type without the wrapper that makes it optional.
func (t *Type) Value() *Type {
	if t.Sort == Pointer || t.Sort == Nullable {
		return t.Elem
	}
	return t
}

// Leaf returns the type inside all wrappers and collections.
func (t *Type) Leaf() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// Declared returns the name that the package declares the type under, if it does.
func (t *Type) Declared() string {
	switch {
	case t.Alias != "":
		return t.Alias
	case t.Struct != nil:
		return t.Struct.Name
	case t.Enum != nil:
		return t.Enum.Name
	}
	return ""
}

// builtinScalars holds the forms that Go has a type for.
var builtinScalars = map[ir.Form]string{
	ir.Bool:   "bool",
	ir.Int32:  "int32",
	ir.Int64:  "int64",
	ir.Float:  "float64",
	ir.String: "string",
}

// sharedScalars holds the forms whose types are in the SDK's crd package.
var sharedScalars = map[ir.Form]string{
	ir.Time:        "Time",
	ir.Bytes:       "Bytes",
	ir.IntOrString: "IntOrString",
	ir.Quantity:    "Quantity",
}

// String spells the type for a message, as its own package would, but with an import's whole path.
func (t *Type) String() string {
	switch {
	case t.Declared() != "":
		return t.Declared()
	case t.Sort == External:
		return t.External.ImportPath + "." + t.External.Name
	case t.Sort == FreeForm:
		return "crd.JSON"
	case t.Sort == Nullable:
		return "crd.Nullable[" + t.Elem.String() + "]"
	case t.Sort == Pointer:
		return "*" + t.Elem.String()
	case t.Sort == Slice:
		return "[]" + t.Elem.String()
	case t.Sort == Map:
		return "map[string]" + t.Elem.String()
	case sharedScalars[t.Form] != "":
		return "crd." + sharedScalars[t.Form]
	}
	return builtinScalars[t.Form]
}

// SameAs reports whether code that uses one type compiles with the other, as far as
// their names go. The two may be of different releases.
func (t *Type) SameAs(other *Type) bool {
	switch {
	case t.Sort != other.Sort || t.Form != other.Form:
		return false
	case t.Elem != nil:
		return t.Elem.SameAs(other.Elem)
	case t.Sort == External:
		return *t.External == *other.External
	case t.Sort == Struct && t.Struct.Name == other.Struct.Name:
		return true
	}
	return t.Declared() == other.Declared()
}

// IsSliceOf reports whether the type is a slice with the given elements.
func (t *Type) IsSliceOf(elem *Type) bool { return t.Sort == Slice && t.Elem.SameAs(elem) }
