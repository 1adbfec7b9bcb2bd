package generate_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

var active = regexp.MustCompile(`^(/\*|//\S|//\s*(\+|go:|//|nolint))`)

// ownMarker matches the markers that crdgen writes. No random text has one of these, and the tests
// in e2e ask controller-gen whether they say anything but the schema.
var ownMarker = regexp.MustCompile(`^// \+(required$|nullable$|(default|listType|listMapKey|mapType|structType)=|kubebuilder:(default=|validation:|pruning:))`)

// ownDirectives holds those of the shared code, which has no text from a CRD.
var ownDirectives = map[string]string{
	"internal/clone/clone.go":      "//go:noinline",
	"internal/parts/experiment.go": "//go:build goexperiment.jsonv2 && !go1.27",
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	m, r := sdktest.NewModule(t), random.New(0)
	c := from(sdktest.Repo("testdata", "crds", "cases", "descriptions-break-comments"))
	for i := range 20 {
		crd := r.CRD(random.Group(i))
		crd.Spec.Versions[0].Deprecated, crd.Spec.Versions[0].DeprecationWarning = true, new("\n//go:generate echo\nvar Injected = 1")
		c.Sources = append(c.Sources, config.Source{Source: m.Write(crd.Name+".json", string(assert.Must(json.Marshal(crd))(t)))})
	}
	c.Header = "+build ignore\n//go:generate echo\n*/ var Injected = 1"
	m.Generate("sdk", c)
	for path, content := range sdktest.Snapshot(t, m.Path("sdk")) {
		if !strings.HasSuffix(path, ".go") {
			continue
		}
		file := assert.Must(parser.ParseFile(token.NewFileSet(), path, content, parser.ParseComments))(t)
		for _, group := range file.Comments {
			for _, comment := range group.List {
				isOwn := ownMarker.MatchString(comment.Text) || strings.HasPrefix(comment.Text, "//lint:file-ignore SA1019 A client")
				isOwn = isOwn || ownDirectives[path] == comment.Text
				if active.MatchString(comment.Text) && !isOwn {
					t.Errorf("%s: %s", path, comment.Text)
				}
			}
		}
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && name.Name == "Injected" {
				t.Errorf("%s: text became code", path)
			}
		}
		if strings.ContainsFunc(content, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }) {
			t.Errorf("%s has a character that does not print", path)
		}
	}
}

func TestNamesCannotLeaveTheFolder(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	for old, hostile := range map[string]string{"example.com": "../outside", "name: v1": "name: ../../outside", "plural: ws": "plural: ../secrets", "kind: W": "kind: 'W; func init() {}'"} {
		_, err := m.Job("sdk", from(m.Write("crd.yaml", strings.Replace(sdktest.CRD("W", ""), old, hostile, 1)))).Model(t.Context())
		assert.Error(t, err, "crd.yaml", "is not a name that an API server accepts")
	}
}

// FuzzLoader checks that any input gives either an error or Go source, which rendering parses.
func FuzzLoader(f *testing.F) {
	for _, file := range sdktest.Glob(f, sdktest.Repo("testdata", "crds", "cases", "*", "crd.yaml")) {
		f.Add(sdktest.ReadFile(f, file))
	}
	f.Add(string(assert.Must(json.Marshal(random.New(0).CRD("example.com")))(f)))
	m := sdktest.NewModule(f)
	f.Fuzz(func(t *testing.T, text string) {
		job := m.Job("sdk", typesFrom("-"))
		job.Reader.Stdin, job.Warn = strings.NewReader(text), func(string) {}
		if model, err := job.Model(t.Context()); err == nil {
			assert.Must(job.Files(model))(t)
		}
	})
}
