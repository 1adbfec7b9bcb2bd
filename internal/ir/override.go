package ir

// Override changes what is generated for one schema path.
type Override struct {
	// Group and Version narrow the resources that Path applies to, where set.
	Group, Version string
	Path           Path
	// Preset marks an override that gives way: to the user's, to pinned names,
	// and to a CRD that lacks its path.
	Preset bool

	TypeName, FieldName string
	// External is an existing type to use, in place of a generated one.
	External *ExternalType
	// OutputOnly is nil to leave the default, which is true for status alone.
	OutputOnly *bool
	// OneShot marks a top-level field that asks for an action, so that an input
	// made from an object must not repeat it.
	OneShot bool
	// Values are the known values of a string.
	Values []string
	// Shape gives a type to a free-form value.
	Shape *Schema
}

// Covers reports whether the override's path starts at the resource.
func (o *Override) Covers(r *Resource) bool {
	return o.Path.Kind == r.Kind && (o.Group == "" || o.Group == r.Group) && (o.Version == "" || o.Version == r.Version)
}

// TypeOverride changes a generated type at all its uses.
type TypeOverride struct {
	// Group and Version narrow the packages that it applies to, where set.
	Group, Version string
	// Type is the name that the type has without the override.
	Type string
	// One of these is set.
	NewName  string
	External *ExternalType
}

// Covers reports whether the override is for a version of a group.
func (o TypeOverride) Covers(group, version string) bool {
	return (o.Group == "" || o.Group == group) && (o.Version == "" || o.Version == version)
}

// ExternalType is a type from outside the SDK.
type ExternalType struct {
	ImportPath string `json:"package"`
	Name       string `json:"name"`
}

// Preset is what crdgen knows about one project's CRDs.
type Preset struct {
	// Name is that of its templates.
	Name      string
	Group     string
	Overrides []Override
	// Kinds are those that the preset's helpers are for.
	Kinds []string
	// Reserved lists the identifiers that the helpers declare.
	Reserved []string
}
