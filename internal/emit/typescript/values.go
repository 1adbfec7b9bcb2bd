package typescript

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// literal spells the values of one manifest, which has passed the strict check.
type literal struct {
	// faults lists the values that JavaScript cannot hold.
	faults []string
}

// slot is a place for a value.
type slot struct {
	path string
	// t is nil where any value will do.
	t *graph.Type
	// isLoose is set at and below a field whose type the server does not enforce.
	isLoose bool
}

func (at slot) member(name string) slot {
	member := slot{path: at.path + ir.Member(name).String(), isLoose: at.isLoose}
	if at.t != nil && at.t.Struct == nil {
		member.t = at.t.Elem
	} else if at.t != nil && at.t.Struct.Field(name) != nil {
		field := at.t.Struct.Field(name)
		member.t, member.isLoose = field.Type, at.isLoose || field.Loose
	}
	return member
}

func (at slot) item(index int) slot {
	item := slot{path: at.path + "[" + strconv.Itoa(index) + "]", isLoose: at.isLoose}
	if at.t != nil {
		item.t = at.t.Elem
	}
	return item
}

var nodeKinds = map[ir.Form][]jsontree.Kind{
	ir.Bool:        {jsontree.Bool},
	ir.Int32:       {jsontree.Number},
	ir.Int64:       {jsontree.Number},
	ir.Float:       {jsontree.Number},
	ir.String:      {jsontree.String},
	ir.Time:        {jsontree.String},
	ir.Bytes:       {jsontree.String},
	ir.IntOrString: {jsontree.Number, jsontree.String},
	ir.Quantity:    {jsontree.Number, jsontree.String},
	ir.List:        {jsontree.Array},
	ir.Map:         {jsontree.Object},
	ir.Object:      {jsontree.Object},
}

// needsCast reports whether the server takes a value that the compiler would refuse. It does not look inside members.
func (at slot) needsCast(n *jsontree.Node) bool {
	switch t := at.t; {
	case !at.isLoose || t == nil || t.Form == ir.FreeForm:
		return false
	case !slices.Contains(nodeKinds[t.Form], n.Kind):
		return n.Kind != jsontree.Null || !t.Nullable
	case isClosed(t.Enum):
		return !slices.ContainsFunc(t.Enum.Constants, func(c graph.Constant) bool { return c.Value == n.Text })
	case t.Struct != nil:
		isMissing := func(field *graph.Field) bool { return field.Required && n.Get(field.Key) == nil }
		isStray := func(member *jsontree.Node) bool { return t.Struct.Field(member.Name) == nil && !t.Struct.IsOpen() }
		return slices.ContainsFunc(t.Struct.Fields, isMissing) || slices.ContainsFunc(n.Children, isStray)
	}
	return false
}

func (l *literal) value(n *jsontree.Node, at slot) layout {
	if at.needsCast(n) {
		return sequence(l.value(n, slot{path: at.path}), text(" as never"))
	}
	switch n.Kind {
	case jsontree.Object:
		return l.object(n, at)
	case jsontree.Array:
		return l.array(n, at)
	case jsontree.Number:
		return text(l.number(n.Text, at))
	case jsontree.String:
		return text(stringValue(n.Text))
	}
	return text(n.Text)
}

// object keeps a short literal of scalars on one line.
func (l *literal) object(n *jsontree.Node, at slot) layout {
	if len(n.Children) == 0 {
		return text("{}")
	}
	members := make([]layout, len(n.Children))
	for i, child := range n.Children {
		name, place := key(child.Name), at.member(child.Name)
		if child.Name == "__proto__" {
			// In any other spelling this would set the object's prototype.
			name = `["__proto__"]`
		}
		if child.Kind == jsontree.String && !hasLines(child.Text) && !place.needsCast(child) {
			members[i] = stringMember(name, child.Text)
		} else {
			members[i] = sequence(text(name+": "), l.value(child, place))
		}
	}
	object := bracketed("{", space, members, "}")
	object.mustBreak = object.mustBreak || at.path == "" ||
		slices.ContainsFunc(n.Children, func(child *jsontree.Node) bool { return len(child.Children) > 0 })
	return object
}

func (l *literal) array(n *jsontree.Node, at slot) layout {
	items := make([]layout, len(n.Children))
	isTable, isNumbers := len(items) > 1, len(items) > 1
	for i, child := range n.Children {
		items[i] = l.value(child, at.item(i))
		isTable = isTable && child.Kind == n.Children[0].Kind && len(child.Children) > 1
		isNumbers = isNumbers && child.Kind == jsontree.Number
	}
	if isNumbers {
		// Numbers fill their lines.
		return commaList("[", []layout{join(sequence(text(","), group(space)), items)}, "]")
	}
	array := commaList("[", items, "]")
	array.mustBreak = array.mustBreak || isTable
	return array
}

// number finds fault with a whole number that would be sent as another. The server keeps
// those exactly, and reads all other numbers as doubles too.
func (l *literal) number(spelled string, at slot) string {
	nearest := number(spelled)
	given, isWhole := new(big.Int).SetString(spelled, 10)
	sent, isFinite := new(big.Rat).SetString(nearest)
	if !isFinite || isWhole && sent.Cmp(new(big.Rat).SetInt(given)) != 0 {
		const fault = "%s: JavaScript cannot hold the number %.60s, and would send %s"
		l.faults = append(l.faults, fmt.Sprintf(fault, strings.TrimPrefix(at.path, "."), spelled, nearest))
	}
	return nearest
}

// hasLines reports whether a string has several lines, and can keep them in a template literal.
func hasLines(s string) bool {
	return strings.Contains(strings.TrimSuffix(s, "\n"), "\n") &&
		!strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' })
}

var templateEscapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", `\${`)

func stringValue(s string) string {
	if hasLines(s) {
		return "`" + templateEscapes.Replace(s) + "`"
	}
	return quoted(s)
}
