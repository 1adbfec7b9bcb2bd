package argocd

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func TestStatusIsCurrent(t *testing.T) {
	const to = "destination: {name: a}"
	for _, c := range []struct {
		spec, comparedTo string
		current          bool
	}{
		{to + `, source: {repoURL: a, path: "", directory: {recurse: false}}`, to + ", source: {repoURL: a, directory: {jsonnet: {}}}", true},
		{to + ", source: {repoURL: a}", "destination: {name: a, server: inferred}, source: {repoURL: a}", true},
		{to + ", source: {repoURL: a}", "destination: {name: a, namespace: old}, source: {repoURL: a}", false},
		{to + ", source: {repoURL: a}, sources: [{repoURL: b}]", to + `, source: {repoURL: ""}, sources: [{repoURL: b}]`, true},
		{to + ", sources: [{repoURL: a}, {repoURL: b}]", to + ", sources: [{repoURL: b}, {repoURL: a}]", false},
		{to + ", source: {helm: {valuesObject: {replicas: 0}}}", to + ", source: {helm: {valuesObject: {}}}", false},
		{to + `, source: {targetRevision: "0"}`, to + ", source: {}", false},
		{to + ", source: {repoURL: z}, sourceHydrator: {drySource: {repoURL: a}, syncSource: {path: b, targetBranch: c}}", to + ", source: {repoURL: a, path: b, targetRevision: c}", true},
	} {
		data := assert.Must(yaml.YAMLToJSON([]byte("{spec: {" + c.spec + "}, status: {sync: {comparedTo: {" + c.comparedTo + "}}}}")))(t)
		if reason := (application{assert.Must(jsontree.Parse(data))(t)}).staleness(); (reason == "") != c.current {
			t.Errorf("%s: got %q", data, reason)
		}
	}
}
