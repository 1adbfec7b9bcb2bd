//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

// limited runs a shell command in the module, and returns what crdgen said if it exited with 2.
func limited(m *sdktest.Module, script string) error {
	cmd := m.Command("sh", "-c", script)
	said, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exitError || strings.Contains(string(said), "goroutine") {
		return nil
	}
	return fmt.Errorf("%s", said)
}

func TestInputPastTheLimitsIsRefused(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	nested := func(levels int) string {
		return sdktest.CRD("Deep", "a: "+strings.Repeat("{type: array, items: ", levels)+"{type: string}"+strings.Repeat("}", levels))
	}
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	assert.OK(t, os.Truncate(m.Write("huge.yaml", ""), 1<<40))
	for source, want := range map[string]string{
		"huge.yaml":                                       "larger than 256 MiB",
		"- </dev/zero":                                    "larger than 256 MiB",
		m.Write("deep.yaml", nested(130)):                 "128 levels",
		m.Write("deeper.yaml", nested(9000)):              "128 levels",
		m.Write("deepest.json", strings.Repeat("[", 1e6)): "max depth",
		m.Write("laughs.yaml", laughs):                    "aliases",
		m.Write("long.yaml", "a: &a "+strings.Repeat("x", 1e6)+"\nb: ["+strings.Repeat("*a, ", 1e4)+"]"): "aliases",
	} {
		assert.Error(t, limited(m, "ulimit -d 1048576; crdgen generate -o sdk "+source), want)
	}
	sdktest.Run(t, m.Command("crdgen", "generate", "-o", "sdk", m.Write("allowed.yaml", nested(126))))
}

func TestInterruptedWritesAreRepaired(t *testing.T) {
	t.Parallel()
	m, crds := sdktest.NewModule(t), sdktest.Repo("testdata", "crds")
	generate := func(source string) *exec.Cmd {
		return m.Command("crdgen", "generate", filepath.Join(crds, source), "-o", "sdk")
	}
	state := func() map[string]string { return sdktest.Snapshot(t, m.Path("sdk")) }
	m.Write("sdk/crd/mine.go", "package crd\n")
	sdktest.Run(t, generate("argocd"))
	next := state()
	sdktest.Run(t, generate("features"))
	old := state()

	assert.Error(t, limited(m, "trap '' XFSZ; ulimit -f 64; crdgen generate -o sdk "+filepath.Join(crds, "argocd")), "writing sdk/", "file too large")
	if diff := cmp.Diff(old, state()); diff != "" {
		t.Errorf("a failed write changed the folder: %s", diff)
	}

	r := rand.New(rand.NewPCG(0, 0))
	for range 15 * random.Rounds() {
		cmd := generate("argocd")
		assert.OK(t, cmd.Start())
		// The new package's folder is the first thing to be written.
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Microsecond) {
			if _, err := os.Stat(m.Path("sdk/argoproj.io")); err == nil {
				break
			}
		}
		time.Sleep(time.Duration(r.IntN(1500)) * time.Microsecond)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		for path, content := range state() {
			if !strings.Contains(path, ".crdgen-tmp-") && (content == "" || content != old[path] && content != next[path]) {
				t.Errorf("%s is torn", path)
			}
		}
		sdktest.Run(t, generate("argocd"))
		if diff := cmp.Diff(next, state()); diff != "" {
			t.Fatalf("the next run did not repair the folder: %s", diff)
		}
		sdktest.Run(t, generate("features"))
	}
}

func TestRunsTakeTurns(t *testing.T) {
	t.Parallel()
	m, crds := sdktest.NewModule(t), sdktest.Repo("testdata", "crds", "features")
	for round := range 20 * random.Rounds() {
		sdk := fmt.Sprint("sdk", round)
		var runs sync.WaitGroup
		for _, spelling := range []string{sdk, m.Path(sdk), "./" + sdk} {
			runs.Go(func() {
				if said, err := m.Command("crdgen", "generate", crds, "-o", spelling).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, said)
				}
			})
		}
		runs.Wait()
		sdktest.Run(t, m.Command("crdgen", "check", crds, "-o", sdk))
	}
}

// TestOtherJSONImplementation builds crdgen with the standard library's new JSON packages in place of the module's.
func TestOtherJSONImplementation(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	build := exec.CommandContext(t.Context(), "go", "build", "-o", m.Path("other"), ".")
	build.Env = append(os.Environ(), "GOEXPERIMENT=jsonv2")
	sdktest.Run(t, build)
	// Only this one has a schema that is a boolean.
	open := m.Write("open.yaml", sdktest.CRD("Open", "a: {type: object, additionalProperties: true}, b: {type: object, additionalProperties: false}"))
	sources := []string{sdktest.Repo("testdata", "crds", "cases"), sdktest.Repo("testdata", "crds", "argocd"), open, "--test-server", "-o", "sdk"}
	sdktest.Run(t, m.Command("crdgen", append([]string{"generate"}, sources...)...))
	sdktest.Run(t, m.Command(m.Path("other"), append([]string{"check"}, sources...)...))

	m.Write("main.go", `package main

import (
	"fmt"

	v1 "`+sdktest.ModulePath+`/small/example.com/v1"
	"`+sdktest.ModulePath+`/small/crd"
)

func main() {
	type embedding struct{ v1.WidgetSpec }
	var spec embedding
	err := crd.JSON("{\"size\": \"large\"}").Decode(&spec)
	fmt.Print(spec.GetSize(), " ", err)
}
`)
	widget := m.Write("widget.yaml", sdktest.CRD("Widget", "spec: {type: object, properties: {size: {type: string}}}"))
	sdktest.Run(t, m.Command("crdgen", "generate", widget, "--no-client", "-o", "small"))
	run := m.Command("go", "run", ".")
	run.Env = build.Env
	if got := sdktest.Run(t, run); got != "large <nil>" {
		t.Errorf("the SDK gives %s", got)
	}
}
