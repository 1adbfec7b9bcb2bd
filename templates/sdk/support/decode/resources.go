package decode

import (
	"bytes"
	"errors"
	"slices"
	"strings"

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

// Resource is [Unmarshal] for a whole object, which its error names.
func Resource(data []byte, read func(*Decoder)) error {
	err := Unmarshal(data, read)
	if misfit, ok := errors.AsType[*valueError](err); ok {
		return misfit.in(data)
	}
	return err
}

// Items reads the objects of a list. It leaves out each one that does not fit, and
// goes on. [Unmarshal] returns their errors at the end.
func Items[T any](p *[]T, d *Decoder, read Func[T]) {
	var fits []bool
	Slice(p, d, func(item *T, d *Decoder) {
		start, depth := d.tokens.InputOffset(), d.tokens.StackDepth()
		read(item, d)
		misfit, ok := errors.AsType[*valueError](d.err)
		fits = append(fits, !ok)
		if !ok {
			return
		}
		d.err, d.sawNull, d.inexact = nil, false, false
		for d.err == nil && d.tokens.StackDepth() > depth {
			d.delimiter()
		}
		misfit.path = misfit.path[depth:]
		object := bytes.TrimLeft(d.data[start:d.tokens.InputOffset()], ", \t\r\n")
		d.leftOut = append(d.leftOut, misfit.in(object))
	})
	if !slices.Contains(fits, false) {
		return
	}
	kept := (*p)[:0]
	for i, item := range *p {
		if fits[i] {
			kept = append(kept, item)
		}
	}
	*p = kept
}
