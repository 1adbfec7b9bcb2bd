package decode

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Bool reads a boolean.
func Bool(p *bool, d *Decoder) {
	v := d.value()
	*p = string(v) == "true"
	if !*p && string(v) != "false" {
		d.mismatch(v, "a boolean")
	}
}

// Int reads an integer.
func Int[T ~int32 | ~int64](p *T, d *Decoder) {
	v := d.value()
	i := d.integer(v, "an integer")
	if *p = T(i); int64(*p) != i {
		d.mismatch(v, "a 32-bit integer")
	}
}

func (d *Decoder) integer(v jsontext.Value, want string) int64 {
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

// Float reads a number.
func Float[T ~float64](p *T, d *Decoder) {
	v := d.value()
	f, err := strconv.ParseFloat(string(v), 64)
	if err != nil {
		d.mismatch(v, "a number")
		return
	}
	// The API server keeps whole numbers as int64, which has more digits.
	if math.Abs(f) >= 1<<53 && !bytes.ContainsAny(v, ".eE") {
		d.inexact = true
	}
	*p = T(f)
}

// IntOrString reads an integer or a string.
func IntOrString[T crd.IntOrString | crd.Quantity](p *T, d *Decoder) {
	if v := d.value(); len(v) > 0 && v[0] == '"' {
		*p = T(crd.FromString(string(d.unquote(v))))
	} else {
		*p = T(crd.FromInt(d.integer(v, "an integer or a string")))
	}
}

// JSON reads any value, null included.
func JSON(p *crd.JSON, d *Decoder) { *p = jsontree.Canonical(d.value()) }

// External reads a type from outside the SDK, by that type's own rules.
func External[T any](p *T, d *Decoder) {
	if d.null() {
		d.sawNull = true
	} else if err := kjson.Unmarshal(d.value(), p); err != nil && d.err == nil {
		d.failHere(err)
	}
}

// Constant checks the apiVersion or kind of a type that has no field for it.
func (d *Decoder) Constant(want string) {
	if got := d.string(); got != want && got != "" {
		d.failHere(fmt.Errorf("expected %q, found %q", want, got))
	}
	d.sawNull = false
}
