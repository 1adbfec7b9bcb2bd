package crd

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Owner is an object that was read from a cluster, such as controller-runtime's client.Object.
type Owner interface {
	metav1.Object
	runtime.Object
}

// SetController makes owner the controlling owner, so that the object is deleted with it. The
// scheme has to know the owner's type. Set the namespace first: a cluster takes an owner in
// another namespace for one that is gone, and deletes the object, so that is an error.
func (m *Meta) SetController(owner Owner, scheme runtime.ObjectTyper) error {
	kinds, _, err := scheme.ObjectKinds(owner)
	switch {
	case err != nil:
		return err
	case owner.GetUID() == "":
		return fmt.Errorf("the owner %q has no UID; read it from the cluster first", owner.GetName())
	case owner.GetNamespace() != "" && owner.GetNamespace() != m.Namespace:
		return fmt.Errorf("the owner %q is in the namespace %q, and cannot own %q in %q",
			owner.GetName(), owner.GetNamespace(), m.Name, m.Namespace)
	}
	reference := metav1.NewControllerRef(owner, kinds[0])
	others := slices.DeleteFunc(slices.Clone(m.OwnerReferences), func(other metav1.OwnerReference) bool {
		return other.UID == reference.UID
	})
	if other := metav1.GetControllerOfNoCopy(&metav1.ObjectMeta{OwnerReferences: others}); other != nil {
		return fmt.Errorf("%q is already controlled by the %s %q", m.Name, other.Kind, other.Name)
	}
	m.OwnerReferences = append(others, *reference)
	return nil
}
