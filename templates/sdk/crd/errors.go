package crd

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
)

// DecodeError reports an object with a value that its Go type cannot hold. A cluster can
// store one, for example from before its CRD changed. Find it with errors.As.
type DecodeError struct {
	Kind            string
	Namespace       string
	Name            string
	UID             types.UID
	ResourceVersion string
	// Field is the path of the first such value, such as spec.ports[0].number.
	Field string
	Err   error
}

// Error names the object and the field.
func (e *DecodeError) Error() string {
	name := e.Name
	if e.Namespace != "" {
		name = e.Namespace + "/" + name
	}
	return fmt.Sprintf("%s %q does not fit its type: %s: %v", cmp.Or(e.Kind, "object"), name, e.Field, e.Err)
}

// Unwrap returns what is wrong with the value.
func (e *DecodeError) Unwrap() error { return e.Err }
