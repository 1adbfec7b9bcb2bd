package graph

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// Substitute puts existing types in the place of declared ones, at all their uses, and drops what is
// then unused. It runs after naming, so the lock keeps every name for the day that a type is back.
func (p *Package) Substitute(existing map[*Decl]*ir.ExternalType) {
	if len(existing) == 0 {
		return
	}
	s := substitution{existing: existing, structs: map[*Struct]bool{}, decls: map[*Decl]bool{}}
	for _, k := range p.Kinds {
		s.visit(k.Object)
		s.visit(k.Input)
		s.visit(k.Patch)
	}
	isUnused := func(other *Struct) bool { return !s.structs[other] }
	p.Structs, p.Patches = slices.DeleteFunc(p.Structs, isUnused), slices.DeleteFunc(p.Patches, isUnused)
	p.Aliases = slices.DeleteFunc(p.Aliases, func(alias Alias) bool { return isUnused(alias.Struct) })
	p.Enums = slices.DeleteFunc(p.Enums, func(enum *Enum) bool { return !s.decls[enum.Decl] })
	p.Decls = slices.DeleteFunc(p.Decls, func(d *Decl) bool { return !s.decls[d] })
}

type substitution struct {
	existing map[*Decl]*ir.ExternalType
	// These hold what is still in use.
	structs map[*Struct]bool
	decls   map[*Decl]bool
}

func (s substitution) visit(holder *Struct) {
	if s.structs[holder] {
		return
	}
	s.structs[holder], s.decls[holder.Decl] = true, true
	for _, field := range holder.Fields {
		field.Type = s.apply(field.Type)
	}
}

func (s substitution) apply(t *Type) *Type {
	switch d := t.decl(); {
	case t.Elem != nil:
		return t.withElem(s.apply(t.Elem))
	case s.existing[d] != nil:
		return &Type{External: s.existing[d], Nullable: t.Nullable, Replaces: t}
	case t.Struct != nil:
		s.visit(t.Struct)
	case t.Enum != nil:
		s.decls[d] = true
	}
	return t
}

func (t *Type) decl() *Decl {
	switch {
	case t.Struct != nil:
		return t.Struct.Decl
	case t.Enum != nil:
		return t.Enum.Decl
	}
	return nil
}
