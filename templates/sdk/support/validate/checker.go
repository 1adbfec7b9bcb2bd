package validate

import (
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// checker collects the faults of one object.
type checker struct {
	// strict makes undeclared members faults.
	strict bool
	path   []step
	faults field.ErrorList
	// misfit is set by an unknown, mistyped or missing field.
	misfit bool
	// prunes is set by a member that the server would remove although its parent is declared.
	prunes bool
}

// step is a member's name or, if index is not negative, a position in a list.
// Paths are built only for faults.
type step struct {
	name  string
	index int
}

func (c *checker) here() *field.Path {
	var path *field.Path
	for _, s := range c.path {
		if s.index >= 0 {
			path = path.Index(s.index)
		} else {
			path = path.Child(s.name)
		}
	}
	return path
}

func (c *checker) add(faults ...*field.Error) { c.faults = append(c.faults, faults...) }

func (c *checker) addMisfit(fault *field.Error) {
	c.add(fault)
	c.misfit = true
}

func (c *checker) invalid(n *jsontree.Node, format string, args ...any) {
	c.add(field.Invalid(c.here(), shown(n), fmt.Sprintf(format, args...)))
}

// literal prints as it is, where a string would be quoted.
type literal string

func (l literal) String() string { return string(l) }

func (l literal) MarshalJSON() ([]byte, error) { return []byte(l), nil }

// shown returns a value in the form that field errors print.
func shown(n *jsontree.Node) any {
	switch n.Kind {
	case jsontree.String:
		return n.Text
	case jsontree.Array, jsontree.Object:
		return field.OmitValueType{}
	}
	return literal(n.Text)
}

func (c *checker) descend(to step, n *jsontree.Node, s *Schema, partial bool) {
	c.path = append(c.path, to)
	c.value(n, s, partial)
	c.path = c.path[:len(c.path)-1]
}

// value checks n. In a partial value, what the stored object may supply is not required.
func (c *checker) value(n *jsontree.Node, s *Schema, partial bool) {
	nullable := s.Nullable
	s = s.Shape()
	if !s.Type.admits(n) && (n.Kind != jsontree.Null || !nullable) {
		detail := "must be of type " + typeNames[s.Type]
		if c.strict && s.Type == String && (n.Kind == jsontree.Bool || n.Kind == jsontree.Number) {
			detail += "; put it in quotes"
		}
		c.addMisfit(field.TypeInvalid(c.here(), shown(n), detail))
		if c.strict && n.Kind == jsontree.Object {
			// These are often a list item's members, whose dash is missing.
			c.object(n, &Schema{}, true)
		}
		return
	}
	if s.Pruned {
		c.prunedMembers(n)
		return
	}
	partial = partial && s.Merges(n)
	switch n.Kind {
	case jsontree.String:
		c.string(n, s)
	case jsontree.Number:
		c.number(n, s)
	case jsontree.Array:
		c.list(n, s, partial)
	case jsontree.Object:
		c.object(n, s, partial)
	}
	if partial {
		return
	}
	c.enum(n, s)
	if n.Kind != jsontree.Null {
		c.combinations(n, s)
	}
}

// prunedMembers reports what the server would remove from a value that has no schema.
func (c *checker) prunedMembers(n *jsontree.Node) {
	for i, child := range n.Children {
		if n.Kind == jsontree.Array {
			c.descend(step{index: i}, child, &Scalars, false)
			continue
		}
		const detail = "unknown field: the schema keeps no members of an object here"
		c.addMisfit(field.Forbidden(c.here().Child(child.Name), detail))
		c.prunes = true
	}
}

var typeNames = [...]string{
	Boolean: "boolean", Integer: "integer", Number: "number", String: "string",
	IntOrString: "integer or string", Array: "array", Object: "object",
}

func (t Type) admits(n *jsontree.Node) bool {
	switch n.Kind {
	case jsontree.Bool:
		return t == Any || t == Boolean
	case jsontree.Number:
		return t == Any || t == Number || (t == Integer || t == IntOrString) && parseNumber(n.Text).whole()
	case jsontree.String:
		return t == Any || t == String || t == IntOrString
	case jsontree.Array:
		return t == Any || t == Array
	case jsontree.Object:
		return t == Any || t == Object
	}
	return t == Any
}

func (c *checker) object(n *jsontree.Node, s *Schema, partial bool) {
	c.count(n, s.MinProperties, s.MaxProperties, "properties", partial)
	isResource := s.Resource || len(c.path) == 0
	for _, child := range n.Children {
		member, strict := s.Member(child.Name), c.strict
		if isResource && (child.Name == "metadata" || child.Name == "apiVersion" || child.Name == "kind") {
			c.strict = false
		}
		if member != nil {
			c.descend(step{child.Name, -1}, child, member, partial)
		} else if s.Closed || c.strict && !s.Open {
			c.addMisfit(field.Forbidden(c.here().Child(child.Name), "unknown field"))
		}
		c.strict = strict
	}
	if partial {
		return
	}
	for _, name := range s.Required {
		if p := s.Property(name); n.Get(name) == nil && (p == nil || !p.OutputOnly) {
			c.addMisfit(field.Required(c.here().Child(name), ""))
		}
	}
	if s.Resource {
		c.embeddedResource(n)
	}
}

func (c *checker) list(n *jsontree.Node, s *Schema, partial bool) {
	c.count(n, s.MinItems, s.MaxItems, "items", partial)
	if s.Elem != nil {
		strict := c.strict
		c.strict = strict && !s.Open
		for i, item := range n.Children {
			c.descend(step{index: i}, item, s.Elem, partial && !s.Set)
		}
		c.strict = strict
	}
	if !s.Set && len(s.Keys) == 0 {
		return
	}
	seen := make(map[string]bool, len(n.Children))
	for i, item := range n.Children {
		for _, key := range s.Keys {
			if partial && item.Get(key) == nil {
				c.add(field.Required(c.here().Index(i).Child(key), "it is a key of the list"))
			}
		}
		identity := s.identity(item)
		if seen[identity] {
			c.add(field.Duplicate(c.here().Index(i), literal(identity)))
		}
		seen[identity] = true
	}
}

// identity returns what tells an item of a set or a keyed list from the others.
func (s *Schema) identity(item *jsontree.Node) string {
	if s.Set {
		return item.Key()
	}
	keys := jsontree.Node{Kind: jsontree.Object}
	for _, name := range s.Keys {
		if key := item.Get(name); key != nil {
			keys.Children = append(keys.Children, key)
		}
	}
	return keys.Key()
}

func (c *checker) count(n *jsontree.Node, least int64, most *int64, noun string, partial bool) {
	count := int64(len(n.Children))
	if count < least && !partial {
		c.invalid(n, "should have at least %d %s", least, noun)
	}
	if most != nil && count > *most {
		c.add(field.TooMany(c.here(), int(count), int(*most)))
	}
}

func (c *checker) enum(n *jsontree.Node, s *Schema) {
	if len(s.Enum) == 0 {
		return
	}
	// The server never finds null among the allowed values.
	if n.Kind != jsontree.Null && slices.Contains(s.Enum, n.Key()) {
		return
	}
	// It converts a number to the type of each allowed value, which cuts a fraction off.
	value := parseNumber(n.Text)
	if n.Kind == jsontree.Number && !value.isInt && slices.Contains(s.Enum, strconv.FormatInt(int64(value.float), 10)) {
		return
	}
	allowed := make([]string, len(s.Enum))
	for i, text := range s.Enum {
		allowed[i] = text
		if value, err := jsontree.Parse([]byte(text)); err == nil && value.Kind == jsontree.String {
			allowed[i] = value.Text
		}
	}
	c.add(field.NotSupported(c.here(), shown(n), allowed))
}
