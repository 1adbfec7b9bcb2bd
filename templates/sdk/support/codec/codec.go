package codec

import (
	"bytes"
	"reflect"
	"sync"
	"unsafe"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Note holds what a type's declaration does not say.
type Note struct {
	// Of is a nil pointer to the type.
	Of any
	// Kind is what an Input or a Patch encodes as.
	Kind    schema.GroupVersionKind
	IsPatch bool
	// Withheld lists the members that are output-only.
	Withheld []string
	// Loose lists the members whose Go type is a guess at a free-form value.
	Loose []string
	// Keys holds, by the name of their field, the JSON names that no tag can.
	Keys map[string]string
	// IsExternal marks a type from outside the SDK, which goes by its own rules.
	IsExternal bool
}

// Codec serves the structs of one package. Its methods take pointers to them.
type Codec struct {
	notes []Note
	// byPointerType holds the shapes that are ready.
	byPointerType sync.Map
	// building guards shapes, which has those of the types inside them too.
	building sync.Mutex
	shapes   map[reflect.Type]*shape
}

// New returns a codec. It does no work until it is used, so a program pays only for its own kinds.
func New(notes ...Note) *Codec { return &Codec{notes: notes, shapes: map[reflect.Type]*shape{}} }

func (c *Codec) open(pointer any) (*shape, unsafe.Pointer) {
	v := reflect.ValueOf(pointer)
	if known, ok := c.byPointerType.Load(v.Type()); ok {
		return known.(*shape), v.UnsafePointer()
	}
	c.building.Lock()
	defer c.building.Unlock()
	s := c.shapeOf(v.Type().Elem())
	c.byPointerType.Store(v.Type(), s)
	return s, v.UnsafePointer()
}

// Marshal returns a struct's JSON. It is deterministic: fields in the order of their names, and map keys sorted.
func (c *Codec) Marshal(pointer any) ([]byte, error) {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.buf, e.err = e.buf[:0], nil
	if e.value(c.open(pointer)); e.err != nil {
		return nil, e.err
	}
	return bytes.Clone(e.buf), nil
}

// Unmarshal replaces a struct with what data holds.
func (c *Codec) Unmarshal(data []byte, pointer any) error {
	s, at := c.open(pointer)
	if s.note.IsPatch && isReplyTo(data, (*crd.Meta)(unsafe.Add(at, s.field("metadata").offset))) {
		return nil
	}
	s.valueAt(at).SetZero()
	err := decode(data, func(d *decoder) { d.value(s, at) })
	if s.isObject() {
		return withObjectName(err, data)
	}
	return err
}
