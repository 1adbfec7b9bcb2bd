package random

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type definition = apiextensionsv1.CustomResourceDefinition

// Furnished returns a CRD whose names and text are plain, and which has settings outside its schema.
// It has a second version, which is a copy of the first.
func (r *Source) Furnished(group string) *definition {
	crd := r.CRD(group)
	crd.Name, crd.Spec.Names = "widgets."+group, apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget", Plural: "widgets"}
	v1 := &crd.Spec.Versions[0]
	v1.Name = "v1"
	spec := r.object(1)
	spec.OneOf, spec.AnyOf, spec.MaxProperties = nil, nil, nil
	spec.Properties["replicas"], spec.Properties["colour"] = props{Type: "integer"}, props{Type: "string"}
	spec.Properties["deep"] = r.schema(2)
	status := props{Type: "object", Properties: map[string]props{"replicas": {Type: "integer"}, "ready": {Type: "integer"}}}
	v1.Schema.OpenAPIV3Schema = &props{
		Type:       "object",
		Required:   []string{"spec"},
		Properties: map[string]props{"spec": spec, "status": status},
	}
	v1.Subresources = &apiextensionsv1.CustomResourceSubresources{}
	for _, toggle := range []func(*version){toggleStatus, toggleScale, toggleSelectable} {
		if r.oneIn(2) {
			toggle(v1)
		}
	}
	v2 := v1.DeepCopy()
	v2.Name, v2.Storage, v2.Served = "v2", false, !r.oneIn(4)
	crd.Spec.Versions = append(crd.Spec.Versions, *v2)
	return crd
}

type version = apiextensionsv1.CustomResourceDefinitionVersion

func toggle[T any](setting **T, value T) {
	if *setting == nil {
		*setting = &value
	} else {
		*setting = nil
	}
}

func toggleStatus(v *version) {
	toggle(&v.Subresources.Status, apiextensionsv1.CustomResourceSubresourceStatus{})
}

func toggleScale(v *version) {
	toggle(&v.Subresources.Scale, apiextensionsv1.CustomResourceSubresourceScale{
		SpecReplicasPath: ".spec.replicas", StatusReplicasPath: ".status.replicas",
	})
}

func toggleSelectable(v *version) {
	if v.SelectableFields == nil {
		v.SelectableFields = []apiextensionsv1.SelectableField{{JSONPath: ".spec.colour"}}
	} else {
		v.SelectableFields = nil
	}
}

// Mutate makes one change to a furnished CRD, which may be none, or one that no server takes. It says which.
func (r *Source) Mutate(crd *definition) string {
	versions := crd.Spec.Versions
	switch choice := r.IntN(20); {
	case choice < 3:
		name := pick(r, slices.Sorted(maps.Keys(settingMutations))...)
		settingMutations[name](crd, &versions[r.IntN(2)])
		return name
	case choice < 5:
		versions[0].Storage, versions[1].Storage = false, true
		return "storage, and " + r.mutateSchema(versions[1].Schema.OpenAPIV3Schema)
	case choice < 7:
		return "in the storage version alone, " + r.mutateSchema(versions[0].Schema.OpenAPIV3Schema)
	}
	name := r.mutateSchema(versions[0].Schema.OpenAPIV3Schema)
	versions[1].Schema = versions[0].Schema.DeepCopy()
	return name
}

var settingMutations = map[string]func(*definition, *version){
	"status":     func(_ *definition, v *version) { toggleStatus(v) },
	"scale":      func(_ *definition, v *version) { toggleScale(v) },
	"selectable": func(_ *definition, v *version) { toggleSelectable(v) },
	"served":     func(_ *definition, v *version) { v.Served = !v.Served },
	"deprecated": func(_ *definition, v *version) { v.Deprecated = true },
	"scale path": func(_ *definition, v *version) {
		if v.Subresources.Scale != nil {
			v.Subresources.Scale.StatusReplicasPath = ".status.ready"
		}
	},
	"column": func(_ *definition, v *version) {
		v.AdditionalPrinterColumns = []apiextensionsv1.CustomResourceColumnDefinition{{Name: "A", Type: "string", JSONPath: ".a"}}
	},
	"name limit": func(_ *definition, v *version) {
		name := props{Type: "string", MaxLength: new(int64(1))}
		v.Schema.OpenAPIV3Schema.Properties["metadata"] = props{Type: "object", Properties: map[string]props{"name": name}}
	},
	"short name":      func(crd *definition, _ *version) { crd.Spec.Names.ShortNames = []string{"w"} },
	"list kind":       func(crd *definition, _ *version) { crd.Spec.Names.ListKind = "Widgets" },
	"version order":   func(crd *definition, _ *version) { slices.Reverse(crd.Spec.Versions) },
	"version removed": func(crd *definition, _ *version) { crd.Spec.Versions = crd.Spec.Versions[:1] },
	"stored version removed": func(crd *definition, _ *version) {
		crd.Spec.Versions = crd.Spec.Versions[1:]
		crd.Spec.Versions[0].Storage = true
	},
}

// mutateSchema changes one schema at or below the spec.
func (r *Source) mutateSchema(root *props) string {
	spec := root.Properties["spec"]
	name := r.mutateBelow(&spec)
	root.Properties["spec"] = spec
	return name
}

func (r *Source) mutateBelow(s *props) string {
	switch {
	case r.oneIn(3):
	case s.Items != nil:
		return r.mutateBelow(s.Items.Schema)
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
		return r.mutateBelow(s.AdditionalProperties.Schema)
	case len(s.Properties) > 0:
		key := pick(r, slices.Sorted(maps.Keys(s.Properties))...)
		child := s.Properties[key]
		name := r.mutateBelow(&child)
		s.Properties[key] = child
		return name
	}
	mutations := r.valueMutations(s)
	if len(s.Properties) > 0 && !r.oneIn(3) {
		mutations = r.objectMutations(s)
	}
	name := pick(r, slices.Sorted(maps.Keys(mutations))...)
	mutations[name]()
	return name
}

func (r *Source) objectMutations(s *props) map[string]func() {
	key := pick(r, slices.Sorted(maps.Keys(s.Properties))...)
	return map[string]func(){
		"field added":    func() { s.Properties["added"] = r.schema(1) },
		"field removed":  func() { delete(s.Properties, key) },
		"field replaced": func() { s.Properties[key] = r.schema(1) },
		"required":       func() { s.Required = append(s.Required, key) },
		"optional":       func() { s.Required = nil },
		"atomic":         func() { toggle(&s.XMapType, "atomic") },
		"preserve":       func() { toggle(&s.XPreserveUnknownFields, true) },
		"embedded":       func() { s.XEmbeddedResource = !s.XEmbeddedResource },
		"branch added":   func() { s.AnyOf = append(s.AnyOf, props{Required: []string{key}}) },
		"branch of one":  func() { s.OneOf = append(s.OneOf, props{Required: []string{key}}) },
		"member count":   func() { s.MinProperties, s.MaxProperties = r.counts() },
		"order": func() {
			slices.Reverse(s.OneOf)
			slices.Reverse(s.AnyOf)
			slices.Reverse(s.Required)
		},
	}
}

func (r *Source) valueMutations(s *props) map[string]func() {
	value := func() apiextensionsv1.JSON { return apiextensionsv1.JSON{Raw: r.plain(s).JSON()} }
	mutations := map[string]func(){
		"nullable":    func() { s.Nullable = !s.Nullable },
		"description": func() { s.Description = "Other words." },
		"format":      func() { s.Format = pick(r, "", "int32", "int64", "float", "date-time", "uuid", "colour", "password") },
		"pattern":     func() { s.Pattern = pick(r, "", `^\d`) },
		"length":      func() { toggle(&s.MaxLength, 1) },
		"bound":       func() { toggle(&s.Minimum, 1) },
		"exclusive":   func() { s.ExclusiveMaximum = !s.ExclusiveMaximum },
		"multiple":    func() { toggle(&s.MultipleOf, 7) },
		"item count":  func() { toggle(&s.MaxItems, 1) },
		"preserve":    func() { toggle(&s.XPreserveUnknownFields, true) },
		"free-form":   func() { *s = props{XPreserveUnknownFields: new(true), Nullable: s.Nullable} },
		"rule":        func() { s.XValidations = append(s.XValidations, apiextensionsv1.ValidationRule{Rule: "self != self"}) },
	}
	switch {
	case s.Type == "array":
		mutations["list type"] = func() { s.XListMapKeys, s.XListType = nil, new(pick(r, "set", "atomic")) }
	case s.AdditionalProperties != nil:
		mutations["any values"] = func() { s.AdditionalProperties.Schema = nil }
		mutations["no map"] = func() { s.AdditionalProperties, s.XPreserveUnknownFields = nil, pick(r, nil, new(true)) }
	case s.Type != "object" && s.Type != "":
		mutations["default"] = func() { toggle(&s.Default, value()) }
		mutations["enum value added"] = func() { s.Enum = append(s.Enum, value()) }
		mutations["enum value removed"] = func() { s.Enum = s.Enum[min(1, len(s.Enum)):] }
		mutations["type"] = func() {
			s.Type = pick(r, "string", "integer", "number", "")
			s.XIntOrString = s.Type == ""
		}
	}
	return mutations
}
