// Package parts encodes, decodes and converts any Go value, and loses nothing of the SDK's nested structs in it.
//
// Those structs have no JSON methods, since Go would promote them to a struct that embeds one, and
// hide its other fields. So each package of types registers its codec here.
package parts

import (
	"errors"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

var (
	marshalers   []*json.Marshalers
	unmarshalers = []*json.Unmarshalers{json.UnmarshalFromFunc(untyped)}

	encoding, decoding = options()

	// errDeclined tells the JSON library to treat a value as it usually does.
	errDeclined = errors.ErrUnsupported
)

// Register adds the structs of one package, which implement the interface P. Call it from init.
func Register[P any](marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	marshalers = append(marshalers, json.MarshalToFunc(func(e *jsontext.Encoder, part P) error {
		if !isNested(part) {
			return errDeclined
		}
		data, err := marshal(part)
		if err != nil {
			return err
		}
		return e.WriteValue(data)
	}))
	unmarshalers = append(unmarshalers, json.UnmarshalFromFunc(func(d *jsontext.Decoder, part P) error {
		if !isNested(part) {
			return errDeclined
		}
		data, err := d.ReadValue()
		if err != nil {
			return err
		}
		return unmarshal(data, part)
	}))
	encoding, decoding = options()
	packages[reflect.TypeFor[P]().PkgPath()] = sdkPackage{reflect.TypeFor[P](), marshal}
}

// sdkPackage is what [Register] was told.
type sdkPackage struct {
	structs reflect.Type
	marshal func(any) ([]byte, error)
}

var packages = map[string]sdkPackage{}

// ownJSON is a short cut for one of the SDK's own structs, or a pointer to one. The JSON of such a struct
// is what it means. It returns nothing for any other value.
func ownJSON(value any) ([]byte, error) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		return nil, nil
	}
	pkg, found := packages[v.Type().PkgPath()]
	if !found || !reflect.PointerTo(v.Type()).Implements(pkg.structs) {
		return nil, nil
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	if _, isKind := kinds[v.Type()]; !isKind && !isNested(pointer.Interface()) {
		return nil, nil
	}
	return pkg.marshal(pointer.Interface())
}

func options() (forEncoding, forDecoding json.Options) {
	usual := jsonv1.DefaultOptionsV1()
	return json.JoinOptions(usual, json.WithMarshalers(json.JoinMarshalers(marshalers...))),
		json.JoinOptions(usual, json.WithUnmarshalers(json.JoinUnmarshalers(unmarshalers...)), exactNames)
}

var exactNames = json.MatchCaseInsensitiveNames(false)

// isNested is false for a struct with JSON methods of its own, and for one that has the SDK's
// methods only because it embeds a nested struct. A nested struct itself embeds nothing.
func isNested(pointer any) bool {
	t := reflect.TypeOf(pointer).Elem()
	if hasJSONMethods(t) {
		return false
	}
	for field := range t.Fields() {
		if field.Anonymous {
			return false
		}
	}
	return true
}

func hasJSONMethods(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())
}

// untyped decodes whole numbers as int64, as Kubernetes does, since float64 would drop digits.
func untyped(d *jsontext.Decoder, target *any) error {
	data, err := d.ReadValue()
	if err != nil {
		return err
	}
	return kjson.Unmarshal(data, target)
}

// Marshal is that of encoding/json, but for the nested structs.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, encoding) }

// Unmarshal is that of Kubernetes, but for the nested structs.
func Unmarshal(data []byte, target any) error { return json.Unmarshal(data, target, decoding) }
