package openapi

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/ir"
)

// This file holds the rule for a CRD with preserveUnknownFields, which was the default in
// v1beta1: its server removes nothing, whatever the schema says.

// opensWithoutPruning reports whether a schema of such a CRD takes members that it does not declare.
func opensWithoutPruning(p *props) bool {
	return !p.XIntOrString && (p.Type == "" || p.Type == "object" && p.AdditionalProperties == nil)
}

// SpellForV1 rewrites a version's schema so that a v1 server accepts it, and keeps what it kept before.
func SpellForV1(version *apiextensionsv1.CustomResourceDefinitionVersion, preserveUnknownFields bool) {
	if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
		anything := &props{XPreserveUnknownFields: new(true)}
		version.Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: anything}
	} else if preserveUnknownFields {
		keepUnknown(version.Schema.OpenAPIV3Schema, true)
	}
	version.Schema.OpenAPIV3Schema.Type = "object"
}

// keepUnknown marks every object, since in v1 pruning starts again below each declared member.
func keepUnknown(s *props, isRoot bool) {
	if opensWithoutPruning(s) {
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
		other.Schema = &props{XPreserveUnknownFields: new(true), Nullable: true}
	}
}
