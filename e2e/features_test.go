package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/golden/features/crd"
	"github.com/crdgen/crdgen/golden/features/crds"
	v1 "github.com/crdgen/crdgen/golden/features/example.com/v1"
	"github.com/crdgen/crdgen/golden/features/example.com/v1/client"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// TestEmbeddedCRDsInstall covers what a cluster would refuse as it came: v1beta1, and
// one CRD's versions in several files.
func TestEmbeddedCRDsInstall(t *testing.T) {
	m, stored := sdktest.NewModule(t), strings.Replace(sdktest.CRD("Widget", ""), "served: true", "served: true, storage: true", 1)
	const old = `{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, spec: {group: example.com, version: v1, names: {kind: Old, plural: olds},
  validation: {openAPIV3Schema: {properties: {metadata: {type: object}, spec: {type: object, properties: {
    list: {type: array, items: {type: object}}, map: {type: object, additionalProperties: true}}}}}}}}`
	m.Write("in/a.yaml", stored+sdktest.CRD("Unselected", "")+"---\n"+old)
	m.Write("in/b.yaml", strings.Replace(stored, "name: v1", "name: v2", 1))
	m.Generate("sdk", config.Config{Sources: config.Sources(m.Path("in")), Kinds: []string{"Widget", "Old"}, EmbedCRDs: true})
	embedded := readCRDs(t, m.Path("sdk/crds/crds.yaml"))
	if len(embedded) != 2 || len(embedded[1].Spec.Versions) != 2 {
		t.Fatalf("got %v", embedded)
	}
	// Under v1beta1 the server pruned nothing, and it must not start to.
	olds := startCluster(t, embedded).dynamic.Resource(v1.SchemeGroupVersion.WithResource("olds")).Namespace("default")
	const spec = "{undeclared: 1, list: [{undeclared: 2}], map: {key: {undeclared: 3}}}"
	created := must(olds.Create(t.Context(), object(t, "{apiVersion: example.com/v1, kind: Old, metadata: {name: a}, spec: "+spec+"}"), create))(t)
	assert.JSON(t, created.Object["spec"], spec)
}

func TestFeatures(t *testing.T) {
	c := startCluster(t, must(crds.All[apiextensionsv1.CustomResourceDefinition]())(t))
	var heard warnings
	c.config.WarningHandler = &heard
	sdk, ctx := must(client.NewForConfig(c.config))(t), t.Context()
	workers := sdk.Workers("default")
	newWorker := func(name string, ports ...v1.WorkerPortInput) *v1.WorkerInput {
		return &v1.WorkerInput{Metadata: crd.Meta{Name: name}, Spec: v1.WorkerSpecInput{ContainerImage: "app", Ports: ports}}
	}

	t.Run("a condition counts only for the current spec", func(t *testing.T) {
		in := newWorker("conditions")
		must(workers.Apply(ctx, in, apply))(t)
		report := func(status string, generation int) {
			const conditions = `{"conditions": [{"type": "Ready", "status": %q, "observedGeneration": %d}]}`
			crdtest.SetStatus(t, c.config, v1.WorkerGroupVersionResource, "default", "conditions", crd.JSON(fmt.Sprintf(conditions, status, generation)))
		}
		wantTimeout := func() {
			t.Helper()
			wantError(t, failure(workers.WaitCondition(briefly(t), "conditions", "Ready")), isTimeout, "Ready")
		}
		report("False", 1)
		wantTimeout()
		report("True", 1)
		must(workers.WaitCondition(ctx, "conditions", "Ready"))(t)
		in.Spec.Weight = new(2.0)
		must(workers.Apply(ctx, in, apply))(t)
		wantTimeout()
		report("True", 2)
		must(workers.WaitCondition(ctx, "conditions", "Ready"))(t)
	})

	t.Run("scale", func(t *testing.T) {
		must(workers.Create(ctx, newWorker("scaled"), create))(t)
		scale := must(workers.GetScale(ctx, "scaled", get))(t)
		assert.JSON(t, scale.Spec, "replicas: 1")
		scale.Spec.Replicas = 0
		must(workers.UpdateScale(ctx, "scaled", scale, update))(t)
		assert.JSON(t, must(workers.Get(ctx, "scaled", get))(t).Spec.Replicas, "0")
		wantError(t, failure(workers.UpdateScale(ctx, "scaled", scale, update)), apierrors.IsConflict, "")
	})

	t.Run("patches merge into keyed lists", func(t *testing.T) {
		must(workers.Apply(ctx, newWorker("keyed", v1.WorkerPortInput{Name: "a", Number: crd.FromInt(1)}), apply))(t)
		var worker *v1.Worker
		for _, port := range []v1.WorkerPortPatch{
			{Name: "b", Number: new(crd.FromInt(2))}, {Name: "c", Number: new(crd.FromInt(3))}, {Name: "a", TLS: &v1.WorkerTLSPatch{Secret: new("s")}},
		} {
			patch := &v1.WorkerPatch{Metadata: crd.Meta{Name: "keyed"}, Spec: &v1.WorkerSpecPatch{Ports: []v1.WorkerPortPatch{port}}}
			check(t, patch.Validate())
			worker = must(workers.Patch(ctx, patch, apply))(t)
		}
		assert.JSON(t, worker.Spec.Ports, "[{name: a, number: 1, tls: {secret: s}}, {name: b, number: 2}, {name: c, number: 3}]")
	})

	t.Run("apply empties lists, and objects inside them", func(t *testing.T) {
		in := newWorker("emptied", v1.WorkerPortInput{Name: "a", TLS: &v1.WorkerTLS{Secret: new("s")}})
		in.Spec.Zones = []v1.Zone{v1.ZoneEast}
		must(workers.Apply(ctx, in, apply))(t)
		in.Spec.Ports[0].TLS, in.Spec.Ports[0].Number, in.Spec.Zones = &v1.WorkerTLS{}, crd.FromInt(2), []v1.Zone{}
		assert.JSON(t, must(workers.Apply(ctx, in, apply))(t).Spec, "{image: app, mode: Fast, replicas: 1, zones: [], ports: [{name: a, number: 2, tls: {}}]}")
	})

	t.Run("an item that someone else wrote into does not go unforced", func(t *testing.T) {
		resource := c.dynamic.Resource(v1.SchemeGroupVersion.WithResource("workers")).Namespace("default")
		must(workers.Apply(ctx, newWorker("shared", v1.WorkerPortInput{Name: "a"}, v1.WorkerPortInput{Name: "b"}), apply))(t)
		const theirs = `[{"op": "add", "path": "/spec/ports/0/tls", "value": {"secret": "s"}},
			{"op": "add", "path": "/spec/ports/1/allocated", "value": 1}]`
		must(resource.Patch(ctx, "shared", types.JSONPatchType, []byte(theirs), metav1.PatchOptions{FieldManager: "other"}))(t)
		wantError(t, failure(workers.Apply(ctx, newWorker("shared"), apply)), apierrors.IsConflict,
			`1 conflict: conflict with "other" using example.com/v1: .spec.ports[name="a"]`)
		// An output-only field belongs to its item, and goes with it.
		worker := must(workers.Apply(ctx, newWorker("shared", v1.WorkerPortInput{Name: "a"}), apply))(t)
		assert.JSON(t, worker.Spec.Ports, "[{name: a, number: 0, tls: {secret: s}}]")
		assert.JSON(t, must(workers.Apply(ctx, newWorker("shared"), force))(t).Spec.Ports, "null")
	})

	t.Run("update keeps output-only fields on their items", func(t *testing.T) {
		must(workers.Create(ctx, newWorker("placed"), create))(t)
		const placed = `{"spec": {"assignedNode": "n1", "ports": [
			{"name": "a", "number": 1, "allocated": 10}, {"name": "b", "number": 2, "allocated": 20}, {"name": "c", "number": 3, "allocated": 30}]}}`
		must(c.dynamic.Resource(v1.SchemeGroupVersion.WithResource("workers")).Namespace("default").
			Patch(ctx, "placed", types.MergePatchType, []byte(placed), metav1.PatchOptions{}))(t)
		worker := must(workers.Update(ctx, "placed", func(in *v1.WorkerInput) error {
			slices.Reverse(in.Spec.Ports)
			in.Spec.Ports[0].Number, in.Spec.Ports[1] = crd.FromString("http"), v1.WorkerPortInput{Name: "d"}
			return nil
		}, update))(t)
		assert.JSON(t, worker.Spec.Ports, "[{name: c, number: http, allocated: 30}, {name: d, number: 0}, {name: a, number: 1, allocated: 10}]")
		assert.JSON(t, worker.Spec.AssignedNode, "n1")
	})

	//nolint:staticcheck // The kind is deprecated on purpose.
	t.Run("cluster scope", func(t *testing.T) {
		in := &v1.ArchiveInput{Metadata: crd.Meta{Name: "a"}, AB: new("x"), Note: crd.Null[string](), Unknown: crd.Unknown{"free": crd.JSON("[null]")}}
		must(sdk.Archives().Apply(ctx, in, apply))(t)
		list := must(sdk.Archives().List(ctx, metav1.ListOptions{}))(t)
		assert.JSON(t, list.Items[0].Input(), `{apiVersion: example.com/v1, kind: Archive, metadata: {name: a}, "a,b": x, note: null, free: [null]}`)
		check(t, sdk.Archives().DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
		check(t, sdk.Archives().WaitDeleted(ctx, "a"))
		if !slices.Contains(heard, "Archives are going away.") {
			t.Errorf("warnings: %q", heard)
		}
	})
}
