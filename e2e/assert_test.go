package e2e

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func object(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	u := new(unstructured.Unstructured)
	check(t, yaml.Unmarshal([]byte(manifest), u))
	return u
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must wraps a call that has to succeed: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// failure returns the error of a call that has a result as well.
func failure[T any](_ T, err error) error { return err }

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}

// wantJSON compares a value's encoding with YAML.
func wantJSON[T any](t *testing.T, got T, want string) {
	t.Helper()
	encoded, wanted := must(jsontree.Parse(must(json.Marshal(got))(t)))(t), must(jsontree.Parse(must(yaml.YAMLToJSON([]byte(want)))(t)))(t)
	if !encoded.Equal(wanted) {
		t.Errorf("got  %s\nwant %s", encoded.Key(), wanted.Key())
	}
}

func wantError(t *testing.T, err error, is func(error) bool, text string) {
	t.Helper()
	if err == nil || is != nil && !is(err) || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}
