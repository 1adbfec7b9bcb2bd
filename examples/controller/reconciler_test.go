package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	platform "github.com/crdgen/crdgen/examples/controller/api/v1"
	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/golden/argocd/crdtest"
)

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a server that has the Tenant "shop" in the namespace "argocd".
func start(t *testing.T) (*rest.Config, client.Client, *platform.Tenant) {
	config := crdtest.Start(t)
	crdtest.Install(t, config, "config/crd")
	scheme, err := newScheme()
	check(t, err)
	c, err := client.New(config, client.Options{Scheme: scheme})
	check(t, err)

	// The server will sort these keys, and escape the ampersand.
	values := crd.JSON(`{"url": "https://shop.example.com/?a=1&b=2", "image": {"tag": "v1", "id": 9007199254740993}}`)
	tenant := &platform.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: "shop", Namespace: "argocd"},
		Spec: platform.TenantSpec{
			Source: argocd.ApplicationSource{
				RepoURL: "https://charts.example.com",
				Chart:   new("shop"),
				Helm:    &argocd.ApplicationSourceHelm{ValuesObject: values},
			},
			Clusters: []string{"east", "west"},
		},
	}
	check(t, c.Create(t.Context(), tenant))
	if stored := tenant.Spec.Source.GetHelm().GetValuesObject(); !crd.Equal(stored, values) {
		t.Fatalf("the Tenant's CRD changed the values to %s", stored)
	}
	return config, c, tenant
}

func TestSecondReconcileChangesNothing(t *testing.T) {
	t.Parallel()
	_, c, tenant := start(t)
	// A list's resource version is that of the last write to the server.
	reconcile := func() (apps argocd.ApplicationList) {
		_, err := reconciler{c}.Reconcile(t.Context(), ctrl.Request{NamespacedName: client.ObjectKeyFromObject(tenant)})
		check(t, err)
		check(t, c.List(t.Context(), &apps))
		check(t, c.Get(t.Context(), client.ObjectKeyFromObject(tenant), tenant))
		return apps
	}
	first := reconcile()
	reconciled := tenant.DeepCopy()
	second := reconcile()
	if !equality.Semantic.DeepEqual(first, second) || !equality.Semantic.DeepEqual(reconciled, tenant) {
		t.Errorf("the second run wrote something: %s", crd.MustJSON(second))
	}
	if len(second.Items) != 2 || !metav1.IsControlledBy(&second.Items[0], tenant) {
		t.Fatalf("got %s", crd.MustJSON(second))
	}
	if desired := desiredApplication(tenant, "east"); !equality.Semantic.DeepEqual(desired.Spec, second.Items[0].Spec) {
		t.Errorf("wrote %s, and read %s", crd.MustJSON(desired.Spec), crd.MustJSON(second.Items[0].Spec))
	}
}

func TestTenantFollowsItsApplications(t *testing.T) {
	t.Parallel()
	config, c, tenant := start(t)
	manager, err := ctrl.NewManager(config, ctrl.Options{Scheme: c.Scheme(), Metrics: metrics.Options{BindAddress: "0"}})
	check(t, err)
	check(t, addController(manager))
	stopped := make(chan error)
	go func() { stopped <- manager.Start(t.Context()) }()
	t.Cleanup(func() { check(t, <-stopped) })

	waitForReason := func(reason string) {
		t.Helper()
		hasReason := func(ctx context.Context) (bool, error) {
			err := c.Get(ctx, client.ObjectKeyFromObject(tenant), tenant)
			healthy := meta.FindStatusCondition(tenant.Status.Conditions, platform.ConditionHealthy)
			return healthy != nil && healthy.Reason == reason, err
		}
		if err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, hasReason); err != nil {
			t.Fatalf("the reason is not %s in %v: %v", reason, tenant.Status, err)
		}
	}
	waitForReason("Unknown")
	crdtest.MarkHealthy(t, config, "argocd", "shop.east")
	crdtest.MarkHealthy(t, config, "argocd", "shop.west")
	waitForReason("AllHealthy")
	crdtest.MarkFailed(t, config, "argocd", "shop.west", "no such chart")
	waitForReason("Degraded")

	before := tenant.DeepCopy()
	tenant.Spec.Clusters = []string{"east"}
	check(t, c.Patch(t.Context(), tenant, client.MergeFrom(before)))
	waitForReason("AllHealthy")
	var apps argocd.ApplicationList
	if check(t, c.List(t.Context(), &apps)); len(apps.Items) != 1 {
		t.Errorf("%d Applications are left", len(apps.Items))
	}
}

func TestCRDIsCurrent(t *testing.T) {
	t.Parallel()
	const name = "platform.example.com_tenants.yaml"
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "go", "tool", "controller-gen", "crd", "paths=./...", "output:crd:dir="+dir)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	want, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	if got, err := os.ReadFile(filepath.Join("config", "crd", name)); err != nil || string(got) != string(want) {
		t.Errorf(`config/crd is out of date; run "go generate" (%v)`, err)
	}
}
