// Package shapes tells which schemas mean the same, by giving each meaning a number.
package shapes

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/crdgen/crdgen/internal/ir"
)

// Shape is equal for schemas that have the same structure and constraints.
// Descriptions do not count. Nor do a schema's own default and nullability, which
// belong to the field that holds it.
type Shape int

// Table holds the shapes so far. Only those of one table can be compared.
type Table struct {
	withNotices bool
	bySchema    map[*ir.Schema]Shape
	byKey       map[string]Shape
	// stack holds the keys being built, outermost first.
	stack []byte
}

// NewTable returns an empty table. withNotices makes the deprecation of a member count too.
func NewTable(withNotices bool) *Table {
	return &Table{withNotices: withNotices, bySchema: map[*ir.Schema]Shape{}, byKey: map[string]Shape{}}
}

// OfAll returns the shapes of some branches in an order of their own, since theirs means nothing. It skips nil.
func (t *Table) OfAll(branches []*ir.Schema) (all []Shape) {
	for _, branch := range branches {
		if branch != nil {
			all = append(all, t.Of(branch))
		}
	}
	slices.Sort(all)
	return all
}

// Of returns the shape of a schema.
func (t *Table) Of(s *ir.Schema) Shape {
	// Most schemas are plain scalars, whose Form says everything.
	if s.Form.IsScalar() && s.Limits == ir.NoLimits && !s.Open {
		return -Shape(s.Form)
	}
	if known, ok := t.bySchema[s]; ok {
		return known
	}
	start := len(t.stack)
	t.number(int64(s.Form))
	t.text(string(s.Type))
	t.flags(s.Open, s.Closed, s.Resource, s.Atomic, s.Set, s.Pruned)
	t.texts(s.Keys)
	t.texts(s.Required)
	t.number(int64(len(s.Properties)))
	for _, p := range s.Properties {
		t.text(p.Name)
		t.child(p.Schema)
	}
	t.child(s.Elem)
	if s.Limits != ir.NoLimits {
		t.limits(s.Limits)
	}
	id, ok := t.byKey[string(t.stack[start:])]
	if !ok {
		id = Shape(len(t.byKey) + 1)
		t.byKey[string(t.stack[start:])] = id
	}
	t.stack, t.bySchema[s] = t.stack[:start], id
	return id
}

func (t *Table) limits(l *ir.Limits) {
	t.texts(slices.Sorted(slices.Values(l.Enum)))
	t.texts([]string{l.Format, l.Pattern, l.Other})
	t.flags(l.ExclusiveMinimum, l.ExclusiveMaximum)
	for _, bound := range []*float64{l.Minimum, l.Maximum, l.MultipleOf} {
		if t.flags(bound != nil); bound != nil {
			t.number(int64(math.Float64bits(*bound)))
		}
	}
	counts := []*int64{&l.MinLength, &l.MinItems, &l.MinProperties, l.MaxLength, l.MaxItems, l.MaxProperties}
	for _, count := range counts {
		if t.flags(count != nil); count != nil {
			t.number(*count)
		}
	}
	for _, branches := range [][]*ir.Schema{l.AllOf, l.AnyOf, l.OneOf, {l.Not}} {
		all := t.OfAll(branches)
		t.number(int64(len(all)))
		for _, shape := range all {
			t.number(int64(shape))
		}
	}
	rules := make([]string, len(l.Rules))
	for i, rule := range l.Rules {
		rules[i] = strconv.FormatBool(rule.OptionalOldSelf) + rule.Expression
	}
	slices.Sort(rules)
	t.texts(rules)
}

func (t *Table) child(s *ir.Schema) {
	if s == nil {
		t.number(0)
		return
	}
	t.number(int64(t.Of(s)))
	t.flags(s.Nullable)
	t.text(s.Default)
	if t.withNotices {
		t.text(s.Deprecated)
	}
}

func (t *Table) number(n int64) { t.stack = binary.AppendVarint(t.stack, n) }

func (t *Table) text(s string) {
	t.number(int64(len(s)))
	t.stack = append(t.stack, s...)
}

func (t *Table) texts(list []string) {
	t.number(int64(len(list)))
	for _, s := range list {
		t.text(s)
	}
}

func (t *Table) flags(flags ...bool) {
	var bits byte
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	t.stack = append(t.stack, bits)
}
