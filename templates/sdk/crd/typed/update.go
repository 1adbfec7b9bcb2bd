package typed

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Update implements [Interface].
func (c *Client[T, L, I, P]) Update(ctx context.Context, name string, mutate func(I) error, opts metav1.UpdateOptions) (T, error) {
	return c.Rewrite(ctx, name, opts, func(stored *jsontree.Node) error {
		object, err := decoded[T](stored.JSON(), nil)
		if err != nil {
			return err
		}
		input := object.Input()
		before, err := jsontree.From(input)
		if err != nil {
			return err
		}
		if err := mutate(input); err != nil {
			return err
		}
		after, err := jsontree.From(input)
		if err == nil {
			*stored = *jsontree.Rebase(stored, before, after)
		}
		return err
	})
}

// Rewrite is Update on the whole stored object, status included. It serves the
// SDK's own operations.
func (c *Client[T, L, I, P]) Rewrite(ctx context.Context, name string, opts metav1.UpdateOptions, edit func(*jsontree.Node) error) (T, error) {
	return decoded[T](c.at.rewrite(ctx, name, opts, edit))
}

const (
	// A writer that loses this often is not going to win.
	maxAttempts     = 64
	firstRetryPause = 5 * time.Millisecond
)

func (e endpoint) rewrite(ctx context.Context, name string, opts metav1.UpdateOptions, edit func(*jsontree.Node) error) ([]byte, error) {
	pause := newPause(firstRetryPause)
	for attempt := 1; ; attempt++ {
		object, err := e.getTree(ctx, name)
		if err != nil {
			return nil, err
		}
		unchanged := object.Key()
		if err := edit(object); err != nil {
			return nil, err
		}
		if object.Key() == unchanged {
			return object.JSON(), nil
		}
		// The body holds the resource version, so a write in between is a conflict.
		reply, err := e.put(ctx, name, opts, object.JSON())
		if !apierrors.IsConflict(err) || attempt == maxAttempts {
			return reply, err
		}
		if !pause(ctx) {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
}

// newPause returns a function that sleeps, longer each time, and reports whether
// the context is still live.
func newPause(first time.Duration) func(context.Context) bool {
	backoff := wait.Backoff{Duration: first, Factor: 2, Jitter: 1, Steps: 6}
	return func(ctx context.Context) bool {
		select {
		case <-time.After(backoff.Step()):
			return true
		case <-ctx.Done():
			return false
		}
	}
}
