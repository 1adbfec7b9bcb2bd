// Package random makes CRDs with hostile names and text, and objects for them.
package random

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/ir"
)

// Rounds returns how many times to repeat a property test: CRDGEN_ROUNDS, or one.
func Rounds() int {
	rounds, _ := strconv.Atoi(os.Getenv("CRDGEN_ROUNDS"))
	return max(rounds, 1)
}

type props = apiextensionsv1.JSONSchemaProps

// Source makes the same things for the same seed.
type Source struct {
	*rand.Rand
	// objects are the object schemas so far, which later ones repeat so that types are shared.
	objects []props
}

// New returns a source.
func New(seed int) *Source { return &Source{Rand: rand.New(rand.NewPCG(uint64(seed), 0))} }

func pick[T any](r *Source, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r *Source) oneIn(n int) bool { return r.IntN(n) == 0 }

const wordNames = `name Name getName url URL id id2 id_2 ids type func x e d in out spec status metadata kind apiVersion
	items item list input patch specPatch unknown Unknown deepCopy marshalJSON validate encode object string - -, a,b a.b a/b $ref @id _ __ 42 4.2
	größe 名前 ǆ 😀 * [] {} ../up say"hi back\slash y no null true 1e3 policies policy`

// names adds those that splitting at spaces cannot give.
var names = append(strings.Fields(wordNames), "", " ", "two words", "back`tick", "tab\t", "line\nbreak", "\u202e", "\u0085")

var texts = []string{
	"",
	"Plain text.",
	"*/ var Injected = 1 /*",
	"\n//go:generate echo injected\n",
	"go:build ignore",
	"+build ignore",
	"+kubebuilder:object:root=true",
	"line x.go:1",
	"Deprecated: gone.",
	"Text.\n\nDeprecated:\n+build x",
	"a\rb\x00\ufeff\u2028\u202e",
	"`tick` \"quote\" %s {{.Name}}",
	"# Heading\n\n  code\n - item\n1. one",
	"Title\n\nA Heading\n\nText [link]: https://example.com\n\n[link]: https://example.com",
	"``quoted'' " + strings.Repeat("long +build ", 30),
}

// CRD returns a definition in the given group.
func (r *Source) CRD(group string) *apiextensionsv1.CustomResourceDefinition {
	r.objects = nil
	root := r.object(4)
	root.XMapType, root.OneOf, root.AnyOf, root.MaxProperties = nil, nil, nil, nil
	// The API server takes an object with top-level items for a list, and fails on it.
	special := func(name string) bool { return ir.IsHeader(name) || name == "status" || name == "items" }
	maps.DeleteFunc(root.Properties, func(name string, _ props) bool { return special(name) })
	root.Properties["spec"] = r.object(4)
	root.Required = slices.DeleteFunc(root.Required, special)
	kind := pick(r, "Widget", "Widget", "Client", "Interface", "AddToScheme", "Status", "lower", "Dash-Kind", "X", "Input", "String")
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: group, Scope: apiextensionsv1.ClusterScoped,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: strings.ToLower(kind) + "s"},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name: pick(r, "v1", "v1", "v2-beta", "internal", "type", "client", "crd", "con", "string"), Served: true, Storage: true,
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &root},
		}},
	}}
	crd.APIVersion, crd.Kind, crd.Name = "apiextensions.k8s.io/v1", "CustomResourceDefinition", crd.Spec.Names.Plural+"."+group
	return crd
}

func (r *Source) schema(depth int) props {
	var s props
	switch choice := r.IntN(13); {
	case choice < 6 || depth == 0:
		s = r.scalar()
	case choice < 7:
		s = props{XPreserveUnknownFields: new(true), Type: pick(r, "", "object")}
		s.XEmbeddedResource = s.Type != "" && r.oneIn(2)
	case choice < 9:
		s = r.list(depth)
	case choice < 10:
		s = props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(r.schema(depth - 1))}}
		s.MinProperties, s.MaxProperties = r.counts()
		if r.oneIn(4) {
			s.AdditionalProperties.Schema = nil
		}
	case choice < 11 && len(r.objects) > 0:
		s = *new(pick(r, r.objects...)).DeepCopy()
	default:
		if s = r.object(depth - 1); s.XPreserveUnknownFields != nil && s.XMapType == nil && r.oneIn(3) {
			s.Type = ""
		}
		r.objects = append(r.objects, s)
	}
	s.Description, s.Nullable = pick(r, texts...), r.oneIn(8)
	return s
}

func (r *Source) counts() (least, most *int64) {
	if r.oneIn(6) {
		least = new(int64(1))
	}
	if r.oneIn(6) {
		most = new(int64(2 + r.IntN(3)))
	}
	return least, most
}

func raw[T any](value T) apiextensionsv1.JSON {
	data, _ := json.Marshal(value)
	return apiextensionsv1.JSON{Raw: data}
}

func (r *Source) scalar() props {
	s := props{Type: pick(r, "string", "string", "string", "integer", "number", "boolean", "")}
	s.XIntOrString = s.Type == ""
	switch kind := r.IntN(6); {
	case kind == 0 && s.Type != "" || kind == 1 && s.Type == "string":
		for range 1 + r.IntN(5) {
			s.Enum = append(s.Enum, apiextensionsv1.JSON{Raw: r.plain(&s).JSON()})
		}
		if r.oneIn(3) {
			s.Default = &s.Enum[0]
		}
	case kind == 2 && s.Type == "string":
		s.Format = pick(r, slices.Sorted(maps.Keys(formatted))...)
	case kind == 2 && s.Type == "integer":
		s.Format = pick(r, "int32", "int64")
	case kind == 2 && s.Type != "boolean":
		s.Format = "int32" // which the server ignores on these types
	case kind == 3 && (s.Type == "string" || s.Type == ""):
		s.MinLength, s.MaxLength = r.counts()
		s.Pattern = pick(r, "", `^[^"]*$`, "^[^`]", `\pL|\d`, "(?s)^[^\n]*$")
	case kind == 3 && s.Type != "boolean":
		s.Minimum, s.Maximum, s.ExclusiveMinimum, s.ExclusiveMaximum = new(-5.0), new(100.0), r.oneIn(2), r.oneIn(2)
		if r.oneIn(4) {
			s.MultipleOf = new(5.0)
		}
	case kind == 4 && s.Type == "string":
		s.Not = &props{Enum: []apiextensionsv1.JSON{raw(pick(r, names...))}}
		s.AnyOf = []props{{MaxLength: new(int64(4))}, {Pattern: `^\w`}}
	case kind == 5:
		s.Default = &apiextensionsv1.JSON{Raw: r.plain(&s).JSON()}
	}
	return s
}

func (r *Source) list(depth int) props {
	s, item := props{Type: "array"}, r.schema(depth-1)
	s.MinItems, s.MaxItems = r.counts()
	item.Default = nil
	if len(item.Properties) > 0 && item.Type != "" && r.oneIn(2) {
		item = *item.DeepCopy()
		key := pick(r, "name", "a,b", "")
		item.Nullable, item.Required, item.Properties[key] = false, append(item.Required, key), props{Type: "string"}
		s.XListType, s.XListMapKeys = new("map"), []string{key}
	} else if (item.Type == "string" || item.Type == "integer") && r.oneIn(2) {
		item.Nullable, s.XListType = false, new("set")
	}
	s.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}
	return s
}

func (r *Source) object(depth int) props {
	s := props{Type: "object", Properties: map[string]props{}}
	for range 1 + r.IntN(5) {
		name := pick(r, names...)
		if s.Properties[name] = r.schema(depth); r.oneIn(4) {
			s.Required = append(s.Required, name)
		}
	}
	declared := slices.Sorted(maps.Keys(s.Properties))
	switch branches := []props{{Required: declared[:1]}, {Required: declared[len(declared)-1:]}}; r.IntN(16) {
	case 0, 1:
		s.XPreserveUnknownFields = new(true)
	case 2:
		s.XMapType = new("atomic")
	case 3:
		s.AnyOf = branches
	case 4:
		s.OneOf = branches
	case 5:
		s.MinProperties, s.MaxProperties = r.counts()
	}
	return s
}

// Grow makes an additive change somewhere in the schema: a new optional property, or enum value.
func (r *Source) Grow(s *props) {
	switch name := pick(r, names...); {
	case s.Items != nil:
		r.Grow(s.Items.Schema)
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
		r.Grow(s.AdditionalProperties.Schema)
	case s.Type == "string" && len(s.Enum) > 0:
		s.Enum = append([]apiextensionsv1.JSON{raw(name)}, s.Enum...)
	case len(s.Properties) == 0:
	case r.oneIn(3):
		if _, taken := s.Properties[name]; !taken && !ir.IsHeader(name) && !slices.Contains(s.Required, name) {
			s.Properties[name] = r.schema(2)
		}
	default:
		name = pick(r, slices.Sorted(maps.Keys(s.Properties))...)
		child := *new(s.Properties[name]).DeepCopy()
		r.Grow(&child)
		s.Properties[name] = child
	}
}

// Group returns the name of the i-th group of a test.
func Group(i int) string { return fmt.Sprintf("g%d.example.com", i) }
