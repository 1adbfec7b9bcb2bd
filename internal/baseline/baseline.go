// Package baseline writes down the CRDs that an SDK was generated from, and reads them back. With
// that, a later run can say what has changed, with no network and no old files.
//
// The text is a part of the lock. It has each shape of an object once, named after its shallowest
// path, with a line for each property. So a change to a CRD is a line or two in a pull request.
package baseline

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type props = apiextensionsv1.JSONSchemaProps

// kind is a served version of a CRD. Its members are a released format, so they never change their meaning.
type kind struct {
	Plural     string            `json:"plural"`
	ListKind   string            `json:"listKind"`
	Namespaced bool              `json:"namespaced,omitzero"`
	Deprecated string            `json:"deprecated,omitzero"`
	Status     bool              `json:"status,omitzero"`
	Scale      *scale            `json:"scale,omitzero"`
	Selectable []string          `json:"selectableFields,omitempty"`
	Other      map[string]string `json:"other,omitempty"`
	Schema     props             `json:"schema"`

	Webhook bool `json:"conversionWebhook,omitzero"`
	// Versions are all those of the CRD.
	Versions []version `json:"versions"`
}

type scale struct {
	SpecReplicas   string `json:"specReplicas"`
	StatusReplicas string `json:"statusReplicas"`
	Selector       string `json:"selector,omitzero"`
}

type version struct {
	Name    string `json:"name"`
	Served  bool   `json:"served,omitzero"`
	Storage bool   `json:"storage,omitzero"`
	// Schema is set where objects are stored in the version, and it is not the kind's own.
	Schema *props `json:"schema,omitzero"`
}
