package e2e

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	clientfeatures "k8s.io/client-go/features"
	featurestesting "k8s.io/client-go/features/testing"
	"k8s.io/client-go/tools/cache"
	ctrlclient "sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crdgen/crdgen/golden/features/crd"
	"github.com/crdgen/crdgen/golden/features/crd/typed"
	"github.com/crdgen/crdgen/golden/features/crds"
	v1 "github.com/crdgen/crdgen/golden/features/example.com/v1"
	"github.com/crdgen/crdgen/golden/features/example.com/v1/client"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func workerCRD(t *testing.T) *apiextensionsv1.CustomResourceDefinition {
	for _, definition := range must(crds.All[apiextensionsv1.CustomResourceDefinition]())(t) {
		if definition.Spec.Names.Kind == "Worker" {
			return definition
		}
	}
	t.Fatal("the SDK has no Worker")
	return nil
}

func plainWorker(name string) *v1.WorkerInput {
	return &v1.WorkerInput{Metadata: crd.Meta{Name: name}, Spec: v1.WorkerSpecInput{ContainerImage: "app"}}
}

// TestObjectsThatDoNotFit stores Workers under an older CRD, in which level is free-form
// and replicas has no limit.
func TestObjectsThatDoNotFit(t *testing.T) {
	older := workerCRD(t)
	older.Spec.Versions[0].Subresources.Scale = nil
	spec := older.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
	spec.Properties["level"] = apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}
	spec.Properties["replicas"] = apiextensionsv1.JSONSchemaProps{Type: "integer"}
	c, ctx := startCluster(t, []*apiextensionsv1.CustomResourceDefinition{older}), t.Context()
	sdk := must(client.NewForConfig(c.config))(t)
	raw := c.dynamic.Resource(v1.SchemeGroupVersion.WithResource("workers"))
	setSpec := func(t *testing.T, namespace, name, spec string) {
		t.Helper()
		body := []byte(`{"spec": ` + spec + `}`)
		must(raw.Namespace(namespace).Patch(ctx, name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: "other"}))(t)
	}
	workers := sdk.Workers("default")
	for _, name := range []string{"a", "big", "stale", "z"} {
		must(workers.Apply(ctx, plainWorker(name), apply))(t)
	}
	setSpec(t, "default", "big", `{"replicas": 3000000000}`)
	setSpec(t, "default", "stale", `{"level": "two"}`)
	const (
		big   = `Worker "default/big" does not fit its type: spec.replicas: expected a 32-bit integer, found 3000000000`
		stale = `Worker "default/stale" does not fit its type: spec.level: expected an integer, found "two"`
	)

	t.Run("get, list and all", func(t *testing.T) {
		worker, err := workers.Get(ctx, "stale", get)
		if misfit, ok := errors.AsType[*crd.DecodeError](err); !ok || worker != nil || misfit.Field != "spec.level" {
			t.Errorf("got %v and %v", worker, err)
		}
		list, err := workers.List(ctx, metav1.ListOptions{})
		assert.Error(t, err, big, stale)
		assert.JSON(t, []string{list.Items[0].Name, list.Items[len(list.Items)-1].Name}, "[a, z]")
		assert.JSON(t, len(list.Items), "2")
		var yielded []string
		for worker, err := range workers.All(ctx, metav1.ListOptions{Limit: 2}) {
			if misfit, ok := errors.AsType[*crd.DecodeError](err); ok && worker == nil {
				yielded = append(yielded, "not "+misfit.Name)
			} else {
				yielded = append(yielded, must(worker, err)(t).Name)
			}
		}
		assert.JSON(t, yielded, "[a, not big, z, not stale]")
		assert.Error(t, failure(workers.WaitFor(ctx, "big", func(*v1.Worker) (bool, error) { return true, nil })), big)
	})

	t.Run("watch", func(t *testing.T) {
		events := must(workers.Watch(ctx, metav1.ListOptions{}))(t)
		defer events.Stop()
		seen := map[string]watch.EventType{}
		for range 4 {
			if event := <-events.ResultChan(); event.Type == watch.Error {
				seen[event.Object.(*metav1.Status).Details.Name] = event.Type
			} else {
				seen[event.Object.(*v1.Worker).Name] = event.Type
			}
		}
		assert.JSON(t, seen, "{a: ADDED, big: ERROR, stale: ERROR, z: ADDED}")
	})

	t.Run("controller-runtime", func(t *testing.T) {
		scheme, mapper := runtime.NewScheme(), meta.NewDefaultRESTMapper(nil)
		check(t, v1.AddToScheme(scheme))
		mapper.Add(v1.SchemeGroupVersion.WithKind("Worker"), meta.RESTScopeNamespace)
		reader := must(ctrlclient.New(c.config, ctrlclient.Options{Scheme: scheme, Mapper: mapper}))(t)
		assert.Error(t, reader.Get(ctx, ctrlclient.ObjectKey{Namespace: "default", Name: "stale"}, new(v1.Worker)), stale)
		assert.Error(t, reader.List(ctx, new(v1.WorkerList)), big, stale)
	})

	for namespace, streams := range map[string]bool{"listed": false, "streamed": true} {
		t.Run("informer, "+namespace, func(t *testing.T) {
			featurestesting.SetFeatureDuringTest(t, clientfeatures.WatchListClient, streams)
			workers := sdk.Workers(namespace)
			for _, name := range []string{"good", "never", "once"} {
				must(workers.Create(ctx, plainWorker(name), create))(t)
			}
			setSpec(t, namespace, "never", `{"level": "two"}`)
			// An informer's first list comes from the server's cache, which may still have the good version.
			eventually(t, "the server's cache has the change", func() bool {
				_, misfit := errors.AsType[*crd.DecodeError](failure(workers.List(ctx, metav1.ListOptions{ResourceVersion: "0"})))
				return misfit
			})
			keepsLastGoodVersion(t, c, namespace, func() { setSpec(t, namespace, "once", `{"level": "two", "image": "new"}`) })
		})
	}

	t.Run("apply and delete, under the newer CRD", func(t *testing.T) {
		definitions := must(clientset.NewForConfig(c.config))(t).ApiextensionsV1().CustomResourceDefinitions()
		current := must(definitions.Get(ctx, older.Name, get))(t)
		current.Spec = workerCRD(t).Spec
		must(definitions.Update(ctx, current, update))(t)
		tooMany := plainWorker("probe")
		tooMany.Spec.Replicas = new(int32(11))
		eventually(t, "the newer CRD is served", func() bool {
			return apierrors.IsInvalid(failure(workers.Create(ctx, tooMany, metav1.CreateOptions{DryRun: dryRun})))
		})

		mended := plainWorker("stale")
		mended.Spec.Level = new(v1.WorkerLevel(1))
		wantError(t, failure(workers.Apply(ctx, mended, apply)), apierrors.IsConflict, ".spec.level")
		assert.JSON(t, must(workers.Apply(ctx, mended, force))(t).Spec.Level, "1")
		// The field is ours now, although the server could not record that with the write.
		assert.JSON(t, must(workers.Apply(ctx, plainWorker("stale"), apply))(t).Spec.Level, "null")
		check(t, workers.Delete(ctx, "big", metav1.DeleteOptions{}))
		check(t, workers.WaitDeleted(ctx, "big"))
		must(workers.List(ctx, metav1.ListOptions{}))(t)
	})
}

func keepsLastGoodVersion(t *testing.T, c *cluster, namespace string, spoil func()) {
	var endWatch atomic.Pointer[context.CancelFunc]
	var expire atomic.Bool
	workers := must(client.NewForConfig(c.intercepted(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if !r.URL.Query().Has("watch") {
			return next.RoundTrip(r)
		}
		if expire.Swap(false) {
			return &http.Response{StatusCode: http.StatusGone, Body: http.NoBody}, nil
		}
		ctx, cancel := context.WithCancel(r.Context())
		endWatch.Store(&cancel)
		return next.RoundTrip(r.WithContext(ctx))
	})))(t).Workers(namespace)

	informer := workers.Informer(metav1.ListOptions{}, 0)
	reported, deleted := make(chan string, 16), make(chan string, 16)
	check(t, informer.SetWatchErrorHandler(func(_ *cache.Reflector, err error) {
		if misfit, ok := errors.AsType[*crd.DecodeError](err); ok {
			reported <- misfit.Name
		}
	}))
	must(informer.Handle(typed.Handler[*v1.Worker]{
		Deleted: func(worker *v1.Worker) { deleted <- worker.Name + " " + worker.Spec.ContainerImage },
	}))(t)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { informer.RunWithContext(ctx) })
	defer running.Wait()
	defer stop()
	eventually(t, "the informer has synced", informer.HasSynced)
	assert.JSON(t, <-reported, "never")
	lister := informer.Lister(namespace)
	assert.JSON(t, len(must(lister.List(labels.Everything()))(t)), "2")

	spoil()
	assert.JSON(t, <-reported, "once")
	// An expired watch makes it list again.
	expire.Store(true)
	(*endWatch.Load())()
	assert.JSON(t, map[string]bool{<-reported: true, <-reported: true}, "{never: true, once: true}")
	must(workers.Create(ctx, plainWorker("later"), create))(t)
	eventually(t, "the informer goes on", func() bool { return failure(lister.Get("later")) == nil })
	assert.JSON(t, must(lister.Get("once"))(t).Spec.ContainerImage, "app")

	for _, name := range []string{"never", "once"} {
		check(t, workers.Delete(ctx, name, metav1.DeleteOptions{}))
	}
	assert.JSON(t, <-deleted, "once app")
}
