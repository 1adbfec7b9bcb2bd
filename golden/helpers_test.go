package golden

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	featurescrd "github.com/crdgen/crdgen/golden/features/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestFreeFormValuesHaveOneSpelling(t *testing.T) {
	const (
		values   = `{"z": "a\u0026b", "a": [1.0, 9007199254740993]}`
		want     = `{"a":[1,9007199254740993],"z":"a&b"}`
		source   = `{"repoURL": "r", "helm": {"valuesObject": ` + values + `}}`
		manifest = `{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "a"},
			"spec": {"project": "p", "destination": {}, "source": ` + source + `}}`
	)
	var app argocd.Application
	var detached, edited argocd.ApplicationSource
	assert.OK(t, json.Unmarshal([]byte(manifest), &app))
	assert.OK(t, json.Unmarshal([]byte(source), &detached))
	assert.OK(t, edited.SetHelmValue("a&b", "z"))
	assert.OK(t, edited.SetHelmValue([]int64{1, 9007199254740993}, "a"))
	read := crd.OfType[*argocd.ApplicationInput](assert.Must(argocd.ReadManifests(strings.NewReader(manifest)))(t))[0]
	for route, got := range map[string]crd.JSON{
		"decoding":      app.Spec.GetSource().GetHelm().GetValuesObject(),
		"by tags":       detached.GetHelm().GetValuesObject(),
		"ReadManifests": read.Spec.GetSource().GetHelm().GetValuesObject(),
		"SetHelmValue":  edited.GetHelm().GetValuesObject(),
		"ParseJSON":     crd.MustParseJSON(values),
		"Unknown":       crd.MustDecode[argocd.SyncPolicy](crd.JSON(`{"newer": ` + values + `}`)).Unknown["newer"],
		"NewJSON":       crd.MustJSON(map[string]any{"z": "a&b", "a": []any{1.0, int64(9007199254740993)}}),
	} {
		if got.String() != want {
			t.Errorf("%s gives %s", route, got)
		}
	}
	_, err := crd.ParseJSON(`{} trailing`)
	assert.Error(t, err, "invalid character")
}

func TestEqual(t *testing.T) {
	helm := func(values string) argocd.ApplicationSourceHelm {
		return argocd.ApplicationSourceHelm{ValuesObject: crd.JSON(values)}
	}
	for i, c := range []struct {
		a, b any
		want bool
	}{
		{helm(`{"b": "\u0026", "a": 1.0}`), new(helm(`{"a":1,"b":"&"}`)), true},
		{helm(`{"a": 1}`), map[string]any{"valuesObject": map[string]int{"a": 1}}, true},
		{helm(`9007199254740993`), helm(`9007199254740992`), false},
		{helm(`[1, 2]`), helm(`[2, 1]`), false},
		{helm(`{"a": null}`), helm(`{}`), false},
		{argocd.SyncPolicy{SyncOptions: []string{}}, argocd.SyncPolicy{}, false},
		{argocd.SyncPolicy{Unknown: crd.Unknown{"newer": crd.JSON("1")}}, argocd.SyncPolicy{}, false},
		{make(chan int), make(chan int), false},
	} {
		if crd.Equal(c.a, c.b) != c.want {
			t.Errorf("case %d gives %t", i, !c.want)
		}
	}
}

func TestConvert(t *testing.T) {
	const text = `{"destination":{"name":"a"},"newer":1,"project":"p","syncPolicy":{"automated":{"prune":false}}}`
	spec := crd.MustDecode[argocd.ApplicationSpec](crd.JSON(text))
	patch := assert.Must(crd.Convert[*argocd.ApplicationSpecPatch](spec))(t)
	assert.JSON(t, crd.MustJSON(assert.Must(crd.Convert[argocd.ApplicationSpec](patch))(t)), text)
	// The helpers of another SDK do not know these structs.
	assert.JSON(t, assert.Must(featurescrd.Convert[map[string]any](spec))(t), text)

	type handMade struct {
		Project     string
		Destination struct {
			Name int `json:"name,omitempty"`
		} `json:"destination"`
		SyncPolicy struct {
			Automated struct{} `json:"automated"`
		} `json:"syncPolicy"`
	}
	_, err := crd.Convert[handMade](spec)
	assert.Error(t, err, `destination.name: "a" does not fit the type int`)
	spec.Destination.Name = nil
	_, err = crd.Convert[handMade](spec)
	assert.Error(t, err, "project, syncPolicy.automated.prune, newer would be lost")
	_, err = crd.Convert[[]float64]([]int64{1, 9007199254740993})
	assert.Error(t, err, "[1] would be lost")
	_, err = crd.Convert[metav1.Time](crd.Time("2030-01-02T03:04:05.6Z"))
	assert.Error(t, err, "the value would be lost")

	app := decode[argocd.Application](t, "{apiVersion: argoproj.io/v0, kind: Application, metadata: {name: a, uid: u}, spec: "+text+", status: {sourceType: Helm}}")
	_, err = crd.Convert[argocd.ApplicationInput](app)
	assert.Error(t, err, "metadata.uid, status would be lost")
	list := assert.Must(crd.Convert[argocd.ApplicationList](map[string]any{"items": []any{app}}))(t)
	assert.JSON(t, list.Items[0].TypeMeta, "{apiVersion: argoproj.io/v1alpha1, kind: Application}")
}

func TestConditions(t *testing.T) {
	app := decode[argocd.Application](t, `{metadata: {name: a}, status: {conditions: [{type: SyncError, message: m, lastTransitionTime: "2030-01-02T03:04:05Z"}]}}`)
	const listed = `[{type: SyncError, status: "True", reason: "", message: m, lastTransitionTime: "2030-01-02T03:04:05Z"}]`
	assert.JSON(t, crd.Conditions(app), listed)
	assert.JSON(t, crd.Conditions(app.Status), listed)

	conditions := crd.Conditions(crd.JSON(`{"status": {"observedGeneration": "7", "conditions":
		[{"type": "A"}, {"type": "B", "status": true, "observedGeneration": 6}]}}`))
	if a, b := conditions[0], conditions[1]; a.Status != metav1.ConditionUnknown || a.ObservedGeneration != 7 ||
		!meta.IsStatusConditionTrue(conditions, "B") || b.ObservedGeneration != 6 {
		t.Errorf("got %v", conditions)
	}
	if got := crd.Conditions((*argocd.Application)(nil)); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestTimesCompareAsInstants(t *testing.T) {
	early, same, late := crd.Time("2030-01-02T03:00:00+01:00"), crd.Time("2030-01-02T02:00:00.000Z"), crd.Time("2030-01-02T02:30:00Z")
	assert.JSON(t, []bool{early.Equal(same), early.Before(late), late.After(early), early.After(same), early.IsZero(), crd.Time("").IsZero()},
		"[true, true, true, false, false, true]")
	// IsZero must not make encoding/json drop a time that is there.
	zero := crd.NewTime(time.Time{})
	assert.JSON(t, []any{zero.IsZero(), argocd.ApplicationStatus{ReconciledAt: &zero}}, `[true, {reconciledAt: "0001-01-01T00:00:00Z"}]`)
}

func TestSetController(t *testing.T) {
	scheme := runtime.NewScheme()
	assert.OK(t, argocd.AddToScheme(scheme))
	owner := func(uid string) *argocd.ApplicationSet {
		return decode[argocd.ApplicationSet](t, "{metadata: {name: set, namespace: argocd, uid: '"+uid+"'}}")
	}
	var m crd.Meta
	assert.Error(t, m.SetController(owner("1"), scheme), `is in the namespace "argocd"`)
	m.Namespace = "argocd"
	assert.Error(t, m.SetController(owner(""), scheme), "has no UID")
	assert.OK(t, m.SetController(owner("1"), scheme))
	assert.OK(t, m.SetController(owner("1"), scheme))
	assert.Error(t, m.SetController(owner("2"), scheme), "already controlled")
	assert.JSON(t, m.OwnerReferences, `[{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: set, uid: "1", controller: true, blockOwnerDeletion: true}]`)
}
