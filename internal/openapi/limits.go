package openapi

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (w *walker) limits(p *props) *ir.Limits {
	l := ir.Limits{
		Format:           p.Format,
		Pattern:          p.Pattern,
		Minimum:          p.Minimum,
		Maximum:          p.Maximum,
		MultipleOf:       p.MultipleOf,
		ExclusiveMinimum: p.ExclusiveMinimum && p.Minimum != nil,
		ExclusiveMaximum: p.ExclusiveMaximum && p.Maximum != nil,
		MinLength:        ptr.Deref(p.MinLength, 0),
		MinItems:         ptr.Deref(p.MinItems, 0),
		MinProperties:    ptr.Deref(p.MinProperties, 0),
		MaxLength:        p.MaxLength,
		MaxItems:         p.MaxItems,
		MaxProperties:    p.MaxProperties,
		AllOf:            w.branches(p.AllOf),
		OneOf:            w.branches(p.OneOf),
		Other:            otherKeywords(p),
	}
	if w.resolve != nil {
		l.Other = p.ID
	}
	if !onlyRepeatsIntOrString(p) {
		l.AnyOf = w.branches(p.AnyOf)
	}
	if p.Not != nil {
		l.Not = w.branches([]props{*p.Not})[0]
	}
	if len(p.Enum) > 0 {
		seen := map[string]bool{}
		for _, value := range p.Enum {
			if text := canonical(value); !seen[text] {
				l.Enum, seen[text] = append(l.Enum, text), true
			}
		}
	}
	for _, rule := range p.XValidations {
		l.Rules = append(l.Rules, ir.Rule{
			Expression:        rule.Rule,
			OptionalOldSelf:   ptr.Deref(rule.OptionalOldSelf, false),
			Message:           rule.Message,
			MessageExpression: rule.MessageExpression,
			Reason:            string(ptr.Deref(rule.Reason, "")),
			FieldPath:         rule.FieldPath,
		})
	}
	if reflect.ValueOf(&l).Elem().IsZero() {
		return ir.NoLimits
	}
	return new(l)
}

// onlyRepeatsIntOrString reports whether anyOf says nothing that the type does not.
func onlyRepeatsIntOrString(p *props) bool {
	hasMore := func(branch props) bool { return !reflect.DeepEqual(branch, props{Type: branch.Type}) }
	return (p.XIntOrString || p.Type == "") && isIntOrString(p.AnyOf) && !slices.ContainsFunc(p.AnyOf, hasMore)
}

// written keeps only a topology that a server knows for the type.
func written(p *props) (w ir.Written) {
	listType, mapType := ptr.Deref(p.XListType, ""), ptr.Deref(p.XMapType, "")
	switch {
	case p.Type == "array" && listType == "map" && len(p.XListMapKeys) > 0:
		w.Topology, w.Keys = listType, p.XListMapKeys
	case p.Type == "array" && (listType == "atomic" || listType == "set"):
		w.Topology = listType
	case p.Type == "object" && (mapType == "atomic" || mapType == "granular"):
		w.Topology = mapType
	}
	w.ZeroMinimum = ptr.Deref(cmp.Or(p.MinLength, p.MinItems, p.MinProperties), 1) == 0
	return w
}

func (w *walker) branches(branches []props) []*ir.Schema {
	var schemas []*ir.Schema
	outer := w.inBranch
	w.inBranch = true
	for branch := range slices.Values(branches) {
		schemas = append(schemas, w.schema(&branch))
	}
	w.inBranch = outer
	return schemas
}

// otherKeywords keeps what CRDs forbid, so that a change to it can be reported.
func otherKeywords(p *props) string {
	if !p.UniqueItems && p.Ref == nil && p.AdditionalItems == nil &&
		len(p.PatternProperties)+len(p.Dependencies)+len(p.Definitions) == 0 {
		return ""
	}
	text, _ := json.Marshal(props{
		UniqueItems: p.UniqueItems, Ref: p.Ref, AdditionalItems: p.AdditionalItems,
		PatternProperties: p.PatternProperties, Dependencies: p.Dependencies, Definitions: p.Definitions,
	})
	return string(text)
}

// canonical spells a value in the way that generated validation compares it.
func canonical(value apiextensionsv1.JSON) string {
	node, err := jsontree.Parse(value.Raw)
	if err != nil {
		return "null" // which decodes to no bytes
	}
	return node.Key()
}
