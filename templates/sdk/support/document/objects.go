package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Object is one manifest of a file.
type Object struct {
	*jsontree.Node
	// Line is where its document starts.
	Line int
}

// Objects returns the document's manifest or, from a list, its items. A repeated
// key is an error, which comes with the objects so that their faults can be told too.
func (d Document) Objects() ([]Object, error) {
	data, repeats, err := d.JSON()
	if err != nil {
		return nil, err
	}
	items, err := Flatten(data)
	objects := make([]Object, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		objects[i].Line = d.Line
		objects[i].Node, err = jsontree.Parse(items[i].JSON)
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", d.Line, err)
	}
	if len(repeats) > 0 {
		err = errors.New(strings.Join(repeats, "\n"))
	}
	return objects, err
}

// Type returns the manifest's apiVersion and kind.
func (o Object) Type() (apiVersion, kind string) {
	return o.Get("apiVersion").Scalar(), o.Get("kind").Scalar()
}

// String says which manifest this is, for messages.
func (o Object) String() string {
	return fmt.Sprintf("line %d: %s %q", o.Line, o.Get("kind").Scalar(), o.Get("metadata", "name").Scalar())
}
