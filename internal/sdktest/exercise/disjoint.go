package exercise

import (
	"fmt"
	"reflect"
	"time"
)

// Disjoint returns an error if two values share memory that can be changed.
func Disjoint[A, B any](a A, b B) (err error) {
	owned := map[uintptr]bool{}
	references(reflect.ValueOf(a), "", func(address uintptr, _ string) { owned[address] = true })
	references(reflect.ValueOf(b), "", func(address uintptr, path string) {
		if owned[address] {
			err = fmt.Errorf("%T and %T share memory at %s", a, b, path)
		}
	})
	return err
}

func references(v reflect.Value, path string, visit func(address uintptr, path string)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			visit(v.Pointer(), path)
			references(v.Elem(), path, visit)
		}
	case reflect.Map, reflect.Slice:
		// Empty slices all have one address.
		if !v.IsNil() && (v.Kind() == reflect.Map || v.Cap() > 0) {
			visit(v.Pointer(), path)
		}
		for _, element := range v.Seq2() {
			references(element, path+"[]", visit)
		}
	case reflect.Struct:
		// A time's location is shared, and never changes.
		for i := 0; i < v.NumField() && v.Type() != reflect.TypeFor[time.Time](); i++ {
			references(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	}
}
