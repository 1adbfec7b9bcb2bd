package e2e

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"weak"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crdtest"
)

func TestAllHoldsOnePage(t *testing.T) {
	const total, page = 5000, 500
	// Without the cache, lists come from etcd, whose history the test can expire.
	c := startClusterWith(t, crdtest.Options{NoWatchCache: true})
	expiries := 0
	apps := must(client.NewForConfig(c.config))(t).Applications("default")
	counted := must(client.NewForConfig(c.intercepted(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && response.StatusCode == http.StatusGone {
			expiries++
		}
		return response, err
	})))(t).Applications("")
	var writers errgroup.Group
	writers.SetLimit(8)
	for i := range total {
		writers.Go(func() error { return failure(apps.Create(t.Context(), newApp(fmt.Sprintf("app-%04d", i)), create)) })
	}
	check(t, writers.Wait())

	var yielded []weak.Pointer[argocd.ApplicationSource]
	// Left as it is, this resource version would make the server ignore the limit.
	for app, err := range counted.All(t.Context(), metav1.ListOptions{ResourceVersion: "0"}) {
		if check(t, err); app.Name != fmt.Sprintf("app-%04d", len(yielded)) {
			t.Fatalf("item %d is %s", len(yielded), app.Name)
		}
		if yielded = append(yielded, weak.Make(app.Spec.Source)); len(yielded) == total/2 {
			must(apps.Update(t.Context(), "app-0000", setRevision("v2"), update))(t)
			c.Compact()
		}
		if len(yielded)%(2*page) == 0 {
			runtime.GC()
			held := 0
			for _, pointer := range yielded {
				if pointer.Value() != nil {
					held++
				}
			}
			if held > page {
				t.Fatalf("%d of %d objects are still in memory", held, len(yielded))
			}
		}
	}
	if len(yielded) != total || expiries != 1 {
		t.Errorf("got %d objects and %d expiries, want %d and 1", len(yielded), expiries, total)
	}
	for _, err := range counted.All(t.Context(), metav1.ListOptions{Limit: 1}) {
		check(t, err)
		break // which must not panic
	}
}
