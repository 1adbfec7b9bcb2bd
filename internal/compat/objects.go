package compat

import (
	"github.com/crdgen/crdgen/internal/shapes"
)

// objectPass is the first pass. It says, from the schemas alone, what changed at a place,
// and whether that breaks objects.
type objectPass struct{ shapes *shapes.Table }

func (o objectPass) changesAt(p *place) (changes []change) {
	old, next := p.old.schema, p.next.schema
	if p.isMember() {
		changes = memberChanges(p)
	}
	if old == nil || next == nil {
		return changes
	}
	changes = append(changes, o.valueChanges(p)...)
	// A kind is deprecated by its version's flag, and not by its description.
	if p.parent != nil {
		changes = append(changes, deprecationChange(old.Deprecated, next.Deprecated)...)
	}
	return changes
}

func memberChanges(p *place) []change {
	wasRequired, isRequired := p.parent.old.schema.Requires(p.step.Name), p.parent.next.schema.Requires(p.step.Name)
	switch {
	case p.old.schema == nil && p.next.schema != nil:
		return []change{addition(p, isRequired && !wasRequired)}
	case p.old.schema != nil && p.next.schema == nil:
		return []change{removal(p, isRequired && !wasRequired)}
	case isRequired && !wasRequired:
		return []change{{rule: RequiredChanged, message: "now required", breaksObjects: true, newlyRequired: true}}
	case wasRequired && !isRequired:
		return []change{{rule: RequiredChanged, message: "now optional"}}
	}
	return nil
}

func addition(p *place, isNewlyRequired bool) change {
	added := change{rule: FieldAdded, message: "field added", breaksObjects: true}
	switch was := p.parent.old.undeclared(); {
	case isNewlyRequired:
		added.message, added.newlyRequired = "required field added", true
	case p.next.schema.Default != "":
		added.message += ", and stored objects now read with its default " + brief(p.next.schema.Default)
		added.altersStored = true
	case was == kept || was == checked:
		added.message += ", where any value was allowed"
		added.altersStored = true
	default:
		added.breaksObjects = false
	}
	return added
}

func removal(p *place, isNewlyRequired bool) change {
	old := p.old.schema
	isLost := p.parent.next.undeclared() != kept
	losesDefault := old.Default != "" || hasDefaultInside(old)
	return change{
		rule:          FieldRemoved,
		message:       "field removed",
		breaksObjects: isLost || losesDefault || isInterpreted(old) || isNewlyRequired,
		altersStored:  isLost,
	}
}
