package naming

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// bindShapes gives free-form values the shapes that overrides have for them.
func (n *namer) bindShapes(overrides []*ir.Override) error {
	var shaped []rule
	slots := map[slot]bool{}
	for _, o := range overrides {
		if o.Shape == nil {
			continue
		}
		if s := n.resolve(o.Path); s != nil && s.schema.Form == ir.FreeForm && !slots[n.slot(s)] {
			shaped, slots[n.slot(s)] = append(shaped, rule{o, s}), true
		}
	}
	given := map[slot]*ir.Schema{}
	var faults []error
	for _, r := range shaped {
		if schema, err := n.expand(r.Shape, slots); err == nil {
			given[n.slot(r.site)] = schema
		} else if !r.Preset {
			faults = append(faults, r.fault(err))
		}
	}
	n.rules.shapes = given
	return errors.Join(faults...)
}

// expand replaces each reference in a shape with the schema that it names, less the
// fields that are themselves being given a shape: those would nest without end.
func (n *namer) expand(shape *ir.Schema, shaped map[slot]bool) (_ *ir.Schema, err error) {
	if shape.Ref != "" {
		target := n.resolveText(shape.Ref)
		if target == nil || target.parent == nil {
			return nil, fmt.Errorf("$ref %q matches no field", shape.Ref)
		}
		borrowed := *target.schema
		borrowed.Properties = slices.DeleteFunc(slices.Clone(borrowed.Properties), func(p ir.Property) bool {
			return shaped[slot{n.class(target), ir.Member(p.Name).String()}]
		})
		return &borrowed, nil
	}
	expanded := *shape
	expanded.Properties = slices.Clone(shape.Properties)
	for i, p := range expanded.Properties {
		if expanded.Properties[i].Schema, err = n.expand(p.Schema, shaped); err != nil {
			return nil, err
		}
	}
	if shape.Elem != nil {
		expanded.Elem, err = n.expand(shape.Elem, shaped)
	}
	return &expanded, err
}
