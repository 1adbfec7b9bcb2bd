package e2e

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

const newerApplication = `
apiVersion: argoproj.io/v1alpha1
kind: Application
operation: {sync: {prune: true}}
status: {health: {status: Healthy}, summary: {isAppOfApps: true}}
spec:
  project: default
  destination: {name: in-cluster}
  syncPolicy: {automated: {enabled: false}}
  sources: ` + newerSources

const newerSources = `[{repoURL: a, name: first}, {repoURL: b, name: second, helm: {skipTests: true}}, {repoURL: c, tagPrefix: third}]`

// editWithOlderSDK runs the program in testdata/skew, built on older CRDs.
func editWithOlderSDK(t *testing.T, c *cluster, crds, wantSources string) {
	m, app := sdktest.NewModule(t), object(t, newerApplication)
	m.Generate("sdk", config.Config{Sources: config.Sources(crds)})
	m.Write("main.go", sdktest.ReadFile(t, filepath.Join("testdata", "skew", "main.go")))
	app.SetGenerateName("skew-")
	name := must(c.raw("applications", "default").Create(t.Context(), app, create))(t).GetName()
	if got := m.Go("run", ".", sdktest.Kubeconfig(t, c.config), name); got != "auto-sync: false" {
		t.Errorf("it printed %q", got)
	}
	stored := must(c.raw("applications", "default").Get(t.Context(), name, get))(t).Object
	assert.JSON(t, stored["spec"], "{project: edited, destination: {name: in-cluster}, syncPolicy: {automated: {enabled: false, prune: true}}, sources: "+wantSources+"}")
	assert.JSON(t, stored["operation"], "{sync: {prune: true}}")
	assert.JSON(t, stored["status"], "{health: {status: Healthy}, summary: {isAppOfApps: true}}")
}

const editedSources = `[{repoURL: c, tagPrefix: third}, {repoURL: b, name: second, targetRevision: v2, helm: {skipTests: true}}]`

func TestOlderSDK(t *testing.T) {
	older := readCRDs(t, argoCDFixture)[0]
	older.APIVersion, older.Kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
	tree := must(jsontree.Parse(crd.MustJSON(older)))(t)
	spec := tree.Get("spec", "versions").Children[0].Get("schema", "openAPIV3Schema", "properties", "spec")
	spec.Set("required", must(jsontree.Parse([]byte(`["destination", "project", "source"]`)))(t))
	spec.Get("properties", "syncPolicy", "properties", "automated", "properties").Delete("enabled")
	for _, source := range []*jsontree.Node{spec.Get("properties", "source"), spec.Get("properties", "sources", "items")} {
		source.Get("properties").Delete("name")
		source.Get("properties").Delete("tagPrefix")
	}
	editWithOlderSDK(t, startCluster(t, nil), sdktest.NewModule(t).Write("older.json", string(tree.JSON())), editedSources)
}

func TestCorpusOnTheCurrentRelease(t *testing.T) {
	c := startCluster(t, readCRDs(t, sdktest.Corpus(t, "argocd", "v3.5.1")))
	t.Run("v2.8.0 SDK", func(t *testing.T) { editWithOlderSDK(t, c, sdktest.Corpus(t, "argocd", "v2.8.0"), editedSources) })
	t.Run("v2.4.0 SDK", func(t *testing.T) { editWithOlderSDK(t, c, sdktest.Corpus(t, "argocd", "v2.4.0"), newerSources) })

	t.Run("objects read back equal", func(t *testing.T) {
		sdk, ctx := must(client.NewForConfig(c.config))(t), t.Context()
		for _, file := range sdktest.Glob(t, sdktest.Corpus(t, "argocd", "objects", "*.yaml")) {
			manifest := []byte(sdktest.ReadFile(t, file))
			input, want := must(argocd.ReadManifests(bytes.NewReader(manifest)))(t)[0], exercise.Writable(manifest)
			namespace := cmp.Or(input.GetMetadata().Namespace, "default")
			switch in := input.(type) {
			case *argocd.ApplicationInput:
				must(sdk.Applications(namespace).Create(ctx, in, create))(t)
			case *argocd.ApplicationSetInput:
				must(sdk.ApplicationSets(namespace).Create(ctx, in, create))(t)
			case *argocd.AppProjectInput:
				must(sdk.AppProjects(namespace).Create(ctx, in, create))(t)
			}
			raw, name := c.raw(strings.ToLower(input.GroupVersionKind().Kind)+"s", namespace), input.GetMetadata().Name
			want.Get("metadata").Set("namespace", jsontree.NewString(namespace))
			stored := must(raw.Get(ctx, name, get))(t)
			if got := exercise.Writable(must(stored.MarshalJSON())(t)); !got.Equal(want) {
				t.Errorf("%s:\ngot  %s\nwant %s", file, got.Key(), want.Key())
			}
			stored.SetFinalizers(nil)
			must(raw.Update(ctx, stored, update))(t)
			check(t, raw.Delete(ctx, name, metav1.DeleteOptions{}))
		}
	})
}

func TestCorpusOnAnOlderRelease(t *testing.T) {
	c := startCluster(t, readCRDs(t, sdktest.Corpus(t, "argocd", "v2.8.0")))
	apps, paused := must(client.NewForConfig(c.config))(t).Applications("default"), withAutomated(&argocd.SyncPolicyAutomated{Enabled: new(false)})
	const field = "spec.syncPolicy.automated.enabled"
	wantError(t, failure(apps.Create(t.Context(), paused, create)), nil, field)
	wantError(t, failure(apps.Apply(t.Context(), paused, apply)), nil, field)
	must(apps.Create(t.Context(), newApp("a"), create))(t)
	wantError(t, failure(apps.Patch(t.Context(), specPatch(argocd.ApplicationSpecPatch{SyncPolicy: paused.Spec.SyncPolicy}), apply)), nil, field)
	wantError(t, failure(apps.Update(t.Context(), "a", func(in *argocd.ApplicationInput) error {
		in.Spec = paused.Spec
		return nil
	}, update)), nil, field)
}
