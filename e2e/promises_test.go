package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// program is the name of this test's binary, and so its default field manager.
var program, _, _ = strings.Cut(rest.DefaultKubernetesUserAgent(), "/")

var errCut = errors.New("the connection was cut")

func manifestFixture(t *testing.T, folder, name string) string {
	return sdktest.ReadFile(t, sdktest.Repo("testdata", "manifests", folder, name))
}

// before returns a client that calls act before each request, which it numbers from 1.
// The request fails if act does.
func (s scene) before(t *testing.T, act func(request int) error) client.ApplicationInterface {
	count := 0
	return s.appsThrough(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		count++
		if err := act(count); err != nil {
			return nil, err
		}
		return next.RoundTrip(r)
	})
}

// createAs creates an Application as another client would.
func (s scene) createAs(t *testing.T, manager string, in *argocd.ApplicationInput) {
	t.Helper()
	manifest := object(t, string(must(in.MarshalJSON())(t)))
	must(s.raw("applications", s.namespace).Create(s.ctx, manifest, metav1.CreateOptions{FieldManager: manager}))(t)
}

// kubectlApply creates an object as client-side "kubectl apply" does.
func (s scene) kubectlApply(t *testing.T, in *argocd.ApplicationInput) {
	t.Helper()
	annotated := in.DeepCopy()
	annotated.Metadata.Annotations = map[string]string{
		"kubectl.kubernetes.io/last-applied-configuration": string(must(in.MarshalJSON())(t)),
	}
	s.createAs(t, "kubectl-client-side-apply", annotated)
}

func (s scene) remove(t *testing.T) {
	t.Helper()
	s.mergePatch(t, "{metadata: {finalizers: null}}")
	check(t, s.apps.Delete(s.ctx, "a", metav1.DeleteOptions{}))
}

var promiseScenarios = []scenario{
	{"a call that is cut off leaves the object as it was", func(t *testing.T, s scene) {
		emptied := withAutomated(&argocd.SyncPolicyAutomated{})
		emptied.Spec.Source.TargetRevision = new("v2")
		paused := must(s.apps.Apply(s.ctx, withAutomated(&argocd.SyncPolicyAutomated{Enabled: new(false)}), apply))(t)
		for cut := 1; ; cut++ {
			_, err := s.before(t, func(request int) error {
				if request >= cut {
					return errCut
				}
				return nil
			}).Apply(s.ctx, emptied, apply)
			now := must(s.apps.Get(s.ctx, "a", get))(t)
			if err == nil {
				assert.JSON(t, now.Spec, string(crd.MustJSON(emptied.Spec)))
				assert.JSON(t, cut-1, "2")
				return
			}
			wantError(t, err, is(errCut), "")
			assert.JSON(t, now.ResourceVersion, fmt.Sprintf("%q", paused.ResourceVersion))
		}
	}},
	{"emptying an object keeps what someone else puts into it meanwhile", func(t *testing.T, s scene) {
		for moment := 1; moment <= 2; moment++ {
			must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
			app := must(s.before(t, func(request int) error {
				if request == moment {
					s.mergePatch(t, "{spec: {syncPolicy: {automated: {enabled: false}}}}")
				}
				return nil
			}).Apply(s.ctx, withAutomated(&argocd.SyncPolicyAutomated{}), apply))(t)
			assert.JSON(t, app.Spec.SyncPolicy, "{automated: {enabled: false}}")
			assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), apply))(t).Spec.SyncPolicy, "{automated: {enabled: false}}")
			s.remove(t)
		}
	}},
	{"what someone else wrote inside our values stays", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Spec.Source.Helm = &argocd.ApplicationSourceHelm{ValuesObject: crd.JSON(`{"image": {"tag": "1"}, "port": {"a": 1}}`)}
		must(s.apps.Apply(s.ctx, in, apply))(t)
		s.mergePatch(t, "{spec: {source: {helm: {valuesObject: {image: {pullPolicy: Never}, port: {b: 2}}}}}}")
		in.Spec.Source.Helm.ValuesObject = crd.JSON(`{"port": 80}`)
		wantError(t, failure(s.apps.Apply(s.ctx, in, apply)), apierrors.IsConflict, ".valuesObject.port")
		in.Spec.Source.Helm = nil
		app := must(s.apps.Apply(s.ctx, in, apply))(t)
		assert.JSON(t, app.Spec.Source.GetHelm(), "{valuesObject: {image: {pullPolicy: Never}, port: {b: 2}}}")

		// Their values cannot stay without our repoURL.
		in.Spec.SetSources(*in.Spec.Source, *in.Spec.Source)
		wantError(t, failure(s.apps.Apply(s.ctx, in, apply)), apierrors.IsConflict, `"other" using argoproj.io/v1alpha1: .spec.source`)
		assert.JSON(t, must(s.apps.Apply(s.ctx, in, force))(t).Spec, string(crd.MustJSON(in.Spec)))
	}},
	{"another client of the same name is someone else", func(t *testing.T, s scene) {
		for _, first := range []func(){
			func() { must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t) },
			func() { must(s.apps.Create(s.ctx, withAutomated(pruning), create))(t) },
			func() { s.createAs(t, program, withAutomated(pruning)) },
		} {
			first()
			s.mergePatchAs(t, program, "{metadata: {finalizers: [example.com/theirs], labels: {theirs: a}}}")
			for _, in := range []*argocd.ApplicationInput{withAutomated(pruning), newApp("a")} {
				app := must(s.apps.Apply(s.ctx, in, apply))(t)
				assert.JSON(t, app.Finalizers, "[example.com/theirs]")
				assert.JSON(t, app.Labels, "{theirs: a}")
				assert.JSON(t, app.Spec, string(crd.MustJSON(in.Spec)))
			}
			s.mergePatchAs(t, program, "{spec: {project: theirs}}")
			wantError(t, failure(s.apps.Apply(s.ctx, newApp("a"), apply)), apierrors.IsConflict, ".spec.project")
			s.remove(t)
		}
	}},
	{"a record of the plain name that changed later is not taken for our Create", func(t *testing.T, s scene) {
		s.createAs(t, program, withAutomated(pruning))
		time.Sleep(time.Second) // which is the precision of a record's time
		s.mergePatchAs(t, program, "{metadata: {labels: {theirs: a}}, spec: {syncPolicy: {automated: {enabled: false}}}}")
		app := must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
		assert.JSON(t, app.Spec.SyncPolicy, "{automated: {enabled: false, prune: true}}")
		assert.JSON(t, app.Labels, "{theirs: a}")
	}},
	{"a program never conflicts with itself, and the later call wins", func(t *testing.T, s scene) {
		calls := []func(project string) (*argocd.Application, error){
			func(project string) (*argocd.Application, error) {
				in := newApp("a")
				in.Spec.Project = project
				return s.apps.Apply(s.ctx, in, apply)
			},
			func(project string) (*argocd.Application, error) {
				return s.apps.Patch(s.ctx, specPatch(argocd.ApplicationSpecPatch{Project: &project}), apply)
			},
			func(project string) (*argocd.Application, error) {
				overlapping := argocd.ApplicationSpecPatch{Project: &project, RevisionHistoryLimit: new(int64(1))}
				return s.apps.Patch(s.ctx, specPatch(overlapping), apply)
			},
			func(project string) (*argocd.Application, error) {
				return s.apps.Update(s.ctx, "a", func(in *argocd.ApplicationInput) error {
					in.Spec.Project = project
					return nil
				}, update)
			},
		}
		for _, first := range calls {
			for _, second := range calls {
				must(s.apps.Create(s.ctx, newApp("a"), create))(t)
				assert.JSON(t, must(first("first"))(t).Spec.Project, "first")
				assert.JSON(t, must(second("second"))(t).Spec.Project, "second")
				s.remove(t)
			}
		}
	}},
	{"a valid input can always be written", func(t *testing.T, s scene) {
		s.kubectlApply(t, withAutomated(&argocd.SyncPolicyAutomated{}))
		must(s.apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
		assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), apply))(t).Spec.SyncPolicy, "{automated: {}}")
		assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), force))(t).Spec.SyncPolicy, "null")

		blank := newApp("a")
		blank.Spec.Unknown = crd.Unknown{"syncPolicy": crd.JSON("null")}
		check(t, blank.Validate())
		must(s.apps.Apply(s.ctx, blank, apply))(t)
	}},
	{"a record of empty labels is nothing to conflict over", func(t *testing.T, s scene) {
		in := newApp("a")
		in.Metadata.Labels = map[string]string{}
		must(s.apps.Apply(s.ctx, in, metav1.ApplyOptions{FieldManager: "other"}))(t)
		in.Metadata.Labels["a"] = "b"
		assert.JSON(t, must(s.apps.Apply(s.ctx, in, apply))(t).Labels, "{a: b}")
	}},
	{"a busy writer does not hold an apply off", func(t *testing.T, s scene) {
		must(s.apps.Apply(s.ctx, newApp("a"), apply))(t)
		app := must(s.before(t, func(request int) error {
			s.mergePatch(t, fmt.Sprintf("{status: {controllerNamespace: n%d}}", request))
			return nil
		}).Apply(s.ctx, withAutomated(pruning), apply))(t)
		assert.JSON(t, app.Spec.SyncPolicy, "{automated: {prune: true}}")
	}},
	{"a forced apply takes over from kubectl apply", func(t *testing.T, s scene) {
		var inputs []*argocd.ApplicationInput
		for _, name := range []string{"before.yaml", "after.yaml"} {
			manifest := strings.NewReader(manifestFixture(t, "apply-after-kubectl-apply", name))
			in := must(argocd.ReadManifests(manifest))(t)[0].(*argocd.ApplicationInput)
			in.Metadata = crd.Meta{Name: "a"}
			inputs = append(inputs, in)
		}
		s.kubectlApply(t, inputs[0])
		s.mergePatch(t, "{spec: {revisionHistoryLimit: 1}}")
		must(s.apps.Apply(s.ctx, inputs[0], apply))(t)
		app := must(s.apps.Apply(s.ctx, inputs[1], force))(t)
		if app.Spec.SyncPolicy != nil || len(app.Annotations) > 0 || app.Spec.GetRevisionHistoryLimit() != 1 {
			t.Errorf("got %s", crd.MustJSON(app.Input()))
		}
		if slices.ContainsFunc(app.ManagedFields, func(e metav1.ManagedFieldsEntry) bool { return strings.HasPrefix(e.Manager, "kubectl") }) {
			t.Error("kubectl still holds fields")
		}
	}},
	{"a dry run shows what would go", func(t *testing.T, s scene) {
		must(s.apps.Create(s.ctx, withAutomated(pruning), create))(t)
		assert.JSON(t, must(s.apps.Apply(s.ctx, newApp("a"), metav1.ApplyOptions{DryRun: dryRun}))(t).Spec.SyncPolicy, "null")
		assert.JSON(t, must(s.apps.Get(s.ctx, "a", get))(t).Spec.SyncPolicy, "{automated: {prune: true}}")
	}},
	{"apply and patch need no right to get or update", func(t *testing.T, s scene) {
		apps := must(client.NewForConfig(s.asUser("create", "patch")))(t).Applications(s.namespace)
		must(apps.Apply(s.ctx, withAutomated(pruning), apply))(t)
		must(apps.Apply(s.ctx, withAutomated(&argocd.SyncPolicyAutomated{}), apply))(t)
		app := must(apps.Patch(s.ctx, specPatch(argocd.ApplicationSpecPatch{Project: new("patched")}), apply))(t)
		assert.JSON(t, app.Spec.SyncPolicy, "{automated: {}}")
		s.allow()
		wantError(t, failure(apps.Apply(s.ctx, newApp("a"), apply)), apierrors.IsForbidden, "")
	}},
}
