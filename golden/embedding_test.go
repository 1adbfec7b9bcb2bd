package golden

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

type namedStatus struct {
	argocd.ApplicationStatus `json:",inline"`
	Name                     string
}

func TestEmbeddingKeepsTheOtherFields(t *testing.T) {
	const text = `{"health":{"status":"Healthy"},"Name":"shop"}`
	routes := map[string]func(from, to *namedStatus) error{
		"encoding/json": func(from, to *namedStatus) error {
			return json.Unmarshal(assert.Must(json.Marshal(from))(t), to)
		},
		"sigs.k8s.io/yaml": func(from, to *namedStatus) error {
			return yaml.Unmarshal(assert.Must(yaml.Marshal(from))(t), to)
		},
		"crd.JSON": func(from, to *namedStatus) error { return crd.MustJSON(from).Decode(to) },
		"unstructured": func(from, to *namedStatus) error {
			converter := runtime.DefaultUnstructuredConverter
			return converter.FromUnstructured(assert.Must(converter.ToUnstructured(from))(t), to)
		},
	}
	for name, copyBy := range routes {
		from := namedStatus{Name: "shop"}
		from.Health = &argocd.AppHealthStatus{Status: new(argocd.HealthStatusCodeHealthy)}
		var to namedStatus
		assert.OK(t, copyBy(&from, &to))
		if got := string(assert.Must(json.Marshal(to))(t)); got != text {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

// newerSource has members that the CRD does not declare, at two depths, and lacks its required repoURL.
const newerSource = `{"Path":"b","helm":{"newer":[null,9007199254740993]},"path":"a"}`

func TestPartsLoseNothingThroughJSON(t *testing.T) {
	type holder struct {
		Source argocd.ApplicationSource `json:"source"`
	}
	survives[argocd.ApplicationSource](t, newerSource)
	survives[*argocd.ApplicationSourcePatch](t, newerSource)
	survives[[]argocd.ApplicationSource](t, "["+newerSource+"]")
	survives[map[string]*argocd.ApplicationSource](t, `{"a":`+newerSource+`,"b":null}`)
	survives[crd.Nullable[argocd.ApplicationSource]](t, newerSource)
	survives[holder](t, `{"source":`+newerSource+`}`)
	survives[map[string]any](t, `{"a":[9007199254740993,0.5,null]}`)

	source := crd.MustDecode[argocd.ApplicationSource](crd.JSON(newerSource))
	if got := crd.MustJSON(map[string]any{"a": source}).String(); got != `{"a":`+newerSource+`}` {
		t.Errorf("inside an untyped value, got %s", got)
	}
	assert.OK(t, crd.JSON(`{"repoURL":"a"}`).Decode(&source))
	if got := crd.MustJSON(source).String(); got != `{"repoURL":"a"}` {
		t.Errorf("decoding did not replace the whole value: %s", got)
	}
}

func survives[T any](t *testing.T, text string) {
	t.Helper()
	value := crd.MustDecode[T](crd.JSON(text))
	if got := crd.MustJSON(value).String(); got != text {
		t.Errorf("a %T gives %s, want %s", value, got, text)
	}
}
