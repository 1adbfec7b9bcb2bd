// Package assert holds the checks that the tests share.
package assert

import (
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// OK ends the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must wraps a call that has to succeed: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		OK(t, err)
		return value
	}
}

// JSON compares a value's encoding with YAML.
func JSON[T any](t testing.TB, got T, want string) {
	t.Helper()
	encoded := Must(jsontree.Parse(Must(json.Marshal(got))(t)))(t)
	if wanted := Must(jsontree.Parse(Must(yaml.YAMLToJSON([]byte(want)))(t)))(t); !encoded.Equal(wanted) {
		t.Errorf("got  %s\nwant %s", encoded.Key(), wanted.Key())
	}
}

// Error checks that there is an error, and that it has each of the texts.
func Error(t testing.TB, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got error %v, want one with %q", err, text)
		}
	}
}
