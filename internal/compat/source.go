package compat

import (
	"cmp"
	"slices"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// sourcePass is the second pass, over two releases of one package.
type sourcePass interface {
	// judge marks the changes at a place that break source code, and adds those that break only that.
	judge(p *place)
	// nameFindings compares the names that the two declare. One can break while every field keeps its type.
	// It leaves out the types that a finding about their field has dealt with.
	nameFindings(dealtWith map[*graph.Decl]bool) []*Finding
}

func newSourcePass(language ir.Language, old, next *graph.Package) sourcePass {
	if language.IsTypeScript() {
		return typeScriptPass{old, next}
	}
	return goPass{golang.NewPackage(old), golang.NewPackage(next)}
}

var causesOfRetyping = []Rule{
	TypeChanged, RequiredChanged, NullableChanged, FormatChanged, EnumChanged, ListTypeChanged,
}

// addRetyping tells of a field's new type with the first change, to it or to its elements, that can cause one.
// If there is none, it adds a change under the given rule.
func addRetyping(p *place, rule Rule, message string) {
	cause := slices.IndexFunc(p.changes, func(ch change) bool { return slices.Contains(causesOfRetyping, ch.rule) })
	switch {
	case cause >= 0:
		p.changes[cause].message += "; " + message
		p.changes[cause].breaksSource = true
	case p.elem != nil:
		addRetyping(p.elem, rule, message)
	default:
		if isSplit(p.old.types[inOutput], p.next.types[inOutput]) {
			message += ", since the fields that shared it now differ"
		}
		p.changes = append(p.changes, change{rule: rule, message: message, breaksSource: true})
	}
}

func isSplit(old, next *graph.Type) bool {
	if old == nil || next == nil {
		return false
	}
	oldName, nextName := old.Leaf().Declared(), next.Leaf().Declared()
	return oldName != "" && nextName != "" && oldName != nextName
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
