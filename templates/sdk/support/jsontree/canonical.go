package jsontree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Canonical returns the one spelling of a value: compact, with sorted members, the least escaping,
// and each number in its shortest form that has the same value. An API server respells
// free-form values, and this is the same before and after.
func (n *Node) Canonical() []byte { return n.append(nil, exactly) }

// Canonical respells JSON as [Node.Canonical] does, into new memory. It leaves any other text as it is.
func Canonical(data []byte) []byte {
	if len(data) == 0 {
		return nil
	}
	n, err := Parse(data)
	if err != nil {
		return slices.Clone(data)
	}
	return n.append(make([]byte, 0, len(data)), exactly)
}

// spelling says how far an encoding departs from the text that was parsed.
type spelling uint8

const (
	asParsed spelling = iota
	exactly
	// asStored rounds a number with a fraction or an exponent to float64, as an API server does.
	asStored
)

// sorted returns an object's members by name. Of two with one name, the last counts.
func sorted(members []*Node) []*Node {
	inOrder := true
	for i := 1; i < len(members) && inOrder; i++ {
		inOrder = members[i-1].Name < members[i].Name
	}
	if inOrder {
		return members
	}
	members = slices.Clone(members)
	slices.Reverse(members)
	slices.SortStableFunc(members, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(members, func(a, b *Node) bool { return a.Name == b.Name })
}

func (s spelling) number(text string) string {
	isWhole := !strings.ContainsAny(text, ".eE")
	const surelyShortest = 18
	if s == asParsed || isWhole && (s == asStored || len(text) <= surelyShortest && text != "-0") {
		return text
	}
	f, err := strconv.ParseFloat(text, 64)
	shortest := jsontext.Float(f).String()
	switch {
	case s == asStored:
		return shortest
	case err != nil || significantDigits(shortest) != significantDigits(text):
		return text
	case f == 0:
		return "0"
	}
	return shortest
}

func significantDigits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "-0")
}
