package compat

import (
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// This file is about a CRD's versions taken together. A server keeps each object in the storage
// version. Without a conversion webhook, it prunes and defaults the object by that version's schema,
// through whichever version it is written or read.

// definitionChanges compares what all the versions of a kind have in common.
func definitionChanges(old, next *ir.Definition) (changes []change) {
	for _, v := range old.Versions {
		if next.Version(v.Name) != nil || v.Served {
			continue
		}
		message := "version " + v.Name + ", which was not served, is removed"
		isStored := v.Storage || slices.Contains(old.Stored, v.Name) || slices.Contains(next.Stored, v.Name)
		if isStored {
			message += ", and objects are stored in it"
		} else {
			message += "; a cluster refuses that while the CRD's status.storedVersions has it"
		}
		removed := change{rule: VersionRemoved, message: message, breaksObjects: isStored, isUnseen: true}
		changes = append(changes, removed)
	}
	if was, is := old.Storage(), next.Storage(); was != nil && is != nil && was.Name != is.Name {
		changes = append(changes, change{
			rule:          StorageChanged,
			message:       transition("the storage version", was.Name, is.Name),
			breaksObjects: next.Version(was.Name) == nil,
		})
	}
	if old.Webhook != next.Webhook {
		strategy := map[bool]string{true: "Webhook", false: "None"}
		changes = append(changes, change{
			rule:    StorageChanged,
			message: transition("conversion", strategy[old.Webhook], strategy[next.Webhook]),
			// With one version there was nothing to convert, and a new one brings its own webhook.
			breaksObjects: len(old.Versions) > 1,
		})
	}
	return changes
}

// storagePlaces finds the changes that reach a served version by way of the one that stores its objects.
func (o objectPass) storagePlaces(old, next *graph.Kind) (places []*place) {
	was, is := old.Definition.Storage(), next.Definition.Storage()
	if was == nil || is == nil || was.Schema == nil || old.Definition.Webhook || next.Definition.Webhook {
		return nil
	}
	// Objects stay in the former storage version until they are written again.
	for _, store := range slices.Compact([]*ir.Version{is, next.Definition.Version(was.Name)}) {
		if store == nil || store.Schema == nil || store.Name == next.Version {
			continue
		}
		root := &place{old: rootOf(old), next: side{schema: store.Schema}}
		root.old.schema = was.Schema
		for _, p := range root.appendAll(nil) {
			for _, ch := range o.changesAt(p) {
				if ch.altersStored && shows(old.Schema, p) && shows(next.Schema, p) {
					message := fmt.Sprintf("in %s, which stores the objects: %s", store.Name, ch.message)
					p.changes = append(p.changes, change{rule: StorageChanged, message: message, breaksObjects: true})
				}
			}
			places = append(places, p)
		}
	}
	return places
}

// shows reports whether a version lets a value through that is at a place of another version.
func shows(root *ir.Schema, p *place) bool {
	var steps []ir.Step
	for ; p.parent != nil; p = p.parent {
		steps = append(steps, p.step)
	}
	at := side{schema: root}
	for _, step := range slices.Backward(steps) {
		switch {
		case step.From == ir.Object && at.schema.Property(step.Name) != nil:
			at = at.member(step.Name)
		case at.schema.Elem != nil:
			at = at.elem()
		default:
			return at.isOpen() || step.From == ir.Map && len(at.schema.Properties) > 0
		}
	}
	return true
}
