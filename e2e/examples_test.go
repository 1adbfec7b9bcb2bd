package e2e

import (
	"os/exec"
	"strings"
	"testing"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestPrograms(t *testing.T) {
	c := startCluster(t, readCRDs(t, argoCDFixture))
	t.Setenv("KUBECONFIG", sdktest.Kubeconfig(t, c.config))
	sdk := must(client.NewForConfig(c.config))(t)
	run := func(t *testing.T, binary string, args ...string) string {
		t.Helper()
		return sdktest.Run(t, exec.CommandContext(t.Context(), binary, args...))
	}

	t.Run("applicationsets", func(t *testing.T) {
		printed := run(t, sdktest.Build(t, "examples", "applicationsets"))
		sets := crd.OfType[*argocd.ApplicationSetInput](must(argocd.ReadManifests(strings.NewReader(printed)))(t))
		if len(sets) != 10 {
			t.Fatalf("got %d ApplicationSets", len(sets))
		}
		for i, set := range sets {
			assert.JSON(t, must(sdk.ApplicationSets("").Create(t.Context(), set, create))(t).Input(), strings.Split(printed, "\n---\n")[i])
		}
	})

	t.Run("deploy", func(t *testing.T) {
		deploy := sdktest.Build(t, "examples", "deploy")
		for _, flags := range [][]string{{}, {"-version=2.0.0", "-cluster=east", "-values-repo=https://git.example.com/values.git"}} {
			printed := run(t, deploy, append(flags, "print")...)
			in := must(argocd.ReadManifests(strings.NewReader(printed)))(t)[0].(*argocd.ApplicationInput)
			assert.JSON(t, must(sdk.Applications("argocd").Apply(t.Context(), in, apply))(t).Input(), printed)
		}
	})

	t.Run("twoteams", func(t *testing.T) {
		const want = "refused: Apply failed with 1 conflict: conflict with \"platform\": .spec.sourceRepos\nforced: Shared services [https://git.example.com/*]\n"
		if got := run(t, sdktest.Build(t, "examples", "twoteams")); got != want {
			t.Errorf("it printed %q", got)
		}
	})

	t.Run("crdgen reads a cluster", func(t *testing.T) {
		crdgen := sdktest.Build(t, "cmd", "crdgen")
		sdk := sdktest.NewModule(t).Path("sdk")
		run(t, crdgen, "generate", argoCDFixture, "-o", sdk)
		run(t, crdgen, "check", "cluster:test", "-o", sdk)
		if got := run(t, crdgen, "diff", argoCDFixture, "cluster"); got != "No changes.\n" {
			t.Errorf("it printed %q", got)
		}
	})
}
