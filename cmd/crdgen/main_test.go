package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/crdgen/crdgen/internal/sdktest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"crdgen": main}) }

// TestScripts runs each script in a Go module, with a server at $SERVER for the files in its folder www.
func TestScripts(t *testing.T) {
	goEnv := sdktest.Run(t, exec.CommandContext(t.Context(), "go", "env", "GOCACHE", "GOMODCACHE", "GOFLAGS"))
	module := sdktest.Snapshot(t, sdktest.NewModule(t).Dir)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(env.WorkDir, "www"))))
			env.Defer(server.Close)
			values := strings.Split(goEnv, "\n")
			env.Vars = append(env.Vars, "GOCACHE="+values[0], "GOMODCACHE="+values[1], "GOFLAGS="+values[2], "GOPROXY=off",
				"CRDS="+sdktest.Repo("testdata", "crds"), "CRDGEN_CACHE="+filepath.Join(env.WorkDir, ".cache"),
				"SERVER="+server.Listener.Addr().String(), "CRDGEN_ARGOCD_URL="+server.URL)
			return errors.Join(
				os.WriteFile(filepath.Join(env.WorkDir, "go.mod"), []byte(module["go.mod"]+"\ntool github.com/crdgen/crdgen/cmd/crdgen\n"), 0o666),
				os.WriteFile(filepath.Join(env.WorkDir, "go.sum"), []byte(module["go.sum"]), 0o666),
				os.WriteFile(filepath.Join(env.WorkDir, "widget.yaml"), []byte(sdktest.CRD("Widget", "spec: {type: object, properties: {size: {type: string}}}")), 0o666),
			)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... runs a command, and checks its exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
					status = exit.ExitCode()
				}
				if fmt.Sprint(status) != args[0] {
					ts.Fatalf("exit status %d", status)
				}
			},
			// toFormat1 FILE takes out of a lock what its first format did not have.
			"toFormat1": func(ts *testscript.TestScript, _ bool, args []string) {
				head, _, _ := strings.Cut(ts.ReadFile(args[0]), ",\n  \"baseline\"")
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(head, `"version": 2`, `"version": 1`, 1)+"}"), 0o666))
			},
			// replace FILE OLD NEW edits a file. \n and \r stand for line ends.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, unescape(args[1])) {
					ts.Fatalf("%s does not have %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, unescape(args[1]), unescape(args[2]))), 0o666))
			},
			// utf16 FILE saves a file as PowerShell does.
			"utf16": func(ts *testscript.TestScript, _ bool, args []string) {
				encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(ts.ReadFile(args[0])))
				ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]), encoded, 0o666)))
			},
			// remember DIR notes a folder's files, and unchanged DIR compares them.
			"remember": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv("FILES_"+args[0], fingerprint(t, ts.MkAbs(args[0])))
			},
			"unchanged": func(ts *testscript.TestScript, _ bool, args []string) {
				if ts.Getenv("FILES_"+args[0]) != fingerprint(t, ts.MkAbs(args[0])) {
					ts.Fatalf("%s has changed", args[0])
				}
			},
		},
	})
}

func fingerprint(t *testing.T, dir string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, sdktest.Snapshot(t, dir))))
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(cmd.Example, "crdgen "+cmd.Name()) {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}
