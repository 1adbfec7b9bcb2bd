package source

import (
	"fmt"

	"github.com/go-json-experiment/json"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// mendSchemas makes free-form each schema that has a keyword of the wrong type,
// such as a list of types, so that the rest of the CRD can be read.
func mendSchemas(crd []byte) (mended []byte, warnings []string, err error) {
	root, err := jsontree.Parse(crd)
	if err != nil {
		return nil, nil, err
	}
	kind := root.Get("spec", "names", "kind").Scalar()
	warnings = mend(root.Get("spec", "validation", "openAPIV3Schema"), kind)
	for _, version := range root.Get("spec", "versions").Items() {
		prefix := "version " + version.Get("name").Scalar() + ": "
		warnings = append(warnings, mend(version.Get("schema", "openAPIV3Schema"), prefix+kind)...)
	}
	return root.JSON(), warnings, nil
}

func mend(schema *jsontree.Node, path string) (warnings []string) {
	if schema == nil || schema.Kind == jsontree.Null {
		return nil
	}
	freeForm := func(reason string) []string {
		schema.Kind, schema.Children = jsontree.Object, nil
		schema.Set("x-kubernetes-preserve-unknown-fields", &jsontree.Node{Kind: jsontree.Bool, Text: "true"})
		return []string{fmt.Sprintf("%s: %s, so it is free-form", path, reason)}
	}
	if schema.Kind != jsontree.Object {
		return freeForm("the schema is not an object")
	}
	for _, keyword := range schema.Children {
		switch isObject := keyword.Kind == jsontree.Object; {
		case keyword.Name == "properties" && isObject:
			for _, property := range keyword.Children {
				warnings = append(warnings, mend(property, path+ir.Member(property.Name).String())...)
			}
		case keyword.Name == "items" && isObject:
			warnings = append(warnings, mend(keyword, path+"[]")...)
		case keyword.Name == "additionalProperties" && isObject:
			warnings = append(warnings, mend(keyword, path+"{}")...)
		default:
			alone := jsontree.Node{Kind: jsontree.Object, Children: []*jsontree.Node{keyword}}
			if json.Unmarshal(alone.JSON(), new(apiextensionsv1.JSONSchemaProps), inOnePass) != nil {
				return freeForm(fmt.Sprintf("its %q is malformed", keyword.Name))
			}
		}
	}
	return warnings
}
