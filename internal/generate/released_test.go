package generate_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// declarations returns a line for each exported type, field and constant in an SDK's packages of types.
func declarations(t *testing.T, sdk string) (lines []string) {
	t.Helper()
	for _, name := range sdktest.Glob(t, filepath.Join(sdk, "*.*", "*", "*.go")) {
		add := func(format string, name *ast.Ident, rest ...any) {
			if name.IsExported() {
				lines = append(lines, fmt.Sprintf(format, append([]any{name}, rest...)...))
			}
		}
		file := assert.Must(parser.ParseFile(token.NewFileSet(), name, nil, 0))(t)
		for node := range ast.Preorder(file) {
			if value, ok := node.(*ast.ValueSpec); ok && value.Type != nil && len(value.Values) == 1 {
				add("%s %s = %s", value.Names[0], types.ExprString(value.Type), types.ExprString(value.Values[0]))
			}
			spec, ok := node.(*ast.TypeSpec)
			if !ok {
				continue
			}
			add("%s", spec.Name)
			if fields, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					if len(field.Names) > 0 && field.Names[0].Name != "Unknown" {
						add("%s.%s %s", spec.Name, field.Names[0], types.ExprString(field.Type))
					}
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

// TestReleasedFormatsKeepNames opens a config and a lock of each format version. The release that
// introduced the version wrote the lock, and declarations.txt lists what its SDK declared.
func TestReleasedFormatsKeepNames(t *testing.T) {
	t.Parallel()
	for _, dir := range sdktest.Glob(t, sdktest.Repo("testdata", "released", "*")) {
		m := sdktest.NewModule(t)
		m.Write("sdk/crdgen.lock", sdktest.ReadFile(t, filepath.Join(dir, "crdgen.lock")))
		c := assert.Must(config.Load(filepath.Join(dir, config.FileName)))(t)
		c.Module = ""
		m.Generate("sdk", *c)
		m.Go("vet", "./...")

		declared := declarations(t, m.Path("sdk"))
		for line := range strings.Lines(sdktest.ReadFile(t, filepath.Join(dir, "declarations.txt"))) {
			if _, found := slices.BinarySearch(declared, strings.TrimSpace(line)); !found {
				t.Errorf("format %s: the SDK no longer declares %s", filepath.Base(dir), line)
			}
		}
	}
}
