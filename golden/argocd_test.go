package golden

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

func decode[T any](t *testing.T, manifest string) *T {
	t.Helper()
	value := new(T)
	assert.OK(t, crd.JSON(assert.Must(yaml.YAMLToJSON([]byte(manifest)))(t)).Decode(value))
	return value
}

const stored = `
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  labels: {a: b}
  finalizers: [example.com/a]
  ownerReferences: [{apiVersion: v1, kind: A, name: a, uid: "1", controller: true}]
  uid: "2"
  resourceVersion: "3"
  generation: 4
  creationTimestamp: "2030-01-01T00:00:00Z"
  deletionTimestamp: "2030-01-02T00:00:00Z"
  managedFields: [{manager: a, operation: Apply, time: "2030-01-01T00:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}]
operation: {sync: {prune: true}}
spec:
  project: ""
  Project: another member
  destination: {}
  syncPolicy: {automated: {newer: [null]}, syncOptions: [], retry: null}
  sources:
  - {repoURL: a, path: b, helm: {valuesObject: {id: 9007199254740993}}, kustomize: {commonLabels: {a: b}}}
  - {chart: a source without its required repoURL}
status: {health: {status: Newer}, reconciledAt: "2030-01-01t00:00:00.500+01:00"}
`

func TestNothingIsLost(t *testing.T) {
	app := decode[argocd.Application](t, stored)
	assert.JSON(t, app, stored)
	assert.JSON(t, app.DeepCopy(), stored)
	assert.OK(t, exercise.Disjoint(app, app.DeepCopy()))
	assert.OK(t, exercise.Disjoint(app, app.Input()))
	shallow := *app
	assert.Error(t, exercise.Disjoint(app, &shallow), "share memory")

	if app.Spec.SyncPolicy == nil {
		t.Fatal("the sync policy is lost")
	}
	app.Spec.Sources[1].RepoURL, app.Spec.SyncPolicy.Retry = "set", &argocd.RetryStrategy{}
	assert.JSON(t, crd.MustJSON(app.Spec.Sources[1]), "{chart: a source without its required repoURL, repoURL: set}")
	assert.JSON(t, crd.MustJSON(app.Spec.SyncPolicy), "{automated: {newer: [null]}, syncOptions: [], retry: {}}")
}

func TestInputsAndPatchesCannotCarryStatus(t *testing.T) {
	smuggled := crd.Unknown{"status": crd.JSON("{}"), "metadata": crd.JSON(`{"uid":"2"}`)}
	app := decode[argocd.Application](t, stored)
	app.Unknown = smuggled
	for _, value := range []json.Marshaler{
		app.Input(), decode[argocd.ApplicationInput](t, stored), decode[argocd.ApplicationPatch](t, stored),
		&argocd.ApplicationInput{Unknown: smuggled}, &argocd.ApplicationPatch{Unknown: smuggled},
		&argocd.ApplicationSetInput{Unknown: smuggled}, &argocd.AppProjectPatch{Unknown: smuggled},
	} {
		encoded := assert.Must(value.MarshalJSON())(t)
		for _, forbidden := range []string{`"status"`, `"uid":"2"`, "resourceVersion", "generation", "Timestamp", "managedFields"} {
			if bytes.Contains(encoded, []byte(forbidden)) {
				t.Errorf("%T encodes %s: %s", value, forbidden, encoded)
			}
		}
		if _, has := reflect.TypeOf(value).Elem().FieldByName("Status"); has {
			t.Errorf("%T has a Status", value)
		}
	}
	if app.Input().Operation != nil || decode[argocd.ApplicationInput](t, stored).Object().Operation == nil {
		t.Error("only an input made from an object is to leave the operation out")
	}
}

func TestZeroValuesAreSent(t *testing.T) {
	const identity = "apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}"
	patch := argocd.ApplicationPatch{Metadata: crd.Meta{Name: "a"}}
	assert.JSON(t, patch, "{"+identity+"}")
	patch.Spec = &argocd.ApplicationSpecPatch{SyncPolicy: &argocd.SyncPolicyPatch{Automated: &argocd.SyncPolicyAutomatedPatch{}, SyncOptions: []string{}}}
	assert.JSON(t, patch, "{"+identity+", spec: {syncPolicy: {automated: {}, syncOptions: []}}}")
	assert.JSON(t, argocd.SyncPolicyAutomated{Prune: new(false)}, "prune: false")
	assert.JSON(t, argocd.ApplicationInput{Metadata: patch.Metadata}, "{"+identity+`, spec: {project: "", destination: {}}}`)
	assert.JSON(t, argocd.ApplicationList{}, "{metadata: {}, items: []}")
}

func TestDecodingErrorsNameTheField(t *testing.T) {
	for text, want := range map[string]string{
		`{"spec": {"sources": [{}, {"path": 1}]}}`: "spec.sources[1].path: expected a string, found 1",
		`{"spec": {"revisionHistoryLimit": 1.5}}`:  "spec.revisionHistoryLimit: expected an integer",
		`{"spec": {"sources": [null]}}`:            "spec.sources[0]: a list item may not be null",
		`{"metadata": {"labels": {"a": true}}}`:    "metadata.labels.a: expected a string",
		`{"kind": "AppProject"}`:                   `kind: expected "Application"`,
		`{"spec": {"source": {"helm": {"values": `: "unexpected EOF",
		`{} {}`: "unexpected text",
		``:      "unexpected EOF",
	} {
		assert.Error(t, new(argocd.ApplicationInput).UnmarshalJSON([]byte(text)), want)
	}
}

func TestGettersChain(t *testing.T) {
	var none *argocd.Application
	if none.GetStatus().GetSync().GetComparedTo().GetSource().GetHelm().GetReleaseName() != "" || none.GetSpec().GetSources() != nil {
		t.Error("an absent value is not zero")
	}
	reconciled := assert.Must(decode[argocd.Application](t, stored).GetStatus().GetReconciledAt().Time())(t)
	assert.JSON(t, reconciled.UTC(), `"2029-12-31T23:00:00.5Z"`)
}

func TestHelpers(t *testing.T) {
	for policy, want := range map[string]bool{"{}": false, "{automated: {}}": true, "{automated: {enabled: true}}": true, "{automated: {enabled: false}}": false} {
		if got := decode[argocd.ApplicationSpec](t, "syncPolicy: "+policy).AutoSyncEnabled(); got != want {
			t.Errorf("%s: got %t", policy, got)
		}
	}
	spec := decode[argocd.ApplicationSpec](t, "{source: {repoURL: a}, sources: [{repoURL: b}]}")
	assert.JSON(t, spec.AllSources(), "[{repoURL: b}]")
	spec.SourceHydrator = &argocd.SourceHydrator{}
	assert.JSON(t, spec.AllSources(), "null")
	spec.SetSources(argocd.ApplicationSource{RepoURL: "c"})
	assert.JSON(t, crd.MustJSON(spec), "{source: {repoURL: c}}")
	spec.SetSources(append(spec.AllSources(), argocd.ApplicationSource{RepoURL: "d"})...)
	assert.JSON(t, crd.MustJSON(spec), "{sources: [{repoURL: c}, {repoURL: d}]}")
}

func TestNestedGeneratorsKeepWhatDoesNotFit(t *testing.T) {
	const text = `{matrix: {generators: [{git: {repoURL: a}}, {matrix: {}, other: 1}]}, merge: {generators: not a list}}`
	generator := decode[argocd.ApplicationSetNestedGenerator](t, text)
	if generator.GetMatrix().GetGenerators()[0].GetGit().GetRepoURL() != "a" || generator.Merge != nil {
		t.Errorf("got %+v", generator)
	}
	assert.JSON(t, crd.MustJSON(generator), text)
}

func TestManifests(t *testing.T) {
	const head = "apiVersion: argoproj.io/v1alpha1\nkind: AppProject\n"
	const clean = head + "metadata:\n  name: a\nspec:\n  description: \"yes\"\n  sourceRepos: []\n"
	saved := "\ufeff---\r\n" + head + "metadata: {name: a, uid: b, labels: null}\r\nspec: {description: 'yes', sourceRepos: [], roles: }\r\nstatus: {}\r\n---\r\n" +
		`{"kind": "List", "items": [{"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "metadata": {"name": "a"}, "spec": {"description": "yes", "sourceRepos": []}}]}`
	var written strings.Builder
	assert.OK(t, argocd.WriteManifests(&written, assert.Must(argocd.ReadManifests(strings.NewReader(saved)))(t)...))
	if written.String() != clean+"---\n"+clean {
		t.Errorf("got:\n%s", &written)
	}

	_, err := argocd.ReadManifests(strings.NewReader(head + "metadata: {nme: a}\nspec: {description: yes, role: [], roles: [{}]}\n---\nkind: Secret\n---\na: [\n"))
	assert.Error(t, err, "metadata.nme: Forbidden: unknown field", "spec.description: Invalid value: true: must be of type string",
		"spec.role: Forbidden", "spec.roles[0].name: Required value", `line 5: Secret "": kind "Secret"`, "line 8: ")
}

func FuzzApplication(f *testing.F) {
	f.Add(assert.Must(yaml.YAMLToJSON([]byte(stored)))(f))
	f.Fuzz(func(t *testing.T, data []byte) { decodesFaithfully[argocd.Application](t, data) })
}
