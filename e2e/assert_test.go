package e2e

import (
	"context"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func object(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	u := new(unstructured.Unstructured)
	check(t, yaml.Unmarshal([]byte(manifest), u))
	return u
}

// Short names, since nearly every line of these tests has one.
var check = assert.OK

func must[T any](value T, err error) func(testing.TB) T { return assert.Must(value, err) }

// failure returns the error of a call that has a result as well.
func failure[T any](_ T, err error) error { return err }

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}

func wantError(t *testing.T, err error, is func(error) bool, text string) {
	t.Helper()
	if assert.Error(t, err, text); is != nil && !is(err) {
		t.Errorf("the error %v is not of the expected sort", err)
	}
}
