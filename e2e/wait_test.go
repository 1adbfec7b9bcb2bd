package e2e

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

func isTimeout(err error) bool { return errors.Is(err, context.DeadlineExceeded) }

func is(target error) func(error) bool { return func(err error) bool { return errors.Is(err, target) } }

// briefly is for a wait that must not return by itself.
func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	t.Cleanup(cancel)
	return ctx
}

// onceWatching returns a client that calls act when its first watch has started.
func (s scene) onceWatching(t *testing.T, act func()) client.ApplicationInterface {
	acted := false
	return s.appsThrough(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if r.URL.Query().Has("watch") && !acted {
			acted = true
			act()
		}
		return response, err
	})
}

func atV2(app *argocd.Application) (bool, error) {
	return app.Spec.Source.GetTargetRevision() == "v2", nil
}

var watching = regexp.MustCompile(`crd/typed\.|internal/remote\.|apimachinery/pkg/watch\.`)

// leaksNoWatch finds the client's goroutines by a label, which they inherit, since
// the server's are in this process too.
func leaksNoWatch(t *testing.T) {
	t.Helper()
	eventually(t, "every watch has ended", func() bool {
		var profile strings.Builder
		check(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
		return !slices.ContainsFunc(strings.Split(profile.String(), "\n\n"), func(stack string) bool {
			return strings.Contains(stack, t.Name()) && watching.MatchString(stack)
		})
	})
}

var waitScenarios = []scenario{
	{"a wait survives an expiry, a drop and a refusal", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		watches := 0
		apps := s.appsThrough(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
			query := r.URL.Query()
			if !query.Has("watch") {
				return next.RoundTrip(r)
			}
			switch watches++; watches {
			case 1:
				query.Set("resourceVersion", "1")
				r.URL.RawQuery = query.Encode()
			case 2:
				cut := io.MultiReader(strings.NewReader(`{"type":"MODIF`), iotest.ErrReader(syscall.ECONNRESET))
				return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(cut)}, nil
			case 3:
				return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
			case 4:
				return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}, nil
			case 5:
				defer func() { must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t) }()
			}
			return next.RoundTrip(r)
		})
		if must(apps.WaitFor(s.ctx, "a", atV2))(t); watches != 5 {
			t.Errorf("it took %d watches, want 5", watches)
		}
		leaksNoWatch(t)
	}},
	{"a wait ends on deletion, on a refusal and on time", func(t *testing.T, s scene) {
		wantError(t, failure(s.apps.WaitFor(s.ctx, "a", atV2)), apierrors.IsNotFound, "not found")
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		s.mergePatch(t, "{status: {sourceType: Helm}}")
		last, err := s.apps.WaitFor(briefly(t), "a", atV2)
		if wantError(t, err, isTimeout, `last seen at generation 2 with status {"sourceType":"Helm"}`); last == nil {
			t.Error("the last object was not returned")
		}
		forbidden := s.appsThrough(t, func(*http.Request, http.RoundTripper) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusForbidden, Body: http.NoBody}, nil
		})
		wantError(t, failure(forbidden.WaitFor(s.ctx, "a", atV2)), apierrors.IsForbidden, "")
		deleting := s.onceWatching(t, func() { check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{})) })
		wantError(t, failure(deleting.WaitFor(s.ctx, "a", atV2)), apierrors.IsNotFound, "deleted during the wait")
		leaksNoWatch(t)
	}},
	{"WaitDeleted outlasts a finalizer", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Metadata.Finalizers = []string{"example.com/hold"}
		must(s.apps.Create(s.ctx, in, create))(t)
		check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
		wantError(t, s.apps.WaitDeleted(briefly(t), "a"), isTimeout, "example.com/hold")
		wantError(t, failure(s.apps.WaitHealthy(s.ctx, "a")), is(client.ErrDeleting), "")
		check(t, s.onceWatching(t, func() { s.mergePatch(t, "{metadata: {finalizers: null}}") }).WaitDeleted(s.ctx, "a"))
		check(t, s.apps.WaitDeleted(s.ctx, "a"))
	}},
	{"an unread watch ends with its context", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		must(s.apps.Watch(briefly(t), metav1.ListOptions{}))(t)
		leaksNoWatch(t)
	}},
}
