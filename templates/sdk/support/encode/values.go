package encode

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/parts"
)

// String writes a string.
func String[T ~string](p *T, e *Encoder) { e.string(string(*p)) }

// Bool writes a boolean.
func Bool(p *bool, e *Encoder) { e.buf = strconv.AppendBool(e.buf, *p) }

// Int writes an integer.
func Int[T ~int32 | ~int64](p *T, e *Encoder) { e.buf = strconv.AppendInt(e.buf, int64(*p), 10) }

// Float writes a number.
func Float[T ~float64](p *T, e *Encoder) {
	f := float64(*p)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		e.fail(fmt.Errorf("%v has no JSON form", f))
	}
	e.buf = append(e.buf, jsontext.Float(f).String()...)
}

// IntOrString writes an integer or a string.
func IntOrString[T crd.IntOrString | crd.Quantity](p *T, e *Encoder) {
	if v := crd.IntOrString(*p); v.IsString {
		e.string(v.Str)
	} else {
		Int(&v.Int, e)
	}
}

// JSON writes a free-form element.
func JSON(p *crd.JSON, e *Encoder) {
	if len(*p) == 0 {
		e.null()
	} else {
		e.raw(*p)
	}
}

// External writes a type from outside the SDK by its own rules, but for the empty values that those invent.
func External[T any](p *T, e *Encoder) {
	meant, err := parts.Meant(p)
	if err != nil {
		e.fail(err)
	}
	e.buf = append(e.buf, meant.JSON()...)
}

// Metadata writes the metadata of an object, a list or an input.
func Metadata[T any](p *T, e *Encoder) {
	data, err := json.Marshal(p)
	if err != nil {
		e.fail(err)
	}
	e.buf = append(e.buf, data...)
}

// PtrOf is the [Func] for an element that is null when nil.
func PtrOf[T any](write Func[T]) Func[*T] {
	return func(p **T, e *Encoder) { pointer(*p, e, write) }
}

// SliceOf is the [Func] for a list.
func SliceOf[T any](write Func[T]) Func[[]T] {
	return func(p *[]T, e *Encoder) { list(*p, e, write) }
}

// MapOf is the [Func] for a map.
func MapOf[T any](write Func[T]) Func[map[string]T] {
	return func(p *map[string]T, e *Encoder) { object(*p, e, write) }
}

func pointer[T any](p *T, e *Encoder, write Func[T]) {
	if p == nil {
		e.null()
	} else {
		write(p, e)
	}
}

func list[T any](items []T, e *Encoder, write Func[T]) {
	e.buf = append(e.buf, '[')
	for i := range items {
		if i > 0 {
			e.buf = append(e.buf, ',')
		}
		write(&items[i], e)
	}
	e.buf = append(e.buf, ']')
}

func object[T any](entries map[string]T, e *Encoder, write Func[T]) {
	keys := make([]string, 0, 8)
	for key := range entries {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	e.buf = append(e.buf, '{')
	var value T
	for _, key := range keys {
		value = entries[key]
		e.key(key)
		write(&value, e)
	}
	e.buf = append(e.buf, '}')
}
