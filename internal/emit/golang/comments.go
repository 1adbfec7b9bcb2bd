package golang

import (
	"strconv"
	"strings"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
)

// comment renders paragraphs of untrusted text as a comment, which is empty if they are.
func comment(deprecated string, paragraphs ...string) string {
	var lines []string
	for _, line := range emit.CommentLines(paragraphs...) {
		lines = append(lines, emit.LineComment(line))
	}
	for i, line := range emit.NoticeLines(deprecated) {
		switch {
		case i > 0:
			lines = append(lines, emit.LineComment(line))
		case len(lines) > 0:
			lines = append(lines, "//", "// Deprecated: "+line)
		default:
			lines = append(lines, "// Deprecated: "+line)
		}
	}
	return strings.Join(lines, "\n")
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
	var unlike string
	if d.Unlike != "" {
		unlike = "It is a copy of Kubernetes' " + d.Kubernetes.Name + ". The real type " + d.Unlike + "."
	}
	return markedComment(said, "", emit.Introduction(name, d, description), description, unlike)
}

func fieldComment(field *graph.Field, said marks, topLevel bool) string {
	facts := emit.OutputOnlyNote(field, topLevel)
	if !fitsTag(field.Key) {
		facts += " Its JSON name is " + strconv.Quote(field.Key) + "."
	}
	return markedComment(said, field.Deprecated, field.Description, facts)
}
