package typescript

import (
	"regexp"
	"strings"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
)

// jsDoc is a comment on a declaration. All its text may come from a CRD.
type jsDoc struct {
	paragraphs []string
	// defaultValue is JSON.
	defaultValue string
	deprecated   string
}

func about(paragraphs ...string) jsDoc { return jsDoc{paragraphs: paragraphs} }

func aboutKind(k *graph.Kind, paragraphs ...string) jsDoc {
	return jsDoc{paragraphs: paragraphs, deprecated: k.Deprecated}
}

func aboutField(field *graph.Field, topLevel bool) jsDoc {
	return jsDoc{
		paragraphs:   []string{field.Description, emit.OutputOnlyNote(field, topLevel)},
		defaultValue: field.Schema.Default,
		deprecated:   field.Deprecated,
	}
}

// on returns the declaration with the comment above it.
func (d jsDoc) on(declaration ...layout) layout {
	lines := d.lines()
	var comment []layout
	switch len(lines) {
	case 0:
	case 1:
		comment = []layout{text("/** " + lines[0] + " */"), newline}
	default:
		comment = []layout{text("/**"), newline}
		for _, line := range lines {
			comment = append(comment, text(" * "+line), newline)
		}
		comment = append(comment, text(" */"), newline)
	}
	return sequence(append(comment, declaration...)...)
}

func (d jsDoc) lines() []string {
	lines := inert(emit.CommentLines(d.paragraphs...))
	var tags []string
	if d.defaultValue != "" {
		tags = append(tags, "@default "+inert([]string{emit.Printable(d.defaultValue)})[0])
	}
	if notice := inert(emit.NoticeLines(d.deprecated)); len(notice) > 0 {
		notice[0] = "@deprecated " + notice[0]
		tags = append(tags, notice...)
	}
	if len(lines) > 0 && len(tags) > 0 {
		lines = append(lines, "")
	}
	return append(lines, tags...)
}

// tagStart matches an at sign that is not inside a word, as that of a mail address is.
var tagStart = regexp.MustCompile(`(^|[^\pL\d])@`)

// inert rewrites lines so that they neither end the comment nor make a tag. Editors show the result as
// Markdown, which undoes the escapes.
func inert(lines []string) []string {
	for i, line := range lines {
		if strings.Contains(line, "@") {
			// The compiler's stripInternal looks for this one anywhere in a comment.
			line = strings.ReplaceAll(line, "@internal", "&#64;internal")
			line = tagStart.ReplaceAllString(line, `$1\@`)
		}
		lines[i] = strings.ReplaceAll(line, "*/", `*\/`)
	}
	return lines
}
