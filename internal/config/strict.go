package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/source"
)

// decodeStrictly reads one YAML document, and refuses any key that target lacks.
func decodeStrictly[T any](file source.File, target *T) error {
	documents, err := file.Documents()
	if err != nil || len(documents) == 0 {
		return err
	}
	if len(documents) > 1 {
		return fmt.Errorf("%s: line %d: a second document; the config is one", file.Name, documents[1].Line)
	}
	data, repeats, err := documents[0].JSON()
	if err != nil {
		return err
	} else if len(repeats) > 0 {
		return fmt.Errorf("%s: %s", file.Name, repeats[0])
	}
	if err := unmarshalStrictly(data, target, keysAt); err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	return nil
}

// unmarshalStrictly takes a function that gives the keys which are known beside a path.
func unmarshalStrictly[T any](data []byte, target *T, known func(path string) []string) error {
	unknown, err := kjson.UnmarshalStrict(data, target, kjson.DisallowUnknownFields)
	if err != nil {
		return mistyped(err)
	}
	for i, fault := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](fault); ok {
			keys := strings.Join(known(field.FieldPath()), ", ")
			unknown[i] = fmt.Errorf("unknown key %q; the keys here are %s", field.FieldPath(), keys)
		}
	}
	return errors.Join(unknown...)
}

func mistyped(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	wanted := map[reflect.Kind]string{
		reflect.Slice:  "a list",
		reflect.Bool:   "true or false",
		reflect.String: "a string",
		reflect.Int:    "a number",
		reflect.Struct: "a set of keys",
	}[wrong.Type.Kind()]
	return fmt.Errorf("%s must be %s, and is of type %s", cmp.Or(wrong.Field, "the config"), wanted, wrong.Value)
}

func keysAt(path string) []string {
	switch {
	case strings.HasPrefix(path, "overrides["):
		return keysOf[Override]()
	case strings.HasPrefix(path, "accept["):
		return keysOf[compat.Acceptance]()
	}
	return keysOf[Config]()
}

func keysOf[T any]() []string {
	var keys []string
	for field := range reflect.TypeFor[T]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "-" })
}
