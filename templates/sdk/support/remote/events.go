package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Events is the response to a watch request.
type Events struct {
	ctx    context.Context
	stop   context.CancelFunc
	body   io.Closer
	tokens *jsontext.Decoder
}

// Watch starts a watch, which the caller has to close.
func (e Endpoint) Watch(ctx context.Context, opts metav1.ListOptions) (*Events, error) {
	opts.Watch = true
	ctx, stop := context.WithCancel(ctx)
	body, err := e.request(http.MethodGet, &opts).Stream(ctx)
	if err != nil {
		stop()
		return nil, err
	}
	return &Events{ctx: ctx, stop: stop, body: body, tokens: jsontext.NewDecoder(body)}, nil
}

// Next returns an event's type and its encoded object. An error event becomes a
// StatusError, and the end of the stream io.EOF.
func (e *Events) Next() (eventType watch.EventType, object crd.JSON, _ error) {
	event, err := e.tokens.ReadValue()
	if err != nil {
		// However the stream ends, that is no more than the end of this watch.
		_, malformed := errors.AsType[*jsontext.SyntacticError](err)
		if !malformed || errors.Is(err, io.ErrUnexpectedEOF) || e.ctx.Err() != nil {
			err = io.EOF
		}
		return "", nil, err
	}
	members, err := jsontree.Members(bytes.Clone(event))
	for _, member := range members {
		switch member.Name {
		case "type":
			eventType = watch.EventType(bytes.Trim(member.Value, `"`))
		case "object":
			object = crd.JSON(member.Value)
		}
	}
	if err != nil || eventType != watch.Error {
		return eventType, object, err
	}
	failure := new(apierrors.StatusError)
	if err := object.Decode(&failure.ErrStatus); err != nil {
		return "", nil, err
	}
	return eventType, nil, failure
}

// AfterEnd calls f once the watch is closed, or its context has ended.
func (e *Events) AfterEnd(f func()) { context.AfterFunc(e.ctx, f) }

// Close ends the watch.
func (e *Events) Close() {
	e.stop()
	_ = e.body.Close()
}
