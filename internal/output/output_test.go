package output_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func plan(t *testing.T, dir, version string, paths ...string) *output.Plan {
	t.Helper()
	var files []ir.File
	for _, path := range paths {
		files = append(files, ir.File{Path: path, Content: []byte("// " + ir.Marker + "\n" + version + "\n")})
	}
	return assert.Must(output.Compare(dir, files, []string{"a.io/v1/stale.go"}))(t)
}

func TestAFailureUndoesEverything(t *testing.T) {
	dir, config := t.TempDir(), filepath.Join(t.TempDir(), "crdgen.yaml")
	assert.OK(t, output.Apply(plan(t, dir, "old", ir.LockName, "a.io/v1/a.go", "a.io/v1/stale.go")))
	before := sdktest.Snapshot(t, dir)
	next := plan(t, dir, "new", ir.LockName, "a.io/v1/a.go", "b.io/v1/b.go")
	last := assert.Must(output.Replace(config, []byte("new")))(t)
	// The last rename of all fails.
	assert.OK(t, os.MkdirAll(filepath.Join(config, "in the way"), 0o777))
	assert.Error(t, output.Apply(next, last), "crdgen.yaml")
	if diff := cmp.Diff(before, sdktest.Snapshot(t, dir)); diff != "" {
		t.Error(diff)
	}
	if _, err := os.Stat(filepath.Join(dir, "b.io")); err == nil {
		t.Error("a new folder was left behind")
	}
}

func TestLinksDoNotLeadOutside(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	assert.OK(t, os.Symlink(outside, filepath.Join(dir, "a.io")))
	assert.OK(t, os.Symlink(filepath.Join(outside, "b.go"), filepath.Join(dir, "b.go")))
	_, err := output.Compare(dir, []ir.File{{Path: "a.io/v1/a.go"}, {Path: "b.go"}}, []string{"b.go"})
	assert.Error(t, err, "escapes", "it is a link")
}

func TestFilesThatTheLockLacksStay(t *testing.T) {
	dir := t.TempDir()
	assert.OK(t, output.Apply(plan(t, dir, "theirs", "internal/sdk/"+ir.LockName, "internal/sdk/crd/a.go", "vendor/a.io/a.go", "backup/a.go", "internal/a/copy.go")))
	if changes := plan(t, dir, "ours", "internal/a/a.go").Changes; len(changes) != 1 {
		t.Errorf("got %+v", changes)
	}
}

func TestDiffIsBounded(t *testing.T) {
	same := strings.Repeat("same\n", 5000)
	diff, line := output.Change{Path: "a.go", Old: []byte(same + "old\n" + same), New: []byte(same + strings.Repeat("new\n", 5000))}.Diff(10)
	if line != 5001 || !strings.Contains(diff, "-old\n") || strings.Count(diff, "\n") > 11 {
		t.Errorf("line %d:\n%s", line, diff)
	}
}
