package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Endpoint makes the requests for one resource.
type Endpoint struct {
	*Connection
	Plural     string
	Namespaced bool
	// Namespace is empty for all namespaces.
	Namespace string
}

// In returns the endpoint for an object that names its own namespace, or may.
func (e Endpoint) In(namespace string) (Endpoint, error) {
	if !e.Namespaced {
		return e, nil
	}
	if namespace != "" && e.Namespace != "" && namespace != e.Namespace {
		return e, apierrors.NewBadRequest(fmt.Sprintf("the object is in namespace %q, and the client is for %q",
			namespace, e.Namespace))
	}
	if e.Namespace = cmp.Or(e.Namespace, namespace); e.Namespace == "" {
		message := "a client for all namespaces cannot do this to " + e.Plural + "; name a namespace"
		return e, apierrors.NewBadRequest(message)
	}
	return e, nil
}

func (e Endpoint) request(verb string, opts runtime.Object) *rest.Request {
	return e.rest.Verb(verb).
		NamespaceIfScoped(e.Namespace, e.Namespace != "").
		Resource(e.Plural).
		SetHeader("Content-Type", runtime.ContentTypeJSON).
		SpecificallyVersionedParams(opts, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}

func send(ctx context.Context, request *rest.Request, body []byte) ([]byte, error) {
	if body != nil {
		request = request.Body(body)
	}
	result := request.Do(ctx)
	// Unlike Raw, Error reads the server's explanation.
	if err := result.Error(); err != nil {
		return nil, err
	}
	return result.Raw()
}

// Collection sends a request about the resource's objects.
func (e Endpoint) Collection(ctx context.Context, verb string, opts metav1.ListOptions, body []byte) ([]byte, error) {
	return send(ctx, e.request(verb, &opts), body)
}

// object sends a request about one object, or one of its subresources.
func (e Endpoint) object(
	ctx context.Context,
	verb, name string,
	opts runtime.Object,
	body []byte,
	subresource ...string,
) ([]byte, error) {
	if _, err := e.In(""); err != nil {
		return nil, err
	}
	return send(ctx, e.request(verb, opts).Name(name).SubResource(subresource...), body)
}

// Get reads an object, or one of its subresources.
func (e Endpoint) Get(ctx context.Context, name string, opts metav1.GetOptions, subresource ...string) ([]byte, error) {
	return e.object(ctx, http.MethodGet, name, &opts, nil, subresource...)
}

// GetTree reads an object, and parses it.
func (e Endpoint) GetTree(ctx context.Context, name string) (*jsontree.Node, error) {
	data, err := e.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}

// Create makes an object.
func (e Endpoint) Create(ctx context.Context, opts metav1.CreateOptions, body []byte) ([]byte, error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, e.program.CreateManager())
	opts.FieldValidation = cmp.Or(opts.FieldValidation, metav1.FieldValidationStrict)
	return send(ctx, e.request(http.MethodPost, &opts), body)
}

// Put replaces an object, or one of its subresources.
func (e Endpoint) Put(
	ctx context.Context,
	name string,
	opts metav1.UpdateOptions,
	body []byte,
	subresource ...string,
) ([]byte, error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, e.program.UpdateManager())
	opts.FieldValidation = cmp.Or(opts.FieldValidation, metav1.FieldValidationStrict)
	return e.object(ctx, http.MethodPut, name, &opts, body, subresource...)
}

func (e Endpoint) patch(
	ctx context.Context,
	name string,
	format types.PatchType,
	opts metav1.PatchOptions,
	body []byte,
) ([]byte, error) {
	opts.FieldValidation = metav1.FieldValidationStrict
	return send(ctx, e.request(http.MethodPatch, &opts).Name(name).SetHeader("Content-Type", string(format)), body)
}

// Delete asks for an object's deletion.
func (e Endpoint) Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error {
	body, err := json.Marshal(opts)
	if err == nil {
		_, err = e.object(ctx, http.MethodDelete, name, &metav1.DeleteOptions{}, body)
	}
	return err
}
