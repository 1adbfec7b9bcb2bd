package config

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func load(t *testing.T, text string) (*Config, error) {
	path := filepath.Join(t.TempDir(), FileName)
	assert.OK(t, os.WriteFile(path, []byte(text), 0o600))
	c, err := Load(path)
	if err == nil {
		_, err = c.ParsedOverrides()
	}
	return c, err
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"source: [a]":                    `unknown key "source"; the keys here are version, sources,`,
		"Output: a":                      `unknown key "Output"`,
		"overrides: [{path: A, nme: B}]": `unknown key "overrides[0].nme"; the keys here are path,`,
		"<<<<<<< a\noutput: a\n=======\noutput: b": "resolve the merge conflict",
		"sources: a":                                   "sources must be a list",
		"output: a\noutput: b":                         `line 2: key "output" is repeated`,
		"output: a\n---\noutput: b":                    "a second document",
		"version: 2\nnewer: true":                      "from a newer crdgen",
		"overrides: [{path: A}]":                       "overrides[0]: it says nothing",
		"overrides: [{path: 'A.b[0]', name: B}]":       "not a schema path",
		"overrides: [{path: A, name: 'b; c'}]":         "not an exported Go name",
		"overrides: [{path: A, goType: core.Pod}]":     "is not a type",
		"overrides: [{path: A, values: [yes]}]":        "must be a string",
		"overrides: [{path: A, shape: {typ: a}}]":      "not an OpenAPI schema",
		"overrides: [{path: A, shape: {type: strng}}]": "is unknown",
	} {
		_, err := load(t, text)
		assert.Error(t, err, FileName, want)
	}
}

func TestWithSourceKeepsTheRest(t *testing.T) {
	for text, want := range map[string]string{
		"# top\r\nsources:\r\n\r\n    - a   # keep ä\r\n    - b # b\r\n": "# top\r\nsources:\r\n\r\n    - a   # keep ä\r\n    - argocd@v2 # b\r\n",
		"sources: [bä, 'b']":      "sources: [bä, argocd@v2]",
		`{"sources": ["a", "b"]}`: `{"sources": ["a", "argocd@v2"]}`,
	} {
		if got := assert.Must(assert.Must(load(t, text))(t).WithSource(1, "argocd@v2"))(t); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestInitialReadsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	want := &Config{Version: 1, Path: FileName, Sources: Sources("./cluster", "cluster", "*.yaml", "yes"), Output: "1.0", Module: "a.io/b", Kinds: []string{"No"}, NoClient: true}
	assert.OK(t, os.WriteFile(FileName, want.Initial(), 0o600))
	if diff := cmp.Diff(want, assert.Must(Load(""))(t)); diff != "" {
		t.Error(diff)
	}
}

func TestTheJSONSchemaHasEveryKey(t *testing.T) {
	type schema struct {
		Properties map[string]*schema
		Items      *schema
	}
	var root schema
	assert.OK(t, json.Unmarshal(assert.Must(os.ReadFile("../../crdgen.schema.json"))(t), &root))
	for published, keys := range map[*schema][]string{&root: keysOf[Config](), root.Properties["overrides"].Items: keysOf[Override]()} {
		if diff := cmp.Diff(slices.Sorted(slices.Values(keys)), slices.Sorted(maps.Keys(published.Properties))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestThePresetReservesWhatItsHelpersDeclare(t *testing.T) {
	var declared []string
	for _, name := range []string{"argocd.go", "argocd_edits.go"} {
		path := "../../golden/argocd/argoproj.io/v1alpha1/" + name
		for node := range ast.Preorder(assert.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))(t)) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				declared = append(declared, node.Name.Name)
			case *ast.ValueSpec:
				declared = append(declared, node.Names[0].Name)
			}
		}
	}
	// No generated name is unexported, and these two getters stand in for generated ones.
	declared = slices.DeleteFunc(declared, func(name string) bool {
		return !token.IsExported(name) || name == "GetSource" || name == "GetSources"
	})
	if diff := cmp.Diff(slices.Sorted(slices.Values(declared)), slices.Sorted(slices.Values(assert.Must(Presets())(t)[0].Reserved))); diff != "" {
		t.Error(diff)
	}
}
