package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/parts"
)

// encoder is the state of one call to [Codec.Marshal]. It goes on after an error, and keeps the first.
type encoder struct {
	buf []byte
	err error
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *encoder) value(s *shape, at unsafe.Pointer) {
	switch s.form {
	case stringForm:
		e.string(*(*string)(at))
	case boolForm:
		e.buf = strconv.AppendBool(e.buf, *(*bool)(at))
	case int32Form:
		e.buf = strconv.AppendInt(e.buf, int64(*(*int32)(at)), 10)
	case int64Form:
		e.buf = strconv.AppendInt(e.buf, *(*int64)(at), 10)
	case floatForm:
		e.float(*(*float64)(at))
	case intOrStringForm:
		e.intOrString((*crd.IntOrString)(at))
	case freeForm:
		e.raw(*(*crd.JSON)(at))
	case externalForm:
		e.external(s.valueAt(at).Addr().Interface())
	case structForm:
		e.structure(s, at)
	case pointerForm, nullableForm:
		if target := *(*unsafe.Pointer)(at); target != nil {
			e.value(s.elem, target)
		} else {
			e.null()
		}
	case listForm:
		e.list(s.elem, (*slice)(at))
	case mapForm:
		e.entries(s.elem, s.valueAt(at))
	case textMapForm, labelsForm:
		e.textMap(*(*map[string]string)(at))
	case timeForm:
		e.timestamp((*metav1.Time)(at))
	case fieldSetForm:
		e.fieldSet((*metav1.FieldsV1)(at))
	}
}

func (e *encoder) structure(s *shape, at unsafe.Pointer) {
	var unknown crd.Unknown
	if s.keepsUnknown {
		unknown = *(*crd.Unknown)(unsafe.Add(at, s.unknown))
	}
	start := len(e.buf)
	e.buf = append(e.buf, s.constants...)
	for i := range s.fields {
		f := &s.fields[i]
		value := unsafe.Add(at, f.offset)
		if f.leftOut == whenNil && *(*unsafe.Pointer)(value) == nil {
			continue
		}
		if (f.leftOut == whenNoted || f.leftOut == whenEmpty) && f.isUnset(value, unknown) {
			continue
		}
		e.buf = append(e.buf, f.prefix...)
		e.value(f.shape, value)
	}
	e.enclose(start, '{', '}')
	if len(unknown) > 0 && e.err == nil {
		e.addUnknown(s, start, unknown)
	}
}

// enclose puts brackets around what was written from start on. Each element there has a
// comma in front of it, and the opening bracket takes the place of the first.
func (e *encoder) enclose(start int, open, end byte) {
	if len(e.buf) == start {
		e.buf = append(e.buf, open)
	}
	e.buf[start] = open
	e.buf = append(e.buf, end)
}

func (f *field) isUnset(value unsafe.Pointer, unknown crd.Unknown) bool {
	switch {
	case f.leftOut == whenNoted && len(unknown) == 0:
		return false
	case f.leftOut == whenNoted:
		_, isNoted := unknown[f.key]
		return isNoted && f.valueAt(value).IsZero()
	}
	switch f.form {
	case stringForm:
		return *(*string)(value) == ""
	case int64Form:
		return *(*int64)(value) == 0
	case freeForm, listForm:
		return (*slice)(value).length == 0
	case labelsForm:
		return len(*(*map[string]string)(value)) == 0
	case nullableForm:
		return *(*nullable)(value) == nullable{}
	case timeForm:
		return (*metav1.Time)(value).IsZero()
	}
	return f.valueAt(value).IsZero()
}

func (e *encoder) list(elem *shape, items *slice) {
	start := len(e.buf)
	for i := range items.length {
		e.buf = append(e.buf, ',')
		e.value(elem, elem.item(items.first, i))
	}
	e.enclose(start, '[', ']')
}

func (e *encoder) textMap(entries map[string]string) {
	keys := make([]string, 0, 8)
	for key := range entries {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	start := len(e.buf)
	for _, key := range keys {
		e.key(key)
		e.string(entries[key])
	}
	e.enclose(start, '{', '}')
}

func (e *encoder) entries(elem *shape, entries reflect.Value) {
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	start, value := len(e.buf), reflect.New(elem.goType)
	for _, key := range keys {
		value.Elem().Set(entries.MapIndex(key))
		e.key(key.String())
		e.value(elem, value.UnsafePointer())
	}
	e.enclose(start, '{', '}')
}

// key writes a member's name, after a comma.
func (e *encoder) key(name string) {
	e.buf = append(e.buf, ',')
	e.string(name)
	e.buf = append(e.buf, ':')
}

func (e *encoder) float(f float64) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		e.fail(fmt.Errorf("%v has no JSON form", f))
	}
	e.buf = append(e.buf, jsontext.Float(f).String()...)
}

func (e *encoder) intOrString(v *crd.IntOrString) {
	if v.IsString {
		e.string(v.Str)
	} else {
		e.buf = strconv.AppendInt(e.buf, v.Int, 10)
	}
}

// raw writes JSON text, which it checks. No text at all is null.
func (e *encoder) raw(value []byte) {
	if len(value) == 0 {
		e.null()
		return
	}
	buf, err := jsontext.AppendFormat(e.buf, value, lastNameWins)
	if err != nil {
		e.fail(err)
		return
	}
	start := len(e.buf)
	e.buf = buf
	e.escapeFrom(start)
}

// external writes a type from outside the SDK by its own rules, but for the empty values that those invent.
func (e *encoder) external(pointer any) {
	meant, err := parts.Meant(pointer)
	e.fail(err)
	e.buf = append(e.buf, document.EscapeForYAML(meant)...)
}

func (e *encoder) null() { e.buf = append(e.buf, "null"...) }
