package remote

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

const (
	// MaxAttempts is how often a writer may lose a race before it gives up.
	MaxAttempts     = 64
	firstRetryPause = 5 * time.Millisecond
)

// Rewrite lets edit change the whole stored object, and writes it if it did. When someone
// else writes first, edit runs again.
func (e Endpoint) Rewrite(
	ctx context.Context,
	name string,
	opts metav1.UpdateOptions,
	edit func(*jsontree.Node) error,
) ([]byte, error) {
	pause := NewPause(firstRetryPause)
	for attempt := 1; ; attempt++ {
		object, err := e.GetTree(ctx, name)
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
		reply, err := e.Put(ctx, name, opts, object.JSON())
		if !apierrors.IsConflict(err) || attempt == MaxAttempts {
			return reply, err
		}
		if !pause(ctx) {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
}

// NewPause returns a function that sleeps, longer each time, and reports whether
// the context is still live.
func NewPause(first time.Duration) func(context.Context) bool {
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
