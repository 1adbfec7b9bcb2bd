package e2e

import (
	"net/http"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

func TestWaitOutlastsARestart(t *testing.T) {
	c := startCluster(t, readCRDs(t, argoCDFixture), "--shutdown-watch-termination-grace-period=1s")
	must(must(client.NewForConfig(c.config))(t).Applications("default").Create(t.Context(), newApp("a"), create))(t)

	// The server gets a new port and certificate with each start, which this route hides.
	var route atomic.Pointer[roundTripper]
	var watches, refusals atomic.Int32
	connect := func(config *rest.Config) {
		address, transport := must(url.Parse(config.Host))(t), must(rest.TransportFor(config))(t)
		route.Store(new(roundTripper(func(r *http.Request) (*http.Response, error) {
			r.URL.Scheme, r.URL.Host, r.Host = address.Scheme, address.Host, ""
			response, err := transport.RoundTrip(r)
			if err == nil && response.StatusCode == http.StatusForbidden {
				refusals.Add(1)
			} else if err == nil && r.URL.Query().Has("watch") {
				watches.Add(1)
			}
			return response, err
		})))
	}
	connect(c.asUser("list", "watch"))
	routed := roundTripper(func(r *http.Request) (*http.Response, error) { return route.Load().RoundTrip(r) })
	apps := must(client.NewForConfig(&rest.Config{Host: c.config.Host, Transport: routed}))(t).Applications("default")

	result := make(chan error, 1)
	go func() { result <- failure(apps.WaitFor(t.Context(), "a", atV2)) }()
	eventually(t, "the wait is watching", func() bool { return watches.Load() > 0 })
	c.stop()
	c.start(t)
	connect(c.asUser())
	eventually(t, "the new server refuses the user", func() bool { return refusals.Load() > 0 })
	time.Sleep(4 * time.Second) // which is longer than a wait puts up with refusals at its start
	c.allow("list", "watch")
	must(must(client.NewForConfig(c.config))(t).Applications("default").Update(t.Context(), "a", setRevision("v2"), update))(t)
	check(t, <-result)

	// The list succeeds each time, and must not make the refusal of the watch look new.
	c.allow("list")
	wantError(t, apps.WaitDeleted(t.Context(), "a"), apierrors.IsForbidden, `cannot watch`)
}
