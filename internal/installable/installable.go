// Package installable turns the CRDs behind an SDK into files that a cluster accepts.
package installable

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// Documents returns the definitions of the resources as YAML: v1, without status, and with
// the versions from several files joined.
func Documents(definitions []source.CRD, resources []*ir.Resource) ([][]byte, error) {
	return render(definitions, resources, func(crd *manifest) ([]byte, error) {
		data, err := json.Marshal(crd)
		if err != nil {
			return nil, err
		}
		return document.ToYAML(data)
	})
}

// Compact is [Documents] for a test server, which starts faster without descriptions. Each is one line of JSON.
func Compact(definitions []source.CRD, resources []*ir.Resource) ([][]byte, error) {
	return render(definitions, resources, func(crd *manifest) ([]byte, error) {
		for _, v := range crd.Spec.Versions {
			if v.Schema != nil {
				dropDescriptions(v.Schema.OpenAPIV3Schema)
			}
		}
		data, err := json.Marshal(crd)
		return append(document.EscapeForYAML(data), '\n'), err
	})
}

func dropDescriptions(s *apiextensionsv1.JSONSchemaProps) {
	if s == nil {
		return
	}
	s.Description = ""
	for name, property := range s.Properties {
		dropDescriptions(&property)
		s.Properties[name] = property
	}
	if s.Items != nil {
		dropDescriptions(s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		dropDescriptions(s.AdditionalProperties.Schema)
	}
}

// manifest is a CRD without the fields that a server fills in.
type manifest struct {
	APIVersion string                                       `json:"apiVersion"`
	Kind       string                                       `json:"kind"`
	Metadata   metadata                                     `json:"metadata"`
	Spec       apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

type metadata struct {
	Name        string            `json:"name"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

func render(
	definitions []source.CRD,
	resources []*ir.Resource,
	encode func(*manifest) ([]byte, error),
) ([][]byte, error) {
	byName := map[string][]source.CRD{}
	for _, crd := range definitions {
		if slices.ContainsFunc(resources, func(r *ir.Resource) bool {
			return r.Group == crd.Spec.Group && r.Kind == crd.Spec.Names.Kind
		}) {
			name := crd.Spec.Names.Plural + "." + crd.Spec.Group
			byName[name] = append(byName[name], crd)
		}
	}
	var documents [][]byte
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		crd := joined(byName[name])
		delete(crd.Annotations, ir.LastApplied)
		data, err := encode(&manifest{
			APIVersion: "apiextensions.k8s.io/v1",
			Kind:       "CustomResourceDefinition",
			Metadata:   metadata{name, crd.Labels, crd.Annotations},
			Spec:       crd.Spec,
		})
		if err != nil {
			return nil, err
		}
		documents = append(documents, data)
	}
	return documents, nil
}

// joined takes the CRD's settings, and its storage version, from the part with the newest version.
func joined(parts []source.CRD) *apiextensionsv1.CustomResourceDefinition {
	slices.SortFunc(parts, func(a, b source.CRD) int {
		order := version.CompareKubeAwareVersionStrings(b.Spec.Versions[0].Name, a.Spec.Versions[0].Name)
		if order != 0 {
			return order
		}
		return cmp.Compare(a.String(), b.String())
	})
	crd := parts[0].DeepCopy()
	crd.Spec.Versions, crd.Spec.PreserveUnknownFields = nil, false
	stored := false
	for _, part := range parts {
		for _, v := range part.DeepCopy().Spec.Versions {
			if slices.ContainsFunc(crd.Spec.Versions, func(other apiextensionsv1.CustomResourceDefinitionVersion) bool {
				return other.Name == v.Name
			}) {
				continue
			}
			v.Storage, stored = v.Storage && !stored, stored || v.Storage
			openapi.SpellForV1(&v, part.Spec.PreserveUnknownFields)
			crd.Spec.Versions = append(crd.Spec.Versions, v)
		}
	}
	crd.Spec.Versions[0].Storage = crd.Spec.Versions[0].Storage || !stored
	return crd
}
