package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// side is one release's view of a value: its schema, and its Go type in the output,
// the input and the patch. A type is nil where there is none.
type side struct {
	schema *ir.Schema
	types  [3]*ir.Type
}

func rootOf(k *ir.Kind) side {
	return side{k.Schema, [3]*ir.Type{{Form: ir.Object, Struct: k.Object}, {Form: ir.Object, Struct: k.Input}, {Form: ir.Object, Struct: k.Patch}}}
}

func (s side) strukt(i int) *ir.Struct {
	if s.types[i] == nil || s.schema.Form != ir.Object {
		return nil
	}
	return s.types[i].Value().Struct
}

func (s side) member(name string) side {
	member := side{schema: s.schema.Property(name)}
	for i := range s.types {
		if field := s.field(i, name); field != nil {
			member.types[i] = field.Type
		}
	}
	return member
}

func (s side) field(i int, name string) *ir.Field {
	if strukt := s.strukt(i); strukt != nil {
		return strukt.Field(name)
	}
	return nil
}

func (s side) elem() side {
	elem := side{schema: s.schema.Elem}
	for i, t := range s.types {
		if t != nil && t.Value().Form == s.schema.Form {
			elem.types[i] = t.Value().Elem
		}
	}
	return elem
}

// place is the Go field that the current path is in, or below.
type place struct {
	holder *ir.Struct
	depth  int
	// symbols is a function because most fields do not change.
	symbols func() []Symbol
}

func (c *comparison) members(old, next side, at place) {
	names := slices.Concat(old.schema.Required, next.schema.Required)
	for _, p := range slices.Concat(old.schema.Properties, next.schema.Properties) {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if holder := old.strukt(0); holder != nil {
			at = place{holder, len(c.path.Steps), func() []Symbol { return symbolsOf(old, next, name) }}
		}
		c.path.Steps = append(c.path.Steps, ir.Member(name))
		c.member(old, next, name, at)
		c.path.Steps = c.path.Steps[:len(c.path.Steps)-1]
	}
}

func symbolsOf(old, next side, name string) []Symbol {
	var symbols []Symbol
	for i := range old.types {
		// A field that is new has a name only on the next side.
		if strukt, field := old.strukt(i), cmp.Or(old.field(i, name), next.field(i, name)); strukt != nil && field != nil {
			symbols = append(symbols, Symbol{strukt.Name, field.Name})
		}
	}
	return symbols
}

func (c *comparison) member(oldParent, nextParent side, name string, at place) {
	old, next := oldParent.member(name), nextParent.member(name)
	was, is := oldParent.schema.Requires(name), nextParent.schema.Requires(name)
	if ir.IsHeader(c.path.Steps[0].Name) && cmp.Or(old.schema, next.schema) != nil {
		// Every object has these, so a CRD only lists them to limit them.
		unlimited := *cmp.Or(old.schema, next.schema)
		unlimited.Limits, unlimited.Properties = ir.NoLimits, nil
		old.schema, next.schema = cmp.Or(old.schema, &unlimited), cmp.Or(next.schema, &unlimited)
	}
	var changes []change
	switch {
	case old.schema == nil && next.schema != nil:
		added := change{rule: FieldAdded, message: "field added"}
		if is && !was {
			added = change{rule: FieldAdded, message: "required field added", breaksObjects: true, newlyRequired: true}
		} else if oldParent.schema.Open || oldParent.schema.Elem != nil {
			added = change{rule: FieldAdded, message: "field added, where any value was allowed", breaksObjects: true}
		}
		c.add(at.holder, at.depth, added, at.symbols())
		return
	case old.schema != nil && next.schema == nil:
		removed := change{rule: FieldRemoved, message: "field removed", breaksObjects: !nextParent.schema.Open, breaksGo: old.types[0] != nil}
		c.add(at.holder, at.depth, removed, at.symbols())
		return
	case is && !was:
		changes = append(changes, change{rule: RequiredChanged, message: "now required", breaksObjects: true, newlyRequired: true})
	case was && !is:
		changes = append(changes, change{rule: RequiredChanged, message: "now optional"})
	}
	c.value(old, next, at, changes, retyping(old, next))
}

// value reports the changes to one value and below it. retyped describes the change
// to the field's Go type, which is told with the first change that can cause it.
func (c *comparison) value(old, next side, at place, changes []change, retyped string) {
	descend := old.schema != nil && old.schema.Type == next.schema.Type
	if old.schema != nil {
		changes = append(changes, valueChanges(old.schema, next.schema)...)
		changes = append(changes, deprecationChange(old.schema.Deprecated, next.schema.Deprecated)...)
	}
	hasElem := descend && old.schema.Elem != nil && next.schema.Elem != nil
	if retyped != "" {
		causes := []Rule{TypeChanged, RequiredChanged, NullableChanged, FormatChanged, EnumChanged, ListTypeChanged}
		if i := slices.IndexFunc(changes, func(ch change) bool { return slices.Contains(causes, ch.rule) }); i >= 0 {
			changes[i].message, changes[i].breaksGo, retyped = changes[i].message+"; "+retyped, true, ""
		} else if !hasElem {
			changes = append(changes, change{rule: GoTypeChanged, message: retyped + splitNote(old, next), breaksGo: true})
		}
	}
	for _, ch := range changes {
		// A removed value takes its constant along.
		ch.breaksGo = ch.breaksGo || ch.rule == EnumChanged && losesConstant(old.types[0], next.types[0])
		c.add(at.holder, at.depth, ch, at.symbols())
	}
	if descend && len(old.schema.Properties)+len(next.schema.Properties)+len(old.schema.Required)+len(next.schema.Required) > 0 {
		c.members(old, next, at)
	}
	if hasElem {
		step := ir.Step{From: ir.Map}
		if old.schema.Type == ir.ArrayType {
			step.From = ir.List
		}
		c.path.Steps = append(c.path.Steps, step)
		c.value(old.elem(), next.elem(), at, nil, retyped)
		c.path.Steps = c.path.Steps[:len(c.path.Steps)-1]
	}
}

func retyping(old, next side) string {
	for i, t := range old.types {
		if t != nil && next.types[i] != nil && !t.SameAs(next.types[i]) {
			return fmt.Sprintf("the Go type changes from %s to %s", t, next.types[i])
		}
	}
	return ""
}

func splitNote(old, next side) string {
	if a, b := old.types[0], next.types[0]; a != nil && b != nil && a.Leaf().Declared() != "" && b.Leaf().Declared() != "" && !a.Leaf().SameAs(b.Leaf()) {
		return ", since the fields that shared it now differ"
	}
	return ""
}

func losesConstant(old, next *ir.Type) bool {
	if old == nil || next == nil || old.Value().Enum == nil || next.Value().Enum == nil {
		return false
	}
	return slices.ContainsFunc(old.Value().Enum.Constants, func(c ir.Constant) bool { return !slices.Contains(next.Value().Enum.Constants, c) })
}
