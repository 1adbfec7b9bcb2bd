package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
)

// Tenant deploys one source to some clusters.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Tenant struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   TenantSpec   `json:"spec"`
	Status TenantStatus `json:"status,omitzero"`
}

// TenantSpec says what to deploy, and where.
type TenantSpec struct {
	// Source is what each of the tenant's Applications deploys.
	Source argocd.ApplicationSource `json:"source"`

	// Clusters holds names that Argo CD knows.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`
	Clusters []string `json:"clusters"`
}

// TenantStatus is what the operator has seen.
type TenantStatus struct {
	// Conditions has the type Healthy.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ConditionHealthy is true while Argo CD calls all of a tenant's Applications Healthy.
const ConditionHealthy = "Healthy"

// TenantList is a list of tenants.
//
// +kubebuilder:object:root=true
type TenantList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Tenant `json:"items"`
}

// AddToScheme registers this package's kind.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "platform.example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Tenant{}, &TenantList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
