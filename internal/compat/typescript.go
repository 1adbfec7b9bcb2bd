package compat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/emit/typescript"
	"github.com/crdgen/crdgen/internal/graph"
)

// typeScriptPass is the second pass for TypeScript. Its compiler holds a literal to the required fields and
// to the values of an enum, as Go's does not. But it goes by structure, so a type that splits breaks nothing.
type typeScriptPass struct{ old, next *graph.Package }

func (typeScriptPass) judge(p *place) {
	hasType := p.old.types[inOutput] != nil
	for i, ch := range p.changes {
		removesField := ch.rule == FieldRemoved && hasType
		removesValue := ch.rule == EnumChanged && ch.breaksObjects && hasType
		needsValue := ch.newlyRequired && p.next.fields[inInput] != nil
		p.changes[i].breaksSource = ch.breaksSource || removesField || removesValue || needsValue
	}
	for i := range variants {
		if message := retypingIn(p, i); message != "" {
			addRetyping(p, TypeScriptTypeChanged, "the TypeScript type "+message)
			return
		}
	}
}

// retypingIn says how a place's type changes in one variant, if it does.
func retypingIn(p *place, variant int) string {
	was, is := p.old.structIn(variant), p.next.structIn(variant)
	if was != nil && is != nil && was.IsOpen() && !is.IsOpen() {
		return "takes no other members any more"
	}
	old, next := p.old.fields[variant], p.next.fields[variant]
	if old == nil || next == nil || typescript.HasSameOutline(old, next) {
		return ""
	}
	return fmt.Sprintf("changes from %s to %s", typescript.FieldType(old), typescript.FieldType(next))
}

func (t typeScriptPass) nameFindings(dealtWith map[*graph.Decl]bool) (findings []*Finding) {
	was, is := typesOf(t.old), typesOf(t.next)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if _, remains := is[name]; !remains && was[name].decl != nil && !dealtWith[was[name].decl] {
			f := nameFinding(t.old, was[name].decl, name+" is removed")
			f.Rule, f.BreaksTypeScript = TypeScriptTypeChanged, true
			findings = append(findings, f)
		}
	}
	return findings
}
