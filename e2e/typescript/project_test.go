package typescript

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestMain(m *testing.M) {
	if os.Getenv("CRDGEN_TYPESCRIPT") == "" {
		fmt.Println(`skipped: "make test-typescript" runs these tests`)
		return
	}
	klog.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

var languages = []ir.Language{ir.TypeScript, ir.Pulumi}

func inBothLanguages(t *testing.T, test func(*testing.T, project)) {
	t.Parallel()
	for _, language := range languages {
		t.Run(language.String(), func(t *testing.T) {
			t.Parallel()
			test(t, newProject(t, language))
		})
	}
}

// compiled returns the path of what the Makefile has made of one of the repository's TypeScript files.
func compiled(path string) string {
	return sdktest.Repo("bin", "typescript", strings.TrimSuffix(path, ".ts")+".js")
}

// project is a scratch package with the repository's libraries and compiler settings.
type project struct {
	*sdktest.Module
	t        *testing.T
	language ir.Language
}

func newProject(t *testing.T, language ir.Language) project {
	p := project{sdktest.NewModule(t), t, language}
	assert.OK(t, os.Symlink(sdktest.Repo("node_modules"), p.Path("node_modules")))
	p.Write("package.json", `{"type": "module"}`)
	const settings = `{"extends": %q, "include": ["."], "compilerOptions": {"rootDir": ".", "outDir": "out"}}`
	p.Write("tsconfig.json", fmt.Sprintf(settings, sdktest.Repo("tsconfig.json")))
	return p
}

func (p project) settings(sources ...string) config.Config {
	return config.Config{Sources: config.Sources(sources...), Language: p.language}
}

func (p project) tool(name string, args ...string) *exec.Cmd {
	return p.Command(filepath.Join("node_modules", ".bin", name), args...)
}

// check compiles the project, and asks prettier about the files that match the patterns.
func (p project) check(formatted ...string) {
	p.t.Helper()
	sdktest.Run(p.t, p.tool("tsc"))
	sdktest.Run(p.t, p.tool("prettier", append([]string{"--check"}, formatted...)...))
}

// convert writes a module of the manifests, beside the SDK's folder.
func (p project) convert(sdk string, c config.Config, manifests ...string) error {
	code, err := p.Job(sdk, c).Convert(p.t.Context(), manifests, generate.Placement{Import: "./" + sdk})
	if err == nil {
		p.Write(sdk+".manifests.ts", string(code))
	}
	return err
}

// made is a resource that a module registers or, without a token, an Input that it exports.
type made struct {
	Token, Name string
	Object      json.RawMessage
}

func evaluate(t *testing.T, module string) (all []made) {
	t.Helper()
	node := exec.CommandContext(t.Context(), "node", compiled("e2e/typescript/testdata/evaluate.ts"), module)
	for line := range strings.Lines(sdktest.Run(t, node)) {
		var one made
		assert.OK(t, json.Unmarshal([]byte(line), &one))
		all = append(all, one)
	}
	return all
}

// evaluatesTo checks that the module which convert wrote gives the objects, in any order.
func (p project) evaluatesTo(sdk string, wanted []string) {
	p.t.Helper()
	missing := map[string]int{}
	for _, key := range wanted {
		missing[key]++
	}
	for _, one := range evaluate(p.t, p.Path("out/"+sdk+".manifests.js")) {
		missing[keyOf(one.Object)]--
	}
	for key, count := range missing {
		if count > 0 {
			p.t.Errorf("%s lacks %s", sdk, key)
		} else if count < 0 {
			p.t.Errorf("%s should not give %s", sdk, key)
		}
	}
}
