// Package sdktest generates SDKs into scratch modules, to compile and run them.
package sdktest

import (
	"bytes"
	"errors"
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

const (
	repoPath = "github.com/crdgen/crdgen"
	// ModulePath is below the repository's, so that scratch code may import its internal packages.
	ModulePath = repoPath + "/scratch"
)

// Repo returns a path in the repository.
func Repo(elements ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, elements...)...)
}

// Corpus returns a path in the corpus of real CRDs, and skips the test if there is none.
func Corpus(t testing.TB, elements ...string) string {
	t.Helper()
	root := os.Getenv("CRDGEN_CORPUS")
	if root == "" {
		t.Skip("set CRDGEN_CORPUS to a corpus of real CRDs to run this")
	}
	return filepath.Join(append([]string{root}, elements...)...)
}

// Glob returns the matches of a pattern, of which there must be some.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	matches, err := filepath.Glob(pattern)
	if err != nil || len(matches) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return matches
}

// Releases returns the corpus's folders of Argo CD's CRDs from v2.0.0 on, oldest first.
func Releases(t testing.TB) []string {
	t.Helper()
	releases := Glob(t, Corpus(t, "argocd", "v[2-9]*"))
	slices.SortFunc(releases, func(a, b string) int { return semver.Compare(filepath.Base(a), filepath.Base(b)) })
	return releases
}

// ReadFile returns a file's content.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Snapshot returns the content of every file below dir, by its slash-separated path.
func Snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = ReadFile(t, filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Module is a scratch Go module. It has the repository's requirements, so it builds offline.
type Module struct {
	t   testing.TB
	Dir string
	// Warnings holds those of every Generate so far.
	Warnings []string
	// models holds each SDK, by its folder.
	models map[string]*generate.Model
}

// NewModule makes a module that is removed when the test ends.
func NewModule(t testing.TB) *Module {
	t.Helper()
	return NewModuleLike(t, ".")
}

// NewModuleLike is [NewModule] with the requirements of another of the repository's modules.
func NewModuleLike(t testing.TB, dir string) *Module {
	t.Helper()
	m := &Module{t: t, Dir: t.TempDir(), models: map[string]*generate.Model{}}
	file := assert.Must(modfile.Parse("go.mod", []byte(ReadFile(t, Repo(dir, "go.mod"))), nil))(t)
	for _, local := range file.Replace {
		assert.OK(t, file.AddReplace(local.Old.Path, "", Repo(dir, local.New.Path), ""))
	}
	assert.OK(t, errors.Join(
		file.AddModuleStmt(ModulePath),
		file.AddRequire(repoPath, "v0.0.0"),
		file.AddReplace(repoPath, "", Repo(), ""),
	))
	m.Write("go.mod", string(assert.Must(file.Format())(t)))
	m.Write("go.sum", ReadFile(t, Repo(dir, "go.sum")))
	return m
}

// Path returns a path in the module.
func (m *Module) Path(name string) string { return filepath.Join(m.Dir, name) }

// Write writes a file of the module, and returns its path.
func (m *Module) Write(name, content string) string {
	m.t.Helper()
	if err := os.MkdirAll(filepath.Dir(m.Path(name)), 0o777); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(m.Path(name), []byte(content), 0o666); err != nil {
		m.t.Fatal(err)
	}
	return m.Path(name)
}

// Job returns the job for an SDK in the given folder of the module.
func (m *Module) Job(sdk string, c config.Config) *generate.Job {
	c.Output = m.Path(sdk)
	return &generate.Job{Config: &c, Warn: func(warning string) { m.Warnings = append(m.Warnings, warning) }}
}

// Generate writes an SDK, and checks that it is formatted and that a second run would leave it alone.
func (m *Module) Generate(sdk string, c config.Config) *generate.Model {
	m.t.Helper()
	job := m.Job(sdk, c)
	model, plan := Plan(m.t, job)
	if err := output.Apply(plan); err != nil {
		m.t.Fatal(err)
	}
	for _, change := range plan.Changes {
		if !strings.HasSuffix(change.Path, ".go") || change.Status == output.Stale {
			continue
		}
		if formatted, err := format.Source(change.New); err != nil || !bytes.Equal(formatted, change.New) {
			diff, _ := output.Change{Path: change.Path, Old: change.New, New: formatted}.Diff(20)
			m.t.Errorf("%s/%s does not pass gofmt: %v\n%s", sdk, change.Path, err, diff)
		}
	}
	job.Warn = func(string) {}
	if _, again := Plan(m.t, job); len(again.Changes) > 0 {
		m.t.Errorf("a second run would change %s:\n%s", sdk, report.Drift{Plan: again}.Render(report.Text))
	}
	m.models[sdk] = model
	return model
}

// Plan runs a job up to its plan.
func Plan(t testing.TB, job *generate.Job) (*generate.Model, *output.Plan) {
	t.Helper()
	model, err := job.Model(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	plan, err := job.Plan(model)
	if err != nil {
		t.Fatal(err)
	}
	return model, plan
}

// Command returns a command that runs in the module.
func (m *Module) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir = m.Dir
	return cmd
}

// Go runs the go command in the module, and returns its standard output.
func (m *Module) Go(args ...string) string {
	m.t.Helper()
	return Run(m.t, m.Command("go", args...))
}

// Run returns the standard output of a command that has to succeed.
func Run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.6000s%.6000s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

// Lint runs go vet and, where it is installed, staticcheck.
func (m *Module) Lint() {
	m.t.Helper()
	m.Go("vet", "./...")
	if path, err := exec.LookPath("staticcheck"); err == nil {
		Run(m.t, m.Command(path, "./..."))
	} else {
		m.t.Log("staticcheck is not on PATH, so only go vet ran")
	}
}

// Build compiles a program of the repository, and returns its path.
func Build(t testing.TB, dir ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), dir[len(dir)-1])
	Run(t, exec.CommandContext(t.Context(), "go", "build", "-C", Repo(dir...), "-o", binary, "."))
	return binary
}
