package typed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// WaitFor implements [Interface].
func (c *Client[T, L, I, P]) WaitFor(ctx context.Context, name string, done func(T) (bool, error)) (T, error) {
	w := waiter[T]{name: name, done: done, watch: c.Watch, listOne: c.listOne}
	err := w.run(ctx, c.at)
	if errors.Is(err, errGone) {
		gone := c.at.notFound(name)
		if w.seen {
			gone.ErrStatus.Message = fmt.Sprintf("%s %q was deleted during the wait", c.at.Plural, name)
		}
		err = gone
	}
	return w.last, err
}

// WaitDeleted implements [Interface].
func (c *Client[T, L, I, P]) WaitDeleted(ctx context.Context, name string) error {
	w := waiter[T]{name: name, done: func(T) (bool, error) { return false, nil }, watch: c.Watch, listOne: c.listOne}
	if err := w.run(ctx, c.at); !errors.Is(err, errGone) {
		return err
	}
	return nil
}

// listOne lists instead of getting, for a resource version that a watch can start from.
func (c *Client[T, L, I, P]) listOne(ctx context.Context, opts metav1.ListOptions) (object T, version string, err error) {
	list, err := c.List(ctx, opts)
	if err != nil {
		return object, "", err
	}
	items, err := meta.ExtractList(list)
	if err != nil || len(items) == 0 {
		return object, "", cmp.Or(err, errGone)
	}
	return items[0].(T), list.GetResourceVersion(), nil
}

var errGone = errors.New("the object is gone")

type waiter[T Object] struct {
	name    string
	done    func(T) (bool, error)
	listOne func(context.Context, metav1.ListOptions) (T, string, error)
	watch   func(context.Context, metav1.ListOptions) (watch.Interface, error)

	last T
	seen bool
}

func (w *waiter[T]) run(ctx context.Context, at endpoint) error {
	if _, err := at.in(""); err != nil || w.name == "" {
		return cmp.Or(err, errors.New("resource name may not be empty"))
	}
	var setback error
	for pause := newPause(25 * time.Millisecond); ; {
		finished, err := w.listAndWatch(ctx)
		if finished || ctx.Err() == nil && err != nil && !mayPass(err) {
			return err
		}
		if ctx.Err() == nil {
			setback = err
		}
		if !pause(ctx) {
			return fmt.Errorf("waiting for %s %q: %w; %s", at.Plural, w.name, ctx.Err(), w.describe(setback))
		}
	}
}

// listAndWatch is one round. It is finished when the wait has its answer.
func (w *waiter[T]) listAndWatch(ctx context.Context) (finished bool, err error) {
	opts := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", w.name).String()}
	object, version, err := w.listOne(ctx, opts)
	if err != nil {
		return errors.Is(err, errGone), err
	}
	if finished, err = w.see(object); finished {
		return true, err
	}
	opts.ResourceVersion = version
	events, err := w.watch(ctx, opts)
	if err != nil {
		return false, err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		switch event.Type {
		case watch.Error:
			return false, apierrors.FromObject(event.Object)
		case watch.Deleted:
			return true, errGone
		case watch.Added, watch.Modified:
			if finished, err = w.see(event.Object.(T)); finished {
				return true, err
			}
		case watch.Bookmark:
		}
	}
	return false, nil
}

func (w *waiter[T]) see(object T) (finished bool, err error) {
	if w.seen && object.GetUID() != w.last.GetUID() {
		return true, errGone
	}
	w.last, w.seen = object, true
	finished, err = w.done(object)
	return finished || err != nil, err
}

// mayPass reports whether asking again can help.
func mayPass(err error) bool {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		code := status.ErrStatus.Code
		return code == http.StatusGone || code == http.StatusTooManyRequests || code >= http.StatusInternalServerError
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		utilnet.IsTimeout(err) || utilnet.IsProbableEOF(err) || utilnet.IsHTTP2ConnectionLost(err) || strings.Contains(err.Error(), "stream error")
}

// describe says what was last seen: the finalizers of an object that is being
// deleted, and otherwise the start of its status.
func (w *waiter[T]) describe(setback error) string {
	description := "it was never seen"
	if w.seen && w.last.GetDeletionTimestamp() != nil {
		description = fmt.Sprintf("last seen being deleted, with finalizers %q", w.last.GetFinalizers())
	} else if w.seen {
		tree, _ := jsontree.From(w.last)
		description = fmt.Sprintf("last seen at generation %d with status %.400s", w.last.GetGeneration(), cmp.Or(tree.Get("status").Key(), "unset"))
	}
	if setback != nil {
		description += fmt.Sprintf("; the last request failed: %v", setback)
	}
	return description
}
