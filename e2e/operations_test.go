package e2e

import (
	"strings"
	"testing"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// createWithStatus creates a fixture's Application as "a", and writes its status as the controller does.
func (s scene) createWithStatus(t *testing.T, folder string) {
	t.Helper()
	in := must(argocd.ReadManifests(strings.NewReader(manifestFixture(t, folder, "app.yaml"))))(t)[0].(*argocd.ApplicationInput)
	in.Metadata = crd.Meta{Name: "a"}
	must(s.apps.Create(s.ctx, in, create))(t)
	s.mergePatch(t, manifestFixture(t, folder, "status-merge-patch.json"))
}

// These need no controller. The folder argocd has the tests that run on the real ones.
var operationScenarios = []scenario{
	{"what a sync requests", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.SyncPolicy = &argocd.SyncPolicy{
			SyncOptions: []string{argocd.SyncOptionCreateNamespace},
			Retry:       &argocd.RetryStrategy{Limit: new(int64(2))},
		}
		must(s.apps.Create(s.ctx, in, create))(t)
		s.mergePatch(t, "{status: {sourceType: Helm, operationState: {operation: {}, phase: Running, startedAt: '2030-01-01T00:00:00Z'}}}")
		app := must(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "abc", Prune: true, Force: true}))(t)
		assert.JSON(t, app.Operation, `{initiatedBy: {username: `+program+`}, retry: {limit: 2},
			sync: {revision: abc, prune: true, syncOptions: [CreateNamespace=true], syncStrategy: {hook: {force: true}}}}`)
		assert.JSON(t, app.Status, "{sourceType: Helm}")
	}},
	{"a sync of several sources", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.SetSources(*in.Spec.Source, *in.Spec.Source)
		must(s.apps.Create(s.ctx, in, create))(t)
		wantError(t, failure(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revision: "abc"})), nil, "has 2 sources")
		app := must(s.apps.Sync(s.ctx, "a", client.SyncOptions{Revisions: []string{"a", "b"}}))(t)
		assert.JSON(t, app.GetOperation().GetSync(), "{revisions: [a, b]}")
	}},
	{"refreshes on top of each other", func(t *testing.T, s scene) {
		s.createWithStatus(t, "wait-values-object-null")
		for _, step := range []struct {
			hard bool
			want string
		}{{false, "normal"}, {true, "hard"}, {false, "hard"}} {
			app := must(s.apps.Refresh(s.ctx, "a", client.RefreshOptions{Hard: step.hard}))(t)
			assert.JSON(t, app.Annotations, argocd.AnnotationKeyRefresh+": "+step.want)
		}
		wantError(t, failure(s.apps.WaitSynced(briefly(t), "a")), isTimeout, "a refresh is pending")
		// Nothing is left to tell the controller by, so this one has to wait for it.
		wantError(t, failure(s.apps.Refresh(briefly(t), "a", client.RefreshOptions{})), isTimeout, "an earlier refresh")
	}},
	{"a null that the status has lost", func(t *testing.T, s scene) {
		s.createWithStatus(t, "wait-values-object-null")
		// This gives the spec and the status the same time.
		s.mergePatch(t, "{spec: {revisionHistoryLimit: 1}}")
		before := must(s.apps.Get(s.ctx, "a", get))(t)
		must(s.apps.WaitHealthy(s.ctx, "a"))(t)
		// A controller that had just written could have missed the null, so it gets a write that leaves nothing.
		if after := must(s.apps.Get(s.ctx, "a", get))(t); after.ResourceVersion == before.ResourceVersion || len(after.Annotations) > 0 {
			t.Errorf("the resource version went from %s to %s, with the annotations %v", before.ResourceVersion, after.ResourceVersion, after.Annotations)
		}
	}},
	// The hydrator needs a commit server, so these statuses follow its source code.
	{"the hydrator", func(t *testing.T, s scene) {
		s.createWithStatus(t, "wait-hydrator-dry-source")
		stillWaits := func(reason string) {
			t.Helper()
			wantError(t, failure(s.apps.WaitHealthy(briefly(t), "a")), isTimeout, reason)
		}
		wantError(t, failure(s.apps.WaitHealthy(s.ctx, "a")), is(client.ErrBlocked), "hydration failed: cannot push")
		app := must(s.apps.Refresh(s.ctx, "a", client.RefreshOptions{}))(t)
		assert.JSON(t, app.Annotations[argocd.AnnotationKeyHydrate], "normal")
		s.mergePatch(t, "{metadata: {annotations: {argocd.argoproj.io/refresh: null}}}")
		stillWaits("a refresh is pending")
		s.mergePatch(t, "{metadata: {annotations: null}, status: {sourceHydrator: {currentOperation: {phase: Hydrating}}}}")
		stillWaits("not hydrated yet")
		s.mergePatch(t, `{status: {sync: {revision: bbb}, sourceHydrator: {currentOperation:
			{phase: Hydrated, drySHA: dry, hydratedSHA: ccc, finishedAt: "2026-01-01T00:01:00Z"}}}}`)
		stillWaits("not compared with the hydrated commit")
		s.mergePatch(t, `{status: {sync: {revision: ccc}, reconciledAt: "2026-01-01T00:01:00Z"}}`)
		must(s.apps.WaitHealthy(s.ctx, "a"))(t)
		must(s.apps.WaitRevision(s.ctx, "a", "dry"))(t)
		s.mergePatch(t, "{spec: {sourceHydrator: {drySource: {targetRevision: v3}}}}")
		stillWaits("not hydrated yet")
	}},
}
