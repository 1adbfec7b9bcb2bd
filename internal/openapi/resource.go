// Package openapi walks a CRD's schemas into the IR. It is the only place that
// knows what the OpenAPI keywords and Kubernetes' extensions mean.
package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/crdgen/crdgen/internal/ir"
)

// Resources returns a resource for each served version of the CRD, and a warning
// for each part of a schema that could not be typed.
func Resources(crd *apiextensionsv1.CustomResourceDefinition) (resources []*ir.Resource, warnings []string, err error) {
	if err := checkNames(&crd.Spec); err != nil {
		return nil, nil, err
	}
	conversion := crd.Spec.Conversion
	definition := &ir.Definition{
		Webhook: conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter,
		Stored:  crd.Status.StoredVersions,
	}
	for i := range crd.Spec.Versions {
		version := &crd.Spec.Versions[i]
		w := walker{path: ir.Path{Kind: crd.Spec.Names.Kind}, unpruned: crd.Spec.PreserveUnknownFields}
		known := ir.Version{Name: version.Name, Served: version.Served, Storage: version.Storage}
		if schema := w.root(version.Schema); w.err == nil {
			known.Schema = schema
		}
		if definition.Versions = append(definition.Versions, known); !version.Served {
			continue
		}
		if w.err != nil {
			return nil, nil, fmt.Errorf("version %s: %w", version.Name, w.err)
		}
		for _, warning := range w.warnings {
			warnings = append(warnings, "version "+version.Name+": "+warning)
		}
		r := resource(&crd.Spec, version)
		r.Schema, r.Definition = known.Schema, definition
		resources = append(resources, r)
	}
	return resources, warnings, nil
}

// checkNames applies the server's rules to the names that end up in file paths,
// URLs and identifiers.
func checkNames(spec *apiextensionsv1.CustomResourceDefinitionSpec) error {
	var faults []error
	check := func(field, value string, problems []string) {
		if value == "" {
			faults = append(faults, fmt.Errorf("%s is missing", field))
		} else if len(problems) > 0 {
			const format = "%s %q is not a name that an API server accepts: use letters, digits and hyphens"
			faults = append(faults, fmt.Errorf(format, field, value))
		}
	}
	check("spec.group", spec.Group, validation.IsDNS1123Subdomain(spec.Group))
	check("spec.names.plural", spec.Names.Plural, validation.IsDNS1123Label(spec.Names.Plural))
	check("spec.names.kind", spec.Names.Kind, validation.IsDNS1035Label(strings.ToLower(spec.Names.Kind)))
	if spec.Names.ListKind != "" {
		listKind := spec.Names.ListKind
		check("spec.names.listKind", listKind, validation.IsDNS1035Label(strings.ToLower(listKind)))
	}
	for _, version := range spec.Versions {
		check("the name of a version", version.Name, validation.IsDNS1123Label(version.Name))
	}
	if len(spec.Versions) == 0 {
		faults = append(faults, errors.New("spec.versions is missing; is the file cut short?"))
	} else if !slices.ContainsFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Served || v.Storage || v.Schema != nil
	}) {
		faults = append(faults, errors.New("no version is served, stored or has a schema; is the file cut short?"))
	}
	if spec.Scope != apiextensionsv1.NamespaceScoped && spec.Scope != apiextensionsv1.ClusterScoped {
		faults = append(faults, fmt.Errorf("spec.scope is %s; it must be Namespaced or Cluster",
			cmp.Or(string(spec.Scope), "missing")))
	}
	return errors.Join(faults...)
}

func resource(
	spec *apiextensionsv1.CustomResourceDefinitionSpec,
	version *apiextensionsv1.CustomResourceDefinitionVersion,
) *ir.Resource {
	r := &ir.Resource{
		Group:      spec.Group,
		Version:    version.Name,
		Kind:       spec.Names.Kind,
		ListKind:   cmp.Or(spec.Names.ListKind, spec.Names.Kind+"List"),
		Plural:     spec.Names.Plural,
		Namespaced: spec.Scope == apiextensionsv1.NamespaceScoped,
		Other:      map[string]string{},
	}
	note(r, "singular", []string{cmp.Or(spec.Names.Singular, strings.ToLower(r.Kind))})
	note(r, "shortNames", slices.Sorted(slices.Values(spec.Names.ShortNames)))
	note(r, "categories", slices.Sorted(slices.Values(spec.Names.Categories)))
	var columns []string
	for _, column := range version.AdditionalPrinterColumns {
		columns = append(columns, fmt.Sprint(column.Name, " ", column.Type, " ", column.JSONPath))
	}
	note(r, "additionalPrinterColumns", columns)
	for _, field := range version.SelectableFields {
		r.SelectableFields = append(r.SelectableFields, field.JSONPath)
	}
	slices.Sort(r.SelectableFields)
	if version.Deprecated {
		r.Deprecated = r.APIVersion() + " " + r.Kind + " is deprecated."
		if warning := version.DeprecationWarning; warning != nil && strings.TrimSpace(*warning) != "" {
			r.Deprecated = *warning
		}
	}
	if sub := version.Subresources; sub != nil {
		r.StatusSubresource = sub.Status != nil
		if sub.Scale != nil {
			r.ScaleReplicas = strings.TrimPrefix(sub.Scale.SpecReplicasPath, ".")
			r.ScaleStatusReplicas = strings.TrimPrefix(sub.Scale.StatusReplicasPath, ".")
			r.ScaleSelector = strings.TrimPrefix(ptr.Deref(sub.Scale.LabelSelectorPath, ""), ".")
		}
	}
	return r
}

func note(r *ir.Resource, setting string, values []string) {
	if len(values) > 0 {
		r.Other[setting] = strings.Join(values, "; ")
	}
}
