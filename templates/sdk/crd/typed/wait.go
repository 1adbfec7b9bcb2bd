package typed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// WaitFor implements [Interface].
func (c *Client[T, L, I, P]) WaitFor(ctx context.Context, name string, done func(T) (bool, error)) (last T, _ error) {
	w := waiter{endpoint: c.at, name: name, done: func(stored *jsontree.Node) (bool, error) {
		object, err := decoded[T](stored.JSON(), nil)
		if err != nil {
			return false, err
		}
		last = object
		return done(object)
	}}
	err := w.run(ctx)
	if errors.Is(err, errGone) {
		gone := c.at.notFound(name)
		if w.last != nil {
			gone.ErrStatus.Message = fmt.Sprintf("%s %q was deleted during the wait", c.at.Plural, name)
		}
		err = gone
	}
	return last, err
}

// WaitDeleted implements [Interface].
func (c *Client[T, L, I, P]) WaitDeleted(ctx context.Context, name string) error {
	w := waiter{endpoint: c.at, name: name, done: func(*jsontree.Node) (bool, error) { return false, nil }}
	if err := w.run(ctx); !errors.Is(err, errGone) {
		return err
	}
	return nil
}

var errGone = errors.New("the object is gone")

// waiter follows one object until done has an answer.
type waiter struct {
	endpoint
	name string
	done func(stored *jsontree.Node) (bool, error)

	last     *jsontree.Node
	setbacks setbacks
}

func (w *waiter) run(ctx context.Context) error {
	if _, err := w.in(""); err != nil || w.name == "" {
		return cmp.Or(err, errors.New("resource name may not be empty"))
	}
	var setback error
	for pause := newPause(25 * time.Millisecond); ; {
		finished, err := w.listAndWatch(ctx)
		if finished || ctx.Err() == nil && err != nil && !w.setbacks.mayPass(err) {
			return err
		}
		if ctx.Err() == nil {
			setback = err
		}
		if pause(ctx) {
			continue
		}
		err = fmt.Errorf("waiting for %s %q: %w; %s", w.Plural, w.name, ctx.Err(), w.describe())
		if setback != nil {
			err = fmt.Errorf("%w; the last request failed: %w", err, setback)
		}
		return err
	}
}

// listAndWatch is one round. It is finished when the wait has its answer.
func (w *waiter) listAndWatch(ctx context.Context) (finished bool, _ error) {
	// A list, unlike a get, gives a resource version that a watch can start from.
	opts := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", w.name).String()}
	data, err := send(ctx, w.request(http.MethodGet, &opts), nil)
	if err != nil {
		return false, err
	}
	list, err := jsontree.Parse(data)
	if err != nil {
		return false, err
	}
	if len(list.Get("items").Items()) == 0 {
		return true, errGone
	}
	if finished, err := w.see(list.Get("items").Children[0]); finished {
		return true, err
	}

	opts.ResourceVersion = list.Get("metadata", "resourceVersion").Scalar()
	events, err := w.openEvents(ctx, opts)
	if err != nil {
		return false, err
	}
	defer events.Close()
	w.setbacks.watchStarted()
	for {
		eventType, data, err := events.next()
		switch {
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		case eventType == watch.Deleted:
			return true, errGone
		case eventType == watch.Bookmark:
			continue
		}
		object, err := jsontree.Parse(data)
		if err != nil {
			return false, err
		}
		if finished, err := w.see(object); finished {
			return true, err
		}
	}
}

func (w *waiter) see(object *jsontree.Node) (finished bool, err error) {
	if w.last != nil && !object.Get("metadata", "uid").Equal(w.last.Get("metadata", "uid")) {
		return true, errGone
	}
	w.last = object
	finished, err = w.done(object)
	return finished || err != nil, err
}

// describe says what was last seen: the finalizers of an object that is being
// deleted, and otherwise the start of its status.
func (w *waiter) describe() string {
	metadata := w.last.Get("metadata")
	switch {
	case w.last == nil:
		return "it was never seen"
	case metadata.Get("deletionTimestamp") != nil:
		return "last seen being deleted, with finalizers " + cmp.Or(metadata.Get("finalizers").Key(), "[]")
	}
	status := cmp.Or(w.last.Get("status").Key(), "unset")
	return fmt.Sprintf("last seen at generation %s with status %.400s", metadata.Get("generation").Scalar(), status)
}
