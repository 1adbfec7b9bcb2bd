package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// valueChanges compares the two schemas of a place, without what is below them.
func (o objectPass) valueChanges(p *place) (changes []change) {
	old, next := p.old.schema, p.next.schema
	if old.Type != next.Type {
		changes = append(changes, typeChange(old, next))
	}
	if old.Nullable != next.Nullable {
		changes = append(changes, nullableChange(old, next))
	}
	if old.Default != next.Default {
		changes = append(changes, change{
			rule:          DefaultChanged,
			message:       transition("default", old.Default, next.Default),
			breaksObjects: true,
			// What was written under a default keeps it.
			altersStored: next.Default != "",
		})
	}
	if old.Type == next.Type {
		changes = append(changes, structureChanges(p)...)
	}
	if old.Limits == next.Limits && old.Type == next.Type {
		return changes
	}
	// Only the values of the old type matter, and so only the limits on those.
	return append(changes, o.limitChanges(limitsOn(old, old.Type), limitsOn(next, old.Type))...)
}

func typeChange(old, next *ir.Schema) change {
	takesAll := next.Type == ir.AnyType && next.Open && len(next.Properties) == 0 && next.Elem == nil
	isScalar := func(s *ir.Schema) bool { return s.Form.IsScalar() }
	widens := takesAll && !hasDefaultInside(old) && !isInterpreted(old) ||
		old.Type == ir.IntegerType && next.Type == ir.NumberType ||
		next.Type == ir.IntOrStringType && (old.Type == ir.IntegerType || old.Type == ir.StringType)
	return change{
		rule:          TypeChanged,
		message:       transition("type", cmp.Or(string(old.Type), "any"), cmp.Or(string(next.Type), "any")),
		breaksObjects: !widens,
		altersStored:  !takesAll && !isScalar(old),
	}
}

// nullableChange knows that a server drops a null that is not allowed, or puts the default in its place.
func nullableChange(old, next *ir.Schema) change {
	if old.Nullable {
		return change{rule: NullableChanged, message: "no longer nullable", breaksObjects: true, altersStored: true}
	}
	refusesNull := len(next.Enum) > 0 && !slices.Contains(next.Enum, "null")
	return change{rule: NullableChanged, message: "now nullable", breaksObjects: old.Default != "" || refusesNull}
}

func anyInside(s *ir.Schema, match func(*ir.Schema) bool) bool {
	matches := func(inner *ir.Schema) bool { return inner != nil && (match(inner) || anyInside(inner, match)) }
	return matches(s.Elem) || slices.ContainsFunc(s.Properties, func(p ir.Property) bool { return matches(p.Schema) })
}

func hasDefaultInside(s *ir.Schema) bool {
	return anyInside(s, func(inner *ir.Schema) bool { return inner.Default != "" })
}

// isInterpreted reports whether the server would treat the value otherwise if it had no schema. The schema
// says how an apply merges it, and which of its parts are objects with metadata to tidy.
func isInterpreted(s *ir.Schema) bool {
	hasMeaning := func(s *ir.Schema) bool { return s.Atomic || s.Set || len(s.Keys) > 0 || s.Resource }
	return hasMeaning(s) || anyInside(s, hasMeaning)
}

func structureChanges(p *place) (changes []change) {
	old, next := p.old.schema, p.next.schema
	if was, is := merging(old), merging(next); was != is {
		// Either way, an apply now replaces what it merged, or the reverse.
		message := transition("merging", was, is)
		changes = append(changes, change{rule: ListTypeChanged, message: message, breaksObjects: true})
	}
	if was, is := p.old.undeclared(), p.next.undeclared(); was != is {
		loses := losesUndeclared(p, was, is)
		changes = append(changes, change{
			rule:          OtherChanged,
			message:       fmt.Sprintf("undeclared members were %s, and are %s", was, is),
			breaksObjects: loses,
			altersStored:  loses && is != refused,
		})
	}
	if old.Resource != next.Resource {
		const message = "x-kubernetes-embedded-resource changed"
		changes = append(changes, change{rule: OtherChanged, message: message, breaksObjects: true, altersStored: true})
	}
	return changes
}

func merging(s *ir.Schema) string {
	switch {
	case s.Set:
		return "set"
	case len(s.Keys) > 0:
		return fmt.Sprintf("map by %q", s.Keys)
	case s.Atomic || s.Type == ir.ArrayType:
		return "atomic"
	}
	return "granular"
}

// fate is what a server does with the members that a schema does not name.
type fate string

const (
	refused fate = "refused"
	checked fate = "checked"
	kept    fate = "kept"
	dropped fate = "dropped"
)

func (s side) undeclared() fate {
	switch {
	case s.schema.Form.IsScalar() || s.schema.Type == ir.ArrayType:
		// These have no members. What a list says of them shows at its items.
		return dropped
	case s.schema.Closed:
		return refused
	case s.schema.Elem != nil:
		return checked
	case s.isOpen() && !s.schema.Pruned:
		return kept
	}
	return dropped
}

func losesUndeclared(p *place, was, is fate) bool {
	switch {
	case was == refused:
		return false
	case was == dropped:
		return is == refused
	case is == kept:
		elem := p.old.schema.Elem
		return elem.Default != "" || hasDefaultInside(elem) || isInterpreted(elem)
	}
	return true
}
