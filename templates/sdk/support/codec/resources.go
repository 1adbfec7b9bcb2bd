package codec

import (
	"bytes"
	"errors"
	"strings"
	"unsafe"

	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// valueError is for well-formed JSON that does not fit its Go type.
type valueError struct {
	// path holds steps such as ".spec" and "[0]".
	path []string
	err  error
}

func (e *valueError) Error() string {
	if len(e.path) == 0 {
		return e.err.Error()
	}
	return e.field() + ": " + e.err.Error()
}

func (e *valueError) Unwrap() error { return e.err }

func (e *valueError) field() string { return strings.TrimPrefix(strings.Join(e.path, ""), ".") }

// in returns the error with the name of the object that it is about.
func (e *valueError) in(object []byte) error {
	tree, err := jsontree.Parse(object)
	if err != nil || len(e.path) == 0 {
		return e
	}
	metadata := tree.Get("metadata")
	return &crd.DecodeError{
		Kind:            tree.Get("kind").Scalar(),
		Namespace:       metadata.Get("namespace").Scalar(),
		Name:            metadata.Get("name").Scalar(),
		UID:             types.UID(metadata.Get("uid").Scalar()),
		ResourceVersion: metadata.Get("resourceVersion").Scalar(),
		Field:           e.field(),
		Err:             e.err,
	}
}

// withObjectName makes an error from decoding a whole object name that object.
func withObjectName(err error, object []byte) error {
	if misfit, ok := errors.AsType[*valueError](err); ok {
		return misfit.in(object)
	}
	return err
}

// listedObject reads an object of a list, and reports whether it fits. The list goes on without one
// that does not, and [decode] returns their errors at the end.
func (d *decoder) listedObject(s *shape, at unsafe.Pointer) (fits bool) {
	start, depth := d.tokens.InputOffset(), d.tokens.StackDepth()
	d.structure(s, at)
	misfit, ok := errors.AsType[*valueError](d.err)
	if !ok {
		return true
	}
	s.valueAt(at).SetZero()
	d.err, d.sawNull, d.inexact = nil, false, false
	for d.err == nil && d.tokens.StackDepth() > depth {
		d.delimiter()
	}
	misfit.path = misfit.path[depth:]
	object := bytes.TrimLeft(d.data[start:d.tokens.InputOffset()], ", \t\r\n")
	d.leftOut = append(d.leftOut, misfit.in(object))
	return false
}
