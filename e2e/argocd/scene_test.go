package argocd

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// Short names, since nearly every line of these tests has one.
var (
	check  = assert.OK
	get    = metav1.GetOptions{}
	create = metav1.CreateOptions{}
	update = metav1.UpdateOptions{}
	apply  = metav1.ApplyOptions{}
)

func must[T any](value T, err error) func(testing.TB) T { return assert.Must(value, err) }

// failure returns the error of a call that has a result as well.
func failure[T any](_ T, err error) error { return err }

// scene is a Git repository, a namespace to deploy to, and an Application between them.
type scene struct {
	t   testing.TB
	ctx context.Context
	// name is that of the Application and of the namespace.
	name string
	dir  string
	// in is what apply applies. It starts without auto-sync.
	in *argocd.ApplicationInput
	// source is the one that in starts with.
	source *argocd.ApplicationSource
	apps   client.ApplicationInterface
}

// parallel returns the scene of a test that runs beside the others.
func parallel(t *testing.T) *scene {
	t.Parallel()
	return newScene(t, 2*time.Minute)
}

func newScene(t testing.TB, timeout time.Duration) *scene {
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	t.Cleanup(cancel)
	s := &scene{t: t, ctx: ctx, name: fmt.Sprintf("scene-%08x", rand.Uint32()), dir: t.TempDir(), apps: sdk.Applications("argocd")}
	must(kube.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.name}}, create))(t)
	s.run("git", "init", "-q", "-b", "main")
	s.source = &argocd.ApplicationSource{RepoURL: "file://" + s.dir, Path: new("app"), TargetRevision: new("main")}
	s.in = &argocd.ApplicationInput{
		Metadata: crd.Meta{Name: s.name},
		Spec: argocd.ApplicationSpec{
			Project:     "default",
			Source:      s.source,
			Destination: argocd.ApplicationDestination{Name: new("in-cluster"), Namespace: &s.name},
		},
	}
	// The controller would go on polling for a repository that is gone.
	t.Cleanup(func() { _ = s.apps.DeleteOrphaning(context.Background(), s.name) })
	return s
}

func (s *scene) run(program string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.ctx, program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	return strings.TrimSpace(sdktest.Run(s.t, cmd))
}

// write takes pairs of a path and its content. Empty content removes the file.
func (s *scene) write(files ...string) {
	s.t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(s.dir, files[i])
		check(s.t, os.MkdirAll(filepath.Dir(path), 0o777))
		if files[i+1] == "" {
			check(s.t, os.Remove(path))
		} else {
			check(s.t, os.WriteFile(path, []byte(files[i+1]), 0o666))
		}
	}
}

// push commits the files, and returns the commit.
func (s *scene) push(files ...string) string {
	s.t.Helper()
	s.write(files...)
	s.run("git", "add", "-A")
	s.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-q", "--allow-empty", "-m", "Change")
	return s.run("git", "rev-parse", "HEAD")
}

func deployment(tag string) string {
	return `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:` + tag + `"}]}
`
}

func configMap(name, value string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: %q}}\n", name, value)
}

const (
	chartFile = "{apiVersion: v2, name: shop, version: 1.0.0}"
	// invalidService passes Argo CD's dry run, and not the API server.
	invalidService = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 99999}]}}"
)

func (s *scene) pushImage(tag string) string { return s.push("app/web.yaml", deployment(tag)) }

// pushChart commits a chart whose image tag is the value "tag".
func (s *scene) pushChart() string {
	return s.push(
		"app/Chart.yaml", chartFile,
		"app/values.yaml", "{tag: default}",
		"app/templates/web.yaml", deployment(`{{ .Values.tag | default "none" }}`),
	)
}

func (s *scene) autoSync(automated argocd.SyncPolicyAutomated) *argocd.SyncPolicy {
	s.in.Spec.SyncPolicy = &argocd.SyncPolicy{Automated: &automated}
	return s.in.Spec.SyncPolicy
}

func (s *scene) apply() *argocd.Application {
	s.t.Helper()
	return must(s.apps.Apply(s.ctx, s.in, apply))(s.t)
}

func (s *scene) get() *argocd.Application { return must(s.apps.Get(s.ctx, s.name, get))(s.t) }

func (s *scene) sync(opts client.SyncOptions) {
	s.t.Helper()
	must(s.apps.Sync(s.ctx, s.name, opts))(s.t)
}

func (s *scene) refresh() {
	s.t.Helper()
	must(s.apps.Refresh(s.ctx, s.name, client.RefreshOptions{}))(s.t)
}

func (s *scene) healthy() (*argocd.Application, error) { return s.apps.WaitHealthy(s.ctx, s.name) }

func (s *scene) synced() (*argocd.Application, error) { return s.apps.WaitSynced(s.ctx, s.name) }

func (s *scene) operation() (*argocd.Application, error) { return s.apps.WaitOperation(s.ctx, s.name) }

// deploy applies the Application, syncs it if it does not do that itself, and waits for health.
func (s *scene) deploy() *argocd.Application {
	s.t.Helper()
	if s.apply(); !s.in.Spec.AutoSyncEnabled() {
		s.sync(client.SyncOptions{})
	}
	return must(s.healthy())(s.t)
}

// wantImage checks the cluster, which is what a wait is about.
func (s *scene) wantImage(tag string) {
	s.t.Helper()
	web := must(kube.AppsV1().Deployments(s.name).Get(s.ctx, "web", get))(s.t)
	if image := web.Spec.Template.Spec.Containers[0].Image; image != "web:"+tag || web.Status.ObservedGeneration != web.Generation {
		s.t.Errorf("the Deployment has the image %s at generation %d, want web:%s", image, web.Status.ObservedGeneration, tag)
	}
}

func (s *scene) hasConfigMap(name string) bool {
	_, err := kube.CoreV1().ConfigMaps(s.name).Get(s.ctx, name, get)
	if !apierrors.IsNotFound(err) {
		check(s.t, err)
	}
	return err == nil
}

// wantError also checks that the error is one line of words.
func (s *scene) wantError(err, target error, texts ...string) {
	s.t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		s.t.Fatalf("got %v, want %v\n%s", err, target, crd.MustJSON(s.get().Status))
	}
	s.t.Log(err)
	if assert.Error(s.t, err, texts...); strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), `{"`) {
		s.t.Errorf("the error is not one line of words: %v", err)
	}
}

// briefly is for a wait that must not return by itself.
func (s *scene) briefly(limit time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	s.t.Cleanup(cancel)
	return ctx
}

func (s *scene) until(done func(*argocd.Application) bool) {
	s.t.Helper()
	must(s.apps.WaitFor(s.ctx, s.name, func(app *argocd.Application) (bool, error) { return done(app), nil }))(s.t)
}

func (s *scene) eventually(what string, done func() bool) {
	s.t.Helper()
	err := wait.PollUntilContextCancel(s.ctx, 50*time.Millisecond, true, func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		s.t.Fatalf("waiting until %s: %v", what, err)
	}
}

// applyProject gives the Application a project of its own, which allows everything unless edited.
func (s *scene) applyProject(edit func(*argocd.AppProjectSpec)) {
	s.t.Helper()
	project := &argocd.AppProjectInput{Metadata: crd.Meta{Name: s.name}, Spec: argocd.AppProjectSpec{
		SourceRepos:  []string{"*"},
		Destinations: []argocd.ApplicationDestination{{Server: new("*"), Namespace: new("*")}},
	}}
	edit(&project.Spec)
	must(sdk.AppProjects("argocd").Apply(s.ctx, project, apply))(s.t)
	s.in.Spec.Project = s.name
}

// withVerbs returns the client of a user who may do only that to Applications.
func (s *scene) withVerbs(verbs ...string) client.ApplicationInterface {
	s.t.Helper()
	name := metav1.ObjectMeta{Name: s.name + "-" + strings.Join(verbs, "-")}
	rule := rbacv1.PolicyRule{APIGroups: []string{argocd.GroupName}, Resources: []string{"applications"}, Verbs: verbs}
	must(kube.RbacV1().Roles("argocd").Create(s.ctx, &rbacv1.Role{ObjectMeta: name, Rules: []rbacv1.PolicyRule{rule}}, create))(s.t)
	must(kube.RbacV1().RoleBindings("argocd").Create(s.ctx, &rbacv1.RoleBinding{
		ObjectMeta: name,
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name.Name}},
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: name.Name},
	}, create))(s.t)
	limited := rest.CopyConfig(config)
	limited.Impersonate.UserName = name.Name
	apps := must(client.NewForConfig(limited))(s.t).Applications("argocd")
	s.eventually("the role counts", func() bool { return failure(apps.List(s.ctx, metav1.ListOptions{Limit: 1})) == nil })
	return apps
}

// newSet returns an ApplicationSet that makes the scene's Application once for each name.
func (s *scene) newSet(names ...string) *argocd.ApplicationSetInput {
	var elements []crd.JSON
	for _, name := range names {
		elements = append(elements, crd.MustJSON(map[string]string{"name": name}))
	}
	s.t.Cleanup(func() { _ = sdk.ApplicationSets("argocd").Delete(context.Background(), s.name, metav1.DeleteOptions{}) })
	return &argocd.ApplicationSetInput{Metadata: crd.Meta{Name: s.name}, Spec: argocd.ApplicationSetSpec{
		Generators: []argocd.ApplicationSetGenerator{{List: &argocd.ListGenerator{Elements: elements}}},
		Template: argocd.ApplicationSetTemplate{
			Metadata: argocd.ApplicationSetTemplateMeta{Name: new(s.name + "{{name}}")},
			Spec:     s.in.Spec,
		},
	}}
}

func (s *scene) deploySet(set *argocd.ApplicationSetInput) ([]*argocd.Application, error) {
	s.t.Helper()
	must(sdk.ApplicationSets("argocd").Apply(s.ctx, set, apply))(s.t)
	return sdk.ApplicationSets("argocd").WaitHealthy(s.ctx, s.name)
}
