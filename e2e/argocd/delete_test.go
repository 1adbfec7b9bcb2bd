package argocd

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func withConfigMap(t *testing.T, finalizers ...string) *scene {
	s := parallel(t)
	s.push("app/a.yaml", configMap("a", "1"))
	s.in.Metadata.Finalizers = finalizers
	s.deploy()
	return s
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// before returns a client that calls act before each request, which fails if act does.
func (s *scene) before(act func(*http.Request) error) client.ApplicationInterface {
	intercepted := rest.CopyConfig(config)
	intercepted.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			if err := act(r); err != nil {
				return nil, err
			}
			return next.RoundTrip(r)
		})
	})
	return must(client.NewForConfig(intercepted))(s.t).Applications("argocd")
}

func TestDeleteCascading(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string]client.CascadeOptions{"foreground": {}, "background": {Background: true}} {
		t.Run(name, func(t *testing.T) {
			s := withConfigMap(t)
			check(t, s.apps.DeleteCascading(s.ctx, s.name, opts))
			assert.JSON(t, []bool{s.hasConfigMap("a"), apierrors.IsNotFound(failure(s.apps.Get(s.ctx, s.name, get)))}, "[false, true]")
		})
	}
	t.Run("a new one of the same name", func(t *testing.T) {
		s := withConfigMap(t)
		apps := s.before(func(r *http.Request) error {
			if r.URL.Query().Has("fieldSelector") {
				// Unlike WaitDeleted, this wakes a controller that has overlooked the deletion.
				if err := s.apps.DeleteCascading(s.ctx, s.name, client.CascadeOptions{}); !apierrors.IsNotFound(err) {
					check(t, err)
				}
				s.apply()
			}
			return nil
		})
		if check(t, apps.DeleteCascading(s.ctx, s.name, client.CascadeOptions{})); s.get().DeletionTimestamp != nil {
			t.Error("the new Application is being deleted")
		}
	})
	t.Run("a deletion that fails leaves no finalizer", func(t *testing.T) {
		s := withConfigMap(t)
		err := s.withVerbs("get", "list", "watch", "update").DeleteCascading(s.ctx, s.name, client.CascadeOptions{})
		assert.JSON(t, apierrors.IsForbidden(err), "true")
		cut, deletions := errors.New("the connection was cut"), 0
		s.wantError(s.before(func(r *http.Request) error {
			if r.Method == http.MethodDelete {
				if deletions++; deletions > 1 {
					return cut
				}
			}
			return nil
		}).DeleteCascading(s.ctx, s.name, client.CascadeOptions{}), cut)
		assert.JSON(t, len(s.get().Finalizers), "0")
	})
	t.Run("a deletion error", func(t *testing.T) {
		s := withConfigMap(t)
		s.in.Spec.Project = "missing"
		s.apply()
		s.wantError(s.apps.DeleteCascading(s.ctx, s.name, client.CascadeOptions{}), client.ErrBlocked, "DeletionError", "missing")
		s.wantError(failure(s.healthy()), client.ErrDeleting)
		check(t, s.apps.DeleteOrphaning(s.ctx, s.name))
		assert.JSON(t, s.hasConfigMap("a"), "true")
	})
	t.Run("someone else's finalizer", func(t *testing.T) {
		s := withConfigMap(t, "example.com/hold")
		err := s.apps.DeleteCascading(s.briefly(5*time.Second), s.name, client.CascadeOptions{})
		s.wantError(err, context.DeadlineExceeded, "example.com/hold")
		s.in.Metadata.Finalizers = nil
		s.apply()
	})
	t.Run("an ApplicationSet's Application", func(t *testing.T) {
		s := parallel(t)
		s.push("app/README", "Empty.")
		child := must(s.deploySet(s.newSet("-a")))(t)[0]
		s.wantError(s.apps.DeleteCascading(s.ctx, child.Name, client.CascadeOptions{}), client.ErrGenerated, "will make it again")
		s.eventually("it is back", func() bool {
			again, err := s.apps.Get(s.ctx, child.Name, metav1.GetOptions{})
			return err == nil && again.UID != child.UID
		})
	})
}

func TestDeleteOrphaning(t *testing.T) {
	t.Parallel()
	for _, finalizer := range []string{argocd.ResourcesFinalizerName, argocd.BackgroundPropagationFinalizer} {
		t.Run(finalizer, func(t *testing.T) {
			s := withConfigMap(t, finalizer)
			check(t, s.apps.DeleteOrphaning(s.ctx, s.name))
			assert.JSON(t, []bool{s.hasConfigMap("a"), apierrors.IsNotFound(failure(s.apps.Get(s.ctx, s.name, get)))}, "[true, true]")
		})
	}
}
