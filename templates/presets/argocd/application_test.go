package argocd

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func tree(t *testing.T, text string) *jsontree.Node {
	t.Helper()
	return assert.Must(jsontree.Parse(assert.Must(yaml.YAMLToJSON([]byte(text)))(t)))(t)
}

func TestComparedWithSpec(t *testing.T) {
	const (
		to    = "destination: {name: a}"
		plain = to + ", source: {repoURL: a}"
	)
	for _, c := range []struct {
		spec, comparedTo string
		current          bool
	}{
		{to + `, source: {repoURL: a, path: "", directory: {recurse: false}}`, to + ", source: {repoURL: a, directory: {jsonnet: {}}}", true},
		{plain, "destination: {name: a, server: inferred}, source: {repoURL: a}", true},
		{plain, "destination: {name: a, namespace: old}, source: {repoURL: a}", false},
		{plain + ", sources: [{repoURL: b}]", to + `, source: {repoURL: ""}, sources: [{repoURL: b}]`, true},
		{to + ", sources: [{repoURL: a}]", plain, false},
		{to + ", sources: [{repoURL: a}, {repoURL: b}]", to + ", sources: [{repoURL: b}, {repoURL: a}]", false},
		{to + ", source: {helm: {valuesObject: {replicas: 0}}}", to + ", source: {helm: {valuesObject: {}}}", false},
		{to + ", source: {helm: {valuesObject: {a: [{b: null}], c: 9007199254740993}}}", to + ", source: {helm: {valuesObject: {a: [{}], c: 9007199254740992}}}", true},
		{to + `, source: {kustomize: {commonLabels: {a: ""}}}`, to + ", source: {}", false},
		{to + `, source: {targetRevision: "0"}`, to + ", source: {}", false},
		{plain, plain + ", ignoreDifferences: [{kind: A}]", false},
		{
			to + ", source: {repoURL: z}, sourceHydrator: {drySource: {repoURL: a}, syncSource: {path: b, targetBranch: c}}",
			to + ", source: {repoURL: a, path: b, targetRevision: c}", true,
		},
	} {
		app := application{tree(t, "{spec: {"+c.spec+"}, status: {sync: {comparedTo: {"+c.comparedTo+"}}}}")}
		if app.comparedWithSpec() != c.current {
			t.Errorf("%s: got %t", app.JSON(), !c.current)
		}
	}
}

// TestDoubtAfterOperation has comparisons that started in the second in which an operation ended.
func TestDoubtAfterOperation(t *testing.T) {
	const selected = "resources: [{kind: A, name: a}]"
	for name, c := range map[string]struct {
		request, synced, status, compared string
		want                              time.Duration
	}{
		"in sync with what was synced":   {"", "new", "Synced", "new", 0},
		"from before the sync":           {"", "new", "OutOfSync", "new", slowComparisonTime},
		"of another commit":              {"", "new", "Synced", "old", comparisonTime},
		"from before a rollback":         {"revision: old", "old", "Synced", "new", slowComparisonTime},
		"after a rollback, most likely":  {"revision: old", "old", "OutOfSync", "new", comparisonTime},
		"after a rollback to the spec":   {rollback, "new", "Synced", "new", time.Second},
		"after a selective sync":         {selected, "new", "OutOfSync", "new", 0},
		"after a dry run, which is moot": {"dryRun: true", "new", "OutOfSync", "new", 0},
	} {
		app := application{tree(t, `{spec: {source: {repoURL: a}}, status: {
			reconciledAt: "2030-01-01T00:00:00Z",
			resources: [{kind: A, name: a, status: Synced}, {kind: A, name: b, status: `+c.status+`}],
			sync: {status: `+c.status+`, revision: `+c.compared+`, comparedTo: {source: {repoURL: a}}},
			operationState: {phase: Succeeded, finishedAt: "2030-01-01T00:00:00Z", operation: {sync: {`+c.request+`}},
				syncResult: {revision: `+c.synced+`, source: {repoURL: a}}}}}`)}
		if got := app.doubt(func(time.Time) bool { return true }); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

const rollback = "source: {repoURL: old}, syncStrategy: {apply: {}}"

// TestOperationWasUnderSpec has operations that started in the second in which the spec was written.
func TestOperationWasUnderSpec(t *testing.T) {
	for name, c := range map[string]struct {
		request, repoURL, revision, namespace string
		want                                  bool
	}{
		"of the compared revision, which still differs": {"", "new", "new", "here", true},
		"of another revision":                           {"", "new", "old", "here", true},
		"of other sources":                              {"", "old", "new", "here", false},
		"of other sources, which it brought":            {"source: {repoURL: old}", "old", "new", "here", false},
		"to another namespace":                          {"", "new", "new", "there", false},
		"a rollback":                                    {rollback, "old", "old", "here", true},
	} {
		app := application{tree(t, `{
			metadata: {managedFields: [{time: "2030-01-01T00:00:00Z", fieldsV1: {"f:spec": {}}}]},
			spec: {source: {repoURL: new}},
			status: {
				sync: {revision: new},
				resources: [{kind: A, name: a, namespace: here, status: OutOfSync}, {kind: B, name: b, status: OutOfSync}],
				operationState: {startedAt: "2030-01-01T00:00:00Z", operation: {sync: {`+c.request+`}},
					syncResult: {revision: `+c.revision+`, source: {repoURL: `+c.repoURL+`}, resources: [
						{kind: A, name: a, namespace: `+c.namespace+`}, {kind: B, name: b, namespace: here}]}}}}`)}
		if got := app.operationWasUnderSpec(); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
		app.lastOperation().Set("startedAt", jsontree.NewString("2029-12-31T23:59:59Z"))
		if app.operationWasUnderSpec() {
			t.Errorf("%s: it counts although it started before the spec was written", name)
		}
	}
}

func TestRespells(t *testing.T) {
	const filler = `template: {metadata: {}, spec: {destination: {}, project: ""}}`
	for _, c := range []struct {
		wanted, stored string
		same           bool
	}{
		{`[{name: a, value: "", forceString: false}]`, `[{name: a}]`, true},
		{`[{clusters: {}}]`, `[{clusters: {selector: {}, ` + filler + `}}]`, true},
		{`[{clusters: {}}]`, `[{}]`, false},
		{`[{list: {elements: [{a: ""}]}}]`, `[{list: {elements: [{}]}}]`, false},
		{`[{helm: {valuesObject: {a: false}}}]`, `[{helm: {valuesObject: {}}}]`, false},
		{`[{automated: {enabled: false}}]`, `[{automated: {}}]`, false},
		{`[{}]`, `[{template: {spec: {syncPolicy: {automated: {}}}}}]`, false},
		{`[{name: a}]`, `[{name: a, value: b}]`, false},
	} {
		if respells(tree(t, c.wanted), tree(t, c.stored)) != c.same {
			t.Errorf("%s and %s: got %t", c.wanted, c.stored, !c.same)
		}
	}
}

func TestMessagesStayOneLineOfText(t *testing.T) {
	app := application{tree(t, `{status: {resources: [
		{kind: Deployment, name: a, health: {status: Healthy}},
		{kind: Deployment, name: b, health: {status: Degraded, message: "too\n\e[2J slow"}}]}}`)}
	assert.JSON(t, app.degradation().Error(), `"degraded: Deployment b (too [2J slow)"`)
}

func TestDeletionErrorBlocksOnlyWhileArgoCDHoldsOn(t *testing.T) {
	for finalizer, blocks := range map[string]bool{
		"resources-finalizer.argocd.argoproj.io/background": true,
		"post-delete-finalizer.argocd.argoproj.io":          true,
		"example.com/hold": false,
	} {
		app := tree(t, "{metadata: {finalizers: ["+finalizer+"]}, status: {conditions: [{type: DeletionError, message: not found}]}}")
		if v := isGone(&tracker{app: application{app}}); v.ends != blocks || !strings.Contains(v.open, finalizer) {
			t.Errorf("with %s, the verdict is %+v", finalizer, v)
		}
	}
}
