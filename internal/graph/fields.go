package graph

import (
	"cmp"
	"math"
	"strconv"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (b *builder) declareFields(holder *Decl) {
	at := b.firstSite[holder]
	for _, p := range at.schema.Properties {
		s := b.child(at, ir.Member(p.Name))
		if s == nil {
			continue
		}
		field := &Field{
			Key:      p.Name,
			Schema:   p.Schema,
			Doc:      cmp.Or(p.Doc, s.schema.Doc),
			Required: at.schema.Requires(p.Name),
		}
		var locked lockedField
		_, locked.typeName, locked.found = b.pins[holder.Former].Field(p.Name)
		field.Type, field.Loose = b.typeAt(s, holder, locked)
		field.Type.Nullable = field.Type.canBeMarkedNullable() && (p.Nullable || s.schema.Nullable)
		field.UserName = b.fieldNameAt(s, false)
		field.PresetName = b.fieldNameAt(s, true)
		holder.Struct.Fields = append(holder.Struct.Fields, field)
	}
}

func (t *Type) canBeMarkedNullable() bool { return t.Form != ir.FreeForm || t.External != nil }

func (b *builder) fieldNameAt(s *site, preset bool) *ir.Override {
	r, _ := b.ruleAt(s, func(r rule) bool { return r.FieldName != "" && r.Preset == preset })
	return r.Override
}

// lockedField is what the lock says of a field.
type lockedField struct {
	found bool
	// typeName is that of the struct or the enum inside the field's type, if it had one.
	typeName string
}

// typeAt returns the type of a site, and whether the server leaves it unchecked.
func (b *builder) typeAt(s *site, holder *Decl, locked lockedField) (t *Type, loose bool) {
	if r, found := b.ruleAt(s, func(r rule) bool { return r.External != nil }); found {
		return &Type{External: r.External}, s.reshaped
	}
	t = &Type{Form: s.schema.Form}
	untyped := s.reshaped || s.schema.Type == ir.AnyType
	if t.Form == ir.List || t.Form == ir.Map {
		inner := b.child(s, ir.Step{From: t.Form})
		t.Elem, loose = b.typeAt(inner, holder, locked)
		t.Elem.Nullable = t.Elem.canBeMarkedNullable() && inner.schema.Nullable
		return t, loose || untyped
	}

	var values []string
	if canBeEnum(s.schema) {
		// A preset that has learnt of a field must not change the type that users' code has for it.
		wasPlain := locked.found && locked.typeName == "" && !isTyped(s.schema)
		applies := func(r rule) bool { return !r.Preset || !wasPlain }
		withValues, hasValues := b.ruleAt(s, func(r rule) bool { return len(r.Values) > 0 && applies(r) })
		_, named := b.ruleAt(s, func(r rule) bool { return r.TypeName != "" && applies(r) })
		if hasValues {
			values = withValues.Values
		} else if !named && !isTyped(s.schema) {
			return t, s.reshaped
		}
	} else if t.Form != ir.Object {
		return t, s.reshaped
	}
	d := b.declAt(s, locked.typeName, values)
	d.Uses = append(d.Uses, Use{Holder: holder, Key: s.field().step.Name, Label: s.label, InCollection: s.field() != s})
	t.Struct, t.Enum = d.Struct, d.Enum
	return t, untyped
}

func (e *Enum) addValues(values []string) {
	if len(values) == 0 {
		return
	}
	known := make(map[string]bool, len(e.Constants))
	for _, constant := range e.Constants {
		known[constant.Value] = true
	}
	for _, value := range values {
		if !known[value] {
			e.Constants, known[value] = append(e.Constants, Constant{Value: value}), true
		}
	}
}

// enumValues returns the allowed values that are of the schema's form.
func enumValues(s *ir.Schema) []string {
	var values []string
	for _, text := range s.Enum {
		node, err := jsontree.Parse([]byte(text))
		if err != nil {
			continue
		}
		fits := node.Kind == jsontree.String
		if s.Form == ir.Float {
			f, err := strconv.ParseFloat(text, 64)
			fits = err == nil && !math.IsInf(f, 0)
		} else if s.Form != ir.String {
			_, err := strconv.ParseInt(text, 10, 64)
			fits = err == nil
		}
		if fits {
			values = append(values, node.Text)
		}
	}
	return values
}
