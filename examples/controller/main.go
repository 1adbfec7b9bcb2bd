// Command controller labels each Application with whether it syncs by itself. It uses
// the generated types with controller-runtime, and needs no adapter.
package main

import (
	"context"
	"log"
	"net/http"
	"strconv"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

const label = "example.com/auto-sync"

type labeller struct{ client.Client }

func (l labeller) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var app argocd.Application
	if err := l.Get(ctx, request.NamespacedName, &app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	wanted := strconv.FormatBool(app.Spec.AutoSyncEnabled())
	if app.Labels[label] == wanted {
		return ctrl.Result{}, nil
	}
	patch := &argocd.ApplicationPatch{
		Metadata: crd.Meta{Name: app.Name, Namespace: app.Namespace, Labels: map[string]string{label: wanted}},
	}
	return ctrl.Result{}, l.Apply(ctx, patch, client.FieldOwner("labeller"), client.ForceOwnership)
}

func main() {
	ctrl.SetLogger(zap.New())
	scheme := runtime.NewScheme()
	if err := argocd.AddToScheme(scheme); err != nil {
		log.Fatal(err)
	}
	// With one kind there is nothing to discover, so this also runs on a server for CRDs alone.
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(argocd.SchemeGroupVersion.WithKind("Application"), meta.RESTScopeNamespace)
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme:         scheme,
		Metrics:        metrics.Options{BindAddress: "0"},
		MapperProvider: func(*rest.Config, *http.Client) (meta.RESTMapper, error) { return mapper, nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	err = ctrl.NewControllerManagedBy(manager).For(&argocd.Application{}).Complete(labeller{manager.GetClient()})
	if err != nil {
		log.Fatal(err)
	}
	if err := manager.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
