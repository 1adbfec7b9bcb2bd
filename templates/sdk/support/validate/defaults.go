package validate

import (
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// prune removes output-only members, and the nulls that the server reads as absent.
func prune(n *jsontree.Node, s *Schema) {
	s = s.Shape()
	if n.Kind == jsontree.Array && s.Elem != nil {
		for _, item := range n.Children {
			if item.Kind == jsontree.Null && !s.Elem.Nullable && s.Elem.Default != "" {
				*item = *s.Elem.defaultValue()
			}
			prune(item, s.Elem)
		}
	}
	if n.Kind != jsontree.Object {
		return
	}
	if s.Resource {
		fillBlankLabels(n.Get("metadata"))
	}
	n.Children = slices.DeleteFunc(n.Children, func(child *jsontree.Node) bool {
		member := s.Elem
		if p := s.Property(child.Name); p != nil {
			if p.OutputOnly {
				return true
			}
			member = p.Schema
		}
		if member == nil {
			return false
		}
		prune(child, member)
		return child.Kind == jsontree.Null && !member.Nullable
	})
}

// fillBlankLabels makes each null label and annotation an empty string. The server
// reads metadata into Go maps, so it keeps these where it drops any other null.
func fillBlankLabels(metadata *jsontree.Node) {
	for _, name := range []string{"labels", "annotations"} {
		for _, entry := range metadata.Get(name).Items() {
			if entry.Kind == jsontree.Null {
				entry.Kind, entry.Text = jsontree.String, ""
			}
		}
	}
}

// fillDefaults adds what the server does before it validates. The parts that a
// patch may leave out get none, except the keys of list items.
func fillDefaults(n *jsontree.Node, s *Schema, partial bool) {
	s = s.Shape()
	partial = partial && s.Merges(n)
	switch {
	case n.Kind == jsontree.Array && s.Elem != nil:
		for _, item := range n.Children {
			s.FillKeys(item)
			fillDefaults(item, s.Elem, partial && !s.Set)
		}
	case n.Kind == jsontree.Object:
		for i := 0; i < len(s.Properties) && !partial; i++ {
			s.Properties[i].fill(n)
		}
		for _, child := range n.Children {
			if len(child.Children) == 0 && child.Kind != jsontree.Object {
				continue
			}
			if member := s.Member(child.Name); member != nil {
				fillDefaults(child, member, partial)
			}
		}
	}
}

// FillKeys gives an item of a keyed list the keys that it leaves to their defaults.
func (s *Schema) FillKeys(item *jsontree.Node) {
	for _, key := range s.Keys {
		s.Elem.Shape().Property(key).fill(item)
	}
}

func (p *Property) fill(object *jsontree.Node) {
	if p != nil && !p.OutputOnly && p.Schema.Default != "" && object.Kind == jsontree.Object &&
		object.Get(p.Name) == nil {
		object.Set(p.Name, p.Schema.defaultValue())
	}
}

func (s *Schema) defaultValue() *jsontree.Node {
	value, _ := jsontree.Parse([]byte(s.Default)) // the generator wrote valid JSON
	return value
}

// Merges reports whether server-side apply merges the value with the stored one.
func (s *Schema) Merges(n *jsontree.Node) bool {
	return n.Kind == jsontree.Object && !s.Atomic || n.Kind == jsontree.Array && (s.Set || len(s.Keys) > 0)
}
