package e2e

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func (s scene) standIn() *standIn { return newStandIn(s.raw("applications", s.namespace)) }

var operationScenarios = []scenario{
	{"a leftover Healthy does not count", func(t *testing.T, s scene) {
		controller, in := s.standIn(), withAutomated(&argocd.SyncPolicyAutomated{})
		// The controller drops these from comparedTo.
		in.Spec.Source.Path, in.Spec.Source.Directory = new(""), &argocd.ApplicationSourceDirectory{Recurse: new(false)}
		must(s.apps.Create(s.ctx, in, create))(t)
		controller.settle(s.ctx)
		must(s.apps.WaitHealthy(s.ctx, "a"))(t)

		must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t)
		wantError(t, failure(s.apps.WaitHealthy(briefly(t), "a")), isTimeout, "Healthy and Synced (not compared with the current spec)")
		controller.step(s.ctx)
		wantError(t, failure(s.apps.WaitHealthy(briefly(t), "a")), isTimeout, "Healthy and OutOfSync")
		app := must(s.onceWatching(t, func() { controller.settle(s.ctx) }).WaitHealthy(s.ctx, "a"))(t)
		if got := app.Status.GetOperationState().GetSyncResult().GetSource().GetTargetRevision(); got != "v2" || app.Status.Sync.Status != argocd.SyncStatusCodeSynced {
			t.Errorf("the wait ended at %q, %s", got, app.Status.Sync.Status)
		}
	}},
	{"sync", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.SyncPolicy = &argocd.SyncPolicy{SyncOptions: []string{argocd.SyncOptionCreateNamespace}}
		must(s.apps.Create(s.ctx, in, create))(t)
		wantError(t, failure(s.apps.WaitOperation(s.ctx, "a")), is(client.ErrNoOperation), "")
		app := must(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "abc", Prune: true}))(t)
		assert.JSON(t, app.Operation, "{sync: {revision: abc, prune: true, syncOptions: [CreateNamespace=true]}}")
		wantError(t, failure(s.apps.Sync(s.ctx, "a", client.SyncOptions{})), is(client.ErrOperationPending), "")
		s.standIn().run(t)
		if phase := must(s.apps.WaitOperation(s.ctx, "a"))(t).Status.OperationState.Phase; phase != argocd.OperationPhaseSucceeded {
			t.Errorf("the phase is %s", phase)
		}
		must(s.apps.WaitSynced(s.ctx, "a"))(t)

		app = must(s.apps.Sync(s.ctx, "a", client.SyncOptions{DryRun: true}))(t)
		if app.Status.OperationState != nil || app.Status.Health == nil || app.Operation.Sync.GetPrune() || !app.Operation.Sync.GetDryRun() {
			t.Errorf("got %+v and %+v", app.Operation.Sync, app.Status)
		}
		must(s.apps.WaitOperation(s.ctx, "a"))(t)
		must(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "broken"}))(t)
		wantError(t, failure(s.apps.WaitOperation(s.ctx, "a")), is(client.ErrOperationFailed), "no such revision")
	}},
	{"sync of several sources", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.SetSources(*in.Spec.Source, *in.Spec.Source)
		must(s.apps.Create(s.ctx, in, create))(t)
		wantError(t, failure(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "abc"})), nil, "has 2 sources")
		assert.JSON(t, must(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revisions: []string{"a", "b"}}))(t).Operation, "{sync: {revisions: [a, b]}}")
		s.standIn().run(t)
		must(s.apps.WaitHealthy(s.ctx, "a"))(t)
	}},
	{"a failure ends a wait until the spec moves on", func(t *testing.T, s scene) {
		controller, in := s.standIn(), withAutomated(&argocd.SyncPolicyAutomated{})
		in.Spec.Source.TargetRevision = new("broken")
		must(s.apps.Create(s.ctx, in, create))(t)
		settle := func() { controller.settle(s.ctx) }
		wantError(t, failure(s.onceWatching(t, settle).WaitHealthy(s.ctx, "a")), is(client.ErrOperationFailed), "no such revision")
		wantError(t, failure(s.apps.WaitSynced(s.ctx, "a")), is(client.ErrOperationFailed), "no such revision")
		must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t)
		must(s.onceWatching(t, settle).WaitHealthy(s.ctx, "a"))(t)
	}},
	{"refresh", func(t *testing.T, s scene) {
		controller := s.standIn()
		must(s.apps.Create(s.ctx, withAutomated(pruning), create))(t)
		controller.settle(s.ctx)
		wantError(t, failure(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "v0"})), nil, `auto-sync would go back to "v1"`)
		for _, step := range []struct {
			hard bool
			want string
		}{{false, "normal"}, {true, "hard"}, {false, "hard"}} {
			assert.JSON(t, must(s.apps.Refresh(s.ctx, "a", client.RefreshOptions{Hard: step.hard}))(t).Annotations, "argocd.argoproj.io/refresh: "+step.want)
		}
		wantError(t, failure(s.apps.WaitSynced(briefly(t), "a")), isTimeout, "a refresh is pending")
		controller.settle(s.ctx)
		must(s.apps.WaitSynced(s.ctx, "a"))(t)
	}},
	{"cascading delete", func(t *testing.T, s scene) {
		for finalizer, opts := range map[string]client.CascadeOptions{argocd.ResourcesFinalizerName: {}, argocd.BackgroundPropagationFinalizer: {Background: true}} {
			must(s.apps.Create(s.ctx, newApp("a"), create))(t)
			check(t, s.onceWatching(t, func() {
				assert.JSON(t, must(s.apps.Get(s.ctx, "a", get))(t).Finalizers, "["+finalizer+"]")
				s.standIn().settle(s.ctx)
			}).DeleteCascading(s.ctx, "a", opts))
			wantError(t, failure(s.apps.Get(s.ctx, "a", get)), apierrors.IsNotFound, "")
		}
	}},
}
