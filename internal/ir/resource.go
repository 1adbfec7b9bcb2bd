package ir

// Resource is one served version of a CRD.
type Resource struct {
	Group, Version         string
	Kind, ListKind, Plural string
	Namespaced             bool
	// Deprecated is the notice for a deprecated version.
	Deprecated string

	StatusSubresource bool
	// ScaleReplicas is the dotted path of the field behind the scale subresource.
	ScaleReplicas string

	Schema *Schema
	// Other holds, as JSON by name, the settings that change no generated code.
	Other map[string]string
}

// APIVersion returns the group and version as a manifest spells them.
func (r *Resource) APIVersion() string { return r.Group + "/" + r.Version }

// HasConditions reports whether the status has a list of conditions, each with a type.
func (r *Resource) HasConditions() bool {
	status := r.Schema.Property("status")
	if status == nil {
		return false
	}
	list := status.Property("conditions")
	return list != nil && list.Form == List && (list.Elem.Property("type") != nil || list.Elem.Form == FreeForm)
}

// IsHeader reports whether a top-level property is one that every object has.
func IsHeader(property string) bool {
	return property == "apiVersion" || property == "kind" || property == "metadata"
}

// LastApplied is the annotation in which kubectl records an earlier manifest. It is
// no part of the one that carries it.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"
