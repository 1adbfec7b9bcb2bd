package golang

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

const commentWidth = 100

// comment renders paragraphs of untrusted text as a comment, which is empty if they are.
func comment(deprecated string, paragraphs ...string) string {
	var lines []string
	for _, paragraph := range paragraphs {
		lines = appendParagraph(lines, paragraph, "")
	}
	if deprecated != "" {
		lines = appendParagraph(lines, strings.Join(strings.Fields(deprecated), " "), "Deprecated: ")
	}
	return strings.Join(lines, "\n")
}

// appendParagraph keeps the text's line breaks, but not its indentation, which Go's
// tools would read as code.
func appendParagraph(lines []string, text, lead string) []string {
	gap := len(lines) > 0
	for line := range strings.Lines(printable(text)) {
		line = strings.TrimSpace(line)
		gap = gap || line == "" && len(lines) > 0
		for line != "" {
			if gap {
				lines, gap = append(lines, "//"), false
			}
			var head string
			head, line = wrap(line)
			if lead != "" {
				lines, lead = append(lines, "// "+lead+head), ""
			} else {
				lines = append(lines, commentLine(head))
			}
		}
	}
	return lines
}

// wrap cuts a line at a space. It spares a line that is only a little too long,
// since that was wrapped by its author.
func wrap(line string) (head, rest string) {
	if len(line) <= commentWidth+20 {
		return line, ""
	}
	cut := strings.LastIndexByte(line[:commentWidth], ' ')
	if cut <= 0 {
		if cut = strings.IndexByte(line, ' '); cut < 0 {
			return line, ""
		}
	}
	return strings.TrimSpace(line[:cut]), strings.TrimSpace(line[cut:])
}

// activeStarts are how the lines begin that some tool obeys.
var activeStarts = []string{"+", "go:", "/", "nolint", "lint:", "Deprecated:", "Code generated", "#nosec", "BUG(", "@"}

// commentLine quotes the first word of a line that could be taken for a directive or a marker.
func commentLine(line string) string {
	text := strings.TrimLeft(line, " ")
	for _, start := range activeStarts {
		if strings.HasPrefix(text, start) {
			word, _, _ := strings.Cut(text, " ")
			return `// "` + word + `"` + text[len(word):]
		}
	}
	return strings.TrimRight("// "+line, " ")
}

// printable keeps newlines, and turns whatever else does not print into a space. That
// includes the marks that reverse the direction of text.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r == '\n' || unicode.IsPrint(r):
			return r
		}
		return ' '
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func typeComment(name string, d *graph.Decl, description string, s *ir.Schema) string {
	first := name + " is the type of " + d.Path + "."
	if !d.HasOnePath() {
		first = name + " is used in several places, such as " + d.Path + "."
	}
	if strings.HasPrefix(description, name+" ") {
		first = ""
	}
	return comment("", first, description, ruleNotes(s))
}

func fieldComment(field *graph.Field, goType *Type, topLevel bool) string {
	if field.Schema == nil {
		return ""
	}
	var facts []string
	if len(field.OutputOnlyAt) > 0 && topLevel {
		facts = append(facts, "Output only.")
	} else if len(field.OutputOnlyAt) > 0 {
		facts = append(facts, "Output only at "+strings.Join(field.OutputOnlyAt, " and ")+".")
	}
	if field.Required {
		facts = append(facts, "Required.")
	}
	if !fitsTag(field.Key) {
		facts = append(facts, "Its JSON name is "+strconv.Quote(field.Key)+".")
	}
	if field.Schema.Default != "" {
		facts = append(facts, fmt.Sprintf("Default: %.300s.", field.Schema.Default))
	}
	var celRules []string
	s, t := field.Schema, goType.Value()
	for lead := "Limits: "; s != nil; s, lead = s.Elem, "Each element: " {
		if limits := limitsOf(s, t); len(limits) > 0 {
			facts = append(facts, lead+strings.Join(limits, "; ")+".")
		}
		// A struct's own comment has its rules.
		if t.Struct == nil {
			celRules = append(celRules, ruleNotes(s))
		}
		if t.Elem == nil {
			break
		}
		t = t.Elem.Value()
	}
	return comment(field.Deprecated, slices.Concat([]string{field.Description, strings.Join(facts, " ")}, celRules)...)
}

func ruleNotes(s *ir.Schema) string {
	if s == nil {
		return ""
	}
	var lines []string
	for _, rule := range s.Rules {
		line := "CEL rule: " + rule.Expression
		if rule.Message != "" {
			line += " (" + rule.Message + ")"
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

func limitsOf(s *ir.Schema, t *Type) []string {
	var limits []string
	if len(s.Enum) > 0 && t.Enum == nil {
		limits = append(limits, fmt.Sprintf("one of %.300s", strings.Join(s.Enum, ", ")))
	}
	if s.Format != "" && t.Form == ir.String {
		limits = append(limits, "format "+s.Format)
	}
	if s.Pattern != "" && t.Form != ir.Quantity {
		limits = append(limits, "matches "+strings.ReplaceAll(s.Pattern, "\n", `\n`))
	}
	bound := func(value *float64, exclusive bool, inclusiveLead, exclusiveLead string) {
		if value != nil && exclusive {
			limits = append(limits, exclusiveLead+formatNumber(*value))
		} else if value != nil {
			limits = append(limits, inclusiveLead+formatNumber(*value))
		}
	}
	bound(s.Minimum, s.ExclusiveMinimum, "at least ", "more than ")
	bound(s.Maximum, s.ExclusiveMaximum, "at most ", "less than ")
	bound(s.MultipleOf, false, "a multiple of ", "")
	count := func(noun string, least int64, most *int64) {
		switch {
		case least > 0 && most != nil:
			limits = append(limits, fmt.Sprintf("%s %d to %d", noun, least, *most))
		case least > 0:
			limits = append(limits, fmt.Sprintf("%s at least %d", noun, least))
		case most != nil:
			limits = append(limits, fmt.Sprintf("%s at most %d", noun, *most))
		}
	}
	count("length", s.MinLength, s.MaxLength)
	count("length", s.MinItems, s.MaxItems)
	count("number of members", s.MinProperties, s.MaxProperties)
	if s.Set {
		limits = append(limits, "no duplicates")
	} else if len(s.Keys) > 0 {
		limits = append(limits, "unique by "+strings.Join(s.Keys, " and "))
	}
	return limits
}

func formatNumber(f float64) string {
	if text := strconv.FormatFloat(f, 'f', -1, 64); len(text) <= 20 {
		return text
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}
