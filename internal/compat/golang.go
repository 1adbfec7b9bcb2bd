package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
)

// goPass is the second pass. It marks the changes that break Go code, and adds those that break only that.
type goPass struct{ old, next *golang.Package }

// breaksGoAlways reports whether a change to a kind takes away a type or a method of the client.
func breaksGoAlways(ch change) bool {
	removesPackage := ch.rule == VersionRemoved && !ch.isUnseen
	return ch.rule == KindRemoved || removesPackage || ch.rule == ScopeChanged || ch.removesSubresource
}

func (g goPass) judge(p *place) {
	for i, ch := range p.changes {
		removesField := ch.rule == FieldRemoved && p.old.types[inOutput] != nil
		removesConstant := ch.rule == EnumChanged && losesConstant(p.old.types[inOutput], p.next.types[inOutput])
		p.changes[i].breaksGo = ch.breaksGo || removesField || removesConstant || breaksGoAlways(ch)
	}
	for i := range variants {
		if p.old.fields[i] == nil || p.next.fields[i] == nil {
			continue
		}
		if old, next := g.old.TypeOf(p.old.fields[i]), g.next.TypeOf(p.next.fields[i]); !old.SameAs(next) {
			addRetyping(p, fmt.Sprintf("the Go type changes from %s to %s", old, next))
			return
		}
	}
}

var causesOfRetyping = []Rule{
	TypeChanged, RequiredChanged, NullableChanged, FormatChanged, EnumChanged, ListTypeChanged,
}

// addRetyping tells of a field's new type with the first change, to it or to its elements, that can cause one.
func addRetyping(p *place, message string) {
	cause := slices.IndexFunc(p.changes, func(ch change) bool { return slices.Contains(causesOfRetyping, ch.rule) })
	switch {
	case cause >= 0:
		p.changes[cause].message += "; " + message
		p.changes[cause].breaksGo = true
	case p.elem != nil:
		addRetyping(p.elem, message)
	default:
		if isSplit(p.old.types[inOutput], p.next.types[inOutput]) {
			message += ", since the fields that shared it now differ"
		}
		p.changes = append(p.changes, change{rule: GoTypeChanged, message: message, breaksGo: true})
	}
}

func isSplit(old, next *graph.Type) bool {
	if old == nil || next == nil {
		return false
	}
	oldName, nextName := old.Leaf().Declared(), next.Leaf().Declared()
	return oldName != "" && nextName != "" && oldName != nextName
}

func losesConstant(old, next *graph.Type) bool {
	if old == nil || next == nil || old.Enum == nil || next.Enum == nil {
		return false
	}
	return slices.ContainsFunc(old.Enum.Constants, func(c graph.Constant) bool {
		return !slices.Contains(next.Enum.Constants, c)
	})
}

// symbolsAt returns what a programmer should look at for a change to a kind's place.
func symbolsAt(k *graph.Kind, p *place) []Symbol {
	member := p.field()
	if member == nil {
		return []Symbol{{Type: k.Object.Name}, {Type: k.Input.Name}, {Type: k.Patch.Name}}
	}
	var symbols []Symbol
	for i := range variants {
		// A field that is new has a name only on the next side.
		holder, field := member.parent.old.structIn(i), cmp.Or(member.old.fields[i], member.next.fields[i])
		if holder != nil && field != nil {
			symbols = append(symbols, Symbol{Type: holder.Name, Field: field.Name})
		}
	}
	return symbols
}
