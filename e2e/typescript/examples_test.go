package typescript

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

func TestGoldenFilesRun(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"types.test.ts", "resources.test.ts"} {
		sdktest.Run(t, exec.CommandContext(t.Context(), "node", "--test", compiled("e2e/typescript/testdata/"+name)))
	}
}

func TestClientNodeExample(t *testing.T) {
	t.Parallel()
	script := exec.CommandContext(t.Context(), "node", compiled("examples/clientnode/main.ts"))
	script.Env = append(script.Environ(), "KUBECONFIG="+sdktest.Kubeconfig(t, crdtest.Start(t)))
	if got := sdktest.Run(t, script); got != "deploy at v2.0.0; health: not reported\n" {
		t.Errorf("it printed %q", got)
	}
}

func TestPulumiExample(t *testing.T) {
	t.Parallel()
	cluster := assert.Must(dynamic.NewForConfig(crdtest.Start(t)))(t)
	apply := func(manager string, manifest []byte, force bool) error {
		var object unstructured.Unstructured
		assert.OK(t, object.UnmarshalJSON(manifest))
		resource := cluster.Resource(argocd.SchemeGroupVersion.WithResource(strings.ToLower(object.GetKind()) + "s"))
		options := metav1.PatchOptions{FieldManager: manager, FieldValidation: "Strict", Force: &force}
		_, err := resource.Namespace("argocd").Patch(t.Context(), object.GetName(), types.ApplyPatchType, manifest, options)
		return err
	}
	assert.OK(t, apply("someone", assert.Must(json.Marshal(argocd.AppProjectInput{
		Metadata: crd.Meta{Name: "default"},
		Spec:     argocd.AppProjectSpec{SourceRepos: []string{"*"}},
	}))(t), false))

	var tokens, sets []string
	for _, resource := range evaluate(t, compiled("examples/pulumi/index.ts")) {
		object := exercise.Parse(resource.Object)
		force := object.Get("metadata", "annotations", "pulumi.com/patchForce").Scalar() == "true"
		assert.OK(t, apply("pulumi", resource.Object, force))
		kind := object.Get("kind").Scalar()
		tokens = append(tokens, resource.Token+" "+kind)
		switch kind {
		case "ApplicationSet":
			sets = append(sets, object.Key())
		case "Application":
			assert.JSON(t, json.RawMessage(object.Get("spec", "source", "helm").JSON()), "valuesObject: {replicas: 2, banner: Shop in default}")
		}
	}
	slices.Sort(tokens)
	const group = "kubernetes:argoproj.io/v1alpha1:"
	want := []string{group + "AppProjectPatch AppProject", group + "Application Application", group + "ApplicationSet ApplicationSet"}
	if !slices.Equal(slices.Compact(tokens), want) {
		t.Errorf("it registers %q", tokens)
	}

	inGo := sdktest.Run(t, exec.CommandContext(t.Context(), sdktest.Build(t, "examples", "applicationsets")))
	for manifest := range strings.SplitSeq(inGo, "\n---\n") {
		if len(sets) != 10 || !slices.Contains(sets, keyOf([]byte(manifest))) {
			t.Errorf("none of the %d ApplicationSets is\n%s", len(sets), manifest)
		}
	}
	job := generate.Job{Config: assert.Must(config.Load(sdktest.Repo("golden", "pulumi", "crdgen.yaml")))(t)}
	job.Reader.Stdin = strings.NewReader(inGo)
	converted := assert.Must(job.Convert(t.Context(), []string{"-"}, generate.Placement{Import: "../../golden/pulumi"}))(t)
	if string(converted) != sdktest.ReadFile(t, sdktest.Repo("examples", "pulumi", "sets.ts")) {
		t.Error(`sets.ts is not what convert gives; run "make golden"`)
	}
}
