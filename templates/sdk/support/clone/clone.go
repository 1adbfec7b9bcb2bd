// Package clone makes deep copies of the containers in generated structs. Nil
// stays nil and empty stays empty, since the two encode differently.
package clone

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Func copies in to out. The types differ when an input becomes an object, or
// the reverse.
type Func[In, Out any] func(in *In, out *Out)

// Shallow returns a pointer to a shallow copy of what a pointer points to.
func Shallow(pointer any) (copied any, isNil bool) {
	in := reflect.ValueOf(pointer)
	if in.IsNil() {
		return pointer, true
	}
	out := reflect.New(in.Type().Elem())
	out.Elem().Set(in.Elem())
	return out.Interface(), false
}

// Scalar copies an optional value that holds no pointer.
func Scalar[T any](in *T) *T {
	if in == nil {
		return nil
	}
	return new(*in)
}

// Ptr copies an optional value.
func Ptr[In, Out any](in *In, copyInto Func[In, Out]) *Out {
	if in == nil {
		return nil
	}
	out := new(Out)
	copyInto(in, out)
	return out
}

// Nullable copies a value that may be null.
func Nullable[In, Out any](in crd.Nullable[In], copyInto Func[In, Out]) crd.Nullable[Out] {
	return crd.Nullable[Out]{Value: Ptr(in.Value, copyInto), Null: in.Null}
}

// Slice copies a list.
func Slice[In, Out any](in []In, copyInto Func[In, Out]) []Out {
	if in == nil {
		return nil
	}
	out := make([]Out, len(in))
	for i := range in {
		copyInto(&in[i], &out[i])
	}
	return out
}

// Map copies a map.
func Map[In, Out any](in map[string]In, copyInto Func[In, Out]) map[string]Out {
	if in == nil {
		return nil
	}
	out := make(map[string]Out, len(in))
	for key, value := range in {
		var copied Out
		copyInto(&value, &copied)
		out[key] = copied
	}
	return out
}

// Assign is the [Func] for a value that holds no pointer.
func Assign[T any](in, out *T) { *out = *in }

// JSON is the [Func] for a free-form value.
func JSON(in, out *crd.JSON) { *out = bytes.Clone(*in) }

// External is the [Func] for a type from outside the SDK. One without a
// DeepCopyInto method is copied through its JSON form.
func External[T any](in, out *T) {
	if copier, ok := any(in).(interface{ DeepCopyInto(*T) }); ok {
		copier.DeepCopyInto(out)
		return
	}
	data, err := json.Marshal(in)
	if err != nil {
		panic(fmt.Sprintf("cannot copy a %T: %v", in, err))
	}
	*out = crd.MustDecode[T](data)
}

// PtrOf is [Ptr] as a [Func].
func PtrOf[In, Out any](copyInto Func[In, Out]) Func[*In, *Out] {
	return func(in **In, out **Out) { *out = Ptr(*in, copyInto) }
}

// SliceOf is [Slice] as a [Func].
func SliceOf[In, Out any](copyInto Func[In, Out]) Func[[]In, []Out] {
	return func(in *[]In, out *[]Out) { *out = Slice(*in, copyInto) }
}

// MapOf is [Map] as a [Func].
func MapOf[In, Out any](copyInto Func[In, Out]) Func[map[string]In, map[string]Out] {
	return func(in *map[string]In, out *map[string]Out) { *out = Map(*in, copyInto) }
}

// Unknown copies unknown members, less the named ones.
func Unknown(in crd.Unknown, without ...string) crd.Unknown {
	out := maps.Clone(in)
	for _, name := range without {
		delete(out, name)
	}
	for name, value := range out {
		out[name] = bytes.Clone(value)
	}
	return out
}
