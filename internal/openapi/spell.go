package openapi

import (
	"cmp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/ir"
)

// This file turns schemas back into OpenAPI and reads that again, for an SDK to remember them by.
// It keeps what a server goes by, and deprecations.

// Spell returns a schema in OpenAPI. child spells each schema inside it, and may give a [Reference].
func Spell(s *ir.Schema, child func(*ir.Schema) props) props {
	p := placeOf(s)
	p.Type, p.Required, p.XEmbeddedResource = string(s.Type), s.Required, s.Resource
	if s.Type == ir.IntOrStringType {
		p.Type, p.XIntOrString = "", true
	}
	if s.Open {
		p.XPreserveUnknownFields = new(true)
	}
	switch {
	case s.Atomic:
		p.XMapType = new("atomic")
	case s.Set:
		p.XListType = new("set")
	case len(s.Keys) > 0:
		p.XListType, p.XListMapKeys = new("map"), s.Keys
	}
	for _, property := range s.Properties {
		setProperty(&p, property.Name, func(p *props) { *p = child(property.Schema) })
	}
	switch {
	case s.Closed || s.Elem != nil && s.Elem.Pruned:
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: !s.Closed}
	case s.Elem != nil && (s.Type == ir.ArrayType || s.Form == ir.List):
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(child(s.Elem))}
	case s.Elem != nil:
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(child(s.Elem))}
	}
	if s.Limits != ir.NoLimits {
		spellLimits(&p, s.Limits)
	}
	return p
}

// Reference returns a schema that stands for one of the given name. It has only what belongs to the place.
func Reference(s *ir.Schema, name string) props {
	p := placeOf(s)
	p.Ref = &name
	return p
}

func placeOf(s *ir.Schema) props {
	p := props{Nullable: s.Nullable}
	if s.Default != "" {
		p.Default = &apiextensionsv1.JSON{Raw: []byte(s.Default)}
	}
	if s.Deprecated != "" {
		p.Description = "Deprecated: " + s.Deprecated
	}
	return p
}

func spellLimits(p *props, l *ir.Limits) {
	nonZero := func(count int64) *int64 {
		if count == 0 {
			return nil
		}
		return &count
	}
	p.Format, p.Pattern, p.MultipleOf = l.Format, l.Pattern, l.MultipleOf
	p.Minimum, p.ExclusiveMinimum = l.Minimum, l.ExclusiveMinimum
	p.Maximum, p.ExclusiveMaximum = l.Maximum, l.ExclusiveMaximum
	p.MinLength, p.MaxLength = nonZero(l.MinLength), l.MaxLength
	p.MinItems, p.MaxItems = nonZero(l.MinItems), l.MaxItems
	p.MinProperties, p.MaxProperties = nonZero(l.MinProperties), l.MaxProperties
	// What CRDs forbid is only ever compared, so it goes as text, in a keyword that has no other use.
	p.ID = l.Other
	for _, value := range l.Enum {
		p.Enum = append(p.Enum, apiextensionsv1.JSON{Raw: []byte(value)})
	}
	for _, rule := range l.Rules {
		spelled := apiextensionsv1.ValidationRule{Rule: rule.Expression}
		if rule.OptionalOldSelf {
			spelled.OptionalOldSelf = new(true)
		}
		p.XValidations = append(p.XValidations, spelled)
	}
	p.AllOf, p.AnyOf, p.OneOf = spellBranches(l.AllOf), spellBranches(l.AnyOf), spellBranches(l.OneOf)
	if l.Not != nil {
		p.Not = new(spellWhole(l.Not))
	}
}

func spellWhole(s *ir.Schema) props { return Spell(s, spellWhole) }

func spellBranches(branches []*ir.Schema) (spelled []props) {
	for _, branch := range branches {
		spelled = append(spelled, spellWhole(branch))
	}
	return spelled
}

// Unspell is the inverse of [Spell]. resolve returns the schema that a reference names.
func Unspell(p *apiextensionsv1.JSONSchemaProps, resolve func(name string) (*ir.Schema, error)) (*ir.Schema, error) {
	w := walker{resolve: resolve}
	s := w.schema(p)
	return s, w.err
}

// resolved returns a copy of the schema that a reference names, with what belongs to its place.
func (w *walker) resolved(p *props, place *ir.Schema) *ir.Schema {
	target, err := w.resolve(*p.Ref)
	if w.err = cmp.Or(w.err, err); err != nil {
		return place
	}
	s := *target
	s.Doc, s.Nullable, s.Default = place.Doc, place.Nullable, ""
	if p.Default != nil {
		s.Default = canonical(*p.Default)
	}
	return &s
}
