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
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/decode"
)

// Watch implements [Interface].
func (c *Client[T, L, I, P]) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	opts.Watch = true
	ctx, stop := context.WithCancel(ctx)
	body, err := c.at.request(http.MethodGet, &opts).Stream(ctx)
	if err != nil {
		stop()
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	events := &eventDecoder[T]{ctx: ctx, stop: stop, body: body, tokens: jsontext.NewDecoder(body)}
	watcher := watch.NewStreamWatcher(events, reporter)
	// Nobody may be reading any more, and an unread event would keep its goroutine.
	context.AfterFunc(ctx, watcher.Stop)
	return watcher, nil
}

type eventDecoder[T Object] struct {
	ctx    context.Context
	stop   context.CancelFunc
	body   io.Closer
	tokens *jsontext.Decoder
}

func (e *eventDecoder[T]) Decode() (watch.EventType, runtime.Object, error) {
	event, err := e.tokens.ReadValue()
	if err != nil {
		// However the stream ends, that is no more than the end of this watch.
		if _, malformed := errors.AsType[*jsontext.SyntacticError](err); !malformed || errors.Is(err, io.ErrUnexpectedEOF) || e.ctx.Err() != nil {
			err = io.EOF
		}
		return "", nil, err
	}
	var eventType watch.EventType
	var data crd.JSON
	err = decode.Unmarshal(event, func(d *decode.Decoder) {
		for d.Object(new(crd.Unknown)); d.Next(); {
			switch string(d.Name()) {
			case "type":
				decode.String(&eventType, d)
			case "object":
				decode.JSON(&data, d)
			default:
				d.Skip()
			}
		}
	})
	if err == nil && eventType == watch.Error {
		status := new(metav1.Status)
		return eventType, status, data.Decode(status)
	}
	object, err := decoded[T](data, err)
	return eventType, object, err
}

func (e *eventDecoder[T]) Close() {
	e.stop()
	_ = e.body.Close()
}
