package source

import (
	"bytes"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// Document is one YAML document or JSON value of a file.
type Document struct {
	document.Document
	File string
}

// Text decodes a file by its byte-order mark, and as UTF-8 without one.
func Text(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text, err
}

// Documents splits a file. The documents can then be parsed side by side.
func (f File) Documents() ([]Document, error) {
	text, err := Text(f.Content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	parts, err := document.Split(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	documents := make([]Document, len(parts))
	for i, part := range parts {
		documents[i] = Document{part, f.Name}
		if err := CheckAliases(part); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return documents, nil
}

// Manifests returns the objects in the document, whatever their kinds.
func (d Document) Manifests() ([]document.Object, error) {
	objects, err := d.Objects()
	if err != nil {
		return nil, d.explain(err)
	}
	return objects, nil
}

// A template action that starts a line or a value, as no plain YAML does.
var helmAction = regexp.MustCompile(`(?m)(^\s*|: +|- +)\{\{-? *(if|range|with|include|define|template|end|toYaml|tpl|/\*|[.$])`)

// explain adds the likely cause to a syntax error.
func (d Document) explain(err error) error {
	switch {
	case helmAction.Match(d.Text):
		return fmt.Errorf("%s: %w; this is an unrendered Helm template, so render it first: helm template CHART | crdgen generate -", d.File, err)
	case bytes.Contains(d.Text, []byte("\n=======")):
		return fmt.Errorf("%s: %w; resolve the merge conflict in this file", d.File, err)
	case bytes.IndexByte(d.Text, 0) >= 0:
		return fmt.Errorf("%s: %w; the file is binary, or UTF-16 without a byte-order mark, so save it as UTF-8", d.File, err)
	case bytes.Contains(d.Text, []byte("\n\t")):
		return fmt.Errorf("%s: %w; YAML must be indented with spaces, not tabs", d.File, err)
	}
	return fmt.Errorf("%s: %w", d.File, err)
}
