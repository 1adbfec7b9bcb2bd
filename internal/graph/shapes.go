package graph

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// shape is equal for schemas that have the same structure and constraints.
// Descriptions do not count. Nor do a schema's own default and nullability, which
// belong to the field that holds it.
type shape int

type shapes struct {
	bySchema map[*ir.Schema]shape
	byKey    map[string]shape
	// stack holds the keys being built, outermost first.
	stack []byte
}

func (t *shapes) of(s *ir.Schema) shape {
	// Most schemas are plain scalars, whose Form says everything.
	if s.Form.IsScalar() && s.Limits == ir.NoLimits && !s.Open {
		return -shape(s.Form)
	}
	if known, ok := t.bySchema[s]; ok {
		return known
	}
	start := len(t.stack)
	t.number(int64(s.Form))
	t.text(string(s.Type))
	t.flags(s.Open, s.Closed, s.Resource, s.Atomic, s.Set)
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
		id = shape(len(t.byKey) + 1)
		t.byKey[string(t.stack[start:])] = id
	}
	t.stack, t.bySchema[s] = t.stack[:start], id
	return id
}

func (t *shapes) limits(l *ir.Limits) {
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
		t.number(int64(len(branches)))
		for _, branch := range branches {
			t.child(branch)
		}
	}
	for _, rule := range l.Rules {
		t.text(rule.Expression)
	}
}

func (t *shapes) child(s *ir.Schema) {
	if s == nil {
		t.number(0)
		return
	}
	t.number(int64(t.of(s)))
	t.flags(s.Nullable)
	t.text(s.Default)
}

func (t *shapes) number(n int64) { t.stack = binary.AppendVarint(t.stack, n) }

func (t *shapes) text(s string) {
	t.number(int64(len(s)))
	t.stack = append(t.stack, s...)
}

func (t *shapes) texts(list []string) {
	t.number(int64(len(list)))
	for _, s := range list {
		t.text(s)
	}
}

func (t *shapes) flags(flags ...bool) {
	var bits byte
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	t.stack = append(t.stack, bits)
}
