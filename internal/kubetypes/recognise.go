package kubetypes

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// Member returns the type of a member of t, or of that member's elements, if the schema is a copy of it.
// t may be nil.
func (t *Type) Member(key string, s *ir.Schema) *Type {
	if t == nil {
		return nil
	}
	if elem := t.fields[key].elem; elem != nil && elem.compare(s).fits {
		return elem
	}
	return nil
}

// Recognise returns the type that an object is a copy of, or nil. label is the name of its
// property in words, in the singular.
func Recognise(s *ir.Schema, label string) *Type {
	var best *Type
	var bestRank []int
	tied := false
	for _, t := range standalone() {
		c := t.compare(s)
		if !c.fits || !t.standsAlone(c, s, label) {
			continue
		}
		point := map[bool]int{true: 1}
		rank := []int{-c.extra, point[t.isSubjectOf(label)], point[t.isSubjectOf(memberDescriptions(s))], -c.missing}
		if order := slices.Compare(rank, bestRank); best == nil || order > 0 {
			best, bestRank, tied = t, rank, false
		} else if order == 0 {
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// Extra counts the members of a copy that the type does not have.
func (t *Type) Extra(s *ir.Schema) int { return t.compare(s).extra }

// comparison counts the members that a schema and a type share, and those that only one has.
type comparison struct {
	fits                   bool
	common, extra, missing int
	// structs counts the common members that are copies of types themselves.
	structs int
}

func (t *Type) compare(s *ir.Schema) (c comparison) {
	// A CRD keeps only a few members of the metadata in a template.
	partial := t.Name == "ObjectMeta"
	if s.Form != ir.Object || !partial && len(s.Properties)*2 < len(t.fields) {
		return c
	}
	present, required := 0, 0
	for _, p := range s.Properties {
		f, known := t.fields[p.Name]
		if !known {
			// A newer release adds a few fields at most, and never a required one.
			if c.extra++; c.extra > (len(s.Properties)+2)/6 || s.Requires(p.Name) {
				return c
			}
			continue
		}
		holds, isStruct := f.holds(p.Schema)
		if !holds {
			return c
		}
		c.common++
		if isStruct {
			c.structs++
		}
		if f.required {
			present++
		}
		if f.required && slices.Contains(s.Required, p.Name) {
			required++
		}
	}
	c.missing = len(t.fields) - c.common
	// Projects model their own conditions on Kubernetes', but require less.
	asStrict := t.required < 3 || required*2 > t.required
	c.fits = present == t.required && asStrict && (partial || c.missing <= c.common)
	return c
}

// holds reports whether a schema can be a copy of the field, and whether a copy of a struct shows that.
func (f field) holds(s *ir.Schema) (holds, isStruct bool) {
	for _, form := range f.collections {
		if s.Form != form {
			return s.Form == ir.FreeForm, false
		}
		s = s.Elem
	}
	switch {
	case s.Form == ir.FreeForm:
		return true, false
	case f.elem == nil:
		return s.Form.IsScalar(), false
	case len(s.Properties) == 0:
		return s.Form == ir.Object || s.Form == ir.Map, false
	}
	holds = f.elem.compare(s).fits
	return holds, holds && f.elem.Name != "ObjectMeta"
}

// standsAlone reports whether there is enough to go by, where no enclosing type says what a schema is.
func (t *Type) standsAlone(c comparison, s *ir.Schema, label string) bool {
	switch {
	case c.missing*3 > c.common*2:
		return false
	case c.structs > 0 || c.common >= 5 || c.common >= 3 && c.missing+c.extra == 0:
		return true
	case c.extra > 0 || len(s.Required) > t.required:
		return false
	case s.Atomic && (len(t.fields) == 1 || t.isSubjectOf(label+memberDescriptions(s))):
		// Kubernetes marks its references so, and few projects do.
		return true
	}
	return t.GoesBy(label)
}

// GoesBy reports whether a property's name ends in the type's, or in one that Kubernetes has for fields of the type.
func (t *Type) GoesBy(label string) bool {
	return strings.HasSuffix(label, t.Name) || slices.ContainsFunc(t.labels, func(known string) bool {
		return strings.HasSuffix(label, known)
	})
}

// isSubjectOf reports whether a text names what the type is about, such as a Secret. That tells a
// SecretKeySelector from a ConfigMapKeySelector, which have the same fields.
func (t *Type) isSubjectOf(text string) bool {
	subject := t.Name
	for _, ending := range []string{"KeySelector", "Reference", "Strategy", "Update", "VolumeSource"} {
		subject = strings.TrimSuffix(subject, ending)
	}
	return strings.Contains(strings.ToLower(strings.ReplaceAll(text, " ", "")), strings.ToLower(subject))
}

func memberDescriptions(s *ir.Schema) string {
	var text strings.Builder
	for _, p := range s.Properties {
		text.WriteString(p.Description)
	}
	return text.String()
}
