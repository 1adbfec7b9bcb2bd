package emit

import (
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// Header returns the start of a source file: the mark of generated code, and then the licence, if any.
func Header(licence string) string {
	header := "// " + ir.Marker + "\n\n"
	if licence = strings.TrimSpace(licence); licence == "" {
		return header
	}
	// A licence is often kept as a ready-made comment.
	licence = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(licence, "/*"), "*/"))
	for line := range strings.Lines(Printable(licence)) {
		if text, isComment := strings.CutPrefix(line, "//"); isComment {
			line = strings.TrimPrefix(text, " ")
		}
		header += LineComment(strings.TrimRight(line, " \n")) + "\n"
	}
	return header + "\n"
}
