package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

// TestOverlookedRequests runs no controller, which to the SDK is the same as one that has overlooked a request.
func TestOverlookedRequests(t *testing.T) {
	const (
		operation = "{operation: {sync: {}}}"
		refresh   = "{metadata: {annotations: {" + argocd.AnnotationKeyRefresh + ": normal}}}"
		spec      = "{spec: {source: {targetRevision: other}}}"
	)
	waitHealthy := func(s scene) error { return failure(s.apps.WaitHealthy(s.ctx, "a")) }
	waitRevision := func(s scene) error { return failure(s.apps.WaitRevision(s.ctx, "a", "1.0.0")) }
	cases := map[string]struct {
		request string
		call    func(scene) error
	}{
		"an operation, in WaitHealthy":   {operation, waitHealthy},
		"an operation, in WaitOperation": {operation, func(s scene) error { return failure(s.apps.WaitOperation(s.ctx, "a")) }},
		"an operation, in Terminate":     {operation, func(s scene) error { return failure(s.apps.Terminate(s.ctx, "a")) }},
		"a refresh, in WaitHealthy":      {refresh, waitHealthy},
		"a refresh, in WaitRevision":     {refresh, waitRevision},
		"a spec, in WaitHealthy":         {spec, waitHealthy},
		"a spec, in WaitRevision":        {spec, waitRevision},
		"a deletion":                     {"{}", func(s scene) error { return s.apps.DeleteCascading(s.ctx, "a", client.CascadeOptions{}) }},
	}
	c := startCluster(t, nil)
	sdk := must(client.NewForConfig(c.config))(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	var calls sync.WaitGroup
	defer calls.Wait()
	defer cancel()

	// All calls run at once, since each takes ten seconds to lose patience.
	scenes, requested := map[string]scene{}, map[string]*argocd.Application{}
	for name, overlooked := range cases {
		namespace := fmt.Sprint("scene-", len(scenes))
		s := scene{c, sdk, ctx, namespace, sdk.Applications(namespace)}
		s.createWithStatus(t, "wait-values-object-null")
		s.mergePatch(t, overlooked.request)
		scenes[name], requested[name] = s, must(s.apps.Get(ctx, "a", get))(t)
		calls.Go(func() {
			if err := overlooked.call(s); ctx.Err() == nil {
				t.Errorf("%s: the call ended with %v", name, err)
			}
		})
	}
	for name, s := range scenes {
		_, err := s.apps.WaitFor(ctx, "a", func(app *argocd.Application) (bool, error) {
			isWritten := app.ResourceVersion != requested[name].ResourceVersion
			return isWritten && app.Annotations[argocd.AnnotationKeyRefresh] != "", nil
		})
		if err != nil {
			t.Errorf("%s: the controller was not reminded: %v", name, err)
		}
	}
}
