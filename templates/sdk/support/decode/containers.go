package decode

import (
	"errors"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Ptr reads an optional field.
func Ptr[T any](p **T, d *Decoder, read Func[T]) {
	*p = new(T)
	if read(*p, d); d.sawNull {
		*p = nil
	}
}

// Nullable reads a field that may be null.
func Nullable[T any](p *crd.Nullable[T], d *Decoder, read Func[T]) {
	*p = crd.Nullable[T]{Null: d.null()}
	if !p.Null {
		Ptr(&p.Value, d, read)
	}
}

// Slice reads a list. An empty list gives an empty slice, not nil.
func Slice[T any](p *[]T, d *Decoder, read Func[T]) {
	if !d.open('[', "a list") {
		return
	}
	items, usual := []T{}, d.usualLength()
	for d.more(']') {
		if len(items) == cap(items) {
			items = append(make([]T, 0, max(2*len(items), 1, int(*usual))), items...)
		}
		items = items[:len(items)+1]
		read(&items[len(items)-1], d)
		d.refuseNullItem()
	}
	*p, *usual = items, uint8(min(len(items), 8))
}

// usualLength remembers how long the current member's list was the last time.
// Objects of a kind are alike, so most lists then take one allocation.
func (d *Decoder) usualLength() *uint8 {
	var name []byte
	if len(d.objects) > 0 {
		name = d.Name()
	}
	return &d.lengths[(hash(name)+uint64(len(d.objects)))%uint64(len(d.lengths))]
}

func (d *Decoder) refuseNullItem() {
	if d.sawNull {
		d.failHere(errors.New("a list item may not be null here"))
	}
}

// Map reads a map. As the API server does, it drops the entries that are null
// where the schema does not allow that.
func Map[T any](p *map[string]T, d *Decoder, read Func[T]) {
	if !d.open('{', "an object") {
		return
	}
	*p = map[string]T{}
	var zero, value T
	for d.more('}') {
		key := d.string()
		value = zero
		if read(&value, d); !d.sawNull {
			(*p)[key] = value
		} else if d.loose {
			d.failHere(errors.New("the server keeps this null, and the map cannot"))
		}
		d.sawNull = false
	}
}

// Loose reads a field whose type is a guess at a free-form value. A value that
// does not fit leaves the field unset, and is kept as unknown.
func Loose[T any](p *T, d *Decoder, read Func[T]) {
	v := d.value()
	err := Unmarshal(v, func(inner *Decoder) {
		inner.loose = true
		read(p, inner)
		d.inexact = inner.inexact || inner.sawNull
	})
	if err != nil {
		var zero T
		*p, d.inexact = zero, true
	}
}

// PtrOf is the [Func] for an element that is nil when null.
func PtrOf[T any](read Func[T]) Func[*T] {
	return func(p **T, d *Decoder) {
		if !d.null() {
			Ptr(p, d, read)
		}
	}
}

// OptionalOf is [Ptr] as a [Func].
func OptionalOf[T any](read Func[T]) Func[*T] {
	return func(p **T, d *Decoder) { Ptr(p, d, read) }
}

// NullableOf is [Nullable] as a [Func].
func NullableOf[T any](read Func[T]) Func[crd.Nullable[T]] {
	return func(p *crd.Nullable[T], d *Decoder) { Nullable(p, d, read) }
}

// SliceOf is [Slice] as a [Func].
func SliceOf[T any](read Func[T]) Func[[]T] {
	return func(p *[]T, d *Decoder) { Slice(p, d, read) }
}

// MapOf is [Map] as a [Func].
func MapOf[T any](read Func[T]) Func[map[string]T] {
	return func(p *map[string]T, d *Decoder) { Map(p, d, read) }
}
