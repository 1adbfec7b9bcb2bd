package golang

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// This file chooses the markers of each type and field. With them, controller-gen derives the CRD's
// own schema for a user's kind that holds the type. Where it cannot, the result allows more, never less.

// markup holds the marks of one package.
type markup struct {
	pkg     *Package
	structs map[*graph.Struct]*markedStruct
	fields  map[*graph.Field]*markedField
	// aliases carry the markers of elements that no field's marker can reach.
	aliases []elementAlias
}

type markedStruct struct {
	marks
	// blurred lists the members, at any depth, of which controller-gen sees less than the CRD says.
	// A CEL rule that reads one would not compile or would cost too much, and the server would refuse the CRD.
	blurred []string
}

type markedField struct {
	marks
	// spelled is the field's Go type, with an alias for its elements if they need one.
	spelled *Type
	// isBlurred is set if controller-gen sees less of the value than the CRD says.
	isBlurred bool
	// aliasSuffix ends the name of such an alias.
	aliasSuffix string
	// isPartial is set for the field of a patch, which the rules for whole objects do not hold for.
	isPartial bool
}

type elementAlias struct {
	name string
	of   *Type
	marks
}

func newMarkup(pkg *Package) *markup {
	m := &markup{pkg: pkg, structs: map[*graph.Struct]*markedStruct{}, fields: map[*graph.Field]*markedField{}}
	for _, s := range pkg.DeclaredStructs() {
		m.ofStruct(s)
	}
	return m
}

func isPatch(s *graph.Struct) bool { return s.Role == graph.NestedPatch || s.Role == graph.PatchRole }

func (m *markup) ofStruct(s *graph.Struct) *markedStruct {
	if known := m.structs[s]; known != nil {
		return known
	}
	marked := &markedStruct{blurred: slices.Clone(s.Withheld)}
	m.structs[s] = marked
	for _, field := range s.Fields {
		m.fields[field] = m.ofField(s, field)
		if m.fields[field].isBlurred || !fitsTag(field.Key) {
			marked.blurred = append(marked.blurred, field.Key)
		}
		marked.blurred = append(marked.blurred, m.blurredIn(m.pkg.TypeOf(field))...)
	}
	slices.Sort(marked.blurred)
	marked.blurred = slices.Compact(marked.blurred)
	if s.Role == graph.ListRole {
		return marked
	}

	switch limits := limitsOf(s.Schema); {
	case isPatch(s):
	case HasJSONMethods(s):
		// controller-gen first tries the markers of such a struct on a schema without a type.
		marked.noteAll("Limits", limits)
	default:
		marked.marks = limits
	}
	// The members that no tag can name are unknown to controller-gen, and must not be pruned.
	marked.extensions(s.Schema, s.IsOpen() || hasOddKey(s), "structType")
	if !isPatch(s) {
		// A kind's rules may read its metadata, which is gone inside another kind.
		marked.rules(s.Schema, func(rule ir.Rule) bool { return s.Kind == nil && !readsAny(rule, marked.blurred) })
	}
	return marked
}

func (m *markup) blurredIn(t *Type) []string {
	if s := t.Leaf().Struct; s != nil {
		return m.ofStruct(s).blurred
	}
	return nil
}

// readsAny reports whether a rule may read one of the members. CEL escapes what is not a letter or a
// digit, so this looks for the first word of each.
func readsAny(rule ir.Rule, keys []string) bool {
	if len(keys) == 0 {
		return false
	}
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	read := words(rule.Expression + " " + rule.MessageExpression + " " + rule.FieldPath)
	return slices.ContainsFunc(keys, func(key string) bool {
		return len(words(key)) == 0 || slices.Contains(read, words(key)[0])
	})
}

func (m *markup) ofField(holder *graph.Struct, field *graph.Field) *markedField {
	t, s := m.pkg.TypeOf(field), field.Schema
	f := &markedField{spelled: t, aliasSuffix: holder.Name + field.Name, isPartial: isPatch(holder)}
	if s == nil {
		return f
	}
	var presence marks
	hasDefault := s.Default != "" && presence.defaultValue(s.Default)
	if field.Required || hasDefault && !f.isPartial && slices.Contains(holder.Schema.Required, field.Key) {
		f.add("required")
	}
	f.markers, f.notes = append(f.markers, presence.markers...), presence.notes
	if s.Nullable {
		f.add("nullable")
	}
	var value marks
	if !field.Loose && isDerivable(t, s) {
		value, f.spelled = m.refine(f, t, s)
	} else {
		value = f.describe(t, s)
	}
	f.markers, f.notes = append(f.markers, value.markers...), append(f.notes, value.notes...)
	return f
}

// quantityPattern is the one that controller-gen gives resource.Quantity, and so does crd.Quantity's marker.
const quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))` +
	`(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

// isDerivable reports whether controller-gen takes the Go type, and makes no more of it than the schema says.
// It refuses floats and generic types, and takes crd.JSON for a list.
func isDerivable(t *Type, s *ir.Schema) bool {
	switch t.Sort {
	case Pointer:
		return isDerivable(t.Elem, s)
	case Struct, External:
		return true
	case Scalar:
		isUsualTime := t.Form != ir.Time || s.Format == "date-time"
		return t.Form != ir.Float && isUsualTime && (t.Form != ir.Quantity || s.Pattern == quantityPattern)
	case Slice, Map:
		// Only a field's marker can allow null or give a default.
		if s.Elem.Nullable || s.Elem.Default != "" {
			return false
		}
		if t.Sort == Slice && t.Elem.Sort == FreeForm {
			return s.Elem.Open && s.Elem.Written.Topology == ""
		}
		return t.Elem.Leaf().Sort != FreeForm && isDerivable(t.Elem, s.Elem)
	}
	return false
}

// describe returns the markers that replace the schema of a field's Go type. They can say all
// of a scalar or a free-form value, and leave the inside of anything else open.
func (f *markedField) describe(t *Type, s *ir.Schema) (said marks) {
	f.isBlurred = len(s.Properties) > 0 || s.Elem != nil || s.Form == ir.Object
	said.add(validation + "Schemaless")
	limits := limitsOf(s)
	switch s.Type {
	case ir.AnyType:
	case ir.IntOrStringType:
		said.add(validation + "XIntOrString")
	case ir.ArrayType:
		// The server refuses a list without a schema for its items, so this one gets no type.
		limits.listType(s)
		said.noteAll("Limits", limits)
		limits = marks{}
	default:
		said.validate("Type", string(s.Type))
	}
	said.markers, said.notes = append(said.markers, limits.markers...), append(said.notes, limits.notes...)
	said.extensions(s, s.Open || f.isBlurred, "structType")
	if t.Leaf().Struct == nil && s.Elem != nil {
		said.noteAll("Each element", unreachable(s.Elem))
	}
	said.rules(s, func(ir.Rule) bool { return !f.isBlurred })
	return said
}

// unreachable returns the marks of a value that no marker can be put on, for a note.
func unreachable(s *ir.Schema) marks {
	limits := limitsOf(s)
	limits.rules(s, func(ir.Rule) bool { return false })
	return limits
}

// refine returns the markers to add to what controller-gen derives from a type, and the way to spell that type.
func (m *markup) refine(f *markedField, t *Type, s *ir.Schema) (said marks, spelled *Type) {
	switch {
	case t.Sort == Pointer:
		said, spelled = m.refine(f, t.Elem, s)
		return said, &Type{Sort: Pointer, Elem: spelled}
	case t.Sort == Struct || t.Enum != nil:
		// The declaration has the markers.
		return said, t
	case t.Sort == External:
		f.isBlurred = true
		said.rules(s, func(ir.Rule) bool { return false })
		return said, t
	case t.Sort == Scalar:
		return scalarMarks(s), t
	case t.Sort == FreeForm:
		said = limitsOf(s)
		said.markers = slices.Insert(said.markers, 0, validation+"Type="+markerWord(string(s.Type)))
		said.extensions(s, false, "")
		said.rules(s, func(ir.Rule) bool { return len(s.Properties) == 0 })
		return said, t
	}
	said = limitsOf(s)
	if t.Sort == Slice && hasKeys(t.Elem, s.Keys) {
		said.listType(s)
	}
	said.extensions(s, s.Open, "mapType")
	spelled = &Type{Sort: t.Sort, Elem: m.refineElements(f, &said, t, s.Elem)}
	blurred := m.blurredIn(t)
	said.rules(s, func(rule ir.Rule) bool {
		return !f.isBlurred && !readsAny(rule, blurred) && (!f.isPartial || t.Leaf().Struct == nil)
	})
	return said, spelled
}

// hasKeys reports whether controller-gen sees that every item of a list has the keys, as the server demands.
func hasKeys(item *Type, keys []string) bool {
	return item.Struct == nil || !slices.ContainsFunc(keys, func(key string) bool {
		field := item.Struct.Field(key)
		return field == nil || !fitsTag(key) || !field.Required && field.Schema.Default == ""
	})
}

// scalarMarks returns what a scalar's schema says beyond its Go type.
func scalarMarks(s *ir.Schema) marks {
	said := limitsOf(s)
	switch {
	case s.Form == ir.Int64 && s.Format == "":
		said.validate("Format", `""`)
	case s.Form == ir.Int64 && s.Format == "int64", s.Form == ir.Int32, s.Form == ir.Time, s.Form == ir.Bytes:
		said.remove("Format")
	case s.Form == ir.Quantity:
		said.remove("Pattern")
	}
	// controller-gen checks a marker against the type, which it has yet to look up in another package.
	if len(said.markers) > 0 && s.Type == ir.IntOrStringType {
		said.markers = slices.Insert(said.markers, 0, validation+"XIntOrString")
	} else if len(said.markers) > 0 && sharedScalars[s.Form] != "" {
		said.markers = slices.Insert(said.markers, 0, validation+"Type=string")
	}
	if s.Open {
		said.add(validation + "XPreserveUnknownFields")
	}
	said.rules(s, func(ir.Rule) bool { return true })
	return said
}

// refineElements adds the markers of a collection's elements, and returns the way to spell their type.
func (m *markup) refineElements(f *markedField, said *marks, collection *Type, s *ir.Schema) *Type {
	inner, spelled := m.refine(f, collection.Elem, s)
	// The markers for items reach only into the list that is the field itself.
	if collection.Sort == Slice && collection == f.spelled {
		var rest []string
		for _, marker := range inner.markers {
			if name, isValidation := strings.CutPrefix(marker, validation); isValidation {
				said.add(validation + "items:" + name)
			} else {
				rest = append(rest, marker)
			}
		}
		inner.markers = rest
	}
	if spelled.Sort == Scalar && spelled.Form == ir.Int64 {
		// An alias keeps the format of its Go type, which the server does not check.
		inner.remove("Format")
	}
	if len(inner.markers) > 0 && spelled.Sort == Scalar && builtinScalars[spelled.Form] != "" {
		return m.aliasFor(spelled, inner, f.aliasSuffix)
	}
	f.isBlurred = f.isBlurred || len(inner.markers) > 0
	said.noteAll("Each element", inner)
	return spelled
}

// aliasFor returns a scalar type under a name that has the marks. Equal marks share one.
func (m *markup) aliasFor(t *Type, said marks, suffix string) *Type {
	i := slices.IndexFunc(m.aliases, func(a elementAlias) bool {
		return a.of.SameAs(t) && slices.Equal(a.markers, said.markers) && slices.Equal(a.notes, said.notes)
	})
	if i < 0 {
		name := t.String() + "In" + suffix
		if slices.ContainsFunc(m.aliases, func(a elementAlias) bool { return a.name == name }) {
			name += "_" + strconv.Itoa(len(m.aliases))
		}
		i, m.aliases = len(m.aliases), append(m.aliases, elementAlias{name, t, said})
	}
	return &Type{Form: t.Form, Alias: m.aliases[i].name}
}
