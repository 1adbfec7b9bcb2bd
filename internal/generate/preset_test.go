package generate_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
)

// TestHelpersCompileUnderOverrides changes, one SDK at a time, each field that Argo CD's helpers use.
func TestHelpersCompileUnderOverrides(t *testing.T) {
	t.Parallel()
	m, fixture := sdktest.NewModule(t), sdktest.Repo("testdata", "crds", "argocd")
	const source, hydrator = "Application.spec.source", "Application.spec.sourceHydrator"
	for name, overrides := range map[string][]config.Override{
		"renamed": {
			{Path: source, FieldName: "Origin"},
			{Path: source + ".helm", FieldName: "Chart2"},
			{Path: source + ".helm.parameters[].name", Name: "ParameterName", Values: []string{"a"}},
			{Path: source + ".helm.values", Name: "ValuesText", Values: []string{"a"}},
			{Path: source + ".repoURL", Name: "Repository", Values: []string{"a"}},
			{Path: hydrator + ".syncSource.path", Name: "Folder", Values: []string{"a"}},
		},
		"replaced": {
			{Path: source + ".helm.valuesObject", GoType: "k8s.io/apimachinery/pkg/runtime.RawExtension"},
			{Path: source + ".kustomize", GoType: "k8s.io/apimachinery/pkg/runtime.RawExtension"},
			{Path: hydrator + ".drySource", GoType: "k8s.io/apimachinery/pkg/runtime.RawExtension"},
		},
	} {
		m.Generate(name, config.Config{Sources: config.Sources(fixture), Kinds: []string{"Application"}, Overrides: overrides})
	}
	m.Generate("sets", config.Config{Sources: config.Sources(fixture), Kinds: []string{"ApplicationSet"}})
	m.Generate("projects", config.Config{Sources: config.Sources(fixture), Kinds: []string{"AppProject"}})
	m.Go("vet", "./...")
	if !strings.Contains(sdktest.ReadFile(t, m.Path("sets/argoproj.io/v1alpha1/client/argocd.go")), "ForApplicationSets") {
		t.Error("an SDK of ApplicationSets alone does not allow for their controller")
	}
}
