package crd

import "encoding/base64"

// Bytes is binary data, held as the exact base64 text.
// +kubebuilder:validation:Format=byte
type Bytes string

// NewBytes encodes data.
func NewBytes(data []byte) Bytes { return Bytes(base64.StdEncoding.EncodeToString(data)) }

// Bytes decodes the data.
func (b Bytes) Bytes() ([]byte, error) { return base64.StdEncoding.DecodeString(string(b)) }
