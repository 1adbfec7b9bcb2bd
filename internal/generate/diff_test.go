package generate_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestCorpusDiffs(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, next, breaking string }{
		{"v2.0.0", "v2.4.0", "Application.spec.source.ksonnet (6 paths): field removed"},
		{"v2.4.0", "v2.8.0", "now optional; the Go type changes from ApplicationSource to *ApplicationSource"},
		{"v2.8.0", "v2.12.0", "targetRevisions: required field added"},
		{"v2.12.0", "v2.14.0", ""},
		{"v2.14.0", "v3.0.0", ""},
		{"v3.0.0", "v3.1.0", "AppProject.spec.description: maxLength 255 added"},
		{"v3.1.0", "v3.2.0", "syncSource.path (27 paths): pattern"},
		{"v3.2.0", "v3.3.0", ""},
		{"v3.3.0", "v3.4.0", ""},
		{"v3.4.0", "v3.5.1", "AppProjectSpecPatch is no longer an alias of AppProjectSpec"},
	} {
		job := &generate.Job{Config: &config.Config{}, Warn: func(warning string) { t.Error(warning) }}
		changes := report.Changes{Findings: assert.Must(job.Diff(t.Context(), sdktest.Corpus(t, "argocd", c.old), sdktest.Corpus(t, "argocd", c.next)))(t)}
		text := changes.Render(report.Text, false)
		if breaking, _, _ := strings.Cut(text, "Safe, in"); changes.Breaks() != (c.breaking != "") || !strings.Contains(breaking, c.breaking) || strings.Count(text, "\n") > 80 {
			t.Errorf("%s to %s:\n%s", c.old, c.next, text)
		}
	}
}

// downstream is written for v2.8.0.
const downstream = `package main

import (
	"context"

	argocd "` + sdktest.ModulePath + `/sdk/argoproj.io/v1alpha1"
	"` + sdktest.ModulePath + `/sdk/argoproj.io/v1alpha1/client"
)

func main() {
	spec := argocd.ApplicationSpec{Project: "default", Destination: argocd.ApplicationDestination{Name: new("a")}}
	spec.SetSources(argocd.ApplicationSource{Helm: &argocd.ApplicationSourceHelm{Parameters: []argocd.HelmParameter{{}}}})
	_ = argocd.ApplicationSpecPatch{SyncPolicy: &argocd.SyncPolicyPatch{Retry: &argocd.RetryStrategyPatch{}}}
	_ = argocd.AppProjectSpec{ClusterResourceWhitelist: []argocd.ClusterResourceRestrictionItem{{}}, NamespaceResourceBlacklist: []argocd.GroupKind{{}}}
	_ = argocd.ApplicationSetSpec{Template: argocd.ApplicationSetTemplate{Spec: spec}, Generators: []argocd.ApplicationSetGenerator{
		{Clusters: &argocd.ClusterGenerator{Selector: &argocd.LabelSelector{}}},
		{PullRequest: &argocd.PullRequestGenerator{Github: &argocd.PullRequestGeneratorGithub{TokenRef: &argocd.SecretRef{}}}},
	}}
	var apps client.ApplicationInterface
	app, _ := apps.WaitHealthy(context.Background(), "a")
	var health *argocd.AppHealthStatus = app.Status.Health
	println(health.GetStatus() == argocd.HealthStatusCodeHealthy, spec.AutoSyncEnabled())
}
`

func TestCorpusProgramSurvivesUpgrades(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	m.Write("main.go", downstream)
	for _, release := range sdktest.Releases(t) {
		if m.Generate("sdk", from(release)); filepath.Base(release) == "v2.8.0" {
			m.Go("vet", "./...")
		}
	}
	m.Go("vet", "./...")
}
