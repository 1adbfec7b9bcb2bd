package compat

import "github.com/crdgen/crdgen/internal/graph"

// declaration is what a package's name stands for.
type declaration struct {
	decl *graph.Decl
	// target is the struct behind a type's name, which is another for an alias.
	target *graph.Struct
}

// typesOf returns the types that a package declares in every language.
func typesOf(pkg *graph.Package) map[string]declaration {
	all := map[string]declaration{}
	for _, s := range pkg.AllStructs() {
		all[s.Name] = declaration{s.Decl, s}
	}
	for _, alias := range pkg.Aliases {
		all[alias.Name] = all[alias.Struct.Name]
	}
	for _, enum := range pkg.Enums {
		all[enum.Name] = declaration{decl: enum.Decl}
	}
	return all
}

// nameFinding returns a finding about a name, which still lacks its rule and what it breaks.
func nameFinding(pkg *graph.Package, d *graph.Decl, message string) *Finding {
	return &Finding{APIVersion: pkg.APIVersion(), Path: d.Path, Paths: 1, allPaths: []string{d.Path}, Message: message}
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
