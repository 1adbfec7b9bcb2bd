package ownership

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// place is one position in an object, with what is known about it.
type place struct {
	parent *place
	step   string
	// schema is nil where the SDK's CRD declares nothing, as on a newer cluster.
	schema *validate.Schema
	claims claims
	// entry is set for an item of a list and a key of a map, as opposed to a declared
	// field. Whoever applies an entry holds the entry itself, and not only its content.
	entry bool
}

// layout says how the children of a value are told apart, when they merge one by one.
type layout struct {
	*validate.Schema
	// keys are those of a list that is not a set.
	keys []string
}

// layoutOf returns nil for a value that is written as a whole.
func (p *place) layoutOf(value *jsontree.Node) *layout {
	schema := p.schema
	if schema == nil {
		schema = new(validate.Schema)
	}
	schema = schema.Shape()
	switch value.Kind {
	case jsontree.Object:
		// Without a schema, the records show an atomic object by holding none of its members.
		heldWhole := p.schema == nil && len(value.Children) > 0 && p.claims.holdItself() && !p.claims.holdChildren()
		if !schema.Atomic && !heldWhole {
			return &layout{Schema: schema}
		}
	case jsontree.Array:
		// The records come first, since the cluster's CRD may differ from the SDK's.
		if keys, found := p.recordedKeys(); found {
			return &layout{schema, keys}
		}
		if schema.Merges(value) {
			return &layout{schema, schema.Keys}
		}
	}
	return nil
}

// recordedKeys reports whether the records hold single items of a list, and by which keys.
func (p *place) recordedKeys() (keys []string, found bool) {
	for _, c := range p.claims {
		for step := range c.children {
			if text, keyed := strings.CutPrefix(step, keysStep); keyed {
				identity, _ := jsontree.Parse([]byte(text))
				for _, key := range identity.Items() {
					keys = append(keys, key.Name)
				}
			}
			return keys, !strings.HasPrefix(step, memberStep)
		}
	}
	return nil, false
}

// stepTo returns the step from a container to one of its children.
func (l *layout) stepTo(container, child *jsontree.Node) string {
	if container.Kind == jsontree.Object {
		return memberStep + child.Name
	}
	if len(l.keys) == 0 {
		return valueStep + child.Key()
	}
	identity := &jsontree.Node{Kind: jsontree.Object}
	for _, key := range l.keys {
		if value := child.Get(key); value != nil {
			identity.Set(key, value)
		}
	}
	if len(l.Keys) > 0 {
		l.FillKeys(identity)
	}
	return keysStep + identity.Key()
}

// wholeValue is the schema of the items of a set.
var wholeValue = validate.Schema{Atomic: true}

func (p *place) child(l *layout, step string) *place {
	child := &place{parent: p, step: step, claims: p.claims.below(step), schema: l.Elem, entry: true}
	name, isMember := strings.CutPrefix(step, memberStep)
	switch {
	case strings.HasPrefix(step, valueStep):
		child.schema = &wholeValue
	case !isMember:
	case name == "metadata" && (p.parent == nil || l.Resource):
		child.schema, child.entry = &validate.MergedMetadata, false
	case l.Property(name) != nil:
		child.schema, child.entry = l.Member(name), false
	case l.Elem == nil && l.Open:
		child.schema = &validate.Anything
	case l.Elem == nil:
		child.entry = false
	}
	return child
}

// requires reports whether an object is invalid without the member.
func (l *layout) requires(name string) bool {
	member := l.Member(name)
	return slices.Contains(l.Required, name) && (member == nil || member.Default == "")
}

// String returns the path, in the notation of the server's conflicts.
func (p *place) String() string {
	if p.parent == nil {
		return ""
	}
	if name, isMember := strings.CutPrefix(p.step, memberStep); isMember {
		return p.parent.String() + "." + name
	}
	if value, inSet := strings.CutPrefix(p.step, valueStep); inSet {
		return p.parent.String() + "[=" + value + "]"
	}
	identity, _ := jsontree.Parse([]byte(strings.TrimPrefix(p.step, keysStep)))
	var keys []string
	for _, key := range identity.Items() {
		keys = append(keys, key.Name+"="+key.Key())
	}
	slices.Sort(keys)
	return p.parent.String() + "[" + strings.Join(keys, ",") + "]"
}
