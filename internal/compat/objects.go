package compat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// objectChanges is the first pass. It says, from the schemas alone, what changed at a place,
// and whether that breaks objects.
func objectChanges(p *place) []change {
	old, next := p.old.schema, p.next.schema
	var changes []change
	if p.isMember() {
		changes = memberChanges(p.parent.old.schema, p.parent.next.schema, p)
	}
	if old == nil || next == nil {
		return changes
	}
	changes = append(changes, valueChanges(old, next)...)
	// A kind is deprecated by its version's flag, and not by its description.
	if p.parent != nil {
		changes = append(changes, deprecationChange(old.Deprecated, next.Deprecated)...)
	}
	return changes
}

func memberChanges(oldHolder, nextHolder *ir.Schema, p *place) []change {
	added := p.old.schema == nil && p.next.schema != nil
	removed := p.old.schema != nil && p.next.schema == nil
	wasRequired, isRequired := oldHolder.Requires(p.step.Name), nextHolder.Requires(p.step.Name)
	switch {
	case added && isRequired && !wasRequired:
		return []change{{rule: FieldAdded, message: "required field added", breaksObjects: true, newlyRequired: true}}
	case added && (oldHolder.Open || oldHolder.Elem != nil):
		return []change{{rule: FieldAdded, message: "field added, where any value was allowed", breaksObjects: true}}
	case added:
		return []change{{rule: FieldAdded, message: "field added"}}
	case removed:
		return []change{{rule: FieldRemoved, message: "field removed", breaksObjects: !nextHolder.Open}}
	case isRequired && !wasRequired:
		return []change{{rule: RequiredChanged, message: "now required", breaksObjects: true, newlyRequired: true}}
	case wasRequired && !isRequired:
		return []change{{rule: RequiredChanged, message: "now optional"}}
	}
	return nil
}

func resourceChanges(old, next *ir.Resource) (changes []change) {
	if old.Namespaced != next.Namespaced {
		scope := map[bool]string{true: "Namespaced", false: "Cluster"}
		changes = append(changes, change{
			rule:          ScopeChanged,
			message:       transition("scope", scope[old.Namespaced], scope[next.Namespaced]),
			breaksObjects: true,
		})
	}
	subresource := func(name string, was, is bool) {
		if was && !is {
			changes = append(changes, change{
				rule:               SubresourceChanged,
				message:            name + " subresource removed",
				breaksObjects:      true,
				removesSubresource: true,
			})
		} else if is && !was {
			changes = append(changes, change{rule: SubresourceChanged, message: name + " subresource added"})
		}
	}
	subresource("status", old.StatusSubresource, next.StatusSubresource)
	subresource("scale", old.ScaleReplicas != "", next.ScaleReplicas != "")
	if old.ScaleReplicas != next.ScaleReplicas && old.ScaleReplicas != "" && next.ScaleReplicas != "" {
		message := transition("the scaled field", quoted(old.ScaleReplicas), quoted(next.ScaleReplicas))
		changes = append(changes, change{rule: SubresourceChanged, message: message, breaksObjects: true})
	}
	changes = append(changes, deprecationChange(old.Deprecated, next.Deprecated)...)
	for _, name := range [][3]string{{"plural", old.Plural, next.Plural}, {"listKind", old.ListKind, next.ListKind}} {
		if name[1] != name[2] {
			changes = append(changes, change{
				rule:          OtherChanged,
				message:       transition(name[0], name[1], name[2]),
				breaksObjects: true,
			})
		}
	}
	settings := maps.Clone(old.Other)
	maps.Copy(settings, next.Other)
	for _, setting := range slices.Sorted(maps.Keys(settings)) {
		if old.Other[setting] != next.Other[setting] {
			changes = append(changes, change{rule: OtherChanged, message: fmt.Sprintf("the CRD's %s changed", setting)})
		}
	}
	return changes
}
