package generate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// installable returns the CRDs of the selected kinds as YAML that a cluster accepts:
// v1, without status, and with the versions from several files joined.
func (in *input) installable() ([][]byte, error) {
	byName := map[string][]source.CRD{}
	for _, crd := range in.definitions {
		if slices.ContainsFunc(in.resources, func(r *ir.Resource) bool { return r.Group == crd.Spec.Group && r.Kind == crd.Spec.Names.Kind }) {
			name := crd.Spec.Names.Plural + "." + crd.Spec.Group
			byName[name] = append(byName[name], crd)
		}
	}
	var documents [][]byte
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		crd := joined(byName[name])
		delete(crd.Annotations, ir.LastApplied)
		type metadata struct {
			Name        string            `json:"name"`
			Labels      map[string]string `json:"labels,omitempty"`
			Annotations map[string]string `json:"annotations,omitempty"`
		}
		data, err := json.Marshal(struct {
			APIVersion string                                       `json:"apiVersion"`
			Kind       string                                       `json:"kind"`
			Metadata   metadata                                     `json:"metadata"`
			Spec       apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
		}{"apiextensions.k8s.io/v1", "CustomResourceDefinition", metadata{name, crd.Labels, crd.Annotations}, crd.Spec})
		if err == nil {
			data, err = document.ToYAML(data)
		}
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
		if order := version.CompareKubeAwareVersionStrings(b.Spec.Versions[0].Name, a.Spec.Versions[0].Name); order != 0 {
			return order
		}
		return cmp.Compare(a.String(), b.String())
	})
	crd := parts[0].DeepCopy()
	crd.Spec.Versions, crd.Spec.PreserveUnknownFields = nil, false
	stored := false
	for _, part := range parts {
		for _, v := range part.DeepCopy().Spec.Versions {
			if slices.ContainsFunc(crd.Spec.Versions, func(other apiextensionsv1.CustomResourceDefinitionVersion) bool { return other.Name == v.Name }) {
				continue
			}
			v.Storage, stored = v.Storage && !stored, stored || v.Storage
			// v1 asks for a schema, and for one that says what v1beta1 implied.
			if v.Schema == nil || v.Schema.OpenAPIV3Schema == nil {
				v.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}}
			} else if part.Spec.PreserveUnknownFields {
				keepUnknown(v.Schema.OpenAPIV3Schema, true)
			}
			v.Schema.OpenAPIV3Schema.Type = "object"
			crd.Spec.Versions = append(crd.Spec.Versions, v)
		}
	}
	crd.Spec.Versions[0].Storage = crd.Spec.Versions[0].Storage || !stored
	return crd
}

// keepUnknown marks every object, since in v1 pruning starts again below each declared member.
func keepUnknown(s *apiextensionsv1.JSONSchemaProps, isRoot bool) {
	if !s.XIntOrString && (s.Type == "" || s.Type == "object" && s.AdditionalProperties == nil) {
		s.XPreserveUnknownFields = new(true)
	}
	for name, member := range s.Properties {
		if !isRoot || !ir.IsHeader(name) {
			keepUnknown(&member, false)
			s.Properties[name] = member
		}
	}
	if s.Items != nil && s.Items.Schema != nil {
		keepUnknown(s.Items.Schema, false)
	}
	if other := s.AdditionalProperties; other != nil && other.Schema != nil {
		keepUnknown(other.Schema, false)
	} else if other != nil && other.Allows {
		// Under a plain "true", v1 removes the members of every object.
		other.Schema = &apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true), Nullable: true}
	}
}
