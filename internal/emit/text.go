package emit

import (
	"strings"
	"unicode"
)

const commentWidth = 100

// CommentLines returns paragraphs of untrusted text as the lines of a comment, with an empty line
// between two. It keeps the text's line breaks, but not its indentation, which tools would read as code.
func CommentLines(paragraphs ...string) []string {
	var lines []string
	for _, paragraph := range paragraphs {
		gap := len(lines) > 0
		for line := range strings.Lines(Printable(paragraph)) {
			line = strings.TrimSpace(line)
			gap = gap || line == "" && len(lines) > 0
			for line != "" {
				if gap {
					lines, gap = append(lines, ""), false
				}
				var head string
				head, line = wrap(line)
				lines = append(lines, head)
			}
		}
	}
	return lines
}

// NoticeLines returns a deprecation notice as the lines of one paragraph.
func NoticeLines(notice string) []string {
	return CommentLines(strings.Join(strings.Fields(notice), " "))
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

// LineComment puts "//" in front of a line. It quotes the first word of one that could be taken for a
// directive or a marker.
func LineComment(line string) string {
	text := strings.TrimLeft(line, " ")
	for _, start := range activeStarts {
		if strings.HasPrefix(text, start) {
			word, _, _ := strings.Cut(text, " ")
			return `// "` + word + `"` + text[len(word):]
		}
	}
	return strings.TrimRight("// "+line, " ")
}

// Printable keeps newlines, and turns whatever else does not print into a space. That
// includes the marks that reverse the direction of text.
func Printable(text string) string {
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
