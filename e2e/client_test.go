package e2e

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/yaml"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/golden/argocd/crd/typed"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

var (
	create = metav1.CreateOptions{}
	get    = metav1.GetOptions{}
	update = metav1.UpdateOptions{}
	apply  = metav1.ApplyOptions{}
	force  = metav1.ApplyOptions{Force: true}
	dryRun = []string{metav1.DryRunAll}
)

func newApp(name string) *argocd.ApplicationInput {
	return &argocd.ApplicationInput{
		Metadata: crd.Meta{Name: name},
		Spec: argocd.ApplicationSpec{
			Project:     "default",
			Source:      &argocd.ApplicationSource{RepoURL: "https://git.example.com/shop.git", TargetRevision: new("v1")},
			Destination: argocd.ApplicationDestination{Name: new("in-cluster")},
		},
	}
}

// scene is a namespace of a cluster with Argo CD's CRDs, for one test.
type scene struct {
	*cluster
	*client.Client
	ctx       context.Context
	namespace string
	apps      client.ApplicationInterface
}

type scenario struct {
	name string
	run  func(*testing.T, scene)
}

// TestClient runs every scenario on one server.
func TestClient(t *testing.T) {
	c := startCluster(t, nil)
	sdk := must(client.NewForConfig(c.config))(t)
	scenarios := slices.Concat(
		basicScenarios, applyScenarios, promiseScenarios, updateScenarios, waitScenarios, operationScenarios, runtimeScenarios,
	)
	for i, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("test", t.Name())))
			namespace := fmt.Sprint("scene-", i)
			s.run(t, scene{c, sdk, ctx, namespace, sdk.Applications(namespace)})
		})
	}
}

// mergePatch writes to the Application "a" as another program would.
func (s scene) mergePatch(t *testing.T, patch string) {
	t.Helper()
	s.mergePatchAs(t, "other", patch)
}

func (s scene) mergePatchAs(t *testing.T, manager, patch string) {
	t.Helper()
	body := must(yaml.YAMLToJSON([]byte(patch)))(t)
	must(s.raw("applications", s.namespace).Patch(s.ctx, "a", types.MergePatchType, body, metav1.PatchOptions{FieldManager: manager}))(t)
}

func (s scene) appsThrough(t *testing.T, intercept func(*http.Request, http.RoundTripper) (*http.Response, error)) client.ApplicationInterface {
	t.Helper()
	return must(client.NewForConfig(s.intercepted(intercept)))(t).Applications(s.namespace)
}

type warnings []string

func (w *warnings) HandleWarningHeader(_ int, _, text string) { *w = append(*w, text) }

var basicScenarios = []scenario{
	{"create, get, list and delete", func(t *testing.T, s scene) {
		for _, name := range []string{"a", "b", "c"} {
			in := newApp(name)
			in.Metadata.Labels = map[string]string{"doomed": fmt.Sprint(name != "a")}
			must(s.apps.Create(s.ctx, in, create))(t)
		}
		wantError(t, failure(s.apps.Create(s.ctx, newApp("a"), create)), apierrors.IsAlreadyExists, `"a" already exists`)
		wantError(t, failure(s.apps.Get(s.ctx, "z", get)), apierrors.IsNotFound, `"z" not found`)
		if app := must(s.apps.Get(s.ctx, "a", get))(t); app.UID == "" || app.Spec.GetSource().GetTargetRevision() != "v1" {
			t.Errorf("got %+v", app)
		}
		doomed := metav1.ListOptions{LabelSelector: "doomed=true"}
		if list := must(s.apps.List(s.ctx, doomed))(t); len(list.Items) != 2 {
			t.Errorf("the selector picked %d, want 2", len(list.Items))
		}
		check(t, s.apps.DeleteCollection(s.ctx, metav1.DeleteOptions{}, doomed))
		if list := must(s.apps.List(s.ctx, metav1.ListOptions{}))(t); len(list.Items) != 1 {
			t.Errorf("%d are left, want 1", len(list.Items))
		}
		check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
		wantError(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}), apierrors.IsNotFound, "")
	}},
	{"a dry run writes nothing", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), metav1.CreateOptions{DryRun: dryRun}))(t)
		must(s.apps.Apply(s.ctx, newApp("a"), metav1.ApplyOptions{DryRun: dryRun}))(t)
		stored := must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		changed := newApp("a")
		changed.Spec.Project = "other"
		if app := must(s.apps.Apply(s.ctx, changed, metav1.ApplyOptions{DryRun: dryRun}))(t); app.Spec.Project != "other" {
			t.Errorf("the dry run shows project %q", app.Spec.Project)
		}
		must(s.apps.Update(s.ctx, "a", setRevision("v2"), metav1.UpdateOptions{DryRun: dryRun}))(t)
		check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{DryRun: dryRun}))
		check(t, s.apps.DeleteCollection(s.ctx, metav1.DeleteOptions{DryRun: dryRun}, metav1.ListOptions{}))
		if now := must(s.apps.Get(s.ctx, "a", get))(t); now.ResourceVersion != stored.ResourceVersion {
			t.Error("a dry run changed the object")
		}
	}},
	{"all namespaces", func(t *testing.T, s scene) {
		everywhere, in := s.Applications(""), newApp("everywhere")
		wantError(t, failure(everywhere.Create(s.ctx, in, create)), apierrors.IsBadRequest, "name a namespace")
		wantError(t, everywhere.DeleteCollection(s.ctx, metav1.DeleteOptions{}, metav1.ListOptions{}), apierrors.IsBadRequest, "name a namespace")
		for _, in.Metadata.Namespace = range []string{s.namespace, s.namespace + "-b"} {
			must(everywhere.Create(s.ctx, in, create))(t)
		}
		wantError(t, failure(s.apps.Apply(s.ctx, in, apply)), apierrors.IsBadRequest, "is in namespace")
		if list := must(everywhere.List(s.ctx, metav1.ListOptions{FieldSelector: "metadata.name=everywhere"}))(t); len(list.Items) != 2 {
			t.Errorf("found %d, want 2", len(list.Items))
		}
	}},
	{"zero and empty values persist", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.RevisionHistoryLimit = new(int64(0))
		in.Spec.SyncPolicy = &argocd.SyncPolicy{Automated: &argocd.SyncPolicyAutomated{}, SyncOptions: []string{}}
		in.Spec.Source.Helm = &argocd.ApplicationSourceHelm{SkipCrds: new(false), ValuesObject: crd.JSON(`{"id":9007199254740993,"off":null}`), Values: new("a\u0085b\u2028\x7f")}
		want := string(must(yaml.JSONToYAML(document.EscapeForYAML(crd.MustJSON(in.Spec))))(t))
		assert.JSON(t, must(s.apps.Create(s.ctx, in, create))(t).Spec, want)
		in.Metadata.Name = "b"
		assert.JSON(t, must(s.apps.Apply(s.ctx, in, apply))(t).Spec, want)
	}},
	{"a field that the cluster lacks fails the write", func(t *testing.T, s scene) {
		in := newApp("a")
		must(s.apps.Create(s.ctx, in, create))(t)
		in.Spec.Unknown = crd.Unknown{"newer": crd.JSON("false")}
		wantError(t, failure(s.apps.Create(s.ctx, in, create)), nil, "spec.newer")
		wantError(t, failure(s.apps.Apply(s.ctx, in, apply)), nil, "spec.newer")
		wantError(t, failure(s.apps.Patch(s.ctx, specPatch(argocd.ApplicationSpecPatch{Unknown: in.Spec.Unknown}), apply)), nil, "spec.newer")
		wantError(t, failure(s.apps.Update(s.ctx, "a", func(stored *argocd.ApplicationInput) error {
			stored.Spec = in.Spec
			return nil
		}, update)), nil, "spec.newer")

		var heard warnings
		config := *s.config
		config.WarningHandler, in.Metadata.Name = &heard, "b"
		must(must(client.NewForConfig(&config))(t).Applications(s.namespace).Create(s.ctx, in, metav1.CreateOptions{FieldValidation: "Warn"}))(t)
		if len(heard) != 1 || !strings.Contains(heard[0], "spec.newer") {
			t.Errorf("warnings: %q", heard)
		}
	}},
	{"status subresource", func(t *testing.T, s scene) {
		sets := s.ApplicationSets(s.namespace)
		set := must(sets.Create(s.ctx, &argocd.ApplicationSetInput{
			Metadata: crd.Meta{Name: "a"},
			Spec:     argocd.ApplicationSetSpec{Generators: []argocd.ApplicationSetGenerator{{Clusters: &argocd.ClusterGenerator{}}}},
		}, create))(t)
		set.TypeMeta, set.Status, set.Spec.GoTemplate = metav1.TypeMeta{}, &argocd.ApplicationSetStatus{ResourcesCount: new(int64(3))}, new(true)
		set = must(sets.UpdateStatus(s.ctx, set, update))(t)
		if set.GetStatus().GetResourcesCount() != 3 || set.Spec.GoTemplate != nil || set.Spec.Generators[0].Clusters == nil {
			t.Errorf("got %+v", set)
		}
	}},
	{"watch", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, newApp("a"), create))(t)
		events := must(s.apps.Watch(s.ctx, metav1.ListOptions{}))(t)
		defer events.Stop()
		expect := func(want watch.EventType, revision string) {
			t.Helper()
			if event := <-events.ResultChan(); event.Type != want || event.Object.(*argocd.Application).Spec.Source.GetTargetRevision() != revision {
				t.Fatalf("got %+v, want %s at %s", event, want, revision)
			}
		}
		expect(watch.Added, "v1")
		must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t)
		expect(watch.Modified, "v2")
		check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
		expect(watch.Deleted, "v2")

		expired := must(s.apps.Watch(s.ctx, metav1.ListOptions{ResourceVersion: "1"}))(t)
		defer expired.Stop()
		if event := <-expired.ResultChan(); event.Type != watch.Error || !apierrors.IsResourceExpired(apierrors.FromObject(event.Object)) {
			t.Errorf("got %+v, want an expiry", event)
		}
	}},
	{"informer and lister", func(t *testing.T, s scene) {
		seen, in := make(chan string, 8), newApp("a")
		must(s.apps.Create(s.ctx, newApp("unlabelled"), create))(t)
		in.Metadata.Labels = map[string]string{"watched": s.namespace}
		must(s.apps.Create(s.ctx, in, create))(t)
		informer := s.Applications("").Informer(metav1.ListOptions{LabelSelector: "watched=" + s.namespace}, 0)
		must(informer.Handle(typed.Handler[*argocd.Application]{
			Added:   func(app *argocd.Application) { seen <- "added " + app.Name },
			Updated: func(_, app *argocd.Application) { seen <- "updated " + app.Spec.Source.GetTargetRevision() },
			Deleted: func(app *argocd.Application) { seen <- "deleted " + app.Name },
		}))(t)
		ctx, stop := context.WithCancel(s.ctx)
		var running sync.WaitGroup
		running.Go(func() { informer.RunWithContext(ctx) })
		defer running.Wait()
		defer stop()
		if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			t.Fatal("the cache did not fill")
		}
		must(informer.Lister(s.namespace).Get("a"))(t)
		wantError(t, failure(informer.Lister("elsewhere").Get("a")), apierrors.IsNotFound, "")
		if all := must(informer.Lister("").List(labels.Everything()))(t); len(all) != 1 {
			t.Errorf("the cache holds %d, want 1", len(all))
		}
		must(s.apps.Update(s.ctx, "a", setRevision("v2"), update))(t)
		check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
		assert.JSON(t, []string{<-seen, <-seen, <-seen}, "[added a, updated v2, deleted a]")
	}},
	{"no rate limit unless the config has one", func(t *testing.T, s scene) {
		// With a limiter, a request whose turn comes after its deadline fails at once.
		errStop := errors.New("reached the transport")
		stop := func(*http.Request, http.RoundTripper) (*http.Response, error) { return nil, errStop }
		apps := s.appsThrough(t, stop)
		for range 1000 {
			wantError(t, failure(apps.Create(s.ctx, newApp("a"), create)), nil, errStop.Error())
		}
		limited := s.intercepted(stop)
		limited.QPS, limited.Burst = 0.001, 1
		apps = must(client.NewForConfig(limited))(t).Applications(s.namespace)
		wantError(t, failure(apps.Create(s.ctx, newApp("a"), create)), nil, errStop.Error())
		wantError(t, failure(apps.Create(s.ctx, newApp("a"), create)), nil, "rate limiter")
	}},
}
