package decode

import (
	"bytes"
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// object is a struct that is being filled.
type object struct {
	unknown *crd.Unknown // nil if the value was not an object
	missing int          // where its names start in Decoder.missing
	name    []byte       // of the current member
	nameEnd int64
}

// Object starts on a struct, whose members are then read with [Decoder.Next].
// Whatever its fields cannot say goes into unknown, including which of the
// required members were absent.
func (d *Decoder) Object(unknown *crd.Unknown, required ...string) {
	if !d.open('{', "an object") {
		unknown, required = nil, nil
	}
	d.objects = slices.Grow(d.objects, 1)[:len(d.objects)+1]
	o := &d.objects[len(d.objects)-1]
	o.unknown, o.missing = unknown, len(d.missing)
	if len(required) > 0 {
		d.missing = append(d.missing, required...)
	}
}

// Next moves to the struct's next member, and reports whether there is one.
func (d *Decoder) Next() bool {
	o := &d.objects[len(d.objects)-1]
	if o.unknown != nil {
		if d.sawNull || d.inexact {
			d.sawNull, d.inexact = false, false
			o.keep(bytes.TrimLeft(d.data[o.nameEnd:d.tokens.InputOffset()], ": \t\r\n"))
		}
		if d.more('}') && d.readName(o) {
			return true
		}
		for _, name := range d.missing[o.missing:] {
			o.name = []byte(name)
			o.keep(nil)
		}
	}
	d.missing = d.missing[:o.missing]
	d.objects = d.objects[:len(d.objects)-1]
	return false
}

func (d *Decoder) readName(o *object) bool {
	quoted := d.value()
	if quoted == nil {
		return false
	}
	o.name, o.nameEnd = d.unquote(quoted), d.tokens.InputOffset()
	for i, last := o.missing, len(d.missing)-1; i <= last; i++ {
		if d.missing[i] == string(o.name) {
			d.missing[i] = d.missing[last]
			d.missing = d.missing[:last]
			break
		}
	}
	return true
}

// Name returns the name of the current member.
func (d *Decoder) Name() []byte { return d.objects[len(d.objects)-1].name }

// Keep stores the current member as unknown.
func (d *Decoder) Keep() { d.objects[len(d.objects)-1].keep(d.value()) }

func (o *object) keep(value []byte) {
	if *o.unknown == nil {
		*o.unknown = crd.Unknown{}
	}
	(*o.unknown)[string(o.name)] = jsontree.Canonical(value)
}
