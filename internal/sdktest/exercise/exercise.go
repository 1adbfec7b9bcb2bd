// Package exercise runs inside a program that is built on generated SDKs. It sends
// objects through them by every route, knowing their types only by reflection.
package exercise

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Sample is one manifest for one SDK.
type Sample struct{ SDK, Name, Manifest string }

// Result is what became of a sample.
type Result struct {
	// Losses lists the routes that changed the object, or failed.
	Losses []string
	// Refusal is the error of strict reading or, after that, of Validate.
	Refusal string
	// Input is the encoding of what strict reading gave, or empty if that refused.
	Input string
}

type input interface {
	json.Marshaler
	Validate() error
}

// Package is one generated package.
type Package struct {
	sdk     string
	version schema.GroupVersion
	scheme  *runtime.Scheme
	// read reads a manifest strictly, and write writes what that gave.
	read  func(manifest string) (input, error)
	write func(io.Writer, input) error
}

// NewPackage takes a generated package's own declarations.
func NewPackage[I input](sdk string, version schema.GroupVersion, register func(*runtime.Scheme) error,
	read func(io.Reader) ([]I, error), write func(io.Writer, ...I) error,
) Package {
	p := Package{sdk: sdk, version: version, scheme: runtime.NewScheme()}
	if err := register(p.scheme); err != nil {
		log.Fatal(err)
	}
	p.read = func(manifest string) (input, error) {
		inputs, err := read(strings.NewReader(manifest))
		if err != nil {
			return nil, err
		}
		return inputs[0], nil
	}
	p.write = func(w io.Writer, in input) error { return write(w, in.(I)) }
	return p
}

// Main reads samples from standard input and prints their results.
func Main(packages ...Package) {
	var samples []Sample
	if err := json.NewDecoder(os.Stdin).Decode(&samples); err != nil {
		log.Fatal(err)
	}
	results := make([]Result, len(samples))
	for i, sample := range samples {
		results[i] = try(sample, packages)
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

// Parse reads a manifest as the server would hold it.
func Parse(manifest []byte) *jsontree.Node {
	documents, err := document.Split(manifest)
	if err != nil {
		log.Fatal(err)
	}
	data, _, err := documents[0].JSON()
	if err != nil {
		log.Fatalf("%v in:\n%s", err, manifest)
	}
	tree, err := jsontree.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	if tree.Get("metadata", "creationTimestamp").Is(jsontree.Null) {
		tree.Get("metadata").Delete("creationTimestamp")
	}
	return tree
}

// Writable returns a manifest without status and server-owned metadata.
func Writable(manifest []byte) *jsontree.Node {
	tree := Parse(manifest)
	tree.Delete("status")
	for name := range strings.FieldsSeq("creationTimestamp generation managedFields resourceVersion selfLink uid") {
		tree.Get("metadata").Delete(name)
	}
	return tree
}

func try(sample Sample, packages []Package) (result Result) {
	manifest := []byte(sample.Manifest)
	want := Parse(manifest)
	kind := schema.FromAPIVersionAndKind(want.Get("apiVersion").Scalar(), want.Get("kind").Scalar())
	for _, p := range packages {
		if p.sdk != sample.SDK || p.version != kind.GroupVersion() {
			continue
		}
		compare := func(route string, want *jsontree.Node, got []byte, err error) {
			if err != nil {
				result.Losses = append(result.Losses, fmt.Sprintf("%s: %v", route, err))
			} else if !Parse(got).Equal(want) {
				result.Losses = append(result.Losses, fmt.Sprintf("%s:\n  want %s\n  got  %s", route, want.Key(), Parse(got).Key()))
			}
		}
		for name, route := range routes {
			object, err := p.scheme.New(kind)
			var got []byte
			if err == nil {
				got, err = route(p.scheme, object, want.JSON())
			}
			compare(name, want, got, err)
		}
		in, err := p.read(sample.Manifest)
		var written bytes.Buffer
		if err == nil {
			encoded, encodeErr := in.MarshalJSON()
			result.Input = string(encoded)
			err = errors.Join(encodeErr, in.Validate(), p.write(&written, in))
		}
		if err != nil {
			result.Refusal = err.Error()
		} else {
			compare("manifests", Writable(manifest), written.Bytes(), nil)
		}
		return result
	}
	return Result{Refusal: "no package for " + kind.String()}
}

// routes each decode data into object and encode it again.
var routes = map[string]func(scheme *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error){
	"encoding/json": func(_ *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error) {
		// Twice, which must pile nothing up.
		if err := errors.Join(json.Unmarshal(data, object), json.Unmarshal(data, object)); err != nil {
			return nil, err
		}
		return json.Marshal(reflect.ValueOf(object).Elem().Interface())
	},
	"sigs.k8s.io/yaml": func(_ *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error) {
		if err := yaml.Unmarshal(document.EscapeForYAML(data), object); err != nil {
			return nil, err
		}
		return yaml.Marshal(object)
	},
	"serializer": func(scheme *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error) {
		info, _ := runtime.SerializerInfoForMediaType(serializer.NewCodecFactory(scheme).SupportedMediaTypes(), runtime.ContentTypeJSON)
		if err := runtime.DecodeInto(info.Serializer, data, object); err != nil {
			return nil, err
		}
		return runtime.Encode(info.Serializer, object)
	},
	"unstructured": func(_ *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error) {
		var content map[string]any
		if err := kjson.Unmarshal(data, &content); err != nil {
			return nil, err
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, object); err != nil {
			return nil, err
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		if err != nil {
			return nil, err
		}
		return json.Marshal(content)
	},
	"DeepCopy": func(_ *runtime.Scheme, object runtime.Object, data []byte) ([]byte, error) {
		if err := json.Unmarshal(data, object); err != nil {
			return nil, err
		}
		copied := object.DeepCopyObject()
		if diff := cmp.Diff(object, copied); diff != "" || !equality.Semantic.DeepEqual(object, copied) {
			return nil, fmt.Errorf("the copy differs: %s", diff)
		}
		in := reflect.ValueOf(object).MethodByName("Input").Call(nil)[0]
		back := in.MethodByName("Object").Call(nil)[0].Interface()
		if err := errors.Join(Disjoint(object, copied), Disjoint(object, in.Interface()), Disjoint(in.Interface(), back)); err != nil {
			return nil, err
		}
		return json.Marshal(copied)
	},
}
