// Package typed is the client that every kind shares. The generated client
// packages hand out its interfaces, which tests can fake.
package typed

import (
	"context"
	"encoding/json"
	"iter"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Object is a pointer to an output type.
type Object interface {
	metav1.Object
	runtime.Object
	json.Marshaler
	json.Unmarshaler
}

// Editable is an [Object] whose input type is I.
type Editable[I crd.Input] interface {
	Object
	Input() I
}

// List is a pointer to a list type.
type List interface {
	metav1.ListInterface
	runtime.Object
	json.Unmarshaler
}

// Patch is a pointer to a patch type.
type Patch interface {
	json.Marshaler
	GetMetadata() *crd.Meta
	FieldPaths() ([]string, error)
}

// Interface reads and writes the objects of one kind. Errors are apimachinery's,
// so apierrors.IsNotFound and its like work. A write that holds a field which the
// cluster's CRD lacks fails, unless its options relax field validation.
type Interface[T Editable[I], L List, I crd.Input, P Patch] interface {
	// Create makes a new object.
	Create(ctx context.Context, input I, opts metav1.CreateOptions) (T, error)

	// Get returns one object.
	Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error)

	// List returns the objects, or one page of them if opts has a limit. If some do not
	// fit their type, it returns the others together with a [crd.DecodeError] for each.
	List(ctx context.Context, opts metav1.ListOptions) (L, error)

	// All yields the objects, holding one page in memory at a time. If the walk takes
	// so long that its snapshot expires, it goes on from the same place in a newer one.
	// It goes on after a [crd.DecodeError] too, and stops after any other error.
	All(ctx context.Context, opts metav1.ListOptions) iter.Seq2[T, error]

	// Watch streams changes. An event's object is a T or, for an error, a *metav1.Status.
	// An object that does not fit its type gives such an error, and the watch goes on.
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)

	// Informer returns a cache of the objects that the selectors in opts pick. It does
	// nothing until it is run. A resync period of zero means none. Of an object that does
	// not fit its type, it keeps the last good version and tells the watch error handler.
	Informer(opts metav1.ListOptions, resync time.Duration) *Informer[T]

	// Apply creates the object or makes it match the input: what the same field
	// manager wrote before, and the input lacks, is removed. Changing or removing
	// someone else's field is a conflict, unless forced.
	Apply(ctx context.Context, input I, opts metav1.ApplyOptions) (T, error)

	// Patch sets some fields of an object that must exist. Changing another manager's
	// field is a conflict, unless forced. Without a field manager it removes nothing;
	// with one, it replaces all that this manager applied before.
	Patch(ctx context.Context, patch P, opts metav1.ApplyOptions) (T, error)

	// Update lets mutate edit the stored object, and writes the result. What mutate
	// leaves alone stays as it is, and if that is everything, nothing is written. When
	// someone else writes first, mutate runs again, on the newer object.
	Update(ctx context.Context, name string, mutate func(I) error, opts metav1.UpdateOptions) (T, error)

	// Delete asks for an object's deletion, which finalizers may delay.
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error

	// DeleteCollection deletes the objects that listOpts selects.
	DeleteCollection(ctx context.Context, opts metav1.DeleteOptions, listOpts metav1.ListOptions) error

	// WaitFor watches an object until done returns true or an error. It fails with
	// NotFound if the object is missing or gets deleted. With any error it returns
	// the object as last seen, if it was.
	WaitFor(ctx context.Context, name string, done func(T) (bool, error)) (T, error)

	// WaitDeleted watches until the object is gone, or replaced by another of its name.
	WaitDeleted(ctx context.Context, name string) error
}

// StatusInterface is for the kinds that have the status subresource.
type StatusInterface[T Object] interface {
	// UpdateStatus writes an object's status, and nothing else of it.
	UpdateStatus(ctx context.Context, object T, opts metav1.UpdateOptions) (T, error)
}

// ConditionInterface is for the kinds whose status has conditions.
type ConditionInterface[T Object] interface {
	// WaitCondition is WaitFor until the condition of that type is True. A condition does not count if
	// it, or else the status, has an observed generation from before the last change of the spec.
	WaitCondition(ctx context.Context, name, conditionType string) (T, error)
}

// ScaleInterface is for the kinds that have the scale subresource.
type ScaleInterface interface {
	// GetScale returns an object's replica counts.
	GetScale(ctx context.Context, name string, opts metav1.GetOptions) (*Scale, error)

	// UpdateScale sets the wanted count. A scale with a resource version conflicts
	// with any write since then.
	UpdateScale(ctx context.Context, name string, scale *Scale, opts metav1.UpdateOptions) (*Scale, error)
}
