package argocd

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

var helmRepository sync.Mutex

// publishChart puts a chart into the Helm repository, whose image tag is its version.
func (s *scene) publishChart(name, version string) {
	s.write(
		"chart/Chart.yaml", "{apiVersion: v2, name: "+name+", version: "+version+"}",
		"chart/values-production.yaml", "{}",
		"chart/templates/web.yaml", deployment("{{ .Chart.Version }}"),
	)
	helmRepository.Lock()
	defer helmRepository.Unlock()
	s.run("helm", "package", "chart", "--destination", os.Getenv("ARGOCD_HELM_DIR"))
	s.run("helm", "repo", "index", os.Getenv("ARGOCD_HELM_DIR"))
}

func TestWaitRevision(t *testing.T) {
	t.Parallel()
	t.Run("commits", func(t *testing.T) {
		s := parallel(t)
		s.autoSync(argocd.SyncPolicyAutomated{})
		first := s.pushImage("1")
		s.apply()
		must(s.apps.WaitRevision(s.ctx, s.name, first))(t)
		must(s.apps.WaitRevision(s.ctx, s.name, s.pushImage("2")[:8]))(t)
		s.wantImage("2")
		must(s.apps.WaitRevision(s.ctx, s.name, s.push("README", "This changes no manifest.")))(t)
		s.pushImage("3")
		must(s.apps.WaitRevision(s.ctx, s.name, "main"))(t)
		s.wantImage("3")
		s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, first, first)), nil, "has 1 sources")
		s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, first)), client.ErrBlocked, "a later commit has replaced it")
	})
	t.Run("the fix for a commit that does not parse", func(t *testing.T) {
		s := parallel(t)
		s.autoSync(argocd.SyncPolicyAutomated{})
		bad := s.push("app/web.yaml", "apiVersion: v1\nkind: [\nmetadata:")
		s.apply()
		s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, bad)), client.ErrBlocked, "Failed to unmarshal")
		must(s.apps.WaitRevision(s.ctx, s.name, s.pushImage("1")))(t)
	})
	t.Run("a chart and a commit", func(t *testing.T) {
		s := parallel(t)
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.publishChart(s.name, "1.0.0")
		commit := s.push("app/a.yaml", configMap("a", "1"))
		chart := argocd.ApplicationSource{RepoURL: os.Getenv("ARGOCD_HELM_URL"), Chart: &s.name, TargetRevision: new("1.*")}
		s.in.Spec.SetSources(chart, *s.in.Spec.Source)
		s.apply()
		s.refresh() // Argo CD may have cached the index from before this chart.
		must(s.apps.WaitRevision(s.ctx, s.name, "1.0.0", commit))(t)
		s.publishChart(s.name, "1.1.0")
		must(s.apps.WaitRevision(s.ctx, s.name, "1.1.0", commit))(t)
		s.wantImage("1.1.0")
	})
	t.Run("seen, and not deployed", func(t *testing.T) {
		s := parallel(t)
		s.pushImage("1")
		s.deploy()
		s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, s.pushImage("2"))), client.ErrBlocked, "auto-sync is off")
	})
	t.Run("deployed under an older spec", func(t *testing.T) {
		s := parallel(t)
		commit := s.pushChart()
		s.apply()
		s.sync(client.SyncOptions{Revision: commit})
		must(s.apps.WaitRevision(s.ctx, s.name, commit))(t)
		s.in.Spec.Source.SetHelmParameter("tag", "2")
		s.apply()
		s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, commit)), client.ErrBlocked, "auto-sync is off")
	})
}

// TestWaitRevisionUnderAnOlderSpec changes the spec in the second in which a sync started, if the
// machine is fast enough. Argo CD's times then cannot tell which came first.
func TestWaitRevisionUnderAnOlderSpec(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*scene){
		"another value":     func(s *scene) { s.source.SetHelmParameter("tag", "2") },
		"another namespace": func(s *scene) { s.in.Spec.Destination.Namespace = new(s.name + "-new") },
		// An update that only removes something leaves no time in managedFields at all.
		"no value": func(s *scene) { s.source.Helm = nil },
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			commit := s.pushQuickChart()
			s.source.SetHelmParameter("tag", "1")
			s.apply()
			s.until(isOutOfSync)
			sleepUntilNextSecond()
			s.sync(client.SyncOptions{Revision: commit})
			must(s.apps.WaitRevision(s.ctx, s.name, commit))(t)
			change(s)
			must(s.apps.Update(s.ctx, s.name, func(in *argocd.ApplicationInput) error {
				in.Spec = s.in.Spec
				return nil
			}, update))(t)
			s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, commit)), client.ErrBlocked, "auto-sync is off")
		})
	}
}

func TestWaitRevisionAfterARollbackAndANewSpec(t *testing.T) {
	s := parallel(t)
	commit := s.pushQuickChart()
	id := s.deploy().GetStatus().GetHistory()[0].ID
	sleepUntilNextSecond()
	must(s.apps.Rollback(s.ctx, s.name, id, client.SyncOptions{}))(t)
	must(s.apps.WaitRevision(s.ctx, s.name, commit))(t)
	s.source.SetHelmParameter("tag", "2")
	s.apply()
	s.wantError(failure(s.apps.WaitRevision(s.ctx, s.name, commit)), client.ErrBlocked, "auto-sync is off")
}

func sleepUntilNextSecond() {
	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
}

// pushQuickChart commits a chart that has only a ConfigMap, and so is healthy as soon as it is synced.
func (s *scene) pushQuickChart() string {
	s.pushChart()
	return s.push("app/templates/web.yaml", "", "app/templates/a.yaml", configMap("a", "{{ .Values.tag }}"))
}

func TestRollback(t *testing.T) {
	s := parallel(t)
	first := s.pushChart()
	s.in.Spec.Source.SetHelmParameter("tag", "1")
	id := s.deploy().GetStatus().GetHistory()[0].ID
	s.push("README", "A later commit.")
	s.in.Spec.Source.SetHelmParameter("tag", "2")
	s.deploy()
	s.wantError(failure(s.apps.Rollback(s.ctx, s.name, 7, client.SyncOptions{})), nil, "no entry 7")
	must(s.apps.Rollback(s.ctx, s.name, id, client.SyncOptions{Initiator: "on-call"}))(t)
	history := must(s.apps.WaitRevision(s.ctx, s.name, first))(t).GetStatus().GetHistory()
	s.wantImage("1")
	must(s.healthy())(t)
	assert.JSON(t, []string{history[0].InitiatedBy.GetUsername(), history[2].InitiatedBy.GetUsername()}, "[argocd.test, on-call]")

	s.autoSync(argocd.SyncPolicyAutomated{})
	s.deploy()
	s.wantImage("2")
	s.wantError(failure(s.apps.Rollback(s.ctx, s.name, id, client.SyncOptions{})), nil, "auto-sync is on")
	s.wantError(failure(s.apps.Sync(s.ctx, s.name, client.SyncOptions{Revision: first})), nil, `auto-sync would go back to "main"`)
}

// secondWave waits for the health of what comes before it.
const secondWave = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {` + argocd.AnnotationSyncWave + `: "1"}}}`

func TestTerminate(t *testing.T) {
	s := parallel(t)
	s.push("app/web.yaml", deployment(stuck), "app/a.yaml", secondWave)
	s.apply()
	s.wantError(failure(s.apps.Terminate(s.ctx, s.name)), client.ErrNoOperation)
	s.wantError(failure(s.operation()), client.ErrNoOperation)
	for _, pause := range []time.Duration{0, 4 * time.Second} {
		s.sync(client.SyncOptions{})
		s.wantError(failure(s.apps.Sync(s.ctx, s.name, client.SyncOptions{})), client.ErrOperationPending)
		if pause > 0 {
			s.wantError(failure(s.apps.WaitOperation(s.briefly(pause), s.name)), context.DeadlineExceeded, "an operation is pending")
		}
		must(s.apps.Terminate(s.ctx, s.name))(t)
		s.wantError(failure(s.operation()), client.ErrOperationFailed, "terminated")
	}
	if s.hasConfigMap("a") {
		t.Error("the second wave was deployed")
	}
}

func TestSyncOptions(t *testing.T) {
	s := parallel(t)
	immutable := func(value string) string {
		return "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, immutable: true, data: {value: " + value + "}}"
	}
	s.push("app/a.yaml", configMap("a", "1"), "app/b.yaml", immutable("x"))
	s.in.Spec.SyncPolicy = &argocd.SyncPolicy{SyncOptions: []string{argocd.SyncOptionCreateNamespace, "PruneLast=false"}}
	s.apply()
	s.until(isOutOfSync)
	s.sync(client.SyncOptions{DryRun: true})
	must(s.operation())(t)
	typo := client.SyncOptions{Resources: []client.SyncResource{{Kind: "ConfigMap", Name: "c"}}}
	s.wantError(failure(s.apps.Sync(s.ctx, s.name, typo)), nil, `no ConfigMap "c"`)

	s.sync(client.SyncOptions{Resources: []client.SyncResource{{Kind: "ConfigMap", Name: "b"}}, Options: []string{argocd.SyncOptionPruneLast}})
	state := must(s.operation())(t).GetStatus().GetOperationState()
	assert.JSON(t, state.GetOperation().GetSync().GetSyncOptions(), "[CreateNamespace=true, PruneLast=true]")
	assert.JSON(t, []bool{s.hasConfigMap("a"), s.hasConfigMap("b")}, "[false, true]")

	s.push("app/b.yaml", immutable("z"))
	s.sync(client.SyncOptions{})
	s.wantError(failure(s.healthy()), client.ErrOperationFailed, "immutable")
	s.sync(client.SyncOptions{Force: true})
	must(s.synced())(t)
	assert.JSON(t, must(kube.CoreV1().ConfigMaps(s.name).Get(s.ctx, "b", get))(t).Data, "{value: z}")
}

func TestSourceEdits(t *testing.T) {
	t.Parallel()
	edit := func(s *scene, tag string, change func(*argocd.ApplicationSource) error) {
		s.t.Helper()
		must(s.apps.Update(s.ctx, s.name, func(in *argocd.ApplicationInput) error { return in.Spec.EditSources(change) }, update))(s.t)
		must(s.healthy())(s.t)
		s.wantImage(tag)
	}
	t.Run("Helm", func(t *testing.T) {
		s := parallel(t)
		s.pushChart()
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.in.Spec.Source.Helm = &argocd.ApplicationSourceHelm{Values: new("tag: text")}
		s.deploy()
		edit(s, "text", func(source *argocd.ApplicationSource) error { return source.SetHelmValue(1, "other", "value") })
		edit(s, "parameter", func(source *argocd.ApplicationSource) error {
			source.SetHelmParameter("tag", "parameter")
			return source.SetHelmValue("value", "tag")
		})
		edit(s, "value", func(source *argocd.ApplicationSource) error {
			source.UnsetHelmParameter("tag")
			return nil
		})
		edit(s, "default", func(source *argocd.ApplicationSource) error { return source.UnsetHelmValue("tag") })
	})
	t.Run("Kustomize", func(t *testing.T) {
		s := parallel(t)
		s.push("app/web.yaml", deployment("1"), "app/kustomization.yaml", "resources: [web.yaml]")
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.deploy()
		edit(s, "2", func(source *argocd.ApplicationSource) error {
			source.SetKustomizeImage("web=other:9")
			source.SetKustomizeImage("web:2")
			return nil
		})
		edit(s, "1", func(source *argocd.ApplicationSource) error {
			source.UnsetKustomizeImage("web")
			return nil
		})
	})
}

func TestApplicationSetWaits(t *testing.T) {
	t.Parallel()
	t.Run("refresh finds a new folder", func(t *testing.T) {
		s := parallel(t)
		s.push("apps/a/a.yaml", configMap("a", "1"))
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.in.Spec.Source.Path = new("{{path}}")
		set := s.newSet()
		set.Spec.Template.Metadata.Name = new(s.name + "-{{path.basename}}")
		set.Spec.Generators[0] = argocd.ApplicationSetGenerator{Git: &argocd.GitGenerator{
			RepoURL: s.in.Spec.Source.RepoURL, Revision: "main", Directories: []argocd.GitDirectoryGeneratorItem{{Path: "apps/*"}},
		}}
		assert.JSON(t, len(must(s.deploySet(set))(t)), "1")
		s.push("apps/b/b.yaml", configMap("b", "1"))
		must(sdk.ApplicationSets("argocd").Refresh(s.ctx, s.name, client.RefreshOptions{}))(t)
		s.eventually("the new folder is deployed", func() bool { return s.hasConfigMap("b") })
	})
	t.Run("a generator fails", func(t *testing.T) {
		s := parallel(t)
		s.push("app/README", "Empty.")
		set := s.newSet("-a")
		must(s.deploySet(set))(t)
		mended := set.DeepCopy()
		set.Spec.GoTemplate = new(true)
		s.wantError(failure(s.deploySet(set)), client.ErrBlocked, `function "name" not defined`)
		must(s.deploySet(mended))(t)
	})
	t.Run("an Application is degraded", func(t *testing.T) {
		s := parallel(t)
		s.pushImage(broken)
		s.autoSync(argocd.SyncPolicyAutomated{})
		s.wantError(failure(s.deploySet(s.newSet("-a"))), client.ErrDegraded, s.name+"-a", "Deployment web")
	})
}
