package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"

	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// decodeStrictly reads one YAML document, and refuses any key that target lacks.
func decodeStrictly[T any](content []byte, target *T) error {
	text, err := source.Text(content)
	if err != nil {
		return err
	}
	documents, err := document.Split(text)
	if err != nil || len(documents) == 0 {
		return err
	}
	if len(documents) > 1 {
		return fmt.Errorf("line %d: a second document; the config is one", documents[1].Line)
	}
	if err := source.CheckAliases(documents[0]); err != nil {
		return err
	}
	data, repeats, err := documents[0].JSON()
	if err != nil && bytes.Contains(text, []byte("\n=======")) {
		return fmt.Errorf("%w; resolve the merge conflict", err)
	} else if err != nil {
		return err
	} else if len(repeats) > 0 {
		return errors.New(repeats[0])
	}
	unknown, err := kjson.UnmarshalStrict(data, target, kjson.DisallowUnknownFields)
	if err != nil {
		return mistyped(err)
	}
	for i, fault := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](fault); ok {
			unknown[i] = unknownKey(field.FieldPath())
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
		reflect.Slice: "a list", reflect.Bool: "true or false", reflect.String: "a string", reflect.Int: "a number", reflect.Struct: "a set of keys",
	}[wrong.Type.Kind()]
	return fmt.Errorf("%s must be %s, and is of type %s", cmp.Or(wrong.Field, "the config"), wanted, wrong.Value)
}

func unknownKey(path string) error {
	known := keysOf[Config]()
	if strings.HasPrefix(path, "overrides[") {
		known = keysOf[Override]()
	}
	return fmt.Errorf("unknown key %q; the keys here are %s", path, strings.Join(known, ", "))
}

func keysOf[T any]() []string {
	var keys []string
	for field := range reflect.TypeFor[T]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "-" })
}
