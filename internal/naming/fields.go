package naming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/internal/ir"
)

func (n *namer) declareFields(d *decl) {
	strukt := d.typ.Struct
	d.pin.Fields = make(map[string]string, len(d.site.schema.Properties))
	var sites []*site
	for _, p := range d.site.schema.Properties {
		s := n.child(d.site, ir.Member(p.Name))
		if s == nil {
			continue
		}
		field := &ir.Field{Key: p.Name, Schema: p.Schema, Doc: cmp.Or(p.Doc, s.schema.Doc), Required: d.site.schema.Requires(p.Name)}
		_, formerType, _ := strings.Cut(d.former.Fields[p.Name], " ")
		field.Type, field.Loose = n.typeAt(s, formerType)
		if field.Type.Form != ir.FreeForm && (p.Nullable || s.schema.Nullable) {
			field.Type = &ir.Type{Form: ir.Nullable, Elem: field.Type}
		} else if !field.Required || field.Loose {
			field.Type = optional(field.Type)
		}
		strukt.Fields, sites = append(strukt.Fields, field), append(sites, s)
	}
	n.nameFields(d, sites)
	for _, field := range strukt.Fields {
		d.pin.Fields[field.Key] = strings.TrimSpace(field.Name + " " + field.Type.Leaf().Declared())
	}
}

// optional returns a type that can be absent.
func optional(t *ir.Type) *ir.Type {
	if t.Elem != nil || t.Form == ir.FreeForm {
		return t
	}
	return &ir.Type{Form: ir.Pointer, Elem: t}
}

// nameFields gives out names in rounds, so that no field takes one that another has
// a better claim to.
func (n *namer) nameFields(d *decl, sites []*site) {
	fields, members := d.typ.Struct.Fields, memberScope(d.site.parent == nil)
	n.reserveHelpers(members)
	round := func(order []*ir.Field, proposal func(i int) string) {
		for i, field := range order {
			if field.Name != "" {
				continue
			}
			if name := proposal(i); members.take(name, getter(name)) {
				field.Name = name
			}
		}
	}
	given := func(preset bool) func(int) string {
		return func(i int) string {
			r, found := n.ruleAt(sites[i], func(r rule) bool { return r.FieldName != "" && r.Preset == preset })
			if !found {
				return ""
			}
			if !preset && (members[r.FieldName] || members[getter(r.FieldName)]) {
				n.faults = append(n.faults, r.fault(fmt.Errorf("%s has another use for the name %s", d.name, r.FieldName)))
			}
			return r.FieldName
		}
	}
	round(fields, given(false))
	round(fields, func(i int) string {
		name, _, _ := strings.Cut(d.former.Fields[fields[i].Key], " ")
		return name
	})
	round(fields, given(true))

	rest := slices.DeleteFunc(slices.Clone(fields), func(f *ir.Field) bool { return f.Name != "" })
	slices.SortStableFunc(rest, func(a, b *ir.Field) int {
		return cmp.Or(len(n.label(a.Key))-len(n.label(b.Key)), oddness(a.Key)-oddness(b.Key))
	})
	round(rest, func(i int) string { return Exported(rest[i].Key) })
	for _, field := range rest {
		if field.Name != "" {
			continue
		}
		name := Exported(field.Key)
		if !slices.ContainsFunc(fields, func(other *ir.Field) bool { return other.Name == name }) {
			name += "Field" // it is a method that has the name
		}
		field.Name = members.claimWith(getter, name)
	}
}

// oddness is zero for a key in the usual camel case, which gets the plain name in a clash.
func oddness(key string) (count int) {
	for i, r := range key {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) || i == 0 && !unicode.IsLower(r) {
			count++
		}
	}
	return count
}
