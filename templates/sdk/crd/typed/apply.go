package typed

import (
	"cmp"
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// Apply implements [Interface].
func (c *Client[T, L, I, P]) Apply(ctx context.Context, input I, opts metav1.ApplyOptions) (T, error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, string(c.at.Program()))
	return c.apply(ctx, input, opts, true)
}

// Patch implements [Interface].
func (c *Client[T, L, I, P]) Patch(ctx context.Context, patch P, opts metav1.ApplyOptions) (none T, _ error) {
	if opts.FieldManager == "" {
		paths, err := patch.FieldPaths()
		if err != nil {
			return none, err
		}
		opts.FieldManager = c.at.Program().PatchManager(paths)
	}
	return c.apply(ctx, patch, opts, false)
}

// configuration is an input or a patch.
type configuration interface {
	json.Marshaler
	GetMetadata() *crd.Meta
}

func (c *Client[T, L, I, P]) apply(
	ctx context.Context,
	value configuration,
	opts metav1.ApplyOptions,
	whole bool,
) (none T, _ error) {
	at, err := c.at.In(value.GetMetadata().Namespace)
	if err != nil {
		return none, err
	}
	body, err := jsontree.From(value)
	if err != nil {
		return none, err
	}
	return decoded[T](at.Apply(ctx, opts, remote.Configuration{
		Body:  body,
		Whole: whole,
		Rules: validate.KindOf[I](),
		Fits:  func(stored []byte) bool { return alloc[T]().UnmarshalJSON(stored) == nil },
	}))
}
