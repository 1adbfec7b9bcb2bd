package crd

import (
	"encoding/json"
	"math"
	"strconv"

	"k8s.io/apimachinery/pkg/util/intstr"
)

// IntOrString is an integer or a string. Unlike [intstr.IntOrString] it holds
// 64 bits. The zero value is the integer 0.
// +kubebuilder:validation:Type=""
// +kubebuilder:validation:XIntOrString
type IntOrString struct {
	IsString bool   `json:"-"`
	Int      int64  `json:"-"`
	Str      string `json:"-"`
}

// FromInt returns an IntOrString that holds an integer.
func FromInt(i int64) IntOrString { return IntOrString{Int: i} }

// FromString returns an IntOrString that holds a string.
func FromString(s string) IntOrString { return IntOrString{IsString: true, Str: s} }

// FromIntStr converts from apimachinery's type.
func FromIntStr(v intstr.IntOrString) IntOrString {
	if v.Type == intstr.String {
		return FromString(v.StrVal)
	}
	return FromInt(int64(v.IntVal))
}

// IntStr converts to apimachinery's type. An integer past 32 bits becomes its
// decimal string.
func (v IntOrString) IntStr() intstr.IntOrString {
	if v.IsString || v.Int < math.MinInt32 || v.Int > math.MaxInt32 {
		return intstr.FromString(v.String())
	}
	return intstr.FromInt32(int32(v.Int))
}

// String returns the string, or the integer in decimal.
func (v IntOrString) String() string {
	if v.IsString {
		return v.Str
	}
	return strconv.FormatInt(v.Int, 10)
}

// MarshalJSON implements [json.Marshaler].
func (v IntOrString) MarshalJSON() ([]byte, error) {
	if v.IsString {
		return json.Marshal(v.Str)
	}
	return json.Marshal(v.Int)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *IntOrString) UnmarshalJSON(data []byte) error {
	*v = IntOrString{IsString: len(data) > 0 && data[0] == '"'}
	if v.IsString {
		return json.Unmarshal(data, &v.Str)
	}
	return json.Unmarshal(data, &v.Int)
}
