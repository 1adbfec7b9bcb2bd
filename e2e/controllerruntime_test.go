package e2e

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	ctrlclient "sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func newScheme(t *testing.T) *runtime.Scheme {
	scheme := runtime.NewScheme()
	check(t, argocd.AddToScheme(scheme))
	return scheme
}

// throughControllerRuntime creates, edits and patches an Application, and returns the patch.
func throughControllerRuntime(t *testing.T, s scene, c ctrlclient.Client) *argocd.ApplicationPatch {
	c = ctrlclient.NewNamespacedClient(c, s.namespace)
	app := withAutomated(&argocd.SyncPolicyAutomated{Prune: new(false)}).Object()
	check(t, c.Create(s.ctx, app))
	app.Status = &argocd.ApplicationStatus{SourceType: new(argocd.ApplicationSourceTypeHelm)}
	check(t, c.Update(s.ctx, app))
	original := app.DeepCopy()
	app.Spec.Project = "edited"
	check(t, c.Patch(s.ctx, app, ctrlclient.MergeFrom(original)))

	patch := specPatch(argocd.ApplicationSpecPatch{RevisionHistoryLimit: new(int64(0))})
	for range 2 {
		check(t, c.Apply(s.ctx, patch, ctrlclient.FieldOwner("limits")))
	}
	var list argocd.ApplicationList
	check(t, c.List(s.ctx, &list))
	assert.JSON(t, list.Items[0].Spec, `{project: edited, revisionHistoryLimit: 0, destination: {name: in-cluster},
		syncPolicy: {automated: {prune: false}}, source: {repoURL: "https://git.example.com/shop.git", targetRevision: v1}}`)
	assert.JSON(t, list.Items[0].Status, "{sourceType: Helm}")
	return patch
}

var runtimeScenarios = []scenario{
	{"controller-runtime's client and cache", func(t *testing.T, s scene) {
		scheme := newScheme(t)
		c := must(ctrlclient.New(s.config, ctrlclient.Options{Scheme: scheme}))(t)
		patch := throughControllerRuntime(t, s, c)
		// Had the reply widened the patch, this would conflict, or undo the other edit.
		s.mergePatch(t, "{spec: {project: theirs}}")
		check(t, c.Apply(s.ctx, patch, ctrlclient.FieldOwner("limits"), ctrlclient.ForceOwnership))

		cached := must(cache.New(s.config, cache.Options{Scheme: scheme}))(t)
		go func() { _ = cached.Start(s.ctx) }()
		cached.WaitForCacheSync(s.ctx)
		var app argocd.Application
		check(t, cached.Get(s.ctx, ctrlclient.ObjectKey{Namespace: s.namespace, Name: "a"}, &app))
		assert.JSON(t, app.Spec.Project, "theirs")
	}},
	{"controller-runtime applies an Input", func(t *testing.T, s scene) {
		c := must(ctrlclient.New(s.config, ctrlclient.Options{Scheme: newScheme(t)}))(t)
		desired := newApp("a")
		desired.Spec.Source.Helm = &argocd.ApplicationSourceHelm{ValuesObject: crd.MustParseJSON(`{"z": "a&b<c>\u2028", "a": [1.0, 1e3, 9007199254740993]}`)}
		check(t, ctrlclient.NewNamespacedClient(c, s.namespace).Apply(s.ctx, desired.DeepCopy(), ctrlclient.FieldOwner("operator")))

		var live argocd.Application
		check(t, c.Get(s.ctx, ctrlclient.ObjectKey{Namespace: s.namespace, Name: "a"}, &live))
		for _, got := range []*argocd.Application{&live, must(s.apps.Get(s.ctx, "a", get))(t)} {
			if !equality.Semantic.DeepEqual(desired.Spec, got.Spec) {
				t.Errorf("wrote %s, and read %s", crd.MustJSON(desired.Spec), crd.MustJSON(got.Spec))
			}
		}
		// Unlike a Patch, an Input takes what it is given, even its own stored object.
		live.Spec.Project = "fetched"
		check(t, json.Unmarshal(crd.MustJSON(live), desired))
		assert.JSON(t, desired.Spec.Project, "fetched")
	}},
	{"controller-runtime's fake client", func(t *testing.T, s scene) {
		scheme, mapper := newScheme(t), meta.NewDefaultRESTMapper(nil)
		for _, kind := range []string{"Application", "ApplicationList"} {
			mapper.Add(argocd.SchemeGroupVersion.WithKind(kind), meta.RESTScopeNamespace)
		}
		throughControllerRuntime(t, s, fake.NewClientBuilder().WithScheme(scheme).WithRESTMapper(mapper).Build())
	}},
}
