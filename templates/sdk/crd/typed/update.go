package typed

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Update implements [Interface].
func (c *Client[T, L, I, P]) Update(
	ctx context.Context,
	name string,
	mutate func(I) error,
	opts metav1.UpdateOptions,
) (T, error) {
	return decoded[T](c.at.Rewrite(ctx, name, opts, func(stored *jsontree.Node) error {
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
	}))
}
