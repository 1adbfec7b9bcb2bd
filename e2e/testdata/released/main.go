// Command released writes Applications in each way that the SDK has. It is compiled
// against the SDK of an earlier commit.
package main

import (
	"context"
	"log"
	"os"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

// The arguments are a kubeconfig, the program's name, and then the objects' names. Each
// of those lists the calls to make, such as "create-patch".
func main() {
	ctx := context.Background()
	config, err := clientcmd.BuildConfigFromFlags("", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	config.UserAgent = os.Args[2]
	c, err := client.NewForConfig(config)
	if err != nil {
		log.Fatal(err)
	}
	apps := c.Applications("default")
	for _, name := range os.Args[3:] {
		in := &argocd.ApplicationInput{
			Metadata: crd.Meta{Name: name, Labels: map[string]string{"old": "a"}},
			Spec: argocd.ApplicationSpec{
				Project:     "old",
				Source:      &argocd.ApplicationSource{RepoURL: "https://git.example.com/old.git", Path: new("old")},
				Destination: argocd.ApplicationDestination{Name: new("old")},
				SyncPolicy:  &argocd.SyncPolicy{Automated: &argocd.SyncPolicyAutomated{Prune: new(true)}},
			},
		}
		for call := range strings.SplitSeq(name, "-") {
			switch call {
			case "create":
				_, err = apps.Create(ctx, in, metav1.CreateOptions{})
			case "apply":
				_, err = apps.Apply(ctx, in, metav1.ApplyOptions{})
			case "empty":
				in.Spec.SyncPolicy.Automated.Prune = nil
				_, err = apps.Apply(ctx, in, metav1.ApplyOptions{})
			case "patch":
				spec := &argocd.ApplicationSpecPatch{Source: &argocd.ApplicationSourcePatch{TargetRevision: new("patched")}}
				_, err = apps.Patch(ctx, &argocd.ApplicationPatch{Metadata: crd.Meta{Name: name}, Spec: spec}, metav1.ApplyOptions{})
			case "update":
				_, err = apps.Update(ctx, name, func(in *argocd.ApplicationInput) error {
					in.Spec.Destination.Name = new("updated")
					return nil
				}, metav1.UpdateOptions{})
			}
			if err != nil {
				log.Fatal(name, ": ", err)
			}
		}
	}
}
