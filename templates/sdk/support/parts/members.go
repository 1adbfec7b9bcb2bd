package parts

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// member is a struct's field, as encoding/json sees it.
type member struct {
	reflect.StructField
	omitEmpty, omitZero bool
}

var membersByType sync.Map

// membersOf returns a struct's fields by their JSON names, those of embedded structs included.
func membersOf(t reflect.Type) map[string]member {
	if known, ok := membersByType.Load(t); ok {
		return known.(map[string]member)
	}
	members := map[string]member{}
	for field := range t.Fields() {
		tag := strings.Split(field.Tag.Get("json"), ",")
		switch embedded := pointee(field.Type); {
		case slices.Equal(tag, []string{"-"}):
		case field.Anonymous && tag[0] == "" && embedded.Kind() == reflect.Struct && embedded != t:
			for name, promoted := range membersOf(embedded) {
				if _, hidden := members[name]; !hidden {
					promoted.Index = slices.Concat(field.Index, promoted.Index)
					members[name] = promoted
				}
			}
		case field.IsExported():
			omitEmpty, omitZero := slices.Contains(tag[1:], "omitempty"), slices.Contains(tag[1:], "omitzero")
			members[cmp.Or(tag[0], field.Name)] = member{field, omitEmpty, omitZero}
		}
	}
	membersByType.Store(t, members)
	return members
}

func pointee(t reflect.Type) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// typeIn returns the type that holds a member of an object or an item of a list, or nil if t has none.
func typeIn(t reflect.Type, name string) reflect.Type {
	if t = pointee(t); t == nil {
		return nil
	}
	switch t.Kind() {
	case reflect.Struct:
		return membersOf(t)[name].Type
	case reflect.Map, reflect.Slice, reflect.Array:
		return t.Elem()
	}
	return nil
}

// ItemsLack reports whether a value's type has a list of structs at the path, and those have no such member.
func ItemsLack(value any, path []string, name string) bool {
	t := reflect.TypeOf(value)
	for _, step := range path {
		t = typeIn(t, step)
	}
	item := pointee(typeIn(t, ""))
	return item != nil && item.Kind() == reflect.Struct && typeIn(item, name) == nil
}
