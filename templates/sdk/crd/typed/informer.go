package typed

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/listers"
	"k8s.io/client-go/tools/cache"
)

// Informer is client-go's cache, with typed access. Its objects are shared, so
// copy one before changing it.
type Informer[T Object] struct {
	cache.SharedIndexInformer
	Resource schema.GroupResource
}

// Informer implements [Interface].
func (c *Client[T, L, I, P]) Informer(opts metav1.ListOptions, resync time.Duration) *Informer[T] {
	return &Informer[T]{
		SharedIndexInformer: c.newTolerantInformer(opts, resync),
		Resource:            schema.GroupResource{Group: c.at.Group(), Resource: c.at.Plural},
	}
}

// Handler is told of changes. Any of its functions may be nil.
type Handler[T Object] struct {
	Added   func(object T)
	Updated func(old, object T)
	// Deleted gets the object as last seen.
	Deleted func(object T)
}

// Handle adds a handler.
func (i *Informer[T]) Handle(h Handler[T]) (cache.ResourceEventHandlerRegistration, error) {
	var funcs cache.ResourceEventHandlerFuncs
	if h.Added != nil {
		funcs.AddFunc = func(object any) { h.Added(object.(T)) }
	}
	if h.Updated != nil {
		funcs.UpdateFunc = func(old, object any) { h.Updated(old.(T), object.(T)) }
	}
	if h.Deleted != nil {
		funcs.DeleteFunc = func(object any) {
			if missed, ok := object.(cache.DeletedFinalStateUnknown); ok {
				object = missed.Obj
			}
			if last, ok := object.(T); ok {
				h.Deleted(last)
			}
		}
	}
	return i.AddEventHandler(funcs)
}

// Lister reads objects from an informer's cache.
type Lister[T Object] interface {
	List(selector labels.Selector) ([]T, error)
	Get(name string) (T, error)
}

// Lister returns the lister for one namespace. An empty one is for all namespaces,
// and for kinds that have none.
func (i *Informer[T]) Lister(namespace string) Lister[T] {
	return listers.NewNamespaced(listers.New[T](i.GetIndexer(), i.Resource), namespace)
}
