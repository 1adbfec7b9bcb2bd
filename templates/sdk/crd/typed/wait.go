package typed

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// WaitFor implements [Interface].
func (c *Client[T, L, I, P]) WaitFor(ctx context.Context, name string, done func(T) (bool, error)) (last T, _ error) {
	err := c.follow(ctx, name, func(stored *jsontree.Node, gone error) (bool, error) {
		if gone != nil {
			return false, gone
		}
		object, err := decoded[T](stored.JSON(), nil)
		if err != nil {
			return false, err
		}
		last = object
		return done(object)
	})
	return last, err
}

// WaitCondition implements [ConditionInterface].
func (c *Client[T, L, I, P]) WaitCondition(ctx context.Context, name, conditionType string) (T, error) {
	return c.WaitFor(ctx, name, func(object T) (bool, error) {
		condition := meta.FindStatusCondition(crd.Conditions(object), conditionType)
		if condition == nil || condition.Status != metav1.ConditionTrue {
			return false, nil
		}
		current := object.GetGeneration()
		if !c.hasStatus {
			// Without the subresource, writing the status has itself raised the generation.
			current--
		}
		return condition.ObservedGeneration == 0 || condition.ObservedGeneration >= current, nil
	})
}

// WaitDeleted implements [Interface].
func (c *Client[T, L, I, P]) WaitDeleted(ctx context.Context, name string) error {
	return c.follow(ctx, name, func(_ *jsontree.Node, gone error) (bool, error) { return gone != nil, nil })
}

// follow calls done with each version of an object or, once it is gone, with an error that says so.
func (c *Client[T, L, I, P]) follow(
	ctx context.Context,
	name string,
	done func(stored *jsontree.Node, gone error) (bool, error),
) error {
	var last *jsontree.Node
	follower := remote.Follower{
		Endpoint: c.at,
		Name:     name,
		See: func(objects remote.Objects) (bool, time.Duration, error) {
			gone := c.at.Gone(name, last, objects[name])
			last = objects[name]
			finished, err := done(last, gone)
			return finished, 0, err
		},
		Describe: func() string { return fmt.Sprintf("waiting for %s %q, %s", c.at.Plural, name, describe(last)) },
	}
	return follower.Run(ctx)
}

// describe says what was last seen: the finalizers of an object that is being
// deleted, and otherwise the start of its status.
func describe(last *jsontree.Node) string {
	metadata := last.Get("metadata")
	switch {
	case last == nil:
		return "which was never seen"
	case metadata.Get("deletionTimestamp") != nil:
		return "last seen being deleted, with finalizers " + cmp.Or(metadata.Get("finalizers").Key(), "[]")
	}
	status := cmp.Or(last.Get("status").Key(), "unset")
	return fmt.Sprintf("last seen at generation %s with status %.400s", metadata.Get("generation").Scalar(), status)
}
