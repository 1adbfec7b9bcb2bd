package argocd

import (
	"context"
	"slices"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// These tests look for calls that fail although they should not.

func TestValuesThatTheStatusLoses(t *testing.T) {
	t.Parallel()
	const values = `{"tag": "a", "resources": null, "deep": {"list": [{"b": null}, null], "c": null}, "id": 9007199254740993}`
	for name, sources := range map[string]int{"one source": 1, "two": 2} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.pushChart()
			s.autoSync(argocd.SyncPolicyAutomated{})
			s.in.Spec.Source.Helm = &argocd.ApplicationSourceHelm{ValuesObject: crd.JSON(values)}
			reference := argocd.ApplicationSource{RepoURL: s.in.Spec.Source.RepoURL, Ref: new("values")}
			s.in.Spec.SetSources([]argocd.ApplicationSource{*s.in.Spec.Source, reference}[:sources]...)
			s.deploy()
			s.wantImage("a")
			check(t, s.in.Spec.GetSource().SetHelmValue("b", "tag"))
			s.deploy()
			s.wantImage("b")
		})
	}
}

func TestOnlyPruningIsLeft(t *testing.T) {
	s := parallel(t)
	s.push("app/a.yaml", configMap("a", "1"), "app/web.yaml", deployment("1"))
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.deploy()
	commit := s.push("app/a.yaml", "", "app/web.yaml", deployment("2"))
	s.refresh()
	must(s.healthy())(t)
	s.wantImage("2")
	must(s.apps.WaitRevision(s.ctx, s.name, commit))(t)
	s.wantError(failure(s.synced()), client.ErrBlocked, "only pruning is left", "ConfigMap a")
	s.sync(client.SyncOptions{Prune: true})
	if must(s.synced())(t); s.hasConfigMap("a") {
		t.Error("the ConfigMap was not pruned")
	}
}

func TestFixArrivesDuringRetries(t *testing.T) {
	s := parallel(t)
	s.push("app/service.yaml", invalidService)
	s.autoSync(argocd.SyncPolicyAutomated{}).Retry = &argocd.RetryStrategy{Limit: new(int64(1)), Backoff: &argocd.Backoff{Duration: new("5s")}}
	s.apply()
	result := make(chan error, 1)
	go func() { result <- failure(s.healthy()) }()
	s.until(func(app *argocd.Application) bool { return app.GetStatus().GetOperationState().GetRetryCount() > 0 })
	s.push("app/service.yaml", "", "app/web.yaml", deployment("fixed"))
	s.refresh()
	check(t, <-result)
	s.wantImage("fixed")
}

// withZeros gives the spec the values that the controller drops when it starts a sync.
func (s *scene) withZeros(tag string) {
	s.in.Spec.Project = ""
	s.in.Spec.GetSource().Helm = &argocd.ApplicationSourceHelm{Parameters: []argocd.HelmParameter{
		{Name: new("tag"), Value: &tag, ForceString: new(false)},
		{Name: new("empty"), Value: new("")},
	}}
}

func heldBy(manager string, object metav1.Object) bool {
	return slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		var held struct {
			Spec crd.JSON `json:"f:spec"`
		}
		return entry.Manager == manager && crd.MustJSON(entry.FieldsV1).Decode(&held) == nil && held.Spec != nil
	})
}

func TestApplyAfterTheControllerRewrote(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ edit, path string }{
		"source":  {"/spec/source/helm/parameters/0/value", ".spec.source.helm.parameters"},
		"sources": {"/spec/sources/0/helm/parameters/0/value", ".spec.sources"},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.pushChart()
			s.push("extra/a.yaml", configMap("a", "1"))
			s.autoSync(argocd.SyncPolicyAutomated{})
			single := *s.in.Spec.Source
			if name == "sources" {
				plain := &argocd.ApplicationSourceDirectory{Recurse: new(false), Include: new("*.yaml")}
				s.in.Spec.SetSources(single, argocd.ApplicationSource{RepoURL: single.RepoURL, Path: new("extra"), Directory: plain})
			}
			s.withZeros("1")
			first := s.deploy()
			if !heldBy("argocd-application-controller", first) {
				t.Fatal("the controller has rewritten nothing, so the test shows little")
			}
			assert.JSON(t, s.apply().Spec, string(crd.MustJSON(first.Spec)))
			s.withZeros("2")
			s.deploy()
			s.wantImage("2")

			s.apply()
			s.run("kubectl", "patch", "application", s.name, "--type=json", `--patch=[{"op": "replace", "path": "`+c.edit+`", "value": "theirs"}]`)
			must(s.healthy())(t)
			s.wantImage("theirs")
			_, err := s.apps.Apply(s.ctx, s.in, apply)
			if assert.Error(t, err, "kubectl-patch", c.path); !apierrors.IsConflict(err) {
				t.Errorf("got %v", err)
			}
			must(s.apps.Apply(s.ctx, s.in, metav1.ApplyOptions{Force: true}))(t)
			must(s.healthy())(t)

			// What the controller took over still goes when the Input drops it.
			s.in.Spec.Project = "default"
			s.in.Spec.SetSources(single)
			assert.JSON(t, s.apply().Spec, string(crd.MustJSON(s.in.Spec)))
		})
	}
}

func TestApplyAfterTheSetControllerRewrote(t *testing.T) {
	s := parallel(t)
	s.push("app/README", "Empty.")
	sets, set := sdk.ApplicationSets("argocd"), s.newSet("-a")
	must(s.deploySet(set))(t)
	rewritten := must(sets.Get(s.ctx, s.name, get))(t)
	if !heldBy("argocd", rewritten) {
		t.Fatal("the controller has rewritten nothing, so the test shows little")
	}
	assert.JSON(t, must(sets.Apply(s.ctx, set, apply))(t).Spec, string(crd.MustJSON(rewritten.Spec)))
	set = s.newSet("-b", "-c")
	apps := must(s.deploySet(set))(t)
	assert.JSON(t, []string{apps[0].Name, apps[len(apps)-1].Name}, "["+s.name+"-b, "+s.name+"-c]")

	child := apps[0].Input()
	check(t, child.Spec.EditSources(func(source *argocd.ApplicationSource) error {
		source.Path = new("elsewhere")
		return nil
	}))
	assert.Error(t, failure(s.apps.Apply(s.ctx, child, apply)), "conflict", ".spec.source.path")
	s.run("kubectl", "patch", "applicationset", s.name, "--type=json", `--patch=[{"op": "remove", "path": "/spec/generators/0/list/elements/0"}]`)
	must(sets.WaitHealthy(s.ctx, s.name))(t)
	assert.Error(t, failure(sets.Apply(s.ctx, set, apply)), "kubectl-patch", ".spec.generators")
}

func TestWaitsNeedOnlyReadAccess(t *testing.T) {
	s := parallel(t)
	reader := s.withVerbs("list", "watch")
	commit := s.pushImage("good")
	s.apply()
	s.sync(client.SyncOptions{})
	for _, wait := range []func(context.Context, string) (*argocd.Application, error){reader.WaitOperation, reader.WaitSynced, reader.WaitHealthy} {
		must(wait(s.ctx, s.name))(t)
	}
	must(reader.WaitRevision(s.ctx, s.name, commit))(t)
	s.in.Spec.Project = "missing"
	s.apply()
	s.wantError(failure(reader.WaitHealthy(s.ctx, s.name)), client.ErrBlocked, "does not exist")
}
