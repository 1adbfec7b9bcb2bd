// Command flows takes an Application through the everyday operations, and prints the
// deployed image after each. It is compiled against the SDKs of several releases.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/scratch/sdk/crd"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func main() {
	name, repoURL, commit := os.Args[1], os.Args[2], os.Args[3]
	ctx := context.Background()
	c := must(client.NewForConfig(must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG")))))
	apps, sets := c.Applications("argocd"), c.ApplicationSets("argocd")
	printImage := func() {
		const image = "--output=jsonpath={.items[*].spec.template.spec.containers[0].image}"
		deployed := must(exec.Command("kubectl", "get", "deployments", "--namespace", name, image).Output())
		if len(deployed) == 0 {
			deployed = []byte("gone")
		}
		fmt.Println(string(deployed))
	}
	in := &argocd.ApplicationInput{Metadata: crd.Meta{Name: name}, Spec: argocd.ApplicationSpec{
		Project:     "default",
		Source:      &argocd.ApplicationSource{RepoURL: repoURL, Path: new("app")},
		Destination: argocd.ApplicationDestination{Name: new("in-cluster"), Namespace: &name},
	}}

	for _, tag := range []string{"one", "two"} {
		in.Spec.Source.SetHelmParameter("tag", tag)
		must(apps.Apply(ctx, in, metav1.ApplyOptions{}))
		must(apps.Sync(ctx, name, client.SyncOptions{}))
		must(apps.WaitOperation(ctx, name))
		must(apps.WaitSynced(ctx, name))
		must(apps.WaitHealthy(ctx, name))
		printImage()
	}
	must(apps.Rollback(ctx, name, 0, client.SyncOptions{}))
	must(apps.WaitHealthy(ctx, name))
	printImage()

	in.Spec.SyncPolicy = &argocd.SyncPolicy{Automated: &argocd.SyncPolicyAutomated{}}
	in.Spec.Source.UnsetHelmParameter("tag")
	must(0, in.Spec.Source.SetHelmValue("three", "tag"))
	must(apps.Apply(ctx, in, metav1.ApplyOptions{}))
	must(apps.Refresh(ctx, name, client.RefreshOptions{Hard: true}))
	must(apps.WaitRevision(ctx, name, commit))
	printImage()
	must(0, apps.DeleteCascading(ctx, name, client.CascadeOptions{}))
	printImage()

	must(sets.Apply(ctx, &argocd.ApplicationSetInput{Metadata: crd.Meta{Name: name}, Spec: argocd.ApplicationSetSpec{
		Generators: []argocd.ApplicationSetGenerator{{List: &argocd.ListGenerator{Elements: []crd.JSON{crd.JSON(`{"a": "b"}`)}}}},
		Template:   argocd.ApplicationSetTemplate{Metadata: argocd.ApplicationSetTemplateMeta{Name: &name}, Spec: in.Spec},
	}}, metav1.ApplyOptions{}))
	must(sets.WaitHealthy(ctx, name))
	printImage()
	must(0, sets.Delete(ctx, name, metav1.DeleteOptions{}))
}
