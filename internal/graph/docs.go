package graph

import (
	"cmp"

	"github.com/crdgen/crdgen/internal/ir"
)

// document gives each type the text of its first copy, and fills the gaps from
// the other copies. A field is deprecated only if every documented copy is.
func document(strukt *Struct, s *ir.Schema) {
	strukt.Description = cmp.Or(strukt.Description, s.Description)
	for _, field := range strukt.Fields {
		member := s.Property(field.Key)
		if field.Doc == (ir.Doc{}) {
			field.Doc = member.Doc
		}
		if field.Deprecated != "" && member.Deprecated == "" && member.Description != "" {
			field.Doc = member.Doc
		}
		documentType(field.Type, member)
	}
}

func documentType(t *Type, s *ir.Schema) {
	switch {
	case !t.Follows(s):
		// An override gave the value its type, so the CRD says nothing more.
	case t.Struct != nil:
		document(t.Struct, s)
	case t.Enum != nil:
		t.Enum.Description = cmp.Or(t.Enum.Description, s.Description)
	case t.Elem != nil:
		documentType(t.Elem, s.Elem)
	}
}
