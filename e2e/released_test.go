package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// firstRelease is the commit whose SDK created objects under the program's plain name.
const firstRelease = "ed202a2"

func TestObjectsOfTheFirstRelease(t *testing.T) {
	if exec.Command("git", "cat-file", "-e", firstRelease).Run() != nil {
		t.Skip("this needs git, and the commit " + firstRelease)
	}
	checkout := t.TempDir()
	shell(t, sdktest.Repo(), "git archive "+firstRelease+" go.mod go.sum golden/argocd | tar -x -C '"+checkout+"'")
	check(t, os.WriteFile(filepath.Join(checkout, "main.go"), []byte(sdktest.ReadFile(t, "testdata/released/main.go")), 0o666))
	c, ctx := startCluster(t, nil), t.Context()

	var names []string
	for _, calls := range []string{"create", "apply", "create-apply", "apply-empty", "create-patch-update", "apply-patch-update"} {
		names = append(names, calls+"-then0", calls+"-then1")
	}
	old := exec.CommandContext(ctx, "go", append([]string{"run", ".", sdktest.Kubeconfig(t, c.config), program}, names...)...)
	old.Dir = checkout
	sdktest.Run(t, old)

	apps := must(client.NewForConfig(c.config))(t).Applications("default")
	for i, name := range names {
		// A controller has written to each, so that the generation has moved on.
		status := []byte(`{"status": {"sourceType": "Helm"}}`)
		must(c.raw("applications", "default").Patch(ctx, name, types.MergePatchType, status, metav1.PatchOptions{FieldManager: "other"}))(t)
		patch := &argocd.ApplicationPatch{Metadata: crd.Meta{Name: name}, Spec: &argocd.ApplicationSpecPatch{
			Project:     new("new"),
			Source:      &argocd.ApplicationSourcePatch{TargetRevision: new("new")},
			Destination: &argocd.ApplicationDestinationPatch{Name: new("new")},
		}}
		if patchesFirst := i%2 == 1; patchesFirst {
			app := must(apps.Patch(ctx, patch, apply))(t)
			assert.JSON(t, app.Spec.Source, `{repoURL: "https://git.example.com/old.git", path: old, targetRevision: new}`)
		}
		in := newApp(name)
		in.Metadata.Namespace = "default"
		app := must(apps.Apply(ctx, in, apply))(t)
		assert.JSON(t, app.Input(), string(crd.MustJSON(in)))
		assert.JSON(t, app.Status, "{sourceType: Helm}")
		assert.JSON(t, must(apps.Patch(ctx, patch, apply))(t).Spec.Project, "new")
	}
}
