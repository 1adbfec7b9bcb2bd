package codec

import (
	"bytes"
	"maps"
	"slices"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// keep stores what a struct's fields cannot say. Kubernetes' metadata has no place for that.
func (s *shape) keep(at unsafe.Pointer, name string, value []byte) {
	if !s.keepsUnknown {
		return
	}
	unknown := (*crd.Unknown)(unsafe.Add(at, s.unknown))
	if *unknown == nil {
		*unknown = crd.Unknown{}
	}
	(*unknown)[name] = jsontree.Canonical(value)
}

// addUnknown writes the struct that starts at start again, with its unknown members.
func (e *encoder) addUnknown(s *shape, start int, unknown crd.Unknown) {
	members, err := jsontree.Members(bytes.Clone(e.buf[start:]))
	if err != nil {
		e.fail(err)
		return
	}
	rest := maps.Clone(unknown)
	e.buf = e.buf[:start]
	for _, member := range members {
		e.key(member.Name)
		if exact := rest[member.Name]; len(exact) > 0 && equalAsFloats(exact, member.Value) {
			e.raw(exact)
		} else {
			e.buf = append(e.buf, member.Value...)
		}
		delete(rest, member.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		if len(rest[name]) > 0 && !slices.Contains(s.note.Withheld, name) && !s.field(name).holdsFloats() {
			e.key(name)
			e.raw(rest[name])
		}
	}
	e.enclose(start, '{', '}')
}

// holdsFloats reports whether there is a field, and its entry in Unknown is only the exact spelling of what it says.
func (f *field) holdsFloats() bool {
	if f == nil || f.isLoose {
		return false
	}
	leaf := f.shape
	for leaf.elem != nil {
		leaf = leaf.elem
	}
	return leaf.form == floatForm
}

// equalAsFloats relies on the canonical form, in which every number is a float64.
func equalAsFloats(a, b []byte) bool {
	x, y := jsontext.Value(a).Clone(), jsontext.Value(b).Clone()
	return x.Canonicalize() == nil && y.Canonicalize() == nil && bytes.Equal(x, y)
}
