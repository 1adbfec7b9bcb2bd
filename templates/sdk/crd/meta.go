package crd

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TypeMeta is what the SDK's objects embed. controller-gen takes any struct that embeds
// metav1's own for a kind of your module, and would write a CRD for it.
type TypeMeta = metav1.TypeMeta

// Meta is the part of an object's metadata that its author writes. It has no
// room for what the server owns, such as the UID or the resource version.
type Meta struct {
	Name            string                  `json:"name,omitzero"`
	GenerateName    string                  `json:"generateName,omitzero"`
	Namespace       string                  `json:"namespace,omitzero"`
	Labels          map[string]string       `json:"labels,omitzero"`
	Annotations     map[string]string       `json:"annotations,omitzero"`
	Finalizers      []string                `json:"finalizers,omitzero"`
	OwnerReferences []metav1.OwnerReference `json:"ownerReferences,omitzero"`
}

// MetaOf returns a deep copy of the writable part of an object's metadata.
func MetaOf(m *metav1.ObjectMeta) Meta {
	return Meta{
		Name:            m.Name,
		GenerateName:    m.GenerateName,
		Namespace:       m.Namespace,
		Labels:          m.Labels,
		Annotations:     m.Annotations,
		Finalizers:      m.Finalizers,
		OwnerReferences: m.OwnerReferences,
	}.DeepCopy()
}

// ObjectMeta returns a deep copy of m as an object's metadata.
func (m Meta) ObjectMeta() metav1.ObjectMeta {
	m = m.DeepCopy()
	return metav1.ObjectMeta{
		Name:            m.Name,
		GenerateName:    m.GenerateName,
		Namespace:       m.Namespace,
		Labels:          m.Labels,
		Annotations:     m.Annotations,
		Finalizers:      m.Finalizers,
		OwnerReferences: m.OwnerReferences,
	}
}

// DeepCopy returns a copy that shares no memory with m.
func (m Meta) DeepCopy() Meta {
	m.Labels = maps.Clone(m.Labels)
	m.Annotations = maps.Clone(m.Annotations)
	m.Finalizers = slices.Clone(m.Finalizers)
	m.OwnerReferences = slices.Clone(m.OwnerReferences)
	for i := range m.OwnerReferences {
		m.OwnerReferences[i] = *m.OwnerReferences[i].DeepCopy()
	}
	return m
}
