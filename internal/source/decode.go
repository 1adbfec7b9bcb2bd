package source

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
)

// maxNesting bounds the work on a CRD before its schema's own limit can be
// checked. One level of a schema takes two of JSON.
const maxNesting = 300

var errTooDeep = errors.New("the CRD is nested too deep; crdgen's limit is 128 levels of schema")

// checked skips the search for repeated names, which reading the document has done.
var checked = jsontext.AllowDuplicateNames(true)

func tooDeep(data []byte) bool {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(data), checked)
	for tokens.StackDepth() <= maxNesting {
		if _, err := tokens.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// The library's own methods for these two types parse a schema once more for each
// list or map above it.
var inOnePass = json.WithUnmarshalers(json.JoinUnmarshalers(
	json.UnmarshalFromFunc(func(d *jsontext.Decoder, items *apiextensionsv1.JSONSchemaPropsOrArray) error {
		if d.PeekKind() != '{' {
			return byOwnMethod(d, items)
		}
		return json.UnmarshalDecode(d, &items.Schema)
	}),
	json.UnmarshalFromFunc(func(d *jsontext.Decoder, other *apiextensionsv1.JSONSchemaPropsOrBool) error {
		if d.PeekKind() != '{' {
			return byOwnMethod(d, other)
		}
		other.Allows = true
		return json.UnmarshalDecode(d, &other.Schema)
	}),
))

// byOwnMethod does not ask the JSON library to fall back, since the way to ask differs under GOEXPERIMENT=jsonv2.
func byOwnMethod(d *jsontext.Decoder, target json.Unmarshaler) error {
	value, err := d.ReadValue()
	if err != nil {
		return err
	}
	return target.UnmarshalJSON(value)
}

// DecodeSchema reads a schema that stands alone.
func DecodeSchema(data []byte) (*apiextensionsv1.JSONSchemaProps, error) {
	var schema apiextensionsv1.JSONSchemaProps
	return &schema, json.Unmarshal(data, &schema, inOnePass, json.RejectUnknownMembers(true))
}

// definition leaves out the parts of a CRD that are of no use here, and that
// templating tools fill with values of the wrong type.
type definition[Spec any] struct {
	Metadata struct {
		Name string `json:"name"`
		// Some annotations are needed to install the CRD.
		Annotations jsontext.Value `json:"annotations"`
		Labels      jsontext.Value `json:"labels"`
	} `json:"metadata"`
	Spec   Spec           `json:"spec"`
	Status jsontext.Value `json:"status"`
}

func (d *definition[Spec]) withMetadata(
	crd *apiextensionsv1.CustomResourceDefinition,
) *apiextensionsv1.CustomResourceDefinition {
	crd.Name = d.Metadata.Name
	_ = json.Unmarshal(d.Metadata.Annotations, &crd.Annotations)
	_ = json.Unmarshal(d.Metadata.Labels, &crd.Labels)
	var status struct {
		StoredVersions []string `json:"storedVersions"`
	}
	_ = json.Unmarshal(d.Status, &status)
	crd.Status.StoredVersions = status.StoredVersions
	return crd
}

// decodeDefinition takes the fast way first, and mends the schemas only if that fails.
func decodeDefinition[Spec any](data []byte) (*definition[Spec], []string, error) {
	if tooDeep(data) {
		return nil, nil, errTooDeep
	}
	d := new(definition[Spec])
	if json.Unmarshal(data, d, inOnePass, checked) == nil {
		return d, nil, nil
	}
	data, warnings, err := mendSchemas(data)
	if err != nil {
		return nil, nil, err
	}
	d = new(definition[Spec])
	err = json.Unmarshal(data, d, inOnePass)
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		err = fmt.Errorf("the CRD has a value of the wrong type at %s", wrong.JSONPointer)
	}
	return d, warnings, err
}

func decodeV1(data []byte) (*apiextensionsv1.CustomResourceDefinition, []string, error) {
	d, warnings, err := decodeDefinition[apiextensionsv1.CustomResourceDefinitionSpec](data)
	if err != nil {
		return nil, nil, err
	}
	for _, version := range d.Spec.Versions {
		// A file cut short here would otherwise give a kind without fields.
		if version.Served && (version.Schema == nil || version.Schema.OpenAPIV3Schema == nil) {
			warnings = append(warnings, "version "+version.Name+" has no schema, so it is free-form")
		}
	}
	return d.withMetadata(&apiextensionsv1.CustomResourceDefinition{Spec: d.Spec}), warnings, nil
}

func decodeV1beta1(data []byte) (*apiextensionsv1.CustomResourceDefinition, []string, error) {
	d, warnings, err := decodeDefinition[apiextensionsv1beta1.CustomResourceDefinitionSpec](data)
	if err != nil {
		return nil, nil, err
	}
	apiextensionsv1beta1.SetDefaults_CustomResourceDefinitionSpec(&d.Spec)
	var internal apiextensions.CustomResourceDefinitionSpec
	crd := new(apiextensionsv1.CustomResourceDefinition)
	if err := errors.Join(
		apiextensionsv1beta1.Convert_v1beta1_CustomResourceDefinitionSpec_To_apiextensions_CustomResourceDefinitionSpec(
			&d.Spec, &internal, nil),
		apiextensionsv1.Convert_apiextensions_CustomResourceDefinitionSpec_To_v1_CustomResourceDefinitionSpec(
			&internal, &crd.Spec, nil),
	); err != nil {
		return nil, nil, fmt.Errorf("converting from v1beta1: %w", err)
	}
	return d.withMetadata(crd), warnings, nil
}
