package sdktest

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/source"
)

// CRD returns a definition of a kind in example.com/v1. properties are the root's, in YAML's flow style.
func CRD(kind, properties string) string {
	return `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ` + kind + `, plural: ` + strings.ToLower(kind) + `s}
  versions:
  - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {` + properties + `}}}}
`
}

// Resources walks a file of CRDs, and returns their warnings too.
func Resources(t testing.TB, text string) (resources []*ir.Resource, warnings []string) {
	t.Helper()
	for _, document := range assert.Must(source.File{Name: "crds.yaml", Content: []byte(text)}.Documents())(t) {
		for _, crd := range assert.Must(document.CRDs())(t) {
			found, more, err := openapi.Resources(crd.CustomResourceDefinition)
			assert.OK(t, err)
			resources, warnings = append(resources, found...), slices.Concat(warnings, crd.Warnings, more)
		}
	}
	return resources, warnings
}

// Fields describes every field of the packages, as "Struct.key" and "Name Type".
func Fields(packages []*ir.Package) map[string]string {
	fields := map[string]string{}
	for _, pkg := range packages {
		for _, s := range pkg.AllStructs() {
			for _, field := range s.Fields {
				fields[s.Name+"."+field.Key] = field.Name + " " + field.Type.String()
			}
		}
	}
	return fields
}
