package graph

import (
	"cmp"

	"github.com/crdgen/crdgen/internal/ir"
)

// document gives each field the text of its first copy, and fills the gaps from
// the other copies. A field is deprecated only if every documented copy is.
func document(holder *Struct, s *ir.Schema) {
	for _, field := range holder.Fields {
		member := s.Property(field.Key)
		if field.Doc == (ir.Doc{}) {
			field.Doc = member.Doc
		}
		if field.Deprecated != "" && member.Deprecated == "" && member.Description != "" {
			field.Doc = member.Doc
		}
		documentType(field.Type, member, false)
	}
}

func documentType(t *Type, s *ir.Schema, isElement bool) {
	switch {
	case !t.Follows(s):
		// An override gave the value its type, so the CRD says nothing more.
	case t.Struct != nil:
		t.Struct.Description = t.Struct.Decl.texts.add(s.Description, isElement)
		document(t.Struct, s)
	case t.Enum != nil:
		t.Enum.Description = t.Enum.Decl.texts.add(s.Description, isElement)
	case t.Elem != nil:
		documentType(t.Elem, s.Elem, true)
	}
}

// descriptions finds the text that describes a type, rather than one of its uses.
type descriptions struct {
	ofElement, ofField string
	fieldsDiffer       bool
}

// add takes the description of one copy, and returns the best so far. That of an element is about
// the type. That of a field is often about the field, so it counts only if all the fields agree.
func (d *descriptions) add(text string, isElement bool) string {
	if isElement {
		d.ofElement = cmp.Or(d.ofElement, text)
	} else if text != "" {
		d.ofField = cmp.Or(d.ofField, text)
		d.fieldsDiffer = d.fieldsDiffer || text != d.ofField
	}
	if d.ofElement != "" || d.fieldsDiffer {
		return d.ofElement
	}
	return d.ofField
}
