package golang

import (
	"slices"
	"sync"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/rules"
)

// Package is a package of the graph, with the Go type of each field.
type Package struct {
	*graph.Package
	// Tables returns the rules that the package validates by.
	Tables func() *rules.Tables

	types map[*graph.Field]*Type
	// sameAsOrigin says of each nested patch whether it needs no struct of its own.
	sameAsOrigin map[*graph.Struct]bool
}

// NewPackage chooses the Go types for a package that has its names.
func NewPackage(pkg *graph.Package) *Package {
	p := &Package{Package: pkg, types: map[*graph.Field]*Type{}, sameAsOrigin: map[*graph.Struct]bool{}}
	p.Tables = sync.OnceValue(func() *rules.Tables { return rules.For(pkg) })
	for _, s := range pkg.AllStructs() {
		p.chooseTypes(s)
	}
	return p
}

// NewPackages calls [NewPackage] for each.
func NewPackages(packages []*graph.Package) []*Package {
	spelled := make([]*Package, len(packages))
	for i, pkg := range packages {
		spelled[i] = NewPackage(pkg)
	}
	return spelled
}

// TypeOf returns the Go type of one of the package's fields.
func (p *Package) TypeOf(field *graph.Field) *Type { return p.types[field] }

// AlwaysSent reports whether the field's Go type has no way to be absent.
func (p *Package) AlwaysSent(field *graph.Field) bool { return !p.types[field].CanBeAbsent() }

// IsAlias reports whether a nested patch is only another name for the struct that it is derived
// from. That is so when every field of that struct can be absent already.
func (p *Package) IsAlias(s *graph.Struct) bool { return p.sameAsOrigin[s] }

// DeclaredStructs returns the structs that have a declaration and methods of their own.
func (p *Package) DeclaredStructs() []*graph.Struct {
	return slices.DeleteFunc(p.AllStructs(), p.IsAlias)
}

func (p *Package) chooseTypes(s *graph.Struct) {
	if _, done := p.sameAsOrigin[s]; done {
		return
	}
	for _, field := range s.Fields {
		p.types[field] = p.fieldType(field)
	}
	p.sameAsOrigin[s] = false
	if s.Role != graph.NestedPatch {
		return
	}
	p.chooseTypes(s.Origin)
	p.sameAsOrigin[s] = slices.EqualFunc(s.Fields, s.Origin.Fields, func(a, b *graph.Field) bool {
		return p.types[a].SameAs(p.types[b])
	})
	if p.sameAsOrigin[s] {
		for i, field := range s.Fields {
			p.types[field] = p.types[s.Origin.Fields[i]]
		}
	}
}

func (p *Package) fieldType(field *graph.Field) *Type {
	t := p.valueType(field.Type)
	switch {
	case field.Type.Nullable:
		return &Type{Sort: Nullable, Elem: t}
	case field.MayBeAbsent() && !t.CanBeAbsent():
		return &Type{Sort: Pointer, Elem: t}
	}
	return t
}

func (p *Package) elementType(elem *graph.Type) *Type {
	if elem.Nullable {
		return &Type{Sort: Pointer, Elem: p.valueType(elem)}
	}
	return p.valueType(elem)
}

func (p *Package) valueType(t *graph.Type) *Type {
	switch {
	case t.External != nil:
		return &Type{Sort: External, External: t.External}
	case t.Form == ir.FreeForm:
		return &Type{Sort: FreeForm}
	case t.Form == ir.List:
		return &Type{Sort: Slice, Elem: p.elementType(t.Elem)}
	case t.Form == ir.Map:
		return &Type{Sort: Map, Elem: p.elementType(t.Elem)}
	case t.Form != ir.Object:
		return &Type{Sort: Scalar, Form: t.Form, Enum: t.Enum}
	}
	if p.chooseTypes(t.Struct); p.IsAlias(t.Struct) {
		return &Type{Sort: Struct, Struct: t.Struct.Origin, Alias: t.Struct.Name}
	}
	return &Type{Sort: Struct, Struct: t.Struct}
}
