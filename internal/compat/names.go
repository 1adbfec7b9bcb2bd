package compat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
)

// This file compares the names that two Go packages declare. A name can break while
// every field keeps its type, as when an alias becomes a struct of its own.

// declaration is what a package's name stands for.
type declaration struct {
	decl *graph.Decl
	// target is the struct behind a type's name, which is another for an alias.
	target *graph.Struct
}

func declarationsOf(pkg *golang.Package) map[string]declaration {
	all := map[string]declaration{}
	for _, s := range pkg.AllStructs() {
		if all[s.Name] = (declaration{s.Decl, s}); pkg.IsAlias(s) {
			all[s.Name] = declaration{s.Decl, s.Origin}
		}
	}
	for _, alias := range pkg.Aliases {
		all[alias.Name] = all[alias.Struct.Name]
	}
	for _, enum := range pkg.Enums {
		all[enum.Name] = declaration{decl: enum.Decl}
		for _, constant := range enum.Constants {
			all[constant.Name] = declaration{decl: enum.Decl}
		}
	}
	return all
}

// nameFindings leaves out the types that a finding about their field has dealt with.
func nameFindings(old, next *golang.Package, dealtWith map[*graph.Decl]bool) (findings []*Finding) {
	was, is := declarationsOf(old), declarationsOf(next)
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
		findings = append(findings, &Finding{
			Rule:       GoTypeChanged,
			APIVersion: old.APIVersion(),
			Path:       before.decl.Path,
			Paths:      1,
			allPaths:   []string{before.decl.Path},
			Message:    message,
			BreaksGo:   true,
		})
	}
	return findings
}

// markInside adds the declaration of a type, and those of all the types inside it.
func markInside(t *graph.Type, marked map[*graph.Decl]bool) {
	switch t = t.Leaf(); {
	case t.Enum != nil:
		marked[t.Enum.Decl] = true
	case t.Struct != nil && !marked[t.Struct.Decl]:
		marked[t.Struct.Decl] = true
		for _, field := range t.Struct.Fields {
			markInside(field.Type, marked)
		}
	}
}
