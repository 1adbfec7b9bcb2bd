package compat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
)

// goPass is the second pass for Go.
type goPass struct{ old, next *golang.Package }

func (g goPass) judge(p *place) {
	for i, ch := range p.changes {
		removesField := ch.rule == FieldRemoved && p.old.types[inOutput] != nil
		removesConstant := ch.rule == EnumChanged && losesConstant(p.old.types[inOutput], p.next.types[inOutput])
		changesClient := ch.rule == ScopeChanged || ch.removesSubresource
		p.changes[i].breaksSource = ch.breaksSource || removesField || removesConstant || changesClient
	}
	for i := range variants {
		if p.old.fields[i] == nil || p.next.fields[i] == nil {
			continue
		}
		if old, next := g.old.TypeOf(p.old.fields[i]), g.next.TypeOf(p.next.fields[i]); !old.SameAs(next) {
			addRetyping(p, GoTypeChanged, fmt.Sprintf("the Go type changes from %s to %s", old, next))
			return
		}
	}
}

func losesConstant(old, next *graph.Type) bool {
	if old == nil || next == nil || old.Enum == nil || next.Enum == nil {
		return false
	}
	return slices.ContainsFunc(old.Enum.Constants, func(c graph.Constant) bool {
		return !slices.Contains(next.Enum.Constants, c)
	})
}

func goDeclarationsOf(pkg *golang.Package) map[string]declaration {
	all := typesOf(pkg.Package)
	for name, d := range all {
		if pkg.IsAlias(d.target) {
			all[name] = declaration{d.decl, d.target.Origin}
		}
	}
	for _, enum := range pkg.Enums {
		for _, constant := range enum.Constants {
			all[constant.Name] = declaration{decl: enum.Decl}
		}
	}
	return all
}

func (g goPass) nameFindings(dealtWith map[*graph.Decl]bool) (findings []*Finding) {
	was, is := goDeclarationsOf(g.old), goDeclarationsOf(g.next)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		before := was[name]
		after, remains := is[name]
		var message string
		switch {
		case before.decl == nil || dealtWith[before.decl]:
			continue
		case !remains:
			message = name + " is removed"
		case before.target == nil || after.target == nil:
			continue
		case is[before.target.Name].target != after.target:
			message = fmt.Sprintf("%s is no longer an alias of %s", name, before.target.Name)
		case before.target.Name == name && golang.HasJSONMethods(before.target) && !golang.HasJSONMethods(after.target):
			message = name + " no longer has MarshalJSON and UnmarshalJSON"
		default:
			continue
		}
		f := nameFinding(g.old.Package, before.decl, message)
		f.Rule, f.BreaksGo = GoTypeChanged, true
		findings = append(findings, f)
	}
	return findings
}
