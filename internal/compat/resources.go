package compat

import (
	"maps"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// resourceChanges compares a served version's settings outside its schema.
func resourceChanges(old, next *ir.Resource) (changes []change) {
	if old.Namespaced != next.Namespaced {
		scope := map[bool]string{true: "Namespaced", false: "Cluster"}
		changes = append(changes, change{
			rule:          ScopeChanged,
			message:       transition("scope", scope[old.Namespaced], scope[next.Namespaced]),
			breaksObjects: true,
		})
	}
	changes = slices.Concat(
		changes,
		statusChange(old, next),
		scaleChanges(old, next),
		deprecationChange(old.Deprecated, next.Deprecated),
	)
	other := func(message string, breaks bool) {
		changes = append(changes, change{rule: OtherChanged, message: message, breaksObjects: breaks})
	}
	for _, name := range [][3]string{{"plural", old.Plural, next.Plural}, {"listKind", old.ListKind, next.ListKind}} {
		if name[1] != name[2] {
			other(transition(name[0], name[1], name[2]), true)
		}
	}
	for _, field := range missingFrom(next.SelectableFields, old.SelectableFields) {
		other(transition("the selectable field", quoted(field), ""), true)
	}
	for _, field := range missingFrom(old.SelectableFields, next.SelectableFields) {
		other(transition("the selectable field", "", quoted(field)), false)
	}
	settings := map[string]string{}
	maps.Copy(settings, old.Other)
	maps.Copy(settings, next.Other)
	for _, setting := range slices.Sorted(maps.Keys(settings)) {
		if old.Other[setting] != next.Other[setting] {
			other("the CRD's "+setting+" changed", false)
		}
	}
	return changes
}

func removedSubresource(name string) []change {
	message := name + " subresource removed"
	return []change{{rule: SubresourceChanged, message: message, breaksObjects: true, removesSubresource: true}}
}

func statusChange(old, next *ir.Resource) []change {
	switch {
	case old.StatusSubresource == next.StatusSubresource:
		return nil
	case old.StatusSubresource:
		return removedSubresource("status")
	case old.Schema.Property("status") == nil && !old.Schema.Open:
		return []change{{rule: SubresourceChanged, message: "status subresource added"}}
	}
	const message = "status subresource added, so a write to the object itself no longer sets its status"
	return []change{{rule: SubresourceChanged, message: message, breaksObjects: true}}
}

func scaleChanges(old, next *ir.Resource) (changes []change) {
	switch {
	case next.ScaleReplicas == "" && old.ScaleReplicas != "":
		return removedSubresource("scale")
	case next.ScaleReplicas != "" && old.ScaleReplicas == "":
		added := change{rule: SubresourceChanged, message: "scale subresource added"}
		if !onlyHolds(old.Schema, next.ScaleReplicas, isCount) ||
			!onlyHolds(old.Schema, next.ScaleStatusReplicas, isCount) ||
			!onlyHolds(old.Schema, next.ScaleSelector, isText) {
			added.message += ", so the server refuses replicas that are not from 0 to 2147483647, " +
				"and a selector that is no string"
			added.breaksObjects = true
		}
		return []change{added}
	}
	for _, path := range [][3]string{
		{"the scaled field", old.ScaleReplicas, next.ScaleReplicas},
		{"the field of the scale's status", old.ScaleStatusReplicas, next.ScaleStatusReplicas},
		{"the field of the scale's selector", old.ScaleSelector, next.ScaleSelector},
	} {
		if path[1] != path[2] {
			message := transition(path[0], quoted(path[1]), quoted(path[2]))
			changes = append(changes, change{rule: SubresourceChanged, message: message, breaksObjects: true})
		}
	}
	return changes
}

// onlyHolds reports whether an object has either nothing at a dotted path, or what matches.
func onlyHolds(s *ir.Schema, dotted string, matches func(*ir.Schema) bool) bool {
	if dotted == "" {
		return true
	}
	for name := range strings.SplitSeq(dotted, ".") {
		if s.Type != ir.ObjectType || s.Nullable {
			return false
		} else if s.Property(name) == nil {
			return !s.Open && s.Elem == nil
		}
		s = s.Property(name)
	}
	return !s.Nullable && matches(s)
}

func isText(s *ir.Schema) bool { return s.Type == ir.StringType }

func isCount(s *ir.Schema) bool {
	isSmall := s.Form == ir.Int32 || s.Maximum != nil && *s.Maximum < 1<<31
	return s.Type == ir.IntegerType && s.Minimum != nil && *s.Minimum >= 0 && isSmall
}
