package compat

import (
	"cmp"
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// A value has a type in each of a kind's three variants.
const (
	inOutput = iota
	inInput
	inPatch
	variants
)

// side is one release's view of a value. Whatever the release lacks is nil.
type side struct {
	schema *ir.Schema
	types  [variants]*graph.Type
	// fields is set for a member of an object.
	fields [variants]*graph.Field
	// inOpenList is set for the items of a list that keeps unknown members, which then goes for them.
	inOpenList bool
}

func (s side) isOpen() bool { return s.schema.Open || s.inOpenList }

func rootOf(k *graph.Kind) side {
	root := side{schema: k.Schema}
	for i, s := range [variants]*graph.Struct{k.Object, k.Input, k.Patch} {
		root.types[i] = &graph.Type{Form: ir.Object, Struct: s}
	}
	return root
}

func (s side) structIn(variant int) *graph.Struct {
	if s.types[variant] == nil || s.schema.Form != ir.Object {
		return nil
	}
	return s.types[variant].Struct
}

func (s side) member(name string) side {
	member := side{schema: s.schema.Property(name)}
	for i := range variants {
		if holder := s.structIn(i); holder != nil && holder.Field(name) != nil {
			member.fields[i] = holder.Field(name)
			member.types[i] = member.fields[i].Type
		}
	}
	return member
}

func (s side) elem() side {
	elem := side{schema: s.schema.Elem, inOpenList: s.schema.Form == ir.List && s.isOpen()}
	for i, t := range s.types {
		if t != nil && t.Follows(s.schema) {
			elem.types[i] = t.Elem
		}
	}
	return elem
}

// place is a path that at least one of the two releases has, and what changed there.
type place struct {
	old, next side
	parent    *place
	step      ir.Step
	// elem is the place of the elements, if both releases have a collection here.
	elem    *place
	changes []change
}

// placesOf returns the places of a kind, each before those below it. The first is the kind's own.
func placesOf(old, next *graph.Kind) []*place {
	return (&place{old: rootOf(old), next: rootOf(next)}).appendAll(nil)
}

func (p *place) appendAll(places []*place) []*place {
	places = append(places, p)
	old, next := p.old.schema, p.next.schema
	if old == nil || next == nil || old.Type != next.Type {
		return places
	}
	names := slices.Concat(old.Required, next.Required)
	for _, property := range slices.Concat(old.Properties, next.Properties) {
		names = append(names, property.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		places = p.member(name).appendAll(places)
	}
	if old.Elem == nil || next.Elem == nil {
		return places
	}
	p.elem = &place{old: p.old.elem(), next: p.next.elem(), parent: p, step: ir.Step{From: ir.Map}}
	if old.Type == ir.ArrayType {
		p.elem.step.From = ir.List
	}
	return p.elem.appendAll(places)
}

func (p *place) member(name string) *place {
	m := &place{old: p.old.member(name), next: p.next.member(name), parent: p, step: ir.Member(name)}
	if declared := cmp.Or(m.old.schema, m.next.schema); declared != nil && m.isInHeader() {
		// Every object has these, so a CRD only lists them to limit them.
		unlimited := *declared
		unlimited.Limits, unlimited.Properties = ir.NoLimits, nil
		m.old.schema, m.next.schema = cmp.Or(m.old.schema, &unlimited), cmp.Or(m.next.schema, &unlimited)
	}
	return m
}

func (p *place) isMember() bool { return p.step.From == ir.Object }

// isInHeader reports whether the place is apiVersion, kind or metadata, or inside one.
func (p *place) isInHeader() bool {
	for p.parent.parent != nil {
		p = p.parent
	}
	return ir.IsHeader(p.step.Name)
}

// field returns the nearest place, from this one up, that is a member of one of the old structs.
// It returns nil for a kind's own place.
func (p *place) field() *place {
	for ; p.parent != nil; p = p.parent {
		if p.isMember() && p.parent.old.structIn(inOutput) != nil {
			return p
		}
	}
	return nil
}

// pathFrom returns the steps that lead here from a place above, or from the kind if that is nil.
func (p *place) pathFrom(above *place) string {
	if p == above || p.parent == nil {
		return ""
	}
	return p.parent.pathFrom(above) + p.step.String()
}
