package codec

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// value reads an element of a list or a map, or a field that is not optional.
func (d *decoder) value(s *shape, at unsafe.Pointer) {
	switch s.form {
	case stringForm:
		*(*string)(at) = d.string()
	case boolForm:
		*(*bool)(at) = d.bool()
	case int32Form:
		*(*int32)(at) = d.int32()
	case int64Form:
		*(*int64)(at) = d.integer(d.skip(), "an integer")
	case floatForm:
		*(*float64)(at) = d.float()
	case intOrStringForm:
		*(*crd.IntOrString)(at) = d.intOrString()
	case freeForm:
		*(*crd.JSON)(at) = jsontree.Canonical(d.skip())
	case externalForm:
		d.external(s.valueAt(at).Addr().Interface())
	case structForm:
		d.structure(s, at)
	case pointerForm:
		if !d.null() {
			*(*unsafe.Pointer)(at) = d.optional(s.elem)
		}
	case nullableForm:
		if d.null() {
			*(*nullable)(at) = nullable{null: true}
		} else {
			*(*nullable)(at) = nullable{value: d.optional(s.elem)}
		}
	case listForm:
		d.list(s, (*slice)(at))
	case mapForm:
		d.entries(s, at)
	case textMapForm, labelsForm:
		d.textMap(s, (*map[string]string)(at))
	case timeForm:
		d.timestamp((*metav1.Time)(at))
	case fieldSetForm:
		d.fieldSet((*metav1.FieldsV1)(at))
	}
}

// optional reads a new value, and returns nil for a null.
func (d *decoder) optional(s *shape) unsafe.Pointer {
	at := s.allocate()
	if d.value(s, at); d.sawNull {
		return nil
	}
	return at
}

// structure reads a struct. Whatever its fields cannot say goes into its Unknown, including
// which of the required members were absent.
func (d *decoder) structure(s *shape, at unsafe.Pointer) {
	if !d.open('{', "an object") {
		return
	}
	seenFrom := len(d.seen)
	d.seen = append(d.seen, make([]bool, s.required)...)
	for next := 0; d.more('}'); {
		name := d.text()
		var f *field
		if f, next = s.find(name, next); f == nil {
			d.undeclared(s, at, string(name))
			continue
		}
		if f.leftOut == whenNoted {
			d.seen[seenFrom+int(f.number)] = true
		}
		start := d.tokens.InputOffset()
		if f.isLoose {
			d.guess(f.shape, unsafe.Add(at, f.offset))
		} else {
			d.member(f.shape, unsafe.Add(at, f.offset))
		}
		if d.sawNull || d.inexact {
			d.sawNull, d.inexact = false, false
			s.keep(at, f.key, bytes.TrimLeft(d.data[start:d.tokens.InputOffset()], ": \t\r\n"))
		}
	}
	if seen := d.seen[seenFrom:]; slices.Contains(seen, false) {
		for _, f := range s.fields {
			if f.leftOut == whenNoted && !seen[f.number] {
				s.keep(at, f.key, nil)
			}
		}
	}
	d.seen = d.seen[:seenFrom]
}

// find returns a member's field, or nil, and where to look for the next. A server sends
// members in the order of the fields, so the search is short if it starts after the last one.
func (s *shape) find(name []byte, from int) (_ *field, next int) {
	for i := from; i < len(s.fields); i++ {
		if s.fields[i].key == string(name) {
			return &s.fields[i], i + 1
		}
	}
	for i := range from {
		if s.fields[i].key == string(name) {
			return &s.fields[i], i + 1
		}
	}
	return nil, from
}

// member reads a field. A pointer there means absence, so unlike in an element a null does not fit it.
func (d *decoder) member(s *shape, at unsafe.Pointer) {
	if s.form == pointerForm {
		*(*unsafe.Pointer)(at) = d.optional(s.elem)
	} else {
		d.value(s, at)
	}
}

func (d *decoder) undeclared(s *shape, at unsafe.Pointer, name string) {
	switch kind := s.note.Kind; {
	case kind.Kind != "" && name == "apiVersion":
		d.constant(kind.GroupVersion().String())
	case kind.Kind != "" && name == "kind":
		d.constant(kind.Kind)
	case slices.Contains(s.note.Withheld, name):
		d.skip()
	default:
		s.keep(at, name, d.skip())
	}
}

// constant checks the apiVersion or kind of a type that has no field for it.
func (d *decoder) constant(want string) {
	if got := d.string(); got != want && got != "" {
		d.failHere(fmt.Errorf("expected %q, found %q", want, got))
	}
	d.sawNull = false
}

// guess reads a field whose type is a guess at a free-form value. A value that
// does not fit leaves the field unset, and is kept as unknown.
func (d *decoder) guess(s *shape, at unsafe.Pointer) {
	err := decode(d.skip(), func(inner *decoder) {
		inner.loose = true
		inner.member(s, at)
		d.inexact = inner.inexact || inner.sawNull
	})
	if err != nil {
		s.valueAt(at).SetZero()
		d.inexact = true
	}
}

// list reads a list. An empty one gives an empty slice, not nil.
func (d *decoder) list(s *shape, target *slice) {
	if !d.open('[', "a list") {
		return
	}
	isOfObjects := s.elem.isObject()
	var items slice
	for d.more(']') {
		if items.length == items.capacity {
			items = s.grown(items, target)
		}
		item := s.elem.item(items.first, items.length)
		if !isOfObjects {
			d.value(s.elem, item)
		} else if !d.listedObject(s.elem, item) {
			continue
		}
		items.length++
		if d.sawNull {
			d.failHere(errors.New("a list item may not be null here"))
		}
	}
	if items.first == nil {
		items.first = reflect.MakeSlice(s.goType, 0, 0).UnsafePointer()
	}
	*target = items
}

// grown returns a list with room for more. It uses scratch, which has the list's type, to hand it to reflect.
func (s *shape) grown(items slice, scratch *slice) slice {
	if items.capacity == 0 {
		return slice{first: s.elem.allocate(), capacity: 1}
	}
	*scratch = items
	s.valueAt(unsafe.Pointer(scratch)).Grow(items.length)
	return *scratch
}

func (d *decoder) textMap(s *shape, target *map[string]string) {
	if !d.open('{', "an object") {
		return
	}
	*target = map[string]string{}
	for d.more('}') {
		key, value := d.string(), d.string()
		if s.form == labelsForm {
			d.sawNull = false // In metadata, the server reads a null as an empty string.
		}
		if d.isEntry() {
			(*target)[key] = value
		}
	}
}

func (d *decoder) entries(s *shape, at unsafe.Pointer) {
	if !d.open('{', "an object") {
		return
	}
	entries := reflect.MakeMap(s.goType)
	s.valueAt(at).Set(entries)
	key, value := new(string), reflect.New(s.elem.goType)
	for d.more('}') {
		*key = d.string()
		value.Elem().SetZero()
		if d.value(s.elem, value.UnsafePointer()); d.isEntry() {
			entries.SetMapIndex(reflect.ValueOf(key).Elem(), value.Elem())
		}
	}
}

// isEntry reports whether the last value goes into its map. As the API server does, a map
// drops the entries that are null where the schema does not allow that.
func (d *decoder) isEntry() bool {
	isNull := d.sawNull
	d.sawNull = false
	if isNull && d.loose {
		d.failHere(errors.New("the server keeps this null, and the map cannot"))
	}
	return !isNull
}
