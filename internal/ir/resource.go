package ir

import "slices"

// Resource is one served version of a CRD.
type Resource struct {
	Group, Version         string
	Kind, ListKind, Plural string
	Namespaced             bool
	// Deprecated is the notice for a deprecated version.
	Deprecated string

	StatusSubresource bool
	// These are the dotted paths of the fields behind the scale subresource. Only the last may be missing.
	ScaleReplicas, ScaleStatusReplicas, ScaleSelector string
	// SelectableFields are sorted.
	SelectableFields []string

	Schema *Schema
	// Other holds, by name, the settings that only change what kubectl shows or takes.
	Other map[string]string
	// Definition is shared by the resources of one CRD.
	Definition *Definition
}

// Definition is what a CRD says of all its versions, served or not.
type Definition struct {
	Versions []Version
	// Webhook is set if one converts between the versions.
	Webhook bool
	// Stored holds the versions that a cluster may have objects in, if the CRD is from one.
	Stored []string
}

// Version is a version of a CRD. Its schema is nil where that is not known.
type Version struct {
	Name            string
	Served, Storage bool
	Schema          *Schema
}

// Version returns the version of that name, or nil.
func (d *Definition) Version(name string) *Version {
	return d.find(func(v Version) bool { return v.Name == name })
}

// Storage returns the version that objects are written in, or nil.
func (d *Definition) Storage() *Version { return d.find(func(v Version) bool { return v.Storage }) }

func (d *Definition) find(match func(Version) bool) *Version {
	if i := slices.IndexFunc(d.Versions, match); i >= 0 {
		return &d.Versions[i]
	}
	return nil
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
