package typed

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/decode"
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
				Group: c.at.group,
				Kind:  misfit.Kind,
				Name:  misfit.Name,
				UID:   misfit.UID,
				Causes: []metav1.StatusCause{
					{Type: metav1.CauseType(field.ErrorTypeTypeInvalid), Field: misfit.Field, Message: misfit.Err.Error()},
				},
			},
		}}
	})
}

// eventFilter returns the event to pass on, or none. For an object that does not fit, it
// gets the error, and an event that has only its type.
type eventFilter func(event watch.Event, misfit *crd.DecodeError) watch.Event

func (c *Client[T, L, I, P]) watch(ctx context.Context, opts metav1.ListOptions, filter eventFilter) (watch.Interface, error) {
	events, err := c.at.openEvents(ctx, opts)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	watcher := watch.NewStreamWatcher(eventDecoder[T]{events, filter}, reporter)
	// Nobody may be reading any more, and an unread event would keep its goroutine.
	context.AfterFunc(events.ctx, watcher.Stop)
	return watcher, nil
}

type eventDecoder[T Object] struct {
	*eventStream
	filter eventFilter
}

func (e eventDecoder[T]) Decode() (watch.EventType, runtime.Object, error) {
	for {
		eventType, data, err := e.next()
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

// eventStream is the response to a watch request.
type eventStream struct {
	ctx    context.Context
	stop   context.CancelFunc
	body   io.Closer
	tokens *jsontext.Decoder
}

func (e endpoint) openEvents(ctx context.Context, opts metav1.ListOptions) (*eventStream, error) {
	opts.Watch = true
	ctx, stop := context.WithCancel(ctx)
	body, err := e.request(http.MethodGet, &opts).Stream(ctx)
	if err != nil {
		stop()
		return nil, err
	}
	return &eventStream{ctx: ctx, stop: stop, body: body, tokens: jsontext.NewDecoder(body)}, nil
}

// next returns an event's type and its encoded object. An error event becomes a
// StatusError, and the end of the stream io.EOF.
func (e *eventStream) next() (eventType watch.EventType, object crd.JSON, _ error) {
	event, err := e.tokens.ReadValue()
	if err != nil {
		// However the stream ends, that is no more than the end of this watch.
		_, malformed := errors.AsType[*jsontext.SyntacticError](err)
		if !malformed || errors.Is(err, io.ErrUnexpectedEOF) || e.ctx.Err() != nil {
			err = io.EOF
		}
		return "", nil, err
	}
	err = decode.Unmarshal(event, func(d *decode.Decoder) {
		for d.Object(new(crd.Unknown)); d.Next(); {
			switch string(d.Name()) {
			case "type":
				decode.String(&eventType, d)
			case "object":
				decode.JSON(&object, d)
			default:
				d.Skip()
			}
		}
	})
	if err != nil || eventType != watch.Error {
		return eventType, object, err
	}
	failure := new(apierrors.StatusError)
	if err := object.Decode(&failure.ErrStatus); err != nil {
		return "", nil, err
	}
	return eventType, nil, failure
}

// Close ends the watch.
func (e *eventStream) Close() {
	e.stop()
	_ = e.body.Close()
}
