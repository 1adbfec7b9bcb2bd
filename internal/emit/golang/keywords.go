package golang

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// This file spells a schema's keywords as controller-gen's markers, less the leading "+".

const (
	validation     = "kubebuilder:validation:"
	preserveMarker = "kubebuilder:pruning:PreserveUnknownFields"
)

// marks is what a comment says of a schema.
type marks struct {
	markers []string
	// notes says in prose what no marker can.
	notes []string
}

func (m *marks) add(marker string) { m.markers = append(m.markers, marker) }

func (m *marks) validate(name, value string) { m.add(validation + name + "=" + value) }

func (m *marks) note(lead, text string) {
	m.notes = append(m.notes, lead+": "+strings.Join(strings.Fields(text), " "))
}

// remove takes out a validation marker, whatever its value.
func (m *marks) remove(name string) {
	m.markers = slices.DeleteFunc(m.markers, func(marker string) bool {
		return strings.HasPrefix(marker, validation+name+"=")
	})
}

// noteAll turns the markers of a place that cannot have any into a note.
func (m *marks) noteAll(lead string, other marks) {
	if len(other.markers) > 0 {
		m.note(lead, strings.ReplaceAll(strings.Join(other.markers, ", "), validation, "")+".")
	}
	m.notes = append(m.notes, other.notes...)
}

// limitsOf returns the markers that narrow a value. It leaves out the keywords that are for
// another type, which the server ignores and controller-gen refuses.
func limitsOf(s *ir.Schema) (m marks) {
	if s.Limits == ir.NoLimits && !s.Written.ZeroMinimum {
		return m
	}
	m.enum(s.Enum)
	if s.Format != "" {
		m.validate("Format", markerWord(s.Format))
	}
	switch s.Type {
	case ir.StringType, ir.IntOrStringType:
		m.counts("Length", s, s.MinLength, s.MaxLength)
		if s.Pattern != "" {
			m.validate("Pattern", markerText(s.Pattern))
		}
	case ir.IntegerType, ir.NumberType:
		m.bound("Minimum", s, s.Minimum, s.ExclusiveMinimum)
		m.bound("Maximum", s, s.Maximum, s.ExclusiveMaximum)
		m.bound("MultipleOf", s, s.MultipleOf, false)
	case ir.ArrayType:
		m.counts("Items", s, s.MinItems, s.MaxItems)
	case ir.ObjectType:
		m.counts("Properties", s, s.MinProperties, s.MaxProperties)
	}
	return m
}

// enum leaves out all of a list that has a value without a spelling, since the rest would be stricter.
func (m *marks) enum(values []string) {
	var spelled []string
	for _, value := range values {
		literal, ok := markerScalar(value)
		if !ok {
			m.note("One of", fmt.Sprintf("%.300s.", strings.Join(values, ", ")))
			return
		}
		spelled = append(spelled, literal)
	}
	if len(spelled) > 0 {
		m.validate("Enum", strings.Join(spelled, ";"))
	}
}

func (m *marks) counts(noun string, s *ir.Schema, least int64, most *int64) {
	if least > 0 || s.Written.ZeroMinimum {
		m.validate("Min"+noun, strconv.FormatInt(least, 10))
	}
	if most != nil {
		m.validate("Max"+noun, strconv.FormatInt(*most, 10))
	}
}

func (m *marks) bound(name string, s *ir.Schema, value *float64, exclusive bool) {
	if value == nil {
		return
	}
	var bound marks
	bound.validate(name, formatNumber(*value))
	if exclusive {
		bound.validate("Exclusive"+name, "true")
	}
	if s.Type == ir.IntegerType && *value != math.Trunc(*value) {
		m.noteAll("Limit", bound)
	} else {
		m.markers = append(m.markers, bound.markers...)
	}
}

// extensions adds how an object is pruned and merged. topology is the marker's name for its Go type.
func (m *marks) extensions(s *ir.Schema, isOpen bool, topology string) {
	if isOpen {
		m.add(preserveMarker)
	}
	if s.Resource {
		m.add(validation + "XEmbeddedResource")
	}
	if s.Type == ir.ObjectType && s.Written.Topology != "" {
		m.add(topology + "=" + s.Written.Topology)
	}
}

// listType adds how a list merges.
func (m *marks) listType(s *ir.Schema) {
	if s.Written.Topology != "" {
		m.add("listType=" + s.Written.Topology)
	}
	for _, key := range s.Written.Keys {
		m.add("listMapKey=" + markerWord(key))
	}
}

// rules adds a marker for each CEL rule that compiles under the derived schema, and a note for any other.
func (m *marks) rules(s *ir.Schema, compiles func(ir.Rule) bool) {
	for _, rule := range s.Rules {
		switch {
		case compiles(rule):
			m.add(ruleMarker(rule))
		case rule.Message != "":
			m.note("CEL rule", rule.Expression+" ("+rule.Message+")")
		default:
			m.note("CEL rule", rule.Expression)
		}
	}
}

var ruleReasons = []string{"FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"}

func ruleMarker(rule ir.Rule) string {
	marker := validation + "XValidation:rule=" + markerText(rule.Expression)
	argument := func(name, value string) {
		if value != "" {
			marker += "," + name + "=" + markerText(value)
		}
	}
	argument("message", rule.Message)
	argument("messageExpression", rule.MessageExpression)
	if slices.Contains(ruleReasons, rule.Reason) {
		argument("reason", rule.Reason)
	}
	argument("fieldPath", rule.FieldPath)
	if rule.OptionalOldSelf {
		marker += ",optionalOldSelf=true"
	}
	return marker
}

// defaultValue adds a field's default, and reports whether a marker could say it.
func (m *marks) defaultValue(value string) bool {
	if literal, ok := markerScalar(value); ok {
		m.add("kubebuilder:default=" + literal)
		return true
	}
	// This marker takes JSON, but it passes over null and rounds long numbers.
	if node, err := jsontree.Parse([]byte(value)); err == nil && len(node.Text) == 0 && !hasLongNumber(node) {
		m.add("default=" + printableJSON(value))
		return true
	}
	m.note("Default", fmt.Sprintf("%.300s.", value))
	return false
}

func hasLongNumber(n *jsontree.Node) bool {
	f, _ := strconv.ParseFloat(n.Text, 64)
	return n.Is(jsontree.Number) && math.Abs(f) >= 1<<53 || slices.ContainsFunc(n.Children, hasLongNumber)
}

// markerScalar spells a JSON value as a marker's argument, if it is a string, a number or a boolean.
func markerScalar(value string) (literal string, ok bool) {
	node, err := jsontree.Parse([]byte(value))
	switch {
	case err != nil:
		return "", false
	case node.Is(jsontree.String):
		return markerWord(node.Text), true
	case node.Is(jsontree.Number) && strings.ContainsAny(value, ".eE"):
		_, err = strconv.ParseFloat(value, 64)
	case node.Is(jsontree.Number):
		_, err = strconv.ParseInt(value, 10, 64)
	case !node.Is(jsontree.Bool):
		return "", false
	}
	return value, err == nil
}

var plainWord = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)

// markerWord is [markerText] that leaves a plain word bare, as people write it.
func markerWord(text string) string {
	if plainWord.MatchString(text) && !strings.HasPrefix(text, "true") && !strings.HasPrefix(text, "false") {
		return text
	}
	return markerText(text)
}

// noCurlyQuotes escapes the pairs that gofmt turns into curly quotes in a type's comment.
var noCurlyQuotes = strings.NewReplacer("''", `'\x27`, "``", "`\\x60")

// markerText returns a string literal on one line, so that no text can end the marker or start another.
func markerText(text string) string {
	if readsBetterRaw(text) && !strings.Contains(text, "''") {
		return "`" + text + "`"
	}
	return noCurlyQuotes.Replace(strconv.Quote(text))
}

// printableJSON escapes the characters that do not print, which JSON allows only inside its strings.
func printableJSON(value string) string {
	var escaped []byte
	for _, r := range value {
		if unicode.IsPrint(r) {
			escaped = append(escaped, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return string(escaped)
}

func formatNumber(f float64) string {
	if text := strconv.FormatFloat(f, 'f', -1, 64); len(text) <= 20 {
		return text
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}
