package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
)

// A block of a page, with the file name that the line before it gives, if any.
var codeBlock = regexp.MustCompile("(?s)(?:`([\\w.]+)`:\n\n)?```(\\w+)\n(.*?)```")

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = dir
	return sdktest.Run(t, cmd)
}

func TestDocs(t *testing.T) {
	c := startCluster(t, nil)
	callEverythingHealthy(t, c.raw("applications", "argocd"))
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "application-crd.yaml" {
			http.ServeFile(w, r, filepath.Join(argoCDFixture, "crds.yaml")) // which has all three kinds
		}
	}))
	defer mirror.Close()
	bin := t.TempDir()
	t.Setenv("KUBECONFIG", sdktest.Kubeconfig(t, c.config))
	t.Setenv("CRDGEN_ARGOCD_URL", mirror.URL)
	t.Setenv("CRDGEN_CACHE", t.TempDir())
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	t.Run("getting started", func(t *testing.T) {
		dir, project, printed := sdktest.Repo(), t.TempDir(), ""
		for _, block := range codeBlock.FindAllStringSubmatch(sdktest.ReadFile(t, sdktest.Repo("docs", "getting-started.md")), -1) {
			if file, text := block[1], block[3]; file != "" {
				check(t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666))
			} else {
				printed += shell(t, dir, text)
			}
			dir = project // Only the first block runs in the checkout.
		}
		if !strings.HasSuffix(printed, "shop is Healthy\nsdk is up to date.\n") {
			t.Errorf("it printed:\n%s", printed)
		}
	})

	t.Run("README", func(t *testing.T) {
		checkout := t.TempDir()
		shell(t, sdktest.Repo(), "cp -R go.mod go.sum cmd internal templates testdata '"+checkout+"'")
		printed := ""
		for _, block := range codeBlock.FindAllStringSubmatch(sdktest.ReadFile(t, sdktest.Repo("README.md")), -1) {
			switch language, text := block[2], block[3]; {
			case language == "go":
				check(t, os.WriteFile(filepath.Join(checkout, "main.go"), []byte(strings.Replace(readmeProgram, "SNIPPET", text, 1)), 0o666))
				printed += shell(t, checkout, "go run .")
			case text != "make test\n": // which is running this
				printed += shell(t, checkout, text)
			}
		}
		if !strings.HasPrefix(printed, "Wrote ") || !strings.HasSuffix(printed, "\nSynced\n") {
			t.Errorf("it printed:\n%s", printed)
		}
	})
}

// readmeProgram gives the README's snippet its imports and variables.
const readmeProgram = `package main

import (
	"context"
	"fmt"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/sdk/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/sdk/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/sdk/crd"
)

func main() {
	ctx := context.Background()
	config, _ := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	SNIPPET
	if err != nil {
		panic(err)
	}
}
`

func TestUpgradeRecipes(t *testing.T) {
	blocks := codeBlock.FindAllStringSubmatch(sdktest.ReadFile(t, sdktest.Repo("docs", "upgrades.md")), -1)
	blockWith := func(text string) string {
		return blocks[slices.IndexFunc(blocks, func(block []string) bool { return strings.Contains(block[3], text) })][3]
	}

	var renovate struct {
		CustomManagers []struct{ MatchStrings []string }
	}
	check(t, json.Unmarshal([]byte(blockWith("customManagers")), &renovate))
	match := regexp.MustCompile(renovate.CustomManagers[0].MatchStrings[0]).FindStringSubmatch("sources: [argocd@v3.6.0-rc1, crds]")
	if len(match) != 2 || match[1] != "v3.6.0-rc1" {
		t.Errorf("Renovate's rule finds %q", match)
	}

	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("the rest needs actionlint")
	}
	lint := exec.CommandContext(t.Context(), "actionlint", "-")
	lint.Stdin = strings.NewReader(blockWith("runs-on"))
	if said, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, said)
	}
}
