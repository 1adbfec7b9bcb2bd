package crd

import (
	"encoding/json"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/parts"
)

// JSON is a free-form value, held as JSON text. A nil JSON is absent; JSON("null") is null.
//
// Decoding, [NewJSON] and [ParseJSON] give one spelling for one value: compact, with sorted keys,
// and with every digit of its numbers. So their results can be compared as bytes.
// +kubebuilder:validation:Type=""
// +kubebuilder:validation:Format=""
// +kubebuilder:pruning:PreserveUnknownFields
type JSON []byte

// NewJSON encodes any Go value that [encoding/json] can. Unlike that, it also writes
// what the SDK's nested structs hold in Unknown.
func NewJSON(value any) (JSON, error) {
	data, err := parts.Marshal(value)
	if err != nil {
		return nil, err
	}
	return jsontree.Canonical(data), nil
}

// ParseJSON checks JSON text, and returns it in the one spelling.
func ParseJSON(text string) (JSON, error) { return NewJSON(json.RawMessage(text)) }

// MustParseJSON is [ParseJSON] for literals. It panics if the text is not JSON.
func MustParseJSON(text string) JSON { return MustJSON(json.RawMessage(text)) }

// MustJSON is [NewJSON] for literals. It panics if the value has no JSON form.
func MustJSON(value any) JSON {
	j, err := NewJSON(value)
	if err != nil {
		panic(err)
	}
	return j
}

// Decode stores the value in the Go value that target points to. Keys match
// case-sensitively, and untyped whole numbers become int64, which keeps every
// digit. The SDK's structs keep their unknown members. An absent value
// leaves the target alone.
func (j JSON) Decode(target any) error {
	if len(j) == 0 {
		return nil
	}
	return parts.Unmarshal(j, target)
}

// MustDecode returns a JSON literal as a T. It panics if the literal does not fit.
func MustDecode[T any](j JSON) T {
	var value T
	if err := j.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

// String returns the JSON text.
func (j JSON) String() string { return string(j) }

// MarshalJSON implements json.Marshaler.
func (j JSON) MarshalJSON() ([]byte, error) {
	if len(j) == 0 {
		return []byte("null"), nil
	}
	return j, nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (j *JSON) UnmarshalJSON(data []byte) error {
	*j = jsontree.Canonical(data)
	return nil
}
