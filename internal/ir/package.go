package ir

import (
	"slices"
	"strings"
)

// Package is the Go package for one version of one group.
type Package struct {
	Group, Version string
	// Dir is slash-separated, and relative to the SDK's root.
	Dir, Name string

	Kinds []*Kind
	// Structs are the nested types of objects and inputs, and Patches those that
	// only patches use. These lists are sorted by name.
	Structs, Patches []*Struct
	PatchAliases     []*Type
	Enums            []*Enum
}

// APIVersion returns the group and version as a manifest spells them.
func (p *Package) APIVersion() string { return p.Group + "/" + p.Version }

// AllStructs returns every struct of the package: each kind's four, then the rest.
func (p *Package) AllStructs() []*Struct {
	all := make([]*Struct, 0, 4*len(p.Kinds)+len(p.Structs)+len(p.Patches))
	for _, kind := range p.Kinds {
		all = append(all, kind.Object, kind.List, kind.Input, kind.Patch)
	}
	return append(append(all, p.Structs...), p.Patches...)
}

// Kind is a resource with its four types.
type Kind struct {
	*Resource
	Object, List, Input, Patch *Struct
	// Accessor names the client's method for the kind.
	Accessor string
	// Preset names the preset that has helpers for the kind, if any.
	Preset string
}

// Role says what a struct is for.
type Role uint8

// The roles.
const (
	Nested Role = iota
	// ForkRole is for a nested struct that is another without its output-only fields.
	ForkRole
	ObjectRole
	ListRole
	InputRole
	PatchRole
)

// Struct is a struct declaration.
type Struct struct {
	Name string
	Role Role
	// Kind is set for the four types of a kind.
	Kind *Kind
	// Path is the first one that uses the struct.
	Path        string
	Description string
	Schema      *Schema
	// Fields are sorted by Key.
	Fields []*Field

	// Origin is the output type that an input or a patch is derived from.
	Origin *Struct
	// Withheld lists the members that an input or a patch must never carry.
	Withheld []string
}

// Field returns the field for a JSON member, or nil.
func (s *Struct) Field(key string) *Field {
	i, found := slices.BinarySearchFunc(s.Fields, key, func(f *Field, key string) int { return strings.Compare(f.Key, key) })
	if !found {
		return nil
	}
	return s.Fields[i]
}

// Field is a field of a struct.
type Field struct {
	Name string
	// Key is the JSON name.
	Key  string
	Type *Type
	// Schema is the CRD's, even where an override gave the field another shape.
	Schema *Schema
	Doc
	Required bool
	// Loose marks a field whose type is not one that the server enforces.
	Loose bool
	// OutputOnlyAt lists the paths at which inputs leave the field out.
	OutputOnlyAt []string
	OneShot      bool
}

// Enum is a named scalar type, with constants for its known values.
type Enum struct {
	Name        string
	Form        Form
	Path        string
	Description string
	Constants   []Constant
}

// Constant is a known value. Value is a string's content or a number's spelling.
type Constant struct{ Name, Value string }

// AlwaysSent reports whether the field's type has no way to be absent.
func (f *Field) AlwaysSent() bool { return f.Type.Elem == nil && f.Type.Form != FreeForm }
