package graph

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/kubetypes"
)

// Package holds the types of one version of one group. Every Name in it is empty until
// the naming stage has run.
type Package struct {
	Group, Version string
	// Dir is slash-separated, and relative to the SDK's root.
	Dir, Name string
	// HasClasses is set if each kind gets resource classes, which need names of their own.
	HasClasses bool

	// Kinds are sorted by their names in the CRDs.
	Kinds []*Kind
	// Structs holds the nested types of objects and inputs, and Patches those of patches.
	Structs, Patches []*Struct
	Enums            []*Enum
	// Aliases is filled by the naming stage.
	Aliases []Alias
	// Decls holds what the output types declare, in the order of first use.
	Decls []*Decl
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
	*ir.Resource
	Object, List, Input, Patch *Struct
	// Accessor names the client's method for the kind.
	Accessor string
	// KindValue and ResourceValue name its GroupVersionKind and its GroupVersionResource.
	KindValue, ResourceValue string
	// These name the arguments of its three resource classes, in a package that has those.
	Args, PatchArgs, ListArgs string
	// Preset is the preset that has helpers for the kind, or nil.
	Preset *ir.Preset
}

// Alias is a kind's own name for its spec or status, or a patch of those, where other kinds share the type.
// One without a Kind is the name of a patch that an earlier CRD had.
type Alias struct {
	Name   string
	Kind   *Kind
	Struct *Struct
}

// Role says what a struct is for.
type Role uint8

// The roles of nested structs, and then those of a kind's four.
const (
	Nested Role = iota
	// NestedInput is another struct without its output-only fields.
	NestedInput
	// NestedPatch is another struct as a patch holds it, in part.
	NestedPatch
	ObjectRole
	ListRole
	InputRole
	PatchRole
)

// Struct is a type with fields.
type Struct struct {
	Name string
	Role Role
	// Kind is set for the four types of a kind.
	Kind *Kind
	// Decl is that of the output type which this struct is, or is derived from. A list has none.
	Decl *Decl
	// Path is the first one that uses the struct.
	Path        string
	Description string
	Schema      *ir.Schema
	// Fields are sorted by Key.
	Fields []*Field

	// Origin is the struct that an input or a patch is derived from.
	Origin *Struct
	// Withheld lists the members that an input or a patch must never carry.
	Withheld []string
}

// Field returns the field for a JSON member, or nil.
func (s *Struct) Field(key string) *Field {
	i, found := slices.BinarySearchFunc(s.Fields, key, func(f *Field, key string) int {
		return strings.Compare(f.Key, key)
	})
	if !found {
		return nil
	}
	return s.Fields[i]
}

// IsOpen reports whether the schema allows members besides the struct's fields.
func (s *Struct) IsOpen() bool { return s.Schema != nil && (s.Schema.Open || s.Schema.Elem != nil) }

// Field is a field of a struct.
type Field struct {
	Name string
	// Key is the JSON name.
	Key  string
	Type *Type
	// Schema is the CRD's, even where an override gave the field another shape.
	Schema *ir.Schema
	ir.Doc
	// Required is set if an author has to give the field.
	Required bool
	// Loose marks a field whose type is not one that the server enforces.
	Loose bool
	// OutputOnlyAt lists the paths at which inputs leave the field out.
	OutputOnlyAt []string
	// OneShot marks a field that asks for an action, which a copy of the object must not repeat.
	OneShot bool
	// UserName and PresetName are the overrides that name the field, or nil.
	UserName, PresetName *ir.Override
}

// MayBeAbsent reports whether a valid object can lack a value of the field's type.
func (f *Field) MayBeAbsent() bool { return !f.Required || f.Loose }

// Type is the type of a field, or of the elements of a collection.
type Type struct {
	Form ir.Form
	// Nullable is set if null is a value. A free-form value has it anyway, and is not marked.
	Nullable bool
	// Elem is set for a list or a map, Struct for an object, and Enum for a scalar with a type of its own.
	Elem   *Type
	Struct *Struct
	Enum   *Enum
	// External is a type that an override put here. The other fields then say nothing but Nullable.
	External *ir.ExternalType
	// Replaces is the declared type that External was substituted for, if any.
	Replaces *Type
}

// Follows reports whether the type is the schema's own, and not one that an override gave.
func (t *Type) Follows(s *ir.Schema) bool { return t.External == nil && t.Form == s.Form }

// Leaf returns the type inside all collections.
func (t *Type) Leaf() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// Declared returns the name of the type's struct or enum, if it has one.
func (t *Type) Declared() string {
	switch {
	case t.Struct != nil:
		return t.Struct.Name
	case t.Enum != nil:
		return t.Enum.Name
	}
	return ""
}

// Enum is a scalar type with constants for its known values.
type Enum struct {
	Name        string
	Form        ir.Form
	Decl        *Decl
	Path        string
	Description string
	Schema      *ir.Schema
	Constants   []Constant
}

// Constant is a known value. Value is a string's content or a number's spelling.
type Constant struct{ Name, Value string }

// Decl is what is known about a struct or an enum of the output types, for choosing its name.
type Decl struct {
	// One of these is set.
	Struct *Struct
	Enum   *Enum
	// Path is the first one that uses the type. It keeps the name if the type splits.
	Path string

	// Wanted is the name that the type's paths were gathered under, if any, and WantedBy its source.
	Wanted   string
	WantedBy Source
	// Override is the one that gives that name, if one does.
	Override *ir.Override
	// Former is the lock's name for this type, or for the one that it split from. It may be empty.
	Former string

	// Uses lists the fields that have the type. The first is the shallowest, outside status if it can be.
	Uses []Use
	// Kinds lists the kinds that hold the type, at any depth.
	Kinds []*Kind
	// Kubernetes is the type of Kubernetes' own that the struct is a copy of, or nil.
	Kubernetes *kubetypes.Type
	// Unlike says why that type cannot stand in for this one, where it was asked to.
	Unlike string

	texts descriptions
}

// HasOnePath reports whether only one path leads to the type.
func (d *Decl) HasOnePath() bool {
	return len(d.Uses) == 0 || len(d.Uses) == 1 && d.Uses[0].Holder.HasOnePath()
}

// Source says where a name comes from.
type Source uint8

// The sources, the strongest last.
const (
	Unnamed Source = iota
	FromPreset
	FromLock
	FromUser
)

// Use is a field that has a type, or a collection of it.
type Use struct {
	Holder *Decl
	Key    string
	// Label is the field's name in words, in the singular for a collection.
	Label        string
	InCollection bool
}
