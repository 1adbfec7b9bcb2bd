package ir

import "strings"

// Pins are the names that an SDK has given out, as its lock holds them: by API version,
// and then by type name.
type Pins map[string]map[string]*Pin

// Pin records one type. Its methods accept a nil pin.
type Pin struct {
	// Path is the type's first path, which keeps the name if the type splits.
	Path string `json:"path"`
	// Derived holds the names made for the type, such as its Patch's, by what they are for.
	Derived map[string]string `json:"derived,omitempty"`
	// Fields holds, by JSON name, the field's name and then, after a space, the name of
	// the struct or the enum that it uses, if any.
	Fields map[string]string `json:"fields,omitempty"`
	// Constants holds an enum's constants, by value.
	Constants map[string]string `json:"constants,omitempty"`
	// Existing is the type from outside the SDK that stands in for this one, if any.
	Existing *ExternalType `json:"existing,omitempty"`
}

// The keys of [Pin.Derived].
const (
	DerivedList      = "list"
	DerivedInput     = "input"
	DerivedPatch     = "patch"
	DerivedAccessor  = "client"
	DerivedKind      = "gvk"
	DerivedResource  = "gvr"
	DerivedArgs      = "args"
	DerivedPatchArgs = "patch args"
	DerivedListArgs  = "list args"
)

// InputAt returns the key for a nested struct's input variant at a path.
func InputAt(path string) string { return DerivedInput + " " + path }

// PatchAt returns the key for the patch variant of that.
func PatchAt(path string) string { return DerivedPatch + " " + path }

// AliasOf returns the key for a kind's alias of the type of its spec or status.
func AliasOf(member string) string { return "alias " + member }

// PatchAliasOf returns the key for the alias of the patch variant of that.
func PatchAliasOf(member string) string { return AliasOf(member) + " " + DerivedPatch }

// Name returns a derived name, or nothing.
func (p *Pin) Name(key string) string {
	if p == nil {
		return ""
	}
	return p.Derived[key]
}

// Field returns the name of a field and that of its type, and whether the lock has the field.
func (p *Pin) Field(key string) (name, typeName string, found bool) {
	if p == nil {
		return "", "", false
	}
	entry, found := p.Fields[key]
	name, typeName, _ = strings.Cut(entry, " ")
	return name, typeName, found
}

// SetField records a field.
func (p *Pin) SetField(key, name, typeName string) {
	p.Fields[key] = strings.TrimSpace(name + " " + typeName)
}
