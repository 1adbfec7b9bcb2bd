package e2e

import (
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"

	"github.com/crdgen/crdgen/internal/sdktest"
)

var (
	firstWidget  = sdktest.CRD("Widget", "spec: {type: object, properties: {size: {type: string}, colour: {type: string}}}")
	secondWidget = sdktest.CRD("Widget", "spec: {type: object, properties: {size: {type: string}}}")
)

// project is a user's module, in which the crdgen command runs with a cache and a home of its own.
type project struct {
	*sdktest.Module
	t      *testing.T
	crdgen string
	env    []string
}

func newProject(t *testing.T, crdgen string, needs ...string) *project {
	for _, program := range needs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("this needs " + program)
		}
	}
	p := &project{Module: sdktest.NewModule(t), t: t, crdgen: crdgen}
	p.env = []string{
		"CRDGEN_CACHE=" + p.Path(".cache"),
		"HELM_CACHE_HOME=" + t.TempDir(),
		"HELM_CONFIG_HOME=" + t.TempDir(),
		"GIT_CONFIG_GLOBAL=" + p.Write(".gitconfig", "[user]\nname = Test\nemail = test@example.com\n"),
	}
	return p
}

func (p *project) command(name string, args ...string) *exec.Cmd {
	cmd := p.Command(name, args...)
	cmd.Env = append(cmd.Environ(), p.env...)
	return cmd
}

func (p *project) shell(script string) string {
	p.t.Helper()
	return sdktest.Run(p.t, p.command("sh", "-ec", script))
}

// expect runs crdgen, and checks its exit status and a part of what it prints.
func (p *project) expect(status int, part string, args ...string) {
	p.t.Helper()
	cmd := p.command(p.crdgen, args...)
	printed, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(printed), part) {
		p.t.Fatalf("crdgen %s: want exit status %d and %q, got %v:\n%s", args, status, part, cmd.ProcessState, printed)
	}
}

// expectSameSDK generates from the first widget's file and then from the source, and compares all but the lock.
func (p *project) expectSameSDK(source string) {
	p.t.Helper()
	generated := func(source string) map[string]string {
		check(p.t, os.RemoveAll(p.Path("sdk")))
		p.expect(0, "1 kind", "generate", source, "-o", "sdk")
		files := sdktest.Snapshot(p.t, p.Path("sdk"))
		delete(files, "crdgen.lock")
		return files
	}
	if !maps.Equal(generated(p.Write("widget.yaml", firstWidget)), generated(source)) {
		p.t.Errorf("%s gives another SDK than its file", source)
	}
}

// expectPinned checks a remote source: the cache spares the server, and other content at the same address is an error.
func (p *project) expectPinned(source string, server *httptest.Server, republish func()) {
	p.t.Helper()
	p.expectSameSDK(source)
	republish()
	p.expect(0, "up to date", "check", source, "-o", "sdk")
	check(p.t, os.RemoveAll(p.Path(".cache")))
	p.expect(2, "the content has changed", "generate", source, "-o", "sdk")
	p.expect(0, "Widget.spec.colour", "generate", source, "-o", "sdk", "--refresh")
	server.Close()
	p.expect(0, "up to date", "check", source, "-o", "sdk")
}

func (p *project) serve(handler http.Handler) *httptest.Server {
	server := httptest.NewServer(handler)
	p.t.Cleanup(server.Close)
	return server
}

// publishChart writes a chart into the folder "chart", and a repository that has it into "www".
func (p *project) publishChart(version, crd string) {
	p.Write("chart/Chart.yaml", "apiVersion: v2\nname: widgets\nversion: "+version+"\n")
	p.Write("chart/crds/widget.yaml", crd)
	p.Write("chart/templates/other.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }} }\n")
	gadget := sdktest.CRD("Gadget", "spec: {type: object}")
	p.Write("chart/templates/gadget.yaml", "{{ if (.Values.gadgets).enabled }}\n"+gadget+"\n{{ end }}\n")
	p.shell("helm package chart -d www && helm repo index www")
}

func (p *project) publishTag(crd string) {
	p.Write("repo/config/crd/widget.yaml", crd)
	p.Write("repo/config/samples/gadget.yaml", sdktest.CRD("Gadget", "spec: {type: object}"))
	p.shell("cd repo && git init -q && git add . && git commit -qm Release && git tag -f v1.0.0")
}

// publishModule adds a version to the module proxy in "www".
func (p *project) publishModule(version, crd string) {
	const goMod = "module example.com/widgets\n"
	p.Write("published/go.mod", goMod)
	p.Write("published/config/crd/widget.yaml", crd)
	var archive strings.Builder
	check(p.t, modzip.CreateFromDir(&archive, module.Version{Path: "example.com/widgets", Version: version}, p.Path("published")))
	prefix := "www/example.com/widgets/@v/" + version
	p.Write(prefix+".zip", archive.String())
	p.Write(prefix+".mod", goMod)
	p.Write(prefix+".info", fmt.Sprintf(`{"Version": %q}`, version))
}

func TestSources(t *testing.T) {
	crdgen := filepath.Join(t.TempDir(), "crdgen")
	sdktest.Run(t, exec.CommandContext(t.Context(), "go", "build", "-C", sdktest.Repo(), "-o", crdgen, "./cmd/crdgen"))

	t.Run("a Git tag", func(t *testing.T) {
		p := newProject(t, crdgen, "git")
		p.publishTag(firstWidget)
		p.expectSameSDK("git+file://" + p.Path("repo") + "//config/crd@v1.0.0")
		p.expectSameSDK("git+file://" + p.Path("repo") + "//config/*/wid*.yaml@" + strings.TrimSpace(p.shell("git -C repo rev-parse HEAD")))
		server := p.serve(&cgi.Handler{
			Path: must(exec.LookPath("git"))(t),
			Args: []string{"http-backend"},
			Env:  []string{"GIT_PROJECT_ROOT=" + p.Dir, "GIT_HTTP_EXPORT_ALL=1"},
		})
		repository := "git+" + server.URL + "/repo"
		p.expect(2, "no YAML or JSON file at nowhere", "generate", repository+"//nowhere@v1.0.0", "-o", "sdk")
		p.expect(2, "v9", "generate", repository+"//config/crd@v9", "-o", "sdk")
		p.expect(2, "is not a tag", "generate", repository+"//config/crd@--upload-pack=false", "-o", "sdk")
		p.expect(2, "is not a path inside", "generate", repository+"//../crd@v1.0.0", "-o", "sdk")
		p.expect(2, "write git+URL", "generate", "git+ext::false//crd@v1.0.0", "-o", "sdk")
		p.expectPinned(repository+"//config/crd@v1.0.0", server, func() { p.publishTag(secondWidget) })
	})

	t.Run("a Helm repository", func(t *testing.T) {
		p := newProject(t, crdgen, "helm")
		p.publishChart("1.0.0", firstWidget)
		p.expectSameSDK("helm+chart")
		p.expectSameSDK("www/widgets-1.0.0.tgz")
		server := p.serve(http.FileServer(http.Dir(p.Path("www"))))
		p.expectSameSDK(server.URL + "/widgets-1.0.0.tgz")
		p.expect(2, "write helm+https", "generate", "helm+"+server.URL+"/--untar@1.0.0", "-o", "sdk")
		p.expectPinned("helm+"+server.URL+"/widgets@1.0.0", server, func() { p.publishChart("1.0.0", secondWidget) })
	})

	t.Run("an OCI chart", func(t *testing.T) {
		p := newProject(t, crdgen, "helm")
		server := p.serve(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
		charts := "oci://" + server.Listener.Addr().String() + "/charts"
		push := func(crd string) {
			p.publishChart("1.0.0", crd)
			p.shell("helm push --plain-http www/widgets-1.0.0.tgz " + charts)
		}
		push(firstWidget)
		p.expectPinned("helm+"+charts+"/widgets@1.0.0", server, func() { push(secondWidget) })
	})

	t.Run("a Go module", func(t *testing.T) {
		p := newProject(t, crdgen)
		server := p.serve(http.FileServer(http.Dir(p.Path("www"))))
		emptyModuleCache := func() { p.env = append(p.env, "GOMODCACHE="+t.TempDir()) }
		p.env = append(p.env, "GOPROXY="+server.URL, "GOSUMDB=off", "GOFLAGS=-modcacherw")
		emptyModuleCache()
		p.publishModule("v1.0.0", firstWidget)
		p.publishModule("v1.1.0", secondWidget)

		const source = "go+example.com/widgets//config/crd"
		p.Write("go.mod", "module example.com/user\n\ngo 1.26.0\n")
		p.expect(2, "require the module in go.mod, or add @VERSION", "generate", source, "-o", "sdk")
		p.shell("go get example.com/widgets@v1.0.0")
		p.expectSameSDK(source)
		p.shell("go get example.com/widgets@v1.1.0")
		p.expect(1, "Widget.spec.colour", "check", source, "-o", "sdk")

		p.Write("go.mod", "module example.com/user\n\ngo 1.26.0\n")
		p.expectPinned(source+"@v1.0.0", server, func() {
			p.publishModule("v1.0.0", secondWidget)
			emptyModuleCache()
		})
	})

	t.Run("a missing program", func(t *testing.T) {
		p := newProject(t, crdgen)
		p.env = append(p.env, "PATH="+t.TempDir())
		p.expect(2, "needs git, which is not on the PATH", "generate", "git+file://"+p.Dir+"//crd@v1", "-o", "sdk")
		p.expect(2, "needs helm, which is not on the PATH", "generate", "helm+.", "-o", "sdk")
	})

	t.Run("several in one config", func(t *testing.T) {
		p := newProject(t, crdgen, "helm")
		p.publishChart("1.0.0", firstWidget)
		p.publishChart("1.1.0", secondWidget)
		chart := "helm+" + p.serve(http.FileServer(http.Dir(p.Path("www")))).URL + "/widgets@"
		const template = `version: 1
output: sdk
sources:
  - %s
  - {source: %s, versions: [v1]}
  - source: %s # the chart
    values:
      gadgets: {enabled: true}
`
		severalVersions := sdktest.Repo("testdata", "crds", "cases", "several-versions", "crd.yaml")
		p.Write("crdgen.yaml", fmt.Sprintf(template, argoCDFixture, severalVersions, chart+"1.0.0"))
		p.expect(0, "6 kinds in 3 packages", "generate")
		p.expect(1, "Widget.spec.colour", "upgrade", chart+"1.1.0")
		if got, want := sdktest.ReadFile(t, p.Path("crdgen.yaml")), fmt.Sprintf(template, argoCDFixture, severalVersions, chart+"1.1.0"); got != want {
			t.Errorf("the config is now:\n%s", got)
		}
		p.expect(0, "up to date", "check")
	})
}
