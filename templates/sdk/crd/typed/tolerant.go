package typed

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// tolerantInformer is client-go's informer, on a source that an object which does not fit
// cannot stop. The cache keeps the last good version of such an object, if it has one,
// and the error goes to the handler for watch errors.
type tolerantInformer[T Object] struct {
	cache.SharedIndexInformer
	// reflector never runs. Error handlers take the name of the type from it.
	reflector *cache.Reflector

	mutex   sync.Mutex
	onError cache.WatchErrorHandlerWithContext
	// delivered holds the objects that the cache was given since the last list, since it
	// may not have stored them yet.
	delivered sets.Set[types.UID]
}

// SetWatchErrorHandler implements [cache.SharedInformer].
func (i *tolerantInformer[T]) SetWatchErrorHandler(handler cache.WatchErrorHandler) error {
	return i.SetWatchErrorHandlerWithContext(func(_ context.Context, r *cache.Reflector, err error) { handler(r, err) })
}

// SetWatchErrorHandlerWithContext implements [cache.SharedInformer].
func (i *tolerantInformer[T]) SetWatchErrorHandlerWithContext(handler cache.WatchErrorHandlerWithContext) error {
	if err := i.SharedIndexInformer.SetWatchErrorHandlerWithContext(handler); err != nil {
		return err
	}
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.onError = handler
	return nil
}

func (i *tolerantInformer[T]) report(ctx context.Context, misfit *crd.DecodeError) {
	i.mutex.Lock()
	handler := i.onError
	i.mutex.Unlock()
	handler(ctx, i.reflector, misfit)
}

// lastGood returns a copy of the cached version of an object that no longer fits.
func (i *tolerantInformer[T]) lastGood(misfit *crd.DecodeError) (none T, found bool) {
	cached, _, _ := i.GetStore().GetByKey(cache.NewObjectName(misfit.Namespace, misfit.Name).String())
	if object, ok := cached.(T); ok && object.GetUID() == misfit.UID {
		return object.DeepCopyObject().(T), true
	}
	return none, false
}

// completed returns a page of a list, with the last good versions of what it had to leave out.
func (i *tolerantInformer[T]) completed(ctx context.Context, list List, err error) (runtime.Object, error) {
	misfits := misfitsIn(err)
	if err != nil && len(misfits) == 0 {
		return nil, err
	}
	items, err := meta.ExtractList(list)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		i.note(watch.Added, item.(T).GetUID())
	}
	if len(misfits) == 0 {
		return list, nil
	}
	for _, misfit := range misfits {
		i.report(ctx, misfit)
		if object, found := i.lastGood(misfit); found {
			items = append(items, object)
		}
	}
	return list, meta.SetList(list, items)
}

// filter stands in for the events of an object that does not fit.
func (i *tolerantInformer[T]) filter(ctx context.Context, event watch.Event, misfit *crd.DecodeError) watch.Event {
	if misfit == nil {
		i.note(event.Type, event.Object.(T).GetUID())
		return event
	}
	object, found := i.lastGood(misfit)
	if event.Type != watch.Deleted {
		i.report(ctx, misfit)
		// A watch may stand in for a list, and what it does not add is then taken for deleted.
		if event.Type == watch.Added && found {
			return watch.Event{Type: watch.Added, Object: object}
		}
		return watch.Event{}
	}
	if wasDelivered := i.note(watch.Deleted, misfit.UID); !wasDelivered && !found {
		return watch.Event{}
	}
	if !found {
		object = alloc[T]()
		object.SetNamespace(misfit.Namespace)
		object.SetName(misfit.Name)
		object.SetUID(misfit.UID)
	}
	object.SetResourceVersion(misfit.ResourceVersion)
	return watch.Event{Type: watch.Deleted, Object: object}
}

// note records an event for the cache, and reports whether the cache knew the object before.
func (i *tolerantInformer[T]) note(eventType watch.EventType, uid types.UID) (wasDelivered bool) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	wasDelivered = i.delivered.Has(uid)
	if eventType == watch.Deleted {
		i.delivered.Delete(uid)
	} else {
		i.delivered.Insert(uid)
	}
	return wasDelivered
}

// startOver forgets what was delivered, which may include objects that were deleted unseen.
func (i *tolerantInformer[T]) startOver() {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.delivered.Clear()
}

func (c *Client[T, L, I, P]) newTolerantInformer(opts metav1.ListOptions, resync time.Duration) *tolerantInformer[T] {
	informer := &tolerantInformer[T]{onError: cache.DefaultWatchErrorHandler, delivered: sets.New[types.UID]()}
	selected := func(o metav1.ListOptions) metav1.ListOptions {
		o.LabelSelector, o.FieldSelector = opts.LabelSelector, opts.FieldSelector
		return o
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
			if o.Continue == "" {
				informer.startOver()
			}
			list, err := c.List(ctx, selected(o))
			return informer.completed(ctx, list, err)
		},
		WatchFuncWithContext: func(ctx context.Context, o metav1.ListOptions) (watch.Interface, error) {
			if o.SendInitialEvents != nil && *o.SendInitialEvents {
				informer.startOver()
			}
			return c.watch(ctx, selected(o), func(event watch.Event, misfit *crd.DecodeError) watch.Event {
				return informer.filter(ctx, event, misfit)
			})
		},
	}
	indexers := cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
	informer.SharedIndexInformer = cache.NewSharedIndexInformer(source, alloc[T](), resync, indexers)
	informer.reflector = cache.NewReflector(source, alloc[T](), informer.GetStore(), 0)
	return informer
}
