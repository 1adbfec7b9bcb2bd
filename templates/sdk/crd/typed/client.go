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
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// Connection reaches one version of one API group.
type Connection remote.Connection

// Connect prepares a connection, without a request. A nil httpClient is made from
// the config. Unless the config sets a rate limit, there is none: the server has its own.
func Connect(config *rest.Config, httpClient *http.Client, version schema.GroupVersion) (*Connection, error) {
	connection, err := remote.Connect(config, httpClient, version)
	return (*Connection)(connection), err
}

// Resource says where a kind is served.
type Resource struct {
	Plural     string
	Namespaced bool
	// Namespace is empty for all namespaces.
	Namespace string
	// HasStatus is set for a kind with the status subresource.
	HasStatus bool
}

// Client implements [Interface], [StatusInterface], [ConditionInterface] and [ScaleInterface].
type Client[T Editable[I], L List, I crd.Input, P Patch] struct {
	at        remote.Endpoint
	hasStatus bool
}

// New returns the client for one resource.
func New[T Editable[I], L List, I crd.Input, P Patch](connection *Connection, resource Resource) *Client[T, L, I, P] {
	at := remote.Endpoint{
		Connection: (*remote.Connection)(connection),
		Plural:     resource.Plural,
		Namespaced: resource.Namespaced,
		Namespace:  resource.Namespace,
	}
	return &Client[T, L, I, P]{at: at, hasStatus: resource.HasStatus}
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
	at, err := c.at.In(input.GetMetadata().Namespace)
	if err != nil {
		return none, err
	}
	body, err := input.MarshalJSON()
	if err != nil {
		return none, err
	}
	return decoded[T](at.Create(ctx, opts, body))
}

// Get implements [Interface].
func (c *Client[T, L, I, P]) Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error) {
	return decoded[T](c.at.Get(ctx, name, opts))
}

// List implements [Interface].
func (c *Client[T, L, I, P]) List(ctx context.Context, opts metav1.ListOptions) (none L, _ error) {
	data, err := c.at.Collection(ctx, http.MethodGet, opts, nil)
	if err != nil {
		return none, err
	}
	list := alloc[L]()
	if err = list.UnmarshalJSON(data); err != nil && len(misfitsIn(err)) == 0 {
		return none, err
	}
	return list, err
}

// misfitsIn returns the objects that a list had to leave out, if that is all that err says.
func misfitsIn(err error) []*crd.DecodeError {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return nil
	}
	var misfits []*crd.DecodeError
	for _, err := range joined.Unwrap() {
		misfit, ok := errors.AsType[*crd.DecodeError](err)
		if !ok {
			return nil
		}
		misfits = append(misfits, misfit)
	}
	return misfits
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
		var none T
		for opts := opts; ; opts.ResourceVersion, opts.ResourceVersionMatch = "", "" {
			page, err := c.page(ctx, opts)
			if err != nil {
				yield(none, err)
				return
			}
			for _, item := range page.items {
				if !yield(item.(T), nil) {
					return
				}
			}
			for _, misfit := range page.misfits {
				if !yield(none, misfit) {
					return
				}
			}
			if opts.Continue = page.next; page.next == "" {
				return
			}
		}
	}
}

type page struct {
	items   []runtime.Object
	misfits []*crd.DecodeError
	// next is the token for the following page, if there is one.
	next string
}

func (c *Client[T, L, I, P]) page(ctx context.Context, opts metav1.ListOptions) (page, error) {
	list, err := c.List(ctx, opts)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsResourceExpired(err) {
		if token := status.ErrStatus.Continue; token != "" && token != opts.Continue {
			return page{next: token}, nil
		}
	}
	misfits := misfitsIn(err)
	if err != nil && len(misfits) == 0 {
		return page{}, err
	}
	// Each item is a copy, so that keeping one does not keep its page.
	items, err := meta.ExtractListWithAlloc(list)
	return page{items, misfits, list.GetContinue()}, err
}

// Delete implements [Interface].
func (c *Client[T, L, I, P]) Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error {
	return c.at.Delete(ctx, name, opts)
}

// DeleteCollection implements [Interface].
func (c *Client[T, L, I, P]) DeleteCollection(
	ctx context.Context,
	opts metav1.DeleteOptions,
	listOpts metav1.ListOptions,
) error {
	at, err := c.at.In("")
	if err != nil {
		return err
	}
	body, err := json.Marshal(opts)
	if err == nil {
		_, err = at.Collection(ctx, http.MethodDelete, listOpts, body)
	}
	return err
}
