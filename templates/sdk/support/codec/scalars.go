package codec

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// text reads a string. The result may be a part of the input.
func (d *decoder) text() []byte {
	v := d.skip()
	if len(v) == 0 || v[0] != '"' {
		d.mismatch(v, "a string")
		return nil
	}
	return unquote(v)
}

func (d *decoder) string() string {
	text := d.text()
	if len(text) > 128 {
		return string(text)
	}
	recent := &d.recent[hash(text)%uint64(len(d.recent))]
	if *recent != string(text) {
		*recent = string(text)
	}
	return *recent
}

// hash looks at the two ends of a text alone, since a collision only costs an allocation.
func hash(text []byte) uint64 {
	sum := uint64(len(text))
	if len(text) >= 8 {
		sum += binary.LittleEndian.Uint64(text)*31 + binary.LittleEndian.Uint64(text[len(text)-8:])
	} else {
		for _, b := range text {
			sum = sum<<8 | uint64(b)
		}
	}
	return sum * 0x9e3779b97f4a7c15 >> 55
}

func (d *decoder) bool() bool {
	v := d.skip()
	if string(v) != "true" && string(v) != "false" {
		d.mismatch(v, "a boolean")
	}
	return string(v) == "true"
}

func (d *decoder) int32() int32 {
	v := d.skip()
	i := d.integer(v, "an integer")
	if int64(int32(i)) != i {
		d.mismatch(v, "a 32-bit integer")
	}
	return int32(i)
}

func (d *decoder) integer(v jsontext.Value, want string) int64 {
	if i, err := strconv.ParseInt(string(v), 10, 64); err == nil {
		return i
	}
	// The API server takes 1.0 and 1e3 as integers, while they are exact.
	if f, err := strconv.ParseFloat(string(v), 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return int64(f)
	}
	d.mismatch(v, want)
	return 0
}

func (d *decoder) float() float64 {
	v := d.skip()
	f, err := strconv.ParseFloat(string(v), 64)
	if err != nil {
		d.mismatch(v, "a number")
		return 0
	}
	// The API server keeps whole numbers as int64, which has more digits.
	if math.Abs(f) >= 1<<53 && !bytes.ContainsAny(v, ".eE") {
		d.inexact = true
	}
	return f
}

func (d *decoder) intOrString() crd.IntOrString {
	v := d.skip()
	if len(v) > 0 && v[0] == '"' {
		return crd.FromString(string(unquote(v)))
	}
	return crd.FromInt(d.integer(v, "an integer or a string"))
}

// external reads a type from outside the SDK, by that type's own rules.
func (d *decoder) external(pointer any) {
	if d.null() {
		d.sawNull = true
	} else if err := kjson.Unmarshal(d.skip(), pointer); err != nil && d.err == nil {
		d.failHere(err)
	}
}
