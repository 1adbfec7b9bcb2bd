//lint:file-ignore SA1019 The Archive kind is deprecated on purpose.

package golden

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crdgen/crdgen/golden/features/crd"
	v1 "github.com/crdgen/crdgen/golden/features/example.com/v1"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func TestGettersGiveDefaults(t *testing.T) {
	var none *v1.WorkerSpec
	if none.GetReplicas() != 1 || none.GetMode() != v1.WorkerModeFast || (&v1.WorkerSpec{Replicas: new(int32(0))}).GetReplicas() != 0 {
		t.Error("a default is wrong")
	}
	for text, want := range map[string]string{"metadata: {}": "none", "{metadata: {}, note: null}": "", "{metadata: {}, note: a}": "a"} {
		archive := decode[v1.Archive](t, text)
		if assert.JSON(t, archive, text); archive.GetNote() != want {
			t.Errorf("%s reads as %q", text, archive.GetNote())
		}
	}
}

func TestNumbersKeepTheirDigits(t *testing.T) {
	const text = "{metadata: {}, samples: [9007199254740993, null, 0.1]}"
	archive := decode[v1.Archive](t, text)
	assert.JSON(t, archive, text)
	archive.Samples = archive.Samples[2:]
	assert.JSON(t, archive, "{metadata: {}, samples: [0.1]}")
	archive.Samples = nil
	assert.JSON(t, archive, "metadata: {}")

	_, err := crd.NewJSON(v1.WorkerSpec{Weight: new(math.NaN())})
	assert.Error(t, err, "NaN")
	_, err = v1.Archive{Extra: crd.JSON(`1, "status": {}`)}.MarshalJSON()
	assert.Error(t, err, "invalid character")
	assert.Error(t, crd.JSON(`{"replicas": 2147483648}`).Decode(new(v1.WorkerSpec)), "replicas: expected a 32-bit integer")
}

func TestOutputOnlyFields(t *testing.T) {
	const text = `{metadata: {}, spec: {image: a, assignedNode: b, ports: [{name: c, number: 1, allocated: 2}]},
		status: {conditions: [{type: Ready, status: "True", reason: a, message: b, lastTransitionTime: "2030-01-01T00:00:00Z"}]}}`
	const writable = "{apiVersion: example.com/v1, kind: Worker, metadata: {}, spec: {image: a, ports: [{name: c, number: 1}]}}"
	worker := decode[v1.Worker](t, text)
	assert.JSON(t, worker.DeepCopy(), text)
	assert.JSON(t, worker.Input(), writable)
	assert.JSON(t, worker.Input().Object(), writable)
	assert.JSON(t, decode[v1.WorkerPatch](t, text), writable)
	assert.OK(t, exercise.Disjoint(worker, worker.DeepCopy()))
	assert.JSON(t, worker.GetStatus().GetConditions()[0].Status == metav1.ConditionTrue, "true")
}

func TestValidate(t *testing.T) {
	assert.OK(t, decode[v1.WorkerInput](t, "{metadata: {name: a}, spec: {image: größeren, newer: 1, zones: [north]}}").Validate())
	err := decode[v1.WorkerInput](t, `{metadata: {name: A}, spec: {image: "123456789", mode: slow, replicas: 11, level: 2, weight: 0,
		zones: [east, east], ports: [{name: a, number: 1}, {name: a}], storage: {claim: a, size: 1Gi}}}`).Validate()
	assert.Error(t, err, `metadata.name: Invalid value: "A"`, "may not be more than 8 chars", "spec.image: Invalid value", "should match",
		`spec.mode: Unsupported value: "slow": supported values: "Fast", "safe-mode", ""`, "spec.replicas: Invalid value: 11: should be less than or equal to 10",
		"spec.level: Unsupported value: 2", "spec.weight: Invalid value: 0: should be greater than 0", `spec.zones[1]: Duplicate value: "east"`,
		`spec.ports[1]: Duplicate value: {"name":"a"}`, "spec.ports[1].number: Required value", "spec.storage: Invalid value: must validate one and only one")
}

func TestValidatePatch(t *testing.T) {
	partial := decode[v1.WorkerPatch](t, "{metadata: {name: a, labels: {a.b: c}}, spec: {ports: [{name: a}], storage: {}, zones: [east], selector: {app: a}}}")
	assert.OK(t, partial.Validate())
	assert.JSON(t, assert.Must(partial.FieldPaths())(t),
		`['metadata.labels["a.b"]', 'spec.ports[{"name":"a"}].name', spec.selector, spec.storage, 'spec.zones["east"]']`)
	assert.Error(t, decode[v1.WorkerPatch](t, "spec: {replicas: -1, selector: {}, ports: [{number: 1}]}").Validate(),
		"metadata.name: Required", "spec.replicas: Invalid", "spec.selector.app: Required", "spec.ports[0].name: Required")
}

func TestListKindIsTheCRDs(t *testing.T) {
	scheme := runtime.NewScheme()
	assert.OK(t, v1.AddToScheme(scheme))
	if _, isList := assert.Must(scheme.New(v1.SchemeGroupVersion.WithKind("ArchiveIndex")))(t).(*v1.ArchiveIndex); !isList {
		t.Error("the list is not registered under its kind")
	}
}

func TestWrittenManifestsReadBack(t *testing.T) {
	in := &v1.ArchiveInput{Metadata: crd.Meta{Name: "a"}, Extra: crd.JSON(`{"<<": {"a": 1}, "y": ["on", "0644", "1:30", "~", "", "<<", "a\u0085b", " a\n b\n", 1e21]}`)}
	var written strings.Builder
	assert.OK(t, v1.WriteManifests(&written, in))
	read := assert.Must(v1.ReadManifests(strings.NewReader(written.String())))(t)[0]
	assert.JSON(t, read, string(assert.Must(in.MarshalJSON())(t)))
}

// decodesFaithfully checks that whatever decodes is JSON, and then encodes to a fixed point.
func decodesFaithfully[T any, P interface {
	*T
	json.Marshaler
	json.Unmarshaler
}](t *testing.T, data []byte) {
	if value := P(new(T)); value.UnmarshalJSON(data) == nil {
		if !json.Valid(data) {
			t.Fatal("it decoded what is not JSON")
		}
		first, again := assert.Must(jsontree.From(value))(t), P(new(T))
		assert.OK(t, again.UnmarshalJSON(first.JSON()))
		if second := assert.Must(jsontree.From(again))(t); !first.Equal(second) {
			t.Errorf("first  %s\nsecond %s", first.Key(), second.Key())
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add([]byte(`{"a,b": "", "note": null, "samples": [9007199254740993, null], "index": {"a": [{"page": 1}]}, "settings": {"level": "x"}, "extra": [{}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		decodesFaithfully[v1.Archive](t, data)
		if inputs, err := v1.ReadManifests(strings.NewReader(`{"apiVersion": "example.com/v1", "kind": "Archive", ` + strings.TrimPrefix(string(data), "{"))); err == nil {
			for _, in := range inputs {
				_ = in.Validate()
				assert.Must(in.MarshalJSON())(t)
			}
		}
	})
}
