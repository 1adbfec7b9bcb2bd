package sdktest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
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

// ResourcesIn loads the CRDs of a file or a folder.
func ResourcesIn(t testing.TB, path string) []*ir.Resource {
	t.Helper()
	options := load.Options{Warn: func(string) {}}
	return assert.Must(load.Sources(t.Context(), []load.Source{{Name: path}}, options))(t).Resources
}

// Name runs the stages of the type graph and the names.
func Name(resources []*ir.Resource, options graph.Options) ([]*graph.Package, ir.Pins, error) {
	packages, graphErr := graph.Build(resources, options)
	pins, namingErr := naming.Name(packages, options.Pins)
	return packages, pins, errors.Join(graphErr, namingErr)
}

// Fields describes every field of the packages, as "Struct.key" and "Name Type".
func Fields(packages []*graph.Package) map[string]string {
	fields := map[string]string{}
	for _, pkg := range golang.NewPackages(packages) {
		for _, s := range pkg.DeclaredStructs() {
			for _, field := range s.Fields {
				fields[s.Name+"."+field.Key] = field.Name + " " + pkg.TypeOf(field).String()
			}
		}
	}
	return fields
}
