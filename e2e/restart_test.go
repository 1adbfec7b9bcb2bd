package e2e

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

func TestWaitOutlastsARestart(t *testing.T) {
	c := startCluster(t, nil)
	must(must(client.NewForConfig(c.config))(t).Applications("default").Create(t.Context(), newApp("a"), create))(t)

	var watches, refusals atomic.Int32
	config := c.intercepted(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && response.StatusCode == http.StatusForbidden {
			refusals.Add(1)
		} else if err == nil && r.URL.Query().Has("watch") {
			watches.Add(1)
		}
		return response, err
	})
	config.Impersonate = c.asUser("list", "watch").Impersonate
	apps := must(client.NewForConfig(config))(t).Applications("default")

	result := make(chan error, 1)
	go func() { result <- failure(apps.WaitFor(t.Context(), "a", atV2)) }()
	eventually(t, "the wait is watching", func() bool { return watches.Load() > 0 })
	c.allow()
	c.Restart()
	eventually(t, "the new server refuses the user", func() bool { return refusals.Load() > 0 })
	time.Sleep(4 * time.Second) // which is longer than a wait puts up with refusals at its start
	c.allow("list", "watch")
	must(must(client.NewForConfig(c.config))(t).Applications("default").Update(t.Context(), "a", setRevision("v2"), update))(t)
	check(t, <-result)

	// The list succeeds each time, and must not make the refusal of the watch look new.
	c.allow("list")
	wantError(t, apps.WaitDeleted(t.Context(), "a"), apierrors.IsForbidden, `cannot watch`)
}
