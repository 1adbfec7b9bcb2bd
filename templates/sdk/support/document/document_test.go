package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func read(text string) (string, error) {
	documents, err := Split([]byte(text))
	var found []string
	for _, doc := range documents {
		objects, docErr := doc.Objects()
		err = errors.Join(err, docErr)
		for _, object := range objects {
			found = append(found, fmt.Sprintf("%d:%s", object.Line, object.JSON()))
		}
	}
	return strings.Join(found, " "), err
}

func TestDocuments(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\n# nothing\n--- # two\nb: 2\n":      `1:{"a":1} 4:{"b":2}`,
		"\ufeffa: 1\r---\r\ufeffb: yes\r":              `1:{"a":1} 2:{"b":true}`,
		"%YAML 1.1\n---\na: 1\n...\nb: 2\n":            `2:{"a":1} 4:{"b":2}`,
		"a: |\n  ---\n---a: 1\n":                       `1:{"---a":1,"a":"---\n"}`,
		"{\"a\":\"\\ud83d\\ude00\"}\n\t{\"b\": 2}":     `1:{"a":"😀"} 2:{"b":2}`,
		"--- {a: 1}\n---\n  b: 2\n  c: 3\n":            `1:{"a":1} 2:{"b":2,"c":3}`,
		"kind: List\nitems: [{a: 1}, {b: 2}]":          `1:{"a":1} 1:{"b":2}`,
		"kind: AList\nmetadata: {name: a}\nitems: [1]": `1:{"items":[1],"kind":"AList","metadata":{"name":"a"}}`,
		"a: &a {b: 1, c: 2}\nd: {<<: *a, b: 3}":        `1:{"a":{"b":1,"c":2},"d":{"b":3,"c":2}}`,
	} {
		if got, err := read(text); got != want || err != nil {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestNothingIsDroppedSilently(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\nb: 2\n c: 3\n": "line 4: ",
		"kind: A\nb: 1\nkind: B\n": `line 3: a second "kind"`,
		"---\na: 1\na: 2\n":        `line 3: key "a" is repeated`,
		`{"a": 1, "a": 2}`:         `key "a" is repeated`,
		"{\"a\": 1}\n{\"b\": 2,,}": "line ",
		"  a: 1\nb: 2\n":           "line ",
		"\xff\xfea\x00":            "not UTF-8",
	} {
		_, err := read(text)
		assert.Error(t, err, want)
	}
}
