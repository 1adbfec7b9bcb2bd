package golang

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/internal/graph"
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

// withMarkers puts markers at the end of a comment.
func withMarkers(doc string, markers []string) string {
	var lines []string
	if doc != "" {
		lines = append(lines, doc)
	}
	// They would read as a part of the notice.
	if len(markers) > 0 && strings.Contains(doc, "// Deprecated: ") {
		lines = append(lines, "//")
	}
	for _, marker := range markers {
		lines = append(lines, "// +"+marker)
	}
	return strings.Join(lines, "\n")
}

// markedComment is [comment], followed by what there is to say of a schema.
func markedComment(said marks, deprecated string, paragraphs ...string) string {
	paragraphs = append(paragraphs, strings.Join(said.notes, "\n"))
	return withMarkers(comment(deprecated, paragraphs...), said.markers)
}

func typeComment(name string, d *graph.Decl, description string, said marks) string {
	first := name + " is the type of " + d.Path + "."
	if !d.HasOnePath() {
		first = name + " is used in several places, such as " + d.Path + "."
	}
	if strings.HasPrefix(description, name+" ") {
		first = ""
	}
	var unlike string
	if d.Unlike != "" {
		unlike = "It is a copy of Kubernetes' " + d.Kubernetes.Name + ". The real type " + d.Unlike + "."
	}
	return markedComment(said, "", first, description, unlike)
}

func fieldComment(field *graph.Field, said marks, topLevel bool) string {
	var facts []string
	if len(field.OutputOnlyAt) > 0 && topLevel {
		facts = append(facts, "Output only.")
	} else if len(field.OutputOnlyAt) > 0 {
		facts = append(facts, "Output only at "+strings.Join(field.OutputOnlyAt, " and ")+".")
	}
	if !fitsTag(field.Key) {
		facts = append(facts, "Its JSON name is "+strconv.Quote(field.Key)+".")
	}
	return markedComment(said, field.Deprecated, field.Description, strings.Join(facts, " "))
}
