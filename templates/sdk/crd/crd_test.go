package crd

import (
	"encoding/json"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestTypesWorkInPlainStructs(t *testing.T) {
	const text = `{"ports":[0,"0",5000000000],"sizes":["1024Mi",2],"null":null,"some":0,"free":{"id":9007199254740993}}`
	var value struct {
		Ports  []IntOrString `json:"ports"`
		Sizes  []Quantity    `json:"sizes"`
		Null   Nullable[int] `json:"null,omitzero"`
		Some   Nullable[int] `json:"some,omitzero"`
		Absent Nullable[int] `json:"absent,omitzero"`
		Free   JSON          `json:"free"`
	}
	assert.OK(t, json.Unmarshal([]byte(text), &value))
	assert.JSON(t, value, text)
	assert.JSON(t, []int{value.Null.Or(7), value.Some.Or(7), value.Absent.Or(7), Some(1).Or(7), Null[int]().Or(7)}, "[0, 0, 7, 1, 0]")
	assert.JSON(t, MustDecode[map[string]any](value.Free), "id: 9007199254740993")
}

func TestConversions(t *testing.T) {
	assert.JSON(t, []intstr.IntOrString{FromInt(1).IntStr(), FromString("1").IntStr(), FromInt(5e9).IntStr()}, `[1, "1", "5000000000"]`)
	assert.JSON(t, []IntOrString{FromIntStr(intstr.FromInt32(1)), FromIntStr(intstr.FromString("a"))}, "[1, a]")
	assert.JSON(t, assert.Must(QuantityOf("1024Mi").Quantity())(t), "1Gi")
	assert.JSON(t, NewQuantity(resource.MustParse("500m")), "500m")
	assert.JSON(t, NewTime(time.Date(2030, 1, 2, 3, 4, 5, 6e8, time.UTC)), `"2030-01-02T03:04:05.6Z"`)
	assert.JSON(t, assert.Must(Time("").Time())(t).IsZero(), "true")
	assert.JSON(t, string(assert.Must(NewBytes([]byte("hi")).Bytes())(t)), "hi")
	_, err := NewJSON(make(chan int))
	assert.Error(t, err, "unsupported type")
}
