package encode

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// The names that these functions take are escaped for JSON already.

// Required writes a field that is sent even when zero, unless it still is what
// decoding left of an absent or null member.
func Required[T any](e *Encoder, name string, p *T, write Func[T], unknown crd.Unknown) {
	if len(unknown) == 0 || !unset(name, reflect.ValueOf(p), unknown) {
		e.name(name)
		write(p, e)
	}
}

func unset(escaped string, pointer reflect.Value, unknown crd.Unknown) bool {
	name, _ := jsontext.AppendUnquote(nil, `"`+escaped+`"`)
	_, noted := unknown[string(name)]
	return noted && pointer.Elem().IsZero()
}

// Always writes a field whatever it holds.
func Always[T any](e *Encoder, name string, p *T, write Func[T]) {
	e.name(name)
	write(p, e)
}

// Ptr writes an optional field.
func Ptr[T any](e *Encoder, name string, p *T, write Func[T]) {
	if p != nil {
		e.name(name)
		write(p, e)
	}
}

// Nullable writes a field that may be null.
func Nullable[T any](e *Encoder, name string, n crd.Nullable[T], write Func[T]) {
	if !n.IsZero() {
		e.name(name)
		pointer(n.Value, e, write)
	}
}

// Slice writes a list field, unless it is nil.
func Slice[T any](e *Encoder, name string, items []T, write Func[T]) {
	if items != nil {
		e.name(name)
		list(items, e, write)
	}
}

// Map writes a map field, unless it is nil.
func Map[T any](e *Encoder, name string, entries map[string]T, write Func[T]) {
	if entries != nil {
		e.name(name)
		object(entries, e, write)
	}
}

// FreeForm writes a free-form field, unless it is absent.
func FreeForm(e *Encoder, name string, value crd.JSON) {
	if len(value) > 0 {
		e.name(name)
		e.raw(value)
	}
}

// Type writes the apiVersion and the kind, where they are set.
func (e *Encoder) Type(apiVersion, kind string) {
	if apiVersion != "" {
		Always(e, "apiVersion", &apiVersion, String)
	}
	if kind != "" {
		Always(e, "kind", &kind, String)
	}
}
