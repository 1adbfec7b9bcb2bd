package crd

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/parts"
)

// Equal reports whether two values mean the same JSON, whatever their Go types, the order of their
// members, and the spelling of their strings and numbers. A value without a JSON form equals nothing.
func Equal(a, b any) bool {
	x, errX := parts.Meant(a)
	y, errY := parts.Meant(b)
	if errX != nil || errY != nil {
		return false
	}
	return bytes.Equal(x, y) || bytes.Equal(jsontree.Canonical(x), jsontree.Canonical(y))
}

// Convert returns a deep copy of a value as another type of the same JSON shape, such as a
// corev1.PodTemplateSpec as the SDK's, a struct as its Patch, or an object as another version.
//
// If a value would be lost, the error names its path. The SDK's structs lose nothing, since they keep what
// they have no field for in Unknown. The empty values that Kubernetes' types invent are left behind.
func Convert[T any](from any) (T, error) {
	var converted, none T
	if err := parts.Convert(from, &converted); err != nil {
		return none, fmt.Errorf("converting %T to %v: %w", from, reflect.TypeFor[T](), err)
	}
	return converted, nil
}
