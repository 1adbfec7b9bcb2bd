package validate

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"sync"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (c *checker) string(n *jsontree.Node, s *Schema) {
	if s.MinLength > 0 || s.MaxLength != nil {
		length := int64(utf8.RuneCountInString(n.Text))
		if length < s.MinLength {
			c.invalid(n, "should be at least %d chars long", s.MinLength)
		}
		if s.MaxLength != nil && length > *s.MaxLength {
			c.invalid(n, "may not be more than %d chars long", *s.MaxLength)
		}
	}
	if s.Pattern != "" && !matches(s.Pattern, n.Text) {
		c.invalid(n, "should match '%s'", s.Pattern)
	}
	if s.Format != "" && !hasFormat(s.Format, n.Text) {
		c.add(field.TypeInvalid(c.here(), n.Text, "must be of type "+s.Format))
	}
}

// patterns caches compiled expressions by their text.
var patterns sync.Map

// matches lets everything pass a pattern that Go cannot compile: no API server
// enforces one.
func matches(pattern, text string) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		expression, _ := regexp.Compile(pattern)
		compiled, _ = patterns.LoadOrStore(pattern, expression)
	}
	expression := compiled.(*regexp.Regexp)
	return expression == nil || expression.MatchString(text)
}

// number is a JSON number as the server holds it: an int64 if it is spelled as one.
type number struct {
	isInt bool
	int   int64
	float float64
}

func parseNumber(text string) number {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number{true, i, float64(i)}
	}
	f, _ := strconv.ParseFloat(text, 64)
	return number{float: f}
}

func (n number) whole() bool {
	return n.isInt || n.float == math.Trunc(n.float) && math.Abs(n.float) < 1<<53
}

// compare orders n against a bound. Like the server, it cuts the bound's fraction
// off for an integer.
func (n number) compare(bound float64) int {
	if n.isInt && math.Abs(bound) < 1<<63 {
		return cmp.Compare(n.int, int64(bound))
	}
	return cmp.Compare(n.float, bound)
}

func (n number) multipleOf(factor float64) bool {
	if n.isInt {
		return int64(factor) > 0 && n.int%int64(factor) == 0
	}
	const tolerance = 1e-9
	quotient := n.float / factor
	nearest := math.Round(quotient)
	return math.Abs(nearest) < 1<<53 && math.Abs(quotient-nearest) <= tolerance*math.Abs(nearest)
}

func (c *checker) number(n *jsontree.Node, s *Schema) {
	value := parseNumber(n.Text)
	// The server ignores the format of any other number.
	isInt32 := s.Type == Integer && s.Format == "int32"
	if isInt32 && (value.float < math.MinInt32 || value.float > math.MaxInt32) {
		c.addMisfit(field.Invalid(c.here(), shown(n), "must be of type integer with format int32"))
	}
	if s.Minimum != nil {
		c.bound(n, -value.compare(*s.Minimum), s.ExclusiveMinimum, "greater", *s.Minimum)
	}
	if s.Maximum != nil {
		c.bound(n, value.compare(*s.Maximum), s.ExclusiveMaximum, "less", *s.Maximum)
	}
	if s.MultipleOf != nil && !value.multipleOf(*s.MultipleOf) {
		c.invalid(n, "should be a multiple of %v", *s.MultipleOf)
	}
}

// bound takes excess above zero for a value beyond the limit, and zero for one on it.
func (c *checker) bound(n *jsontree.Node, excess int, exclusive bool, relation string, limit float64) {
	text := strconv.FormatFloat(limit, 'f', -1, 64)
	if exclusive && excess >= 0 {
		c.invalid(n, "should be %s than %s", relation, text)
	} else if excess > 0 {
		c.invalid(n, "should be %s than or equal to %s", relation, text)
	}
}
