package ownership

import (
	"maps"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// A step leads from a value to one of its children. It starts with one of these, and
// goes on with a member's name, an item's keys or an item's value.
const (
	memberStep = "f:"
	keysStep   = "k:"
	valueStep  = "v:"
)

// fields is what one record holds of a value. A nil fields holds nothing.
type fields struct {
	// itself is set if the record holds the value, and not only something inside it.
	itself   bool
	children map[string]*fields
}

// parseFields reads the server's FieldsV1 format.
func parseFields(n *jsontree.Node) *fields {
	parsed := &fields{itself: len(n.Items()) == 0}
	for _, child := range n.Items() {
		if child.Name == "." {
			parsed.itself = true
		} else {
			parsed.add(canonicalStep(child.Name), parseFields(child))
		}
	}
	return parsed
}

// canonicalStep spells the JSON in a step as this package does, so that steps compare as text.
func canonicalStep(step string) string {
	for _, prefix := range []string{keysStep, valueStep} {
		if text, found := strings.CutPrefix(step, prefix); found {
			if value, err := jsontree.Parse([]byte(text)); err == nil {
				return prefix + value.Key()
			}
		}
	}
	return step
}

// tree returns the fields in the server's format.
func (f *fields) tree() *jsontree.Node {
	n := &jsontree.Node{Kind: jsontree.Object}
	for _, step := range slices.Sorted(maps.Keys(f.children)) {
		if child := f.children[step]; !child.empty() {
			encoded := child.tree()
			encoded.Name = step
			n.Children = append(n.Children, encoded)
		}
	}
	if f.itself && len(n.Children) > 0 {
		n.Children = slices.Insert(n.Children, 0, &jsontree.Node{Kind: jsontree.Object, Name: "."})
	}
	return n
}

func (f *fields) empty() bool {
	if f == nil {
		return true
	}
	if f.itself {
		return false
	}
	for _, child := range f.children {
		if !child.empty() {
			return false
		}
	}
	return true
}

func (f *fields) child(step string) *fields {
	if f == nil {
		return nil
	}
	return f.children[step]
}

// add makes f hold what child does, below the given step.
func (f *fields) add(step string, child *fields) {
	if child.empty() {
		return
	}
	if f.children == nil {
		f.children = map[string]*fields{}
	}
	if present := f.children[step]; present != nil {
		present.addAll(child)
	} else {
		f.children[step] = child
	}
}

func (f *fields) addAll(other *fields) {
	f.itself = f.itself || other.itself
	for step, child := range other.children {
		f.add(step, child)
	}
}

// take removes one top-level member from f, and returns the fields that hold it alone.
func (f *fields) take(name string) *fields {
	taken := new(fields)
	taken.add(memberStep+name, f.child(memberStep+name))
	delete(f.children, memberStep+name)
	return taken
}

// takeAllBut removes from f what kept holds nothing of, and returns it.
func (f *fields) takeAllBut(kept *fields) *fields {
	taken := new(fields)
	for step, child := range f.children {
		if inner := kept.child(step); inner != nil {
			taken.add(step, child.takeAllBut(inner))
		} else {
			taken.add(step, child)
			delete(f.children, step)
		}
	}
	return taken
}

// takeOutputOnly removes from f what an input cannot hold, such as status, and returns it.
func (f *fields) takeOutputOnly(schema *validate.Schema) *fields {
	taken := new(fields)
	if schema == nil {
		return taken
	}
	schema = schema.Shape()
	for step, child := range f.children {
		name, isMember := strings.CutPrefix(step, memberStep)
		if !isMember {
			taken.add(step, child.takeOutputOnly(schema.Elem))
		} else if property := schema.Property(name); property != nil && property.OutputOnly {
			taken.add(step, child)
			delete(f.children, step)
		} else {
			taken.add(step, child.takeOutputOnly(schema.Member(name)))
		}
	}
	return taken
}
