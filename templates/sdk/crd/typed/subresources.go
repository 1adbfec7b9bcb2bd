package typed

import (
	"cmp"
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// UpdateStatus implements [StatusInterface].
func (c *Client[T, L, I, P]) UpdateStatus(ctx context.Context, object T, opts metav1.UpdateOptions) (none T, _ error) {
	at, err := c.at.In(object.GetNamespace())
	if err != nil {
		return none, err
	}
	body, err := jsontree.From(object)
	if err != nil {
		return none, err
	}
	// Other clients blank these when they decode.
	apiVersion, kind := alloc[I]().GroupVersionKind().ToAPIVersionAndKind()
	body.Set("apiVersion", jsontree.NewString(apiVersion))
	body.Set("kind", jsontree.NewString(kind))
	return decoded[T](at.Put(ctx, object.GetName(), opts, body.JSON(), "status"))
}

// Scale is the scale subresource, as autoscaling/v1 defines it.
type Scale struct {
	crd.TypeMeta      `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   ScaleSpec   `json:"spec"`
	Status ScaleStatus `json:"status"`
}

// ScaleSpec is the wanted number of replicas.
type ScaleSpec struct {
	Replicas int32 `json:"replicas"`
}

// ScaleStatus is the observed number of replicas, and the label selector for them.
type ScaleStatus struct {
	Replicas int32  `json:"replicas"`
	Selector string `json:"selector,omitempty"`
}

// GetScale implements [ScaleInterface].
func (c *Client[T, L, I, P]) GetScale(ctx context.Context, name string, opts metav1.GetOptions) (*Scale, error) {
	return decodedScale(c.at.Get(ctx, name, opts, "scale"))
}

// UpdateScale implements [ScaleInterface].
func (c *Client[T, L, I, P]) UpdateScale(
	ctx context.Context,
	name string,
	scale *Scale,
	opts metav1.UpdateOptions,
) (*Scale, error) {
	at, err := c.at.In(scale.Namespace)
	if err != nil {
		return nil, err
	}
	complete := *scale
	complete.APIVersion, complete.Kind, complete.Name = "autoscaling/v1", "Scale", cmp.Or(scale.Name, name)
	body, err := json.Marshal(complete)
	if err != nil {
		return nil, err
	}
	return decodedScale(at.Put(ctx, name, opts, body, "scale"))
}

func decodedScale(data []byte, err error) (*Scale, error) {
	if err != nil {
		return nil, err
	}
	scale := new(Scale)
	return scale, json.Unmarshal(data, scale)
}
