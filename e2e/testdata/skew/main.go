// Command skew edits an Application with an SDK that is older than the cluster. It
// is compiled against several releases, so it finds the list of sources by reflection.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1/client"
)

func main() {
	config, err := clientcmd.BuildConfigFromFlags("", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	c, err := client.NewForConfig(config)
	if err != nil {
		log.Fatal(err)
	}
	app, err := c.Applications("default").Update(context.Background(), os.Args[2], func(in *argocd.ApplicationInput) error {
		in.Spec.Project = "edited"
		in.Spec.SyncPolicy.Automated.Prune = new(true)
		if field := reflect.ValueOf(&in.Spec).Elem().FieldByName("Sources"); field.IsValid() {
			sources := field.Interface().([]argocd.ApplicationSource)
			sources[1].TargetRevision = new("v2")
			field.Set(reflect.ValueOf([]argocd.ApplicationSource{sources[2], sources[1]}))
		}
		return nil
	}, metav1.UpdateOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print("auto-sync: ", app.Spec.AutoSyncEnabled())
}
