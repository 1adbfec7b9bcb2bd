// Command twoteams has two teams patch one AppProject: side by side, then in conflict,
// and then by force.
package main

import (
	"context"
	"fmt"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

func main() {
	ctx := context.Background()
	config := must(clientcmd.BuildConfigFromKubeconfigGetter("", clientcmd.NewDefaultClientConfigLoadingRules().Load))
	projects := must(client.NewForConfig(config)).AppProjects("argocd")
	shared := crd.Meta{Name: "two-teams-example"}
	must(projects.Create(ctx, &argocd.AppProjectInput{Metadata: shared}, metav1.CreateOptions{}))

	// A patch under a team's name holds all that the team owns.
	platform := &argocd.AppProjectPatch{Metadata: shared, Spec: &argocd.AppProjectSpecPatch{
		Description: new("Shared services"), SourceRepos: []string{"*"},
	}}
	must(projects.Patch(ctx, platform, metav1.ApplyOptions{FieldManager: "platform"}))

	security := &argocd.AppProjectPatch{Metadata: shared, Spec: &argocd.AppProjectSpecPatch{
		NamespaceResourceBlacklist: []argocd.GroupKind{{Kind: "ResourceQuota"}},
	}}
	must(projects.Patch(ctx, security, metav1.ApplyOptions{FieldManager: "security"}))

	security.Spec.SourceRepos = []string{"https://git.example.com/*"}
	_, err := projects.Patch(ctx, security, metav1.ApplyOptions{FieldManager: "security"})
	if !apierrors.IsConflict(err) {
		log.Fatalf("expected a conflict, got %v", err)
	}
	fmt.Println("refused:", err)

	project := must(projects.Patch(ctx, security, metav1.ApplyOptions{FieldManager: "security", Force: true}))
	fmt.Println("forced:", project.Spec.GetDescription(), project.Spec.SourceRepos)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
