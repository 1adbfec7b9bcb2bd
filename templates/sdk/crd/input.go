package crd

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Input is a pointer to the Input type of any kind.
type Input interface {
	json.Marshaler
	json.Unmarshaler
	GroupVersionKind() schema.GroupVersionKind
	GetMetadata() *Meta
	Validate() error
}

// OfType picks the inputs of one type, in order.
func OfType[T Input](inputs []Input) []T {
	var picked []T
	for _, input := range inputs {
		if typed, ok := input.(T); ok {
			picked = append(picked, typed)
		}
	}
	return picked
}
