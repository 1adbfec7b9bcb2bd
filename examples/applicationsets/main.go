// Command applicationsets prints ten ApplicationSets, one for each common way to
// generate Applications.
package main

import (
	"log"
	"os"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

func main() {
	sets := []crd.Input{
		clusterSelector(), clusterDecision(), gitDirectories(), gitFiles(), list(),
		matrix(), merge(), pullRequests(), scmProvider(), rollingSync(),
	}
	for _, set := range sets {
		if err := set.Validate(); err != nil {
			log.Fatal(err)
		}
	}
	if err := argocd.WriteManifests(os.Stdout, sets...); err != nil {
		log.Fatal(err)
	}
}

const (
	repo      = "https://git.example.com/platform/apps.git"
	inCluster = "https://kubernetes.default.svc"
)

func newSet(
	name string,
	template argocd.ApplicationSetTemplate,
	generator argocd.ApplicationSetGenerator,
) *argocd.ApplicationSetInput {
	return &argocd.ApplicationSetInput{
		Metadata: crd.Meta{Name: name, Namespace: "argocd"},
		Spec: argocd.ApplicationSetSpec{
			Template:   template,
			Generators: []argocd.ApplicationSetGenerator{generator},
		},
	}
}

func template(name, path, server string) argocd.ApplicationSetTemplate {
	return argocd.ApplicationSetTemplate{
		Metadata: argocd.ApplicationSetTemplateMeta{Name: &name},
		Spec: argocd.ApplicationSpec{
			Project:     "default",
			Source:      &argocd.ApplicationSource{RepoURL: repo, Path: &path, TargetRevision: new("HEAD")},
			Destination: argocd.ApplicationDestination{Server: &server, Namespace: new("apps")},
		},
	}
}
