package e2e

import (
	"net/http"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func specPatch(spec argocd.ApplicationSpecPatch) *argocd.ApplicationPatch {
	return &argocd.ApplicationPatch{Metadata: crd.Meta{Name: "a"}, Spec: &spec}
}

func withAutomated(automated *argocd.SyncPolicyAutomated) *argocd.ApplicationInput {
	in := newApp("a")
	in.Spec.SyncPolicy = &argocd.SyncPolicy{Automated: automated}
	return in
}

var pruning = &argocd.SyncPolicyAutomated{Prune: new(true)}

var applyScenarios = []scenario{
	{"apply keeps status and removes what it no longer declares", func(t *testing.T, s scene) {
		must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
		s.mergePatch(t, "{status: {health: {status: Healthy}}}")
		app := must(s.apps.Apply(s.ctx, newApp("a"), apply))(t)
		if app.Spec.SyncPolicy != nil || app.GetStatus().GetHealth().GetStatus() != argocd.HealthStatusCodeHealthy {
			t.Errorf("got %+v", app)
		}
	}},
	{"apply after create", func(t *testing.T, s scene) {
		for name, manager := range map[string]string{"default": "", "named": "platform"} {
			for _, project := range []string{"default", "changed"} {
				in := withAutomated(pruning)
				in.Metadata.Name = name + project
				must(s.apps.Create(s.ctx, in, metav1.CreateOptions{FieldManager: manager}))(t)
				in.Spec.Project, in.Spec.SyncPolicy = project, nil
				if app := must(s.apps.Apply(s.ctx, in, metav1.ApplyOptions{FieldManager: manager}))(t); app.Spec.Project != project || app.Spec.SyncPolicy != nil {
					t.Errorf("%s: got %+v", app.Name, app.Spec)
				}
			}
		}
	}},
	{"apply spares a status that its own manager wrote", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), metav1.CreateOptions{FieldManager: "other"}))(t)
		s.mergePatch(t, "{status: {health: {status: Healthy}}}")
		assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), metav1.ApplyOptions{FieldManager: "other"}))(t).Status, "{health: {status: Healthy}}")
	}},
	{"apply empties an object", func(t *testing.T, s scene) {
		stored := must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
		emptied := withAutomated(&argocd.SyncPolicyAutomated{})
		assert.JSON(t, must(s.apps.Apply(s.ctx, emptied, metav1.ApplyOptions{DryRun: dryRun}))(t).Spec.SyncPolicy, "{automated: {}}")
		invalid := emptied.DeepCopy()
		invalid.Metadata.Labels = map[string]string{"not a key": ""}
		wantError(t, failure(s.apps.Apply(s.ctx, invalid, apply)), apierrors.IsInvalid, "not a key")
		if now := must(s.apps.Get(s.ctx, "a", get))(t); now.ResourceVersion != stored.ResourceVersion {
			t.Error("a dry run or a refused apply changed the object")
		}
		assert.JSON(t, must(s.apps.Apply(s.ctx, emptied, apply))(t).Spec.SyncPolicy, "{automated: {}}")
		assert.JSON(t, must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t).Spec.SyncPolicy, "{automated: {prune: true}}")
		assert.JSON(t, must(s.apps.Apply(s.ctx, withAutomated(nil), apply))(t).Spec.SyncPolicy, "{}")
	}},
	{"conflicts fail unless forced", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		s.mergePatch(t, "{spec: {project: theirs, info: [{name: a, value: b}]}}")
		wantError(t, failure(s.apps.Apply(s.ctx, newApp("a"), apply)), apierrors.IsConflict, ".spec.project")
		ours := specPatch(argocd.ApplicationSpecPatch{Info: []argocd.Info{{Name: "c"}}})
		wantError(t, failure(s.apps.Patch(s.ctx, ours, apply)), apierrors.IsConflict, ".spec.info")
		assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), metav1.ApplyOptions{Force: true}))(t).Spec.Project, "default")
		assert.JSON(t, must(s.apps.Patch(s.ctx, ours, metav1.ApplyOptions{Force: true}))(t).Spec.Info, `[{name: c, value: ""}]`)
	}},
	{"a fetched object can be applied, and does not sync again", func(t *testing.T, s scene) {
		must(s.apps.Apply(s.ctx, newApp("a"), apply))(t)
		s.mergePatch(t, "{operation: {sync: {prune: true}}, status: {sourceType: Helm}}")
		in := must(s.apps.Get(s.ctx, "a", get))(t).Input()
		s.mergePatch(t, "{operation: null}")
		if app := must(s.apps.Apply(s.ctx, in, apply))(t); app.Operation != nil || app.Status == nil {
			t.Errorf("got %+v", app)
		}
	}},
	{"patches remove nothing", func(t *testing.T, s scene) {
		must(s.apps.Apply(s.ctx, newApp("a"), apply))(t)
		var app *argocd.Application
		for _, patch := range []*argocd.ApplicationPatch{
			specPatch(argocd.ApplicationSpecPatch{RevisionHistoryLimit: new(int64(3))}),
			specPatch(argocd.ApplicationSpecPatch{RevisionHistoryLimit: new(int64(4))}),
			specPatch(argocd.ApplicationSpecPatch{Source: &argocd.ApplicationSourcePatch{Path: new("deploy")}}),
			{Metadata: crd.Meta{Name: "a", Finalizers: []string{"example.com/a"}, Labels: map[string]string{"a": "1"}}},
			{Metadata: crd.Meta{Name: "a", Finalizers: []string{"example.com/b"}, Labels: map[string]string{"a": "1"}}},
			{Metadata: crd.Meta{Name: "a", Labels: map[string]string{"b": "2"}}},
			{Metadata: crd.Meta{Name: "a"}},
		} {
			app = must(s.apps.Patch(s.ctx, patch, apply))(t)
		}
		assert.JSON(t, app.Spec, `{project: default, revisionHistoryLimit: 4, destination: {name: in-cluster},
			source: {repoURL: "https://git.example.com/shop.git", targetRevision: v1, path: deploy}}`)
		assert.JSON(t, app.Labels, `{a: "1", b: "2"}`)
		assert.JSON(t, app.Finalizers, "[example.com/a, example.com/b]")
	}},
	{"a patch never creates", func(t *testing.T, s scene) {
		whole := new(argocd.ApplicationPatch)
		check(t, whole.UnmarshalJSON(must(newApp("a").MarshalJSON())(t)))
		wantError(t, failure(s.apps.Patch(s.ctx, whole, apply)), apierrors.IsNotFound, "")

		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		racing := s.appsThrough(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
			if r.Method == http.MethodPatch {
				check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
			}
			return next.RoundTrip(r)
		})
		wantError(t, failure(racing.Patch(s.ctx, whole, apply)), apierrors.IsNotFound, "")
		wantError(t, failure(s.apps.Get(s.ctx, "a", get)), apierrors.IsNotFound, "")
	}},
}
