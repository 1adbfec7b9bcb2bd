// Package jsontree holds a JSON value as a tree that can be inspected and edited
// without a schema. Members keep their order, and numbers their spelling.
package jsontree

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds. A nil node is Absent.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Node is a JSON value. Methods that only read accept a nil node.
type Node struct {
	Kind Kind
	// Name is set on the members of an object.
	Name string
	// Text is a string's content, or the spelling of any other scalar.
	Text     string
	Children []*Node
}

// NewString returns a string node.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// Is reports whether the node is of the given kind.
func (n *Node) Is(kind Kind) bool {
	if n == nil {
		return kind == Absent
	}
	return n.Kind == kind
}

// Get follows member names, and returns nil if one is absent.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		i := n.index(name)
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

func (n *Node) index(name string) int {
	if !n.Is(Object) {
		return -1
	}
	return slices.IndexFunc(n.Children, func(child *Node) bool { return child.Name == name })
}

// Scalar returns the node's Text, or nothing if the node is absent or null.
func (n *Node) Scalar() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Text
}

// Items returns the node's Children.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Set makes a shallow copy of value the object's member of that name.
func (n *Node) Set(name string, value *Node) {
	member := *value
	member.Name = name
	if i := n.index(name); i >= 0 {
		n.Children[i] = &member
	} else {
		n.Children = append(n.Children, &member)
	}
}

// Ensure returns the object's member of that name, making it an object if it is none.
func (n *Node) Ensure(name string) *Node {
	if !n.Get(name).Is(Object) {
		n.Set(name, &Node{Kind: Object})
	}
	return n.Get(name)
}

// Delete removes a member, if there is one.
func (n *Node) Delete(name string) {
	if i := n.index(name); i >= 0 {
		n.Children = slices.Delete(n.Children, i, i+1)
	}
}

// JSON returns the compact encoding.
func (n *Node) JSON() []byte { return n.append(slices.Grow([]byte(nil), n.size()), asParsed) }

// size is room enough for the encoding, unless it needs many escapes.
func (n *Node) size() int {
	if n == nil {
		return 0
	}
	total := len(n.Name) + len(n.Text) + len(`"":"",`)
	for _, child := range n.Children {
		total += child.size()
	}
	return total
}

// Key returns a text that is the same for equal values, whatever the order of
// their members and the spelling of their numbers.
func (n *Node) Key() string { return string(n.append(nil, asStored)) }

// Equal reports whether two nodes are the same JSON value, or both absent.
func (n *Node) Equal(other *Node) bool { return n.Key() == other.Key() }

func (n *Node) append(buf []byte, s spelling) []byte {
	switch {
	case n == nil:
		return buf
	case n.Kind == String:
		return appendString(buf, n.Text)
	case n.Kind == Number:
		return append(buf, s.number(n.Text)...)
	case n.Kind != Array && n.Kind != Object:
		return append(buf, n.Text...)
	}
	children, brackets := n.Children, "[]"
	if n.Kind == Object {
		brackets = "{}"
		if s != asParsed {
			children = sorted(children)
		}
	}
	buf = append(buf, brackets[0])
	for i, child := range children {
		if i > 0 {
			buf = append(buf, ',')
		}
		if n.Kind == Object {
			buf = append(appendString(buf, child.Name), ':')
		}
		buf = child.append(buf, s)
	}
	return append(buf, brackets[1])
}

func appendString(buf []byte, s string) []byte {
	// As in encoding/json, invalid UTF-8 is replaced and is not an error.
	buf, _ = jsontext.AppendQuote(buf, s)
	return buf
}
