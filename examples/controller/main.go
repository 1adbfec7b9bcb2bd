// Command controller is an operator that gives each Tenant an Argo CD Application in each of
// its clusters, and reports their health. docs/operators.md walks through it.
package main

//go:generate go tool controller-gen crd object paths=./... output:crd:dir=config/crd

import (
	"errors"
	"log"

	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	platform "github.com/crdgen/crdgen/examples/controller/api/v1"
	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
)

func main() {
	ctrl.SetLogger(zap.New())
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	scheme, err := newScheme()
	if err != nil {
		return err
	}
	options := ctrl.Options{Scheme: scheme, Metrics: metrics.Options{BindAddress: "0"}}
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	if err != nil {
		return err
	}
	if err := addController(manager); err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}

func newScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(platform.AddToScheme(scheme), argocd.AddToScheme(scheme))
}

func addController(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&platform.Tenant{}).
		Owns(&argocd.Application{}).
		Complete(reconciler{manager.GetClient()})
}
