package vet_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/vet"
)

func TestFindsAndMends(t *testing.T) {
	t.Parallel()
	m, source := sdktest.NewModule(t), sdktest.ReadFile(t, "testdata/ported.go.txt")
	file := m.Write("ported.go", source)
	findings := assert.Must(vet.Check(t.Context(), m.Dir, []string{"."}))(t)
	mended := assert.Must(vet.Mend(m.Dir, findings))(t)["ported.go"]
	mendedLines := strings.Split(string(mended), "\n")

	for i, line := range strings.Split(source, "\n")[1:] {
		code, comment, _ := strings.Cut(line, " // ")
		wanted, wantedCode, hasMend := strings.Cut(comment, " => ")
		var messages []string
		for _, f := range findings {
			if f.Line == i+2 {
				messages = append(messages, f.Message)
			}
		}
		got := strings.Join(messages, "; ")
		if (got == "") != (wanted == "") || slices.ContainsFunc(strings.Split(wanted, "; "), func(part string) bool { return !strings.Contains(got, part) }) {
			t.Errorf("%s\ngives %q", line, got)
		}
		if !hasMend {
			wantedCode = code
		}
		if gotCode, _, _ := strings.Cut(mendedLines[i+1], " // "); strings.TrimSpace(gotCode) != strings.TrimSpace(wantedCode) {
			t.Errorf("%s\nbecomes %s", line, gotCode)
		}
	}

	assert.OK(t, os.WriteFile(file, mended, 0o666))
	left := assert.Must(vet.Check(t.Context(), m.Dir, []string{"."}))(t)
	if unmendable := slices.DeleteFunc(findings, vet.Finding.CanBeMended); len(left) != len(unmendable) {
		t.Errorf("%d findings had no mend, and these are left: %v", len(unmendable), left)
	}
}

func TestQuietOnThisProject(t *testing.T) {
	t.Parallel()
	for _, module := range []string{".", "e2e", "examples/controller"} {
		for _, finding := range assert.Must(vet.Check(t.Context(), sdktest.Repo(module), []string{"./..."}))(t) {
			t.Errorf("%s: %s", module, finding)
		}
	}
}
