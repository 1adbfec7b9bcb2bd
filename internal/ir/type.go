package ir

// Type is a Go type expression.
type Type struct {
	Form Form
	// Elem is set for a List, Map, Pointer or Nullable.
	Elem *Type
	// Struct is set for an Object, and Alias if it goes by another name here.
	Struct *Struct
	Alias  string
	// Enum is set for a scalar that has a declared type.
	Enum     *Enum
	External *ExternalType
}

// Value returns the type without the wrapper that makes it optional.
func (t *Type) Value() *Type {
	if t.Form == Pointer || t.Form == Nullable {
		return t.Elem
	}
	return t
}

// Leaf returns the type inside all wrappers and containers.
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

var formNames = [...]string{
	FreeForm: "crd.JSON", Bool: "bool", Int32: "int32", Int64: "int64", Float: "float64", String: "string",
	Time: "crd.Time", Bytes: "crd.Bytes", IntOrString: "crd.IntOrString", Quantity: "crd.Quantity",
	List: "[]", Map: "map[string]", Pointer: "*",
}

// String spells the type as its own package would, with an import's whole path.
func (t *Type) String() string {
	switch {
	case t.Declared() != "":
		return t.Declared()
	case t.Form == External:
		return t.External.ImportPath + "." + t.External.Name
	case t.Form == Nullable:
		return "crd.Nullable[" + t.Elem.String() + "]"
	case t.Elem != nil:
		return formNames[t.Form] + t.Elem.String()
	}
	return formNames[t.Form]
}

// SameAs reports whether code that uses one type compiles with the other, as far as
// their names go. The two may be of different releases.
func (t *Type) SameAs(other *Type) bool {
	switch {
	case t.Form != other.Form:
		return false
	case t.Elem != nil:
		return t.Elem.SameAs(other.Elem)
	case t.Struct != nil && t.Struct.Name == other.Struct.Name:
		return true
	}
	return t.String() == other.String()
}
