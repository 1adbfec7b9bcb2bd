package typed

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Resource says where a kind is served.
type Resource struct {
	Plural     string
	Namespaced bool
	// Namespace is empty for all namespaces.
	Namespace string
}

// endpoint makes the requests for one resource, on encoded objects.
type endpoint struct {
	*Connection
	Resource
}

// in returns the endpoint for an object that names its own namespace, or may.
func (e endpoint) in(namespace string) (endpoint, error) {
	if !e.Namespaced {
		return e, nil
	}
	if namespace != "" && e.Namespace != "" && namespace != e.Namespace {
		return e, apierrors.NewBadRequest(fmt.Sprintf("the object is in namespace %q, and the client is for %q", namespace, e.Namespace))
	}
	if e.Namespace = cmp.Or(e.Namespace, namespace); e.Namespace == "" {
		return e, apierrors.NewBadRequest("a client for all namespaces cannot do this to " + e.Plural + "; name a namespace")
	}
	return e, nil
}

func (e endpoint) request(verb string, opts runtime.Object) *rest.Request {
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

// object sends a request about one object, or one of its subresources.
func (e endpoint) object(ctx context.Context, verb, name string, opts runtime.Object, body []byte, subresource ...string) ([]byte, error) {
	if _, err := e.in(""); err != nil {
		return nil, err
	}
	return send(ctx, e.request(verb, opts).Name(name).SubResource(subresource...), body)
}

func (e endpoint) getTree(ctx context.Context, name string) (*jsontree.Node, error) {
	data, err := e.object(ctx, http.MethodGet, name, &metav1.GetOptions{}, nil)
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}

func (e endpoint) post(ctx context.Context, opts metav1.CreateOptions, body []byte) ([]byte, error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, e.program.CreateManager())
	opts.FieldValidation = cmp.Or(opts.FieldValidation, metav1.FieldValidationStrict)
	return send(ctx, e.request(http.MethodPost, &opts), body)
}

func (e endpoint) put(ctx context.Context, name string, opts metav1.UpdateOptions, body []byte, subresource ...string) ([]byte, error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, e.program.UpdateManager())
	opts.FieldValidation = cmp.Or(opts.FieldValidation, metav1.FieldValidationStrict)
	return e.object(ctx, http.MethodPut, name, &opts, body, subresource...)
}

func (e endpoint) patch(ctx context.Context, name string, format types.PatchType, opts metav1.PatchOptions, body []byte) ([]byte, error) {
	opts.FieldValidation = metav1.FieldValidationStrict
	return send(ctx, e.request(http.MethodPatch, &opts).Name(name).SetHeader("Content-Type", string(format)), body)
}

func (e endpoint) notFound(name string) *apierrors.StatusError {
	return apierrors.NewNotFound(schema.GroupResource{Group: e.group, Resource: e.Plural}, name)
}
