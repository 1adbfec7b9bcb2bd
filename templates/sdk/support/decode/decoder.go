// Package decode reads JSON into generated structs, in one pass and without
// reflection. The first error sticks and makes every later read a no-op, so
// the generated methods need no error handling of their own.
package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Func reads one value into a T.
type Func[T any] func(*T, *Decoder)

// Decoder is the state of one call to [Unmarshal].
type Decoder struct {
	tokens jsontext.Decoder
	source bytes.Buffer
	data   []byte
	err    error
	// leftOut holds the errors of the objects that a list goes without.
	leftOut []error
	// backslash is the offset of the next one. Strings before it need no unescaping.
	backslash int

	objects []object // the structs being filled, innermost last
	missing []string // their required members that have not come yet

	recent  [512]string // saves allocating the values that an object or a list repeats
	lengths [256]uint8
	cells   []string // for optional strings to point to

	// These say why the last value did not fit its field exactly.
	sawNull, inexact bool
	// loose is set inside a value that the server does not check against its Go type.
	loose bool
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// As in encoding/json, the last of two equal names wins.
var lastNameWins = jsontext.AllowDuplicateNames(true)

// Unmarshal runs read over data, which must hold exactly one JSON value.
func Unmarshal(data []byte, read func(*Decoder)) error {
	d := decoders.Get().(*Decoder)
	d.reset(data)
	read(d)
	if d.err == nil {
		if _, err := d.tokens.ReadToken(); !errors.Is(err, io.EOF) {
			d.err = errors.New("unexpected text after the JSON value")
		}
	}
	err := d.err
	if err == nil {
		err = errors.Join(d.leftOut...)
	}
	d.reset(nil)
	decoders.Put(d)
	return err
}

func (d *Decoder) reset(data []byte) {
	d.data, d.source = data, *bytes.NewBuffer(data)
	d.tokens.Reset(&d.source, lastNameWins)
	d.findBackslash(0)
	clear(d.objects[:cap(d.objects)])
	d.objects, d.missing = d.objects[:0], d.missing[:0]
	d.cells, d.err, d.sawNull, d.inexact = nil, nil, false, false
	d.leftOut, d.loose = nil, false
}

// Skip passes over the next value.
func (d *Decoder) Skip() { d.value() }

// value returns the next value's text, or nil after an error.
func (d *Decoder) value() jsontext.Value {
	if d.err != nil {
		return nil
	}
	v, err := d.tokens.ReadValue()
	if err != nil {
		d.fail(err)
		return nil
	}
	return v
}

// delimiter consumes one token, such as the bracket that was just peeked at.
func (d *Decoder) delimiter() {
	if _, err := d.tokens.ReadToken(); err != nil {
		d.fail(err)
	}
}

// open consumes the opening bracket of an object or array, if that comes next.
func (d *Decoder) open(bracket jsontext.Kind, want string) bool {
	if d.err != nil || d.tokens.PeekKind() != bracket {
		d.mismatch(d.value(), want)
		return false
	}
	d.delimiter()
	return true
}

// more reports whether an element follows, and consumes the closing bracket if not.
func (d *Decoder) more(bracket jsontext.Kind) bool {
	if d.err != nil {
		return false
	}
	if next := d.nextByte(); next == ',' || next == '"' || d.tokens.PeekKind() != bracket {
		return true
	}
	d.delimiter()
	return false
}

// nextByte often tells what comes next, at less cost than a peek.
func (d *Decoder) nextByte() byte {
	if offset := d.tokens.InputOffset(); offset < int64(len(d.data)) {
		return d.data[offset]
	}
	return 0
}

// null consumes a null, if that comes next.
func (d *Decoder) null() bool {
	if d.err != nil || d.tokens.PeekKind() != 'n' {
		return false
	}
	d.Skip()
	return true
}

func (d *Decoder) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if d.err == nil {
		d.err = err
	}
}

// mismatch handles a value that is not of the wanted type. What a null means is
// left to the enclosing object, list or map.
func (d *Decoder) mismatch(v jsontext.Value, want string) {
	switch {
	case len(v) == 0:
	case v[0] == 'n':
		d.sawNull = true
	default:
		d.failHere(fmt.Errorf("expected %s, found %.40s", want, crd.JSON(v)))
	}
}

// failHere fails with the path of the value that was read last.
func (d *Decoder) failHere(err error) {
	var path []string
	for step := range d.tokens.StackPointer().Tokens() {
		if kind, _ := d.tokens.StackIndex(len(path) + 1); kind == '[' {
			path = append(path, "["+step+"]")
		} else {
			path = append(path, "."+step)
		}
	}
	d.fail(&valueError{path, err})
}

// unquote returns the text of the string that was read last.
func (d *Decoder) unquote(v jsontext.Value) []byte {
	if int(d.tokens.InputOffset()) <= d.backslash {
		return v[1 : len(v)-1]
	}
	return d.unescape(v)
}

func (d *Decoder) unescape(v jsontext.Value) []byte {
	d.findBackslash(int(d.tokens.InputOffset()))
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(v)), v) // the tokenizer has checked it
	return text
}

func (d *Decoder) findBackslash(from int) {
	if d.backslash = from + bytes.IndexByte(d.data[from:], '\\'); d.backslash < from {
		d.backslash = len(d.data)
	}
}
