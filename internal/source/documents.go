package source

import (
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
		if err := checkAliases(part); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return documents, nil
}

// JSON converts the document, and adds the likely cause to a syntax error.
func (d Document) JSON() (data []byte, repeats []string, err error) {
	if data, repeats, err = d.Document.JSON(); err != nil {
		return nil, nil, d.explain(err)
	}
	return data, repeats, nil
}

// Manifests returns the objects in the document, whatever their kinds.
func (d Document) Manifests() ([]document.Object, error) {
	objects, err := d.Objects()
	if err != nil {
		return nil, d.explain(err)
	}
	return objects, nil
}

// likelyCauses explain a syntax error by what else is in the document.
var likelyCauses = []struct{ sign, advice string }{
	{
		`(^\s*|: +|- +)\{\{-? *(if|range|with|include|define|template|end|toYaml|tpl|/\*|[.$])`,
		"this is an unrendered Helm template, so render it first: helm template CHART | crdgen generate -",
	},
	{`^=======$`, "resolve the merge conflict in this file"},
	{`\x00`, "the file is binary, or UTF-16 without a byte-order mark, so save it as UTF-8"},
	{"^```", "remove the Markdown fence around the text"},
	{`(^ *|:)\x{a0}`, "a no-break space stands where YAML needs a plain one"},
	{`^\s*(//|/\*)`, "JSON cannot have comments"},
	{`^\t`, "YAML must be indented with spaces, not tabs"},
}

func (d Document) explain(err error) error {
	// Searching all of a huge document would make its refusal slow.
	searched := d.Text[:min(len(d.Text), 512<<10)]
	for _, cause := range likelyCauses {
		if regexp.MustCompile("(?m)" + cause.sign).Match(searched) {
			return fmt.Errorf("%s: %w; %s", d.File, err, cause.advice)
		}
	}
	return fmt.Errorf("%s: %w", d.File, err)
}
