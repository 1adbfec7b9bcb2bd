package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platform "github.com/crdgen/crdgen/examples/controller/api/v1"
	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

type reconciler struct{ client.Client }

func (r reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var tenant platform.Tenant
	if err := r.Get(ctx, request.NamespacedName, &tenant); err != nil || tenant.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, cluster := range tenant.Spec.Clusters {
		if err := r.applyApplication(ctx, &tenant, cluster); err != nil {
			return ctrl.Result{}, err
		}
	}
	health, err := r.pruneAndObserve(ctx, &tenant)
	if err != nil {
		return ctrl.Result{}, err
	}
	if changed := meta.SetStatusCondition(&tenant.Status.Conditions, healthyCondition(&tenant, health)); !changed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, &tenant)
}

// desiredApplication has a dot in its name, which no cluster's has, so that two tenants never share one.
func desiredApplication(tenant *platform.Tenant, cluster string) *argocd.ApplicationInput {
	return &argocd.ApplicationInput{
		Metadata: crd.Meta{Name: tenant.Name + "." + cluster, Namespace: tenant.Namespace},
		Spec: argocd.ApplicationSpec{
			Project:     "default",
			Source:      tenant.Spec.Source.DeepCopy(),
			Destination: argocd.ApplicationDestination{Name: new(cluster), Namespace: new(tenant.Name)},
			SyncPolicy:  &argocd.SyncPolicy{Automated: &argocd.SyncPolicyAutomated{Prune: new(true)}},
		},
	}
}

func (r reconciler) applyApplication(ctx context.Context, tenant *platform.Tenant, cluster string) error {
	app := desiredApplication(tenant, cluster)
	if err := app.Metadata.SetController(tenant, r.Scheme()); err != nil {
		return err
	}
	return r.Apply(ctx, app, client.FieldOwner("tenant-operator"), client.ForceOwnership)
}

// pruneAndObserve deletes the Applications of the clusters that the tenant has left, and
// returns the health of the others by cluster.
func (r reconciler) pruneAndObserve(
	ctx context.Context,
	tenant *platform.Tenant,
) (map[string]argocd.HealthStatusCode, error) {
	var apps argocd.ApplicationList
	if err := r.List(ctx, &apps, client.InNamespace(tenant.Namespace)); err != nil {
		return nil, err
	}
	health := map[string]argocd.HealthStatusCode{}
	for _, app := range apps.Items {
		if !metav1.IsControlledBy(&app, tenant) {
			continue
		}
		// A new Application has no status, and the getters allow for that.
		if cluster := app.Spec.Destination.GetName(); slices.Contains(tenant.Spec.Clusters, cluster) {
			health[cluster] = app.GetStatus().GetHealth().GetStatus()
		} else if err := r.Delete(ctx, &app); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
	}
	return health, nil
}

func healthyCondition(tenant *platform.Tenant, health map[string]argocd.HealthStatusCode) metav1.Condition {
	condition := metav1.Condition{
		Type:               platform.ConditionHealthy,
		Status:             metav1.ConditionTrue,
		ObservedGeneration: tenant.Generation,
		Reason:             "AllHealthy",
	}
	for _, cluster := range tenant.Spec.Clusters {
		if code := cmp.Or(health[cluster], argocd.HealthStatusCodeUnknown); code != argocd.HealthStatusCodeHealthy {
			condition.Status, condition.Reason = metav1.ConditionFalse, string(code)
			condition.Message = fmt.Sprintf("The Application in %s is %s.", cluster, code)
			break
		}
	}
	return condition
}
