package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// bindShapes gives free-form values the shapes that overrides have for them.
func (b *builder) bindShapes(overrides []*ir.Override) error {
	var shaped []rule
	shapedFields := map[fieldClass]bool{}
	for _, o := range overrides {
		if o.Shape == nil {
			continue
		}
		if s := b.resolve(o.Path); s != nil && s.schema.Form == ir.FreeForm && !shapedFields[b.fieldClass(s)] {
			shaped, shapedFields[b.fieldClass(s)] = append(shaped, rule{o, s}), true
		}
	}
	given := map[fieldClass]*ir.Schema{}
	var faults []error
	for _, r := range shaped {
		if schema, err := b.expand(r.Shape, shapedFields); err == nil {
			given[b.fieldClass(r.site)] = schema
		} else if !r.Preset {
			faults = append(faults, r.fault(err))
		}
	}
	b.rules.givenShapes = given
	return errors.Join(faults...)
}

// expand replaces each reference in a shape with the schema that it names, less the
// fields that are themselves being given a shape: those would nest without end.
func (b *builder) expand(shape *ir.Schema, shaped map[fieldClass]bool) (_ *ir.Schema, err error) {
	if shape.Ref != "" {
		target := b.resolveText(shape.Ref)
		if target == nil || target.parent == nil {
			return nil, fmt.Errorf("$ref %q matches no field", shape.Ref)
		}
		borrowed := *target.schema
		borrowed.Properties = slices.DeleteFunc(slices.Clone(borrowed.Properties), func(p ir.Property) bool {
			return shaped[fieldClass{b.class(target), ir.Member(p.Name).String()}]
		})
		return &borrowed, nil
	}
	expanded := *shape
	expanded.Properties = slices.Clone(shape.Properties)
	for i, p := range expanded.Properties {
		if expanded.Properties[i].Schema, err = b.expand(p.Schema, shaped); err != nil {
			return nil, err
		}
	}
	if shape.Elem != nil {
		expanded.Elem, err = b.expand(shape.Elem, shaped)
	}
	return &expanded, err
}
