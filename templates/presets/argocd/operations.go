package argocd

import (
	"context"
	"reflect"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd/typed"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

const (
	applications    = "applications"
	applicationSets = "applicationsets"
	projects        = "appprojects"
)

func endpoint(connection *remote.Connection, plural, namespace string) remote.Endpoint {
	return remote.Endpoint{Connection: connection, Plural: plural, Namespaced: true, Namespace: namespace}
}

// Operations implements the generated client's operations on Applications, whose type is T.
type Operations[T typed.Object] struct{ at remote.Endpoint }

// NewOperations returns the operations on the Applications of a namespace.
func NewOperations[T typed.Object](connection *typed.Connection, namespace string) Operations[T] {
	return Operations[T]{endpoint((*remote.Connection)(connection), applications, namespace)}
}

// edit changes a stored Application.
func (o Operations[T]) edit(ctx context.Context, name string, change func(application) error) (none T, _ error) {
	data, err := o.at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		return change(application{stored})
	})
	if err != nil {
		return none, err
	}
	return decoded[T](data)
}

// cleanupContext gives a call a little time to undo its own write, even after ctx has ended.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}

func decoded[T typed.Object](data []byte) (none T, _ error) {
	object := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
	if err := object.UnmarshalJSON(data); err != nil {
		return none, err
	}
	return object, nil
}
