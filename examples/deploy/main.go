// Command deploy declares a Helm Application, and prints, applies or deletes it:
//
//	deploy [flags] print|apply|delete
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

var (
	name       = flag.String("name", "shop", "the Application's name")
	repo       = flag.String("repo", "https://charts.example.com", "the Helm repository")
	version    = flag.String("version", "1.0.0", "the chart's version")
	cluster    = flag.String("cluster", "", "the destination's name (default: Argo CD's own cluster, by address)")
	valuesRepo = flag.String("values-repo", "", "a Git repository with the values file, as a second source")
	timeout    = flag.Duration("timeout", 5*time.Minute, "how long to wait")
)

func application() *argocd.ApplicationInput {
	in := &argocd.ApplicationInput{
		Metadata: crd.Meta{Name: *name, Namespace: "argocd", Finalizers: []string{argocd.ResourcesFinalizerName}},
		Spec: argocd.ApplicationSpec{
			Project:     "default",
			Destination: argocd.ApplicationDestination{Server: new("https://kubernetes.default.svc"), Namespace: name},
			IgnoreDifferences: []argocd.ResourceIgnoreDifferences{
				{Group: new("apps"), Kind: "Deployment", JSONPointers: []string{"/spec/replicas"}},
			},
			SyncPolicy: &argocd.SyncPolicy{
				Automated:   &argocd.SyncPolicyAutomated{Prune: new(true), SelfHeal: new(true)},
				SyncOptions: []string{argocd.SyncOptionCreateNamespace, argocd.SyncOptionServerSideApply},
				Retry: &argocd.RetryStrategy{
					Limit:   new(int64(5)),
					Backoff: &argocd.Backoff{Duration: new("5s"), Factor: new(int64(2)), MaxDuration: new("3m")},
				},
				ManagedNamespaceMetadata: &argocd.ManagedNamespaceMetadata{Labels: map[string]string{"team": "shop"}},
			},
		},
	}
	if *cluster != "" {
		in.Spec.Destination.Server, in.Spec.Destination.Name = nil, cluster
	}
	chart := argocd.ApplicationSource{
		RepoURL: *repo, Chart: new("shop"), TargetRevision: version,
		Helm: &argocd.ApplicationSourceHelm{
			Parameters:   []argocd.HelmParameter{{Name: new("image.tag"), Value: version, ForceString: new(true)}},
			ValueFiles:   []string{"values-production.yaml"},
			ValuesObject: crd.JSON(`{"ingress": {"enabled": false}}`),
		},
	}
	in.Spec.SetSources(chart)
	if *valuesRepo != "" {
		chart.Helm.ValueFiles = []string{"$values/shop.yaml"}
		in.Spec.SetSources(chart, argocd.ApplicationSource{RepoURL: *valuesRepo, Ref: new("values")})
	}
	return in
}

func main() {
	flag.Parse()
	if err := run(flag.Arg(0), application()); err != nil {
		log.Fatal(err)
	}
}

func run(action string, in *argocd.ApplicationInput) error {
	if err := in.Validate(); err != nil {
		return err
	}
	if action == "print" {
		return argocd.WriteManifests(os.Stdout, in)
	} else if action != "apply" && action != "delete" {
		return errors.New("usage: deploy [flags] print|apply|delete")
	}
	config, err := clientcmd.BuildConfigFromKubeconfigGetter("", clientcmd.NewDefaultClientConfigLoadingRules().Load)
	if err != nil {
		return err
	}
	c, err := client.NewForConfig(config)
	if err != nil {
		return err
	}
	apps := c.Applications(in.Metadata.Namespace)
	ctx, cancel := context.WithTimeout(context.Background(), *timeout)
	defer cancel()
	if action == "delete" {
		return apps.DeleteCascading(ctx, *name, client.CascadeOptions{})
	}
	if _, err := apps.Apply(ctx, in, metav1.ApplyOptions{FieldManager: "deploy"}); err != nil {
		return err
	}
	app, err := apps.WaitHealthy(ctx, *name)
	if err == nil {
		status := app.GetStatus()
		fmt.Println(app.Name, "is", status.GetHealth().GetStatus(), "and", status.GetSync().GetStatus())
	}
	return err
}
