package typed

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Client implements [Interface], [StatusInterface] and [ScaleInterface].
type Client[T Editable[I], L List, I crd.Input, P Patch] struct{ at endpoint }

// New returns the client for one resource.
func New[T Editable[I], L List, I crd.Input, P Patch](connection *Connection, resource Resource) *Client[T, L, I, P] {
	return &Client[T, L, I, P]{endpoint{connection, resource}}
}

// alloc returns a new value for the pointer type T to point to.
func alloc[T any]() T { return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T) }

// decoded decodes the result of a request.
func decoded[T json.Unmarshaler](data []byte, err error) (none T, _ error) {
	if err != nil {
		return none, err
	}
	value := alloc[T]()
	if err := value.UnmarshalJSON(data); err != nil {
		return none, err
	}
	return value, nil
}

// Create implements [Interface].
func (c *Client[T, L, I, P]) Create(ctx context.Context, input I, opts metav1.CreateOptions) (none T, _ error) {
	at, err := c.at.in(input.GetMetadata().Namespace)
	if err != nil {
		return none, err
	}
	body, err := input.MarshalJSON()
	if err != nil {
		return none, err
	}
	opts.FieldManager = cmp.Or(opts.FieldManager, at.manager)
	opts.FieldValidation = cmp.Or(opts.FieldValidation, metav1.FieldValidationStrict)
	return decoded[T](send(ctx, at.request(http.MethodPost, &opts), body))
}

// Get implements [Interface].
func (c *Client[T, L, I, P]) Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error) {
	return decoded[T](c.at.object(ctx, http.MethodGet, name, &opts, nil))
}

// List implements [Interface].
func (c *Client[T, L, I, P]) List(ctx context.Context, opts metav1.ListOptions) (L, error) {
	return decoded[L](send(ctx, c.at.request(http.MethodGet, &opts), nil))
}

const defaultPageSize = 500

// All implements [Interface].
func (c *Client[T, L, I, P]) All(ctx context.Context, opts metav1.ListOptions) iter.Seq2[T, error] {
	opts.Limit = cmp.Or(opts.Limit, defaultPageSize)
	if opts.ResourceVersion == "0" {
		// It means "any version", and makes the server ignore the limit.
		opts.ResourceVersion, opts.ResourceVersionMatch = "", ""
	}
	return func(yield func(T, error) bool) {
		for opts := opts; ; opts.ResourceVersion, opts.ResourceVersionMatch = "", "" {
			items, next, err := c.page(ctx, opts)
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, item := range items {
				if !yield(item.(T), nil) {
					return
				}
			}
			if opts.Continue = next; next == "" {
				return
			}
		}
	}
}

func (c *Client[T, L, I, P]) page(ctx context.Context, opts metav1.ListOptions) (items []runtime.Object, next string, err error) {
	list, err := c.List(ctx, opts)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsResourceExpired(err) {
		if token := status.ErrStatus.Continue; token != "" && token != opts.Continue {
			return nil, token, nil
		}
	}
	if err != nil {
		return nil, "", err
	}
	// Each item is a copy, so that keeping one does not keep its page.
	items, err = meta.ExtractListWithAlloc(list)
	return items, list.GetContinue(), err
}

// Delete implements [Interface].
func (c *Client[T, L, I, P]) Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error {
	body, err := json.Marshal(opts)
	if err == nil {
		_, err = c.at.object(ctx, http.MethodDelete, name, &metav1.DeleteOptions{}, body)
	}
	return err
}

// DeleteCollection implements [Interface].
func (c *Client[T, L, I, P]) DeleteCollection(ctx context.Context, opts metav1.DeleteOptions, listOpts metav1.ListOptions) error {
	at, err := c.at.in("")
	if err != nil {
		return err
	}
	body, err := json.Marshal(opts)
	if err == nil {
		_, err = send(ctx, at.request(http.MethodDelete, &listOpts), body)
	}
	return err
}
