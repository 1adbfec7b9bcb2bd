package argocd

import (
	"context"
	"errors"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

// These tests look for waits that succeed although they should not, or never end.

func TestBadSpecIsBlocked(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spoil   func(*scene)
		message string
	}{
		"repository": {func(s *scene) { s.source.RepoURL += "/missing" }, "ComparisonError"},
		"path":       {func(s *scene) { s.source.Path = new("missing") }, "app path does not exist"},
		"revision":   {func(s *scene) { s.source.TargetRevision = new("missing") }, "unable to resolve 'missing'"},
		"commit": {func(s *scene) {
			s.push("app/web.yaml", "apiVersion: v1\nkind: [\nmetadata:")
			s.refresh()
		}, "Failed to unmarshal"},
		"project": {func(s *scene) { s.in.Spec.Project = "missing" }, "project missing which does not exist"},
		"cluster": {func(s *scene) { s.in.Spec.Destination.Name = new("missing") }, "no clusters with this name"},
		"destination": {func(s *scene) {
			s.applyProject(func(project *argocd.AppProjectSpec) { project.Destinations[0].Namespace = &s.name })
			s.in.Spec.Destination.Namespace = new("default")
		}, "do not match any of the allowed destinations"},
	} {
		t.Run(name+" of a healthy Application", func(t *testing.T) {
			s := parallel(t)
			s.pushImage("good")
			s.deploy()
			c.spoil(s)
			s.apply()
			s.wantError(failure(s.healthy()), client.ErrBlocked, c.message)
		})
	}
	t.Run("repository of a new Application", func(t *testing.T) {
		s := parallel(t)
		s.in.Spec.Source.RepoURL += "/missing"
		s.apply()
		s.wantError(failure(s.healthy()), client.ErrBlocked, "ComparisonError")
	})
}

func TestProjectThatComesLater(t *testing.T) {
	t.Parallel()
	s := newScene(t, 5*time.Minute)
	s.pushImage("good")
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.in.Spec.Project = s.name
	s.apply()
	s.until(func(app *argocd.Application) bool { return len(app.GetStatus().GetConditions()) > 0 })
	time.Sleep(2 * time.Second)
	s.applyProject(func(*argocd.AppProjectSpec) {})
	// Argo CD finds the project at its next poll, which a refresh brings forward.
	refresh := time.AfterFunc(20*time.Second, func() { _, _ = s.apps.Refresh(s.ctx, s.name, client.RefreshOptions{}) })
	defer refresh.Stop()
	must(s.healthy())(t)
	s.wantImage("good")
}

func (s *scene) drift() {
	patch := []byte(`{"data": {"value": "drifted"}}`)
	must(kube.CoreV1().ConfigMaps(s.name).Patch(s.ctx, "a", types.MergePatchType, patch, metav1.PatchOptions{}))(s.t)
}

func isOutOfSync(app *argocd.Application) bool {
	return app.GetStatus().GetSync().GetStatus() == argocd.SyncStatusCodeOutOfSync
}

func TestRemovedIgnoreRule(t *testing.T) {
	s := parallel(t)
	s.push("app/a.yaml", configMap("a", "1"))
	s.in.Spec.IgnoreDifferences = []argocd.ResourceIgnoreDifferences{{Kind: "ConfigMap", JSONPointers: []string{"/data"}}}
	s.deploy()
	s.drift()
	must(s.synced())(t)
	s.in.Spec.IgnoreDifferences = nil
	s.apply()
	s.wantError(failure(s.synced()), client.ErrBlocked, "auto-sync is off", "ConfigMap a")
}

func TestChangedNamespaceMetadata(t *testing.T) {
	t.Parallel()
	for name, heals := range map[string]bool{"with selfHeal": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.pushImage("good")
			policy := s.autoSync(argocd.SyncPolicyAutomated{Prune: new(true), SelfHeal: &heals})
			policy.SyncOptions = []string{argocd.SyncOptionCreateNamespace}
			policy.ManagedNamespaceMetadata = &argocd.ManagedNamespaceMetadata{Labels: map[string]string{"team": "a"}}
			s.deploy()
			policy.ManagedNamespaceMetadata.Labels["team"] = "b"
			s.apply()
			if _, err := s.synced(); !heals {
				s.wantError(err, client.ErrBlocked, "the namespace's metadata")
			} else if check(t, err); must(kube.CoreV1().Namespaces().Get(s.ctx, s.name, get))(t).Labels["team"] != "b" {
				t.Error("the namespace has the old label")
			}
		})
	}
}

func TestOnlyANullIsAdded(t *testing.T) {
	s := parallel(t)
	s.pushChart()
	s.autoSync(argocd.SyncPolicyAutomated{})
	check(t, s.in.Spec.Source.SetHelmValue(1, "other"))
	s.deploy()
	check(t, s.in.Spec.Source.SetHelmValue(nil, "tag"))
	s.deploy()
	s.wantImage("none")
}

func TestDegraded(t *testing.T) {
	s := parallel(t)
	s.push("app/web.yaml", deployment(broken), "app/a.yaml", configMap("a", "1"))
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.apply()
	s.wantError(failure(s.healthy()), client.ErrDegraded, "degraded: Deployment web")
	must(s.synced())(t)
	s.pushImage("good")
	s.refresh()
	must(s.healthy())(t)
}

func closeWindow(project *argocd.AppProjectSpec) {
	project.SyncWindows = []argocd.SyncWindow{
		{Kind: new("deny"), Schedule: new("* * * * *"), Duration: new("1h"), Applications: []string{"*"}},
	}
}

func TestSyncWindow(t *testing.T) {
	t.Parallel()
	t.Run("manual", func(t *testing.T) {
		s := parallel(t)
		s.push("app/a.yaml", configMap("a", "1"))
		s.applyProject(closeWindow)
		s.apply()
		s.sync(client.SyncOptions{})
		s.wantError(failure(s.operation()), client.ErrBlocked, "blocked by sync window", "when the window opens", "Terminate")
		must(s.apps.Terminate(s.ctx, s.name))(t)
		s.wantError(failure(s.operation()), client.ErrOperationFailed, "terminated")
		s.applyProject(func(*argocd.AppProjectSpec) {})
		s.refresh()
		if s.wantError(failure(s.synced()), client.ErrOperationFailed); s.hasConfigMap("a") {
			t.Error("the terminated sync was deployed")
		}
	})
	t.Run("automatic", func(t *testing.T) {
		s := parallel(t)
		s.push("app/a.yaml", configMap("a", "1"))
		s.applyProject(closeWindow)
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.apply()
		s.wantError(failure(s.healthy()), client.ErrBlocked, "sync window")
	})
}

// TestOverlookedAutoSync starts from the status that a busy controller leaves when it compares a new
// commit while it still takes the last operation to be running. That looks like a closed window.
func TestOverlookedAutoSync(t *testing.T) {
	s := parallel(t)
	s.push("app/a.yaml", configMap("a", "1"))
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.deploy()
	readOnly := s.withVerbs("list", "watch")
	time.Sleep(2 * time.Second)

	commit := s.push("app/b.yaml", configMap("b", "1"))
	status := []byte(`{"status": {"sync": {"status": "OutOfSync", "revision": "` + commit + `"}}}`)
	stored := must(dynamic.NewForConfig(config))(t).Resource(argocd.SchemeGroupVersion.WithResource("applications")).Namespace("argocd")
	must(stored.Patch(s.ctx, s.name, types.MergePatchType, status, metav1.PatchOptions{}))(t)

	// Someone who cannot ask for a refresh has to wait for the poll, and is not told of a window.
	if _, err := readOnly.WaitSynced(s.briefly(20*time.Second), s.name); errors.Is(err, client.ErrBlocked) {
		t.Error(err)
	}
	must(s.apps.WaitSynced(s.briefly(time.Minute), s.name))(t)
	if !s.hasConfigMap("b") {
		t.Error("the wait ended before the commit was deployed")
	}
}

func TestAutoSyncWillNotAct(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change  func(*scene)
		message string
	}{
		"drift": {func(s *scene) {
			s.drift()
			s.until(isOutOfSync)
		}, "selfHeal is off"},
		"new namespace": {func(s *scene) {
			s.in.Spec.Destination.Namespace = new(s.name + "-new")
			s.apply()
		}, "selfHeal is off"},
		"dry run": {func(s *scene) {
			s.push("app/a.yaml", configMap("a", "2"))
			s.sync(client.SyncOptions{DryRun: true})
			must(s.operation())(s.t)
			s.refresh()
		}, "a dry run has used up"},
		"nothing would be left": {func(s *scene) {
			s.autoSync(argocd.SyncPolicyAutomated{Prune: new(true)})
			s.apply()
			s.push("app/a.yaml", "", "app/README", "Empty.")
			s.refresh()
		}, "will wipe out all resources"},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.push("app/a.yaml", configMap("a", "1"))
			s.autoSync(argocd.SyncPolicyAutomated{})
			s.deploy()
			c.change(s)
			s.wantError(failure(s.healthy()), client.ErrBlocked, c.message)
		})
	}
}

func TestNeverSynced(t *testing.T) {
	s := parallel(t)
	s.pushImage("good")
	s.apply()
	s.wantError(failure(s.healthy()), client.ErrBlocked, "auto-sync is off; call Sync")
}

func TestTimeoutSaysWhatIsOpen(t *testing.T) {
	s := parallel(t)
	s.pushImage(stuck)
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.apply()
	must(s.synced())(t)
	_, err := s.apps.WaitHealthy(s.briefly(2*time.Second), s.name)
	s.wantError(err, context.DeadlineExceeded, "is Progressing and Synced (waiting for its resources to become Healthy)")
}

func TestFailedSync(t *testing.T) {
	s := parallel(t)
	s.push("app/service.yaml", invalidService)
	s.autoSync(argocd.SyncPolicyAutomated{}).Retry = &argocd.RetryStrategy{Limit: new(int64(0))}
	s.apply()
	s.wantError(failure(s.healthy()), client.ErrOperationFailed, "99999")
	s.wantError(failure(s.synced()), client.ErrOperationFailed, "99999")
	s.in.Spec.Source.Directory = &argocd.ApplicationSourceDirectory{Exclude: new("service.yaml")}
	s.deploy()
}
