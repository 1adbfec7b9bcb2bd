package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// decoder is the state of one call to [decode]. The first error sticks and makes every
// later read do nothing, so the readers need no error handling of their own.
type decoder struct {
	tokens jsontext.Decoder
	source bytes.Buffer
	data   []byte
	err    error
	// leftOut holds the errors of the objects that a list goes without.
	leftOut []error

	// seen says which required fields have come, for each struct that is being filled.
	seen []bool

	// recent holds strings by their hash. Objects repeat many, and sharing those saves a seventh of their memory.
	recent [512]string

	// These say why the last value did not fit its field exactly.
	sawNull, inexact bool
	// loose is set inside a value that the server does not check against its Go type.
	loose bool
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// As in encoding/json, the last of two equal names wins.
var lastNameWins = jsontext.AllowDuplicateNames(true)

// decode runs read over data, which must hold exactly one JSON value.
func decode(data []byte, read func(*decoder)) error {
	d := decoders.Get().(*decoder)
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

func (d *decoder) reset(data []byte) {
	d.data, d.source = data, *bytes.NewBuffer(data)
	d.tokens.Reset(&d.source, lastNameWins)
	d.seen = d.seen[:0]
	d.err, d.sawNull, d.inexact = nil, false, false
	d.leftOut, d.loose = nil, false
}

// skip passes over the next value, and returns its text. It returns nil after an error.
func (d *decoder) skip() jsontext.Value {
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
func (d *decoder) delimiter() {
	if _, err := d.tokens.ReadToken(); err != nil {
		d.fail(err)
	}
}

// open consumes the opening bracket of an object or array, if that comes next.
func (d *decoder) open(bracket jsontext.Kind, want string) bool {
	if d.err != nil || d.tokens.PeekKind() != bracket {
		d.mismatch(d.skip(), want)
		return false
	}
	d.delimiter()
	return true
}

// more reports whether an element follows, and consumes the closing bracket if not.
func (d *decoder) more(bracket jsontext.Kind) bool {
	if d.err != nil {
		return false
	}
	if d.tokens.PeekKind() != bracket {
		return true
	}
	d.delimiter()
	return false
}

// null consumes a null, if that comes next.
func (d *decoder) null() bool {
	if d.err != nil || d.tokens.PeekKind() != 'n' {
		return false
	}
	d.skip()
	return true
}

func (d *decoder) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if d.err == nil {
		d.err = err
	}
}

// mismatch handles a value that is not of the wanted type. What a null means is
// left to the enclosing object, list or map.
func (d *decoder) mismatch(v jsontext.Value, want string) {
	switch {
	case len(v) == 0:
	case v[0] == 'n':
		d.sawNull = true
	default:
		d.failHere(fmt.Errorf("expected %s, found %.40s", want, crd.JSON(v)))
	}
}

// failHere fails with the path of the value that was read last.
func (d *decoder) failHere(err error) {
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

// unquote returns the text of a string that the tokenizer has checked.
func unquote(v jsontext.Value) []byte {
	if bytes.IndexByte(v, '\\') < 0 {
		return v[1 : len(v)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(v)), v)
	return text
}
