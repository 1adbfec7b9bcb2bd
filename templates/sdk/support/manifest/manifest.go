// Package manifest reads and writes files of inputs.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// Lookup returns an empty input of the given kind and its rules, or nil.
type Lookup func(kind string) (crd.Input, *validate.Kind)

// Read reads every manifest strictly. The error lists the faults of all of them.
func Read(r io.Reader, apiVersion string, lookup Lookup) ([]crd.Input, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	documents, err := document.Split(text)
	if err != nil {
		return nil, err
	}
	var inputs []crd.Input
	var faults []error
	for _, doc := range documents {
		objects, err := doc.Objects()
		faults = append(faults, err)
		for _, object := range objects {
			input, err := readObject(object, apiVersion, lookup)
			if err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", object, err))
			}
			inputs = append(inputs, input)
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return inputs, nil
}

func readObject(object document.Object, wantAPIVersion string, lookup Lookup) (crd.Input, error) {
	apiVersion, kind := object.Type()
	input, rules := lookup(kind)
	if input == nil || apiVersion != wantAPIVersion {
		return nil, fmt.Errorf("kind %q of apiVersion %q is not in the package for %s",
			kind, apiVersion, wantAPIVersion)
	}
	if err := rules.Manifest(object.Node); err != nil {
		return nil, err
	}
	return input, input.UnmarshalJSON(object.JSON())
}

// Write writes the inputs as YAML documents, or nothing if one cannot be encoded.
func Write(w io.Writer, inputs []crd.Input) error {
	documents := make([][]byte, len(inputs))
	for i, input := range inputs {
		data, err := input.MarshalJSON()
		if err == nil {
			documents[i], err = document.ToYAML(data)
		}
		if err != nil {
			return fmt.Errorf("%s %q: %w", input.GroupVersionKind().Kind, input.GetMetadata().Name, err)
		}
	}
	_, err := w.Write(bytes.Join(documents, []byte("---\n")))
	return err
}
