package naming

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/words"
)

// nameFields gives out names in rounds, so that no field takes one that another has
// a better claim to.
func (n *namer) nameFields(t *named) {
	fields, members := t.Struct.Fields, memberScope(t.Struct.Kind != nil)
	n.reserveHelpers(members)
	grant := func(field *graph.Field, name string) bool {
		if field.Name == "" && members.take(name, getter(name)) {
			field.Name = name
		}
		return field.Name != ""
	}
	for _, field := range fields {
		if o := field.UserName; o != nil && !grant(field, o.FieldName) {
			n.fault(o, "%s has another use for the name %s", t.name, o.FieldName)
		}
	}
	for _, field := range fields {
		locked, _, _ := n.locked[t.Former].Field(field.Key)
		grant(field, locked)
	}
	for _, field := range fields {
		if field.PresetName != nil {
			grant(field, field.PresetName.FieldName)
		}
	}

	rest := slices.DeleteFunc(slices.Clone(fields), func(f *graph.Field) bool { return f.Name != "" })
	// A short name goes first, since its getter may be what a longer one would be called.
	lengths := make(map[*graph.Field]int, len(rest))
	for _, field := range rest {
		lengths[field] = len(words.Name(field.Key))
	}
	slices.SortStableFunc(rest, func(a, b *graph.Field) int {
		return cmp.Or(lengths[a]-lengths[b], oddness(a.Key)-oddness(b.Key))
	})
	rest = slices.DeleteFunc(rest, func(field *graph.Field) bool { return grant(field, Exported(field.Key)) })
	for _, field := range rest {
		name := Exported(field.Key)
		isMethod := !slices.ContainsFunc(fields, func(other *graph.Field) bool { return other.Name == name })
		if isMethod {
			name += "Field"
		}
		field.Name = members.claimWith(getter, name)
	}
	pinFields(t.pin, fields)
}

func pinFields(pin *ir.Pin, fields []*graph.Field) {
	pin.Fields = make(map[string]string, len(fields))
	for _, field := range fields {
		pin.SetField(field.Key, field.Name, field.Type.Leaf().Declared())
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
