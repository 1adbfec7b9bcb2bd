package typed

import (
	"context"
	"errors"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// Watch implements [Interface].
func (c *Client[T, L, I, P]) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	return c.watch(ctx, opts, func(event watch.Event, misfit *crd.DecodeError) watch.Event {
		if misfit == nil {
			return event
		}
		return watch.Event{Type: watch.Error, Object: &metav1.Status{
			Status:  metav1.StatusFailure,
			Code:    http.StatusUnprocessableEntity,
			Reason:  metav1.StatusReasonInvalid,
			Message: misfit.Error(),
			Details: &metav1.StatusDetails{
				Group: c.at.Group(),
				Kind:  misfit.Kind,
				Name:  misfit.Name,
				UID:   misfit.UID,
				Causes: []metav1.StatusCause{
					{
						Type:    metav1.CauseType(field.ErrorTypeTypeInvalid),
						Field:   misfit.Field,
						Message: misfit.Err.Error(),
					},
				},
			},
		}}
	})
}

// eventFilter returns the event to pass on, or none. For an object that does not fit, it
// gets the error, and an event that has only its type.
type eventFilter func(event watch.Event, misfit *crd.DecodeError) watch.Event

func (c *Client[T, L, I, P]) watch(
	ctx context.Context,
	opts metav1.ListOptions,
	filter eventFilter,
) (watch.Interface, error) {
	events, err := c.at.Watch(ctx, opts)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	watcher := watch.NewStreamWatcher(eventDecoder[T]{events, filter}, reporter)
	// Nobody may be reading any more, and an unread event would keep its goroutine.
	events.AfterEnd(watcher.Stop)
	return watcher, nil
}

type eventDecoder[T Object] struct {
	*remote.Events
	filter eventFilter
}

func (e eventDecoder[T]) Decode() (watch.EventType, runtime.Object, error) {
	for {
		eventType, data, err := e.Next()
		if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
			return watch.Error, &status.ErrStatus, nil
		}
		object, err := decoded[T](data, err)
		misfit, isMisfit := errors.AsType[*crd.DecodeError](err)
		if err != nil && !isMisfit {
			return "", nil, err
		}
		if event := e.filter(watch.Event{Type: eventType, Object: object}, misfit); event.Type != "" {
			return event.Type, event.Object, nil
		}
	}
}
