package ir

import (
	"slices"
	"testing"
)

func TestPathsReadBack(t *testing.T) {
	path := Path{"Widget", []Step{Member("spec"), {From: List}, {From: Map}, Member("a.b"), Member(""), Member(`"]\`), Member("\n"), Member("名前")}}
	got, err := ParsePath(path.String())
	if err != nil || got.Kind != path.Kind || !slices.Equal(got.Steps, path.Steps) {
		t.Errorf("%s reads as %v, %v", path, got, err)
	}
	for _, text := range []string{"", ".spec", "Widget.", "Widget..a", "Widget.a[0]", `Widget["a]`} {
		if _, err := ParsePath(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
