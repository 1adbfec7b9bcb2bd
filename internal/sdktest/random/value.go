package random

import (
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// formatted holds, for each format, values on both sides of what the server takes.
var formatted = map[string][]string{
	"date-time": {
		"2024-02-29T12:00:00Z",
		"2024-02-29t23:59:59.123456789012+05:30",
		"2023-02-29T12:00:00Z",
		"2024-02-29T24:00:00Z",
		"2024-02-29T12:00:00",
	},
	"date":           {"2024-02-29", "2024-2-9"},
	"duration":       {"1.5h", "2 days", "3w", "1 month", "5", "4 secs", "7hrs"},
	"byte":           {"QR==", "aGk=", "", "aGk", "aG\nk="},
	"uri":            {"https://example.com/a", "/path", "example.com"},
	"email":          {"a@example.com", "A <a@example.com>", "a"},
	"hostname":       {"example.com", "a-b", "ab-c", "a--b.example.com", "a.b", "-a.com", "bücher.de", "a.c0m"},
	"ipv4":           {"192.0.2.1", "192.000.02.1", "192.0.2", "::ffff:192.0.2.1", "::1"},
	"ipv6":           {"2001:db8::1", "192.0.2.1"},
	"cidr":           {"192.0.2.0/24", "192.0.02.0/024", "2001:db8::/32", "192.0.2.0"},
	"mac":            {"00:00:5e:00:53:01", "00:00"},
	"uuid":           {"ABCDEF01-2345-4789-8BCD-EF0123456789", "abcdef01234547898bcdef0123456789", "abc"},
	"uuid3":          {"abcdef01-2345-3789-0bcd-ef0123456789", "abcdef01-2345-4789-8bcd-ef0123456789"},
	"uuid4":          {"abcdef01-2345-4789-8bcd-ef0123456789", "abcdef01-2345-4789-0bcd-ef0123456789"},
	"uuid5":          {"abcdef01-2345-5789-Bbcd-ef0123456789", "abcdef01-2345-4789-8bcd-ef0123456789"},
	"bsonobjectid":   {"507f1f77bcf86cd799439011", "507f"},
	"isbn":           {"0-321-75104-3", "978-0321751041", "0321751044"},
	"isbn10":         {"080442957X", "9780321751041"},
	"isbn13":         {"978 0321751041", "9780321751042"},
	"creditcard":     {"4111 1111 1111 1111", "378282246310005", "4111111111111112", "0000000000000000"},
	"ssn":            {"000-00-0000", "000000000"},
	"hexcolor":       {"#fff", "00ff00", "#ffff"},
	"rgbcolor":       {"rgb(0, 25,255)", "rgb(0,0,256)", "rgb(00,0,0)"},
	"k8s-short-name": {"a-b", "a.b", "A"},
	"k8s-long-name":  {"a.b", "a..b"},
	"made-up":        {"anything"},
}

var oddMetadata = []string{
	`{}`,
	`{"generateName": "a-"}`,
	`{"name": "A"}`,
	`{"name": null}`,
	`{"name": "a", "labels": {"a": "-"}}`,
	`{"name": "a", "labels": {"a": null}, "annotations": null}`,
	`{"name": "a", "annotations": {"/": ""}}`,
	`{"name": "a", "nom": ""}`,
}

var embeddedResources = []string{
	`{"apiVersion": "v1", "kind": "A", "data": [null]}`,
	`{"apiVersion": "a/v1", "kind": "A", "metadata": {"name": "A B"}}`,
	`{"apiVersion": "v1", "kind": "A", "metadata": {"labels": {"a": null}}}`,
	`{"apiVersion": "v1", "kind": "A", "metadata": {"labels": {"a": true}}}`,
	`{"apiVersion": "v1", "kind": "A", "metadata": {"lables": {}}}`,
	`{"kind": "A"}`,
}

func parse(text string) *jsontree.Node {
	n, _ := jsontree.Parse([]byte(text))
	return n
}

// Object returns an object for the CRD. It is often valid, and otherwise nearly so.
func (r *Source) Object(crd *apiextensionsv1.CustomResourceDefinition) *jsontree.Node {
	version := crd.Spec.Versions[0]
	object := r.members(version.Schema.OpenAPIV3Schema)
	object.Set("apiVersion", jsontree.NewString(crd.Spec.Group+"/"+version.Name))
	object.Set("kind", jsontree.NewString(crd.Spec.Names.Kind))
	metadata := `{"name": "a.b", "labels": {"example.com/a": ""}}`
	if r.oneIn(20) {
		metadata = pick(r, oddMetadata...)
	}
	object.Set("metadata", parse(metadata))
	return object
}

func (r *Source) value(s *props) *jsontree.Node {
	switch {
	case r.oneIn(60) && s.Format == "":
		return r.anything()
	case s.Nullable && r.oneIn(4):
		return parse("null")
	case len(s.Enum) > 0 && !r.oneIn(20):
		return parse(string(pick(r, s.Enum...).Raw))
	case s.XEmbeddedResource:
		return parse(pick(r, embeddedResources...))
	case len(s.Properties) > 0 && (s.Type != "" || !r.oneIn(3)):
		return r.members(s)
	case s.Items != nil:
		list := parse("[]")
		for range r.IntN(4) {
			list.Children = append(list.Children, r.value(s.Items.Schema))
		}
		return list
	case s.Type == "object":
		object := parse("{}")
		for range r.IntN(4) {
			if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
				object.Set(pick(r, names...), r.value(s.AdditionalProperties.Schema))
			} else {
				object.Set(pick(r, names...), r.anything())
			}
		}
		return object
	case s.Type == "" && !s.XIntOrString:
		return r.anything()
	}
	return r.plain(s)
}

func (r *Source) members(s *props) *jsontree.Node {
	object := parse("{}")
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(s.Required, name) && !r.oneIn(40) || r.oneIn(2) {
			object.Set(name, r.value(new(s.Properties[name])))
		}
	}
	if s.XPreserveUnknownFields != nil || r.oneIn(60) {
		object.Set("undeclared", r.anything())
	}
	return object
}

func (r *Source) plain(s *props) *jsontree.Node {
	switch {
	case s.Type == "boolean":
		return parse(pick(r, "true", "false"))
	case s.Type == "number":
		return parse(pick(r, strings.Fields("0 -1 0.5 15 1e21 -5 99.9 9007199254740993")...))
	case s.Type == "integer" || s.XIntOrString && r.oneIn(2):
		return parse(pick(r, strings.Fields("0 1 -1 -5 10 100 2147483647 9007199254740993")...))
	case len(formatted[s.Format]) > 0:
		return jsontree.NewString(pick(r, formatted[s.Format]...))
	case r.oneIn(10):
		return jsontree.NewString(pick(r, texts...))
	}
	return jsontree.NewString(pick(r, names...))
}

func (r *Source) anything() *jsontree.Node {
	return parse(pick(r, `null`, `false`, `0`, `1.5`, `9007199254740993`, `""`, `"text"`, `[]`, `[1, "a"]`, `{}`, `{"a": {"b": null}}`))
}
