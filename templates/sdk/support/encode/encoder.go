// Package encode writes generated structs as JSON, without reflection. Output
// is deterministic: fields in their order, map keys sorted.
package encode

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Func writes one T.
type Func[T any] func(*T, *Encoder)

// Encoder is the state of one call to [Marshal].
type Encoder struct {
	buf []byte
	err error
}

var encoders = sync.Pool{New: func() any { return new(Encoder) }}

// Marshal returns what write produces.
func Marshal(write func(*Encoder)) ([]byte, error) {
	e := encoders.Get().(*Encoder)
	defer encoders.Put(e)
	e.buf, e.err = e.buf[:0], nil
	if write(e); e.err != nil {
		return nil, e.err
	}
	// sigs.k8s.io/yaml reads this with a YAML parser.
	return document.EscapeForYAML(bytes.Clone(e.buf)), nil
}

// Object starts a struct. Pass its result to [Encoder.End].
func (e *Encoder) Object() (start int) {
	e.buf = append(e.buf, '{')
	return len(e.buf) - 1
}

// End finishes a struct with its unknown members. The names in fieldsOnly are
// never added from there: they belong to output-only fields, or to numbers, whose
// entries only hold the exact spelling of what the field says.
func (e *Encoder) End(start int, unknown crd.Unknown, fieldsOnly ...string) {
	e.buf = append(e.buf, '}')
	if len(unknown) > 0 && e.err == nil {
		e.addUnknown(start, unknown, fieldsOnly)
	}
}

func (e *Encoder) addUnknown(start int, unknown crd.Unknown, fieldsOnly []string) {
	members, err := jsontree.Members(bytes.Clone(e.buf[start:]))
	if err != nil {
		e.fail(err)
		return
	}
	rest := maps.Clone(unknown)
	e.buf = e.buf[:start+1]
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
		if len(rest[name]) > 0 && !slices.Contains(fieldsOnly, name) {
			e.key(name)
			e.raw(rest[name])
		}
	}
	e.buf = append(e.buf, '}')
}

// equalAsFloats relies on the canonical form, in which every number is a float64.
func equalAsFloats(a, b []byte) bool {
	x, y := jsontext.Value(a).Clone(), jsontext.Value(b).Clone()
	return x.Canonicalize() == nil && y.Canonicalize() == nil && bytes.Equal(x, y)
}

// name writes a field's name, which the generator has escaped. Growing the buffer
// first also makes its callers too large to inline, so that an SDK compiles faster.
func (e *Encoder) name(escaped string) {
	buf := slices.Grow(e.separated(), len(escaped)+len(`"":`))
	e.buf = append(append(append(buf, '"'), escaped...), '"', ':')
}

// key writes any other member's name.
func (e *Encoder) key(name string) {
	e.buf = e.separated()
	e.string(name)
	e.buf = append(e.buf, ':')
}

func (e *Encoder) separated() []byte {
	if e.buf[len(e.buf)-1] == '{' {
		return e.buf
	}
	return append(e.buf, ',')
}

func (e *Encoder) string(s string) {
	// As in encoding/json, invalid UTF-8 is replaced and is not an error.
	e.buf, _ = jsontext.AppendQuote(e.buf, s)
}

func (e *Encoder) raw(value []byte) {
	buf, err := jsontext.AppendFormat(e.buf, value, jsontext.AllowDuplicateNames(true))
	if err != nil {
		e.fail(err)
		return
	}
	e.buf = buf
}

func (e *Encoder) null() { e.buf = append(e.buf, "null"...) }

func (e *Encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}
