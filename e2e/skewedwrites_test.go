package e2e

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/golden/features/crd"
	v1 "github.com/crdgen/crdgen/golden/features/example.com/v1"
	"github.com/crdgen/crdgen/golden/features/example.com/v1/client"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// convertWorkers is a conversion webhook. What v1 calls level, v2 calls rank.
func convertWorkers(w http.ResponseWriter, r *http.Request) {
	var review apiextensionsv1.ConversionReview
	_ = json.NewDecoder(r.Body).Decode(&review)
	review.Response = &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	from, to := "level", "rank"
	if review.Request.DesiredAPIVersion == v1.SchemeGroupVersion.String() {
		from, to = to, from
	}
	for _, object := range review.Request.Objects {
		worker, _ := jsontree.Parse(object.Raw)
		worker.Set("apiVersion", jsontree.NewString(review.Request.DesiredAPIVersion))
		if value := worker.Get("spec", from); value != nil {
			worker.Get("spec").Set(to, value)
			worker.Get("spec").Delete(from)
		}
		review.Response.ConvertedObjects = append(review.Response.ConvertedObjects, runtime.RawExtension{Raw: worker.JSON()})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}

// TestWritesOnAClusterThatDiffers gives the cluster what the SDK's schema cannot tell it about.
func TestWritesOnAClusterThatDiffers(t *testing.T) {
	webhook := httptest.NewTLSServer(http.HandlerFunc(convertWorkers))
	defer webhook.Close()
	definition := workerCRD(t)
	spec := definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties
	spec["sidecars"], spec["affinity"] = spec["ports"], spec["selector"]
	second := definition.Spec.Versions[0].DeepCopy()
	second.Name, second.Storage = "v2", false
	renamed := second.Schema.OpenAPIV3Schema.Properties["spec"].Properties
	renamed["rank"] = renamed["level"]
	delete(renamed, "level")
	definition.Spec.Versions = append(definition.Spec.Versions, *second)
	definition.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: []string{"v1"},
			ClientConfig: &apiextensionsv1.WebhookClientConfig{
				URL:      &webhook.URL,
				CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw}),
			},
		},
	}
	m := sdktest.NewModule(t)
	bag := `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: bags.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Bag, plural: bags}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, additionalProperties: true}}}}}]}}`
	bagFile := m.Write("bag.yaml", bag)
	c, ctx := startCluster(t, append(readCRDs(t, bagFile), definition)), t.Context()
	workers := must(client.NewForConfig(c.config))(t).Workers("default")
	patchAs := func(version, name string, format types.PatchType, patch string) {
		resource := c.dynamic.Resource(schema.GroupVersionResource{Group: v1.GroupName, Version: version, Resource: "workers"})
		must(resource.Namespace("default").Patch(ctx, name, format, []byte(patch), metav1.PatchOptions{FieldManager: "other"}))(t)
	}

	t.Run("a field that another version calls otherwise", func(t *testing.T) {
		in := plainWorker("renamed")
		must(workers.Create(ctx, in, create))(t)
		patchAs("v2", "renamed", types.MergePatchType, `{"spec": {"rank": 1}}`)
		in.Spec.ContainerImage, in.Spec.Level = "new", new(v1.WorkerLevel(0))
		wantError(t, failure(workers.Apply(ctx, in, apply)), apierrors.IsConflict, `"other" using example.com/v2: .spec.rank`)
		in.Spec.Level = nil
		assert.JSON(t, must(workers.Apply(ctx, in, apply))(t).Spec, "{image: new, level: 1, mode: Fast, replicas: 1}")
	})

	t.Run("a list and an object that the SDK lacks", func(t *testing.T) {
		in := plainWorker("newer")
		in.Spec.Unknown = crd.Unknown{"sidecars": crd.JSON(`[{"name": "ours", "number": 1}]`)}
		must(workers.Create(ctx, in, create))(t)
		patchAs("v1", "newer", types.JSONPatchType, `[{"op": "add", "path": "/spec/affinity", "value": {"app": "theirs"}},
			{"op": "add", "path": "/spec/sidecars/-", "value": {"name": "theirs", "number": 2}}]`)
		in.Spec.Unknown = crd.Unknown{"sidecars": crd.JSON(`[]`), "affinity": crd.JSON(`{"app": "ours"}`)}
		wantError(t, failure(workers.Apply(ctx, in, apply)), apierrors.IsConflict, "1 conflict")
		delete(in.Spec.Unknown, "affinity")
		want := "{affinity: {app: theirs}, sidecars: [{name: theirs, number: 2}]}"
		assert.JSON(t, must(workers.Apply(ctx, in, apply))(t).Spec.Unknown, want)
	})

	t.Run("what additionalProperties would prune", func(t *testing.T) {
		m.Generate("sdk", config.Config{Sources: config.Sources(bagFile)})
		m.Write("main.go", sdktest.ReadFile(t, "testdata/pruned/main.go"))
		assert.JSON(t, m.Go("run", ".", sdktest.Kubeconfig(t, c.config)), `"refused stored refused "`)
	})
}
