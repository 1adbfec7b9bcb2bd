package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func setRevision(revision string) func(*argocd.ApplicationInput) error {
	return func(in *argocd.ApplicationInput) error {
		return in.Spec.EditSources(func(source *argocd.ApplicationSource) error {
			source.TargetRevision = &revision
			return nil
		})
	}
}

var updateScenarios = []scenario{
	{"update keeps what it leaves alone", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Metadata.Labels, in.Metadata.Finalizers = map[string]string{"a": "b"}, []string{"example.com/keep"}
		in.Spec.Source.Helm = &argocd.ApplicationSourceHelm{ValuesObject: crd.JSON(`{"id":9007199254740993,"off":null}`)}
		must(s.apps.Create(s.ctx, in, create))(t)
		s.mergePatch(t, "{operation: {sync: {prune: true}}, status: {health: {status: Healthy}}}")
		app := must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t)
		assert.JSON(t, app.Spec.Source, `{repoURL: "https://git.example.com/shop.git", targetRevision: v2, helm: {valuesObject: {id: 9007199254740993, "off": null}}}`)
		assert.JSON(t, app.Operation, "{sync: {prune: true}}")
		assert.JSON(t, app.Status, "{health: {status: Healthy}}")
		assert.JSON(t, app.Input().Metadata, "{name: a, namespace: "+s.namespace+", labels: {a: b}, finalizers: [example.com/keep]}")

		app = must(s.apps.Update(s.ctx, "a", func(in *argocd.ApplicationInput) error {
			in.Metadata.Labels, in.Operation = nil, &argocd.Operation{Sync: &argocd.SyncOperation{}}
			return in.Spec.EditSources(func(source *argocd.ApplicationSource) error {
				source.Helm = nil
				return nil
			})
		}, update))(t)
		if app.Spec.Source.GetHelm() != nil || app.Labels != nil || !crd.Equal(app.GetOperation().GetSync(), argocd.SyncOperation{}) {
			t.Errorf("what was removed is still there: %+v", app)
		}
	}},
	{"no change, no write", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		readOnly := s.appsThrough(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
			if r.Method != http.MethodGet {
				t.Errorf("unexpected %s", r.Method)
			}
			return next.RoundTrip(r)
		})
		must(readOnly.Update(s.ctx, "a", setRevision("v1"), update))(t)
		refusal := errors.New("no")
		if _, err := readOnly.Update(s.ctx, "a", func(in *argocd.ApplicationInput) error {
			in.Spec.Project = "half done"
			return refusal
		}, update); !errors.Is(err, refusal) {
			t.Errorf("got %v", err)
		}
	}},
	{"twenty concurrent updates", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		var writers sync.WaitGroup
		for i := range 20 {
			writers.Go(func() {
				if _, err := s.apps.Update(s.ctx, "a", func(in *argocd.ApplicationInput) error {
					in.Spec.Info = append(in.Spec.Info, argocd.Info{Name: fmt.Sprint(i)})
					return nil
				}, update); err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if info := must(s.apps.Get(s.ctx, "a", get))(t).Spec.Info; len(info) != 20 {
			t.Errorf("%d of 20 updates took effect", len(info))
		}
	}},
}
