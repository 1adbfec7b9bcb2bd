package typed

import (
	"context"
	"errors"
	"slices"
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
			*stored = *merge(stored, before, after)
		}
		return err
	})
}

// Rewrite is Update on the whole stored object, status included. It serves the
// SDK's own operations.
func (c *Client[T, L, I, P]) Rewrite(ctx context.Context, name string, opts metav1.UpdateOptions, edit func(*jsontree.Node) error) (T, error) {
	return decoded[T](c.at.rewrite(ctx, name, opts, edit))
}

// A writer that loses this often is not going to win.
const maxAttempts = 64

func (e endpoint) rewrite(ctx context.Context, name string, opts metav1.UpdateOptions, edit func(*jsontree.Node) error) ([]byte, error) {
	pause := newPause(5 * time.Millisecond)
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

// merge returns stored with the changes from before to after. The last two lack
// what an input cannot hold, such as status, which so stays as it is.
func merge(stored, before, after *jsontree.Node) *jsontree.Node {
	switch {
	case stored == nil || before == nil || after.Kind != before.Kind || after.Kind != stored.Kind:
		return after
	case before.Equal(after):
		return stored
	case after.Kind == jsontree.Object:
		merged := &jsontree.Node{Kind: jsontree.Object, Children: slices.Clone(stored.Children)}
		for _, member := range before.Children {
			if after.Get(member.Name) == nil {
				merged.Delete(member.Name)
			}
		}
		for _, member := range after.Children {
			if old := before.Get(member.Name); stored.Get(member.Name) != nil || !member.Equal(old) {
				merged.Set(member.Name, merge(stored.Get(member.Name), old, member))
			}
		}
		return merged
	case after.Kind == jsontree.Array && len(stored.Children) == len(before.Children) && !stored.Equal(before):
		return mergeItems(stored.Children, before.Children, after.Children)
	}
	return after
}

// mergeItems is for items with output-only fields; unknown fields travel inside
// their items. An item keeps those fields if it is unchanged, wherever it moved, or
// if it was edited and is still recognizable by its name or its place.
func mergeItems(stored, before, after []*jsontree.Node) *jsontree.Node {
	merged := &jsontree.Node{Kind: jsontree.Array, Children: slices.Clone(after)}
	taken, placed := make([]bool, len(before)), make([]bool, len(after))
	pair := func(same func(from, to int) bool) {
		for to := range after {
			for from := 0; from < len(before) && !placed[to]; from++ {
				if !taken[from] && same(from, to) {
					merged.Children[to], taken[from], placed[to] = merge(stored[from], before[from], after[to]), true, true
				}
			}
		}
	}
	sameName := func(from, to int) bool { return before[from].Get("name").Equal(after[to].Get("name")) }
	pair(func(from, to int) bool { return before[from].Equal(after[to]) })
	pair(func(from, to int) bool { return after[to].Get("name") != nil && sameName(from, to) })
	pair(func(from, to int) bool { return len(before) == len(after) && from == to && sameName(from, to) })
	return merged
}
