package report

import (
	"fmt"
	"strings"

	"github.com/crdgen/crdgen/internal/output"
)

// Diffs are bounded, so that a new release does not flood a CI log.
const (
	maxDiffs     = 5
	maxDiffLines = 40
)

// Drift is the result of a check.
type Drift struct {
	Plan *output.Plan
	// Mend is the command that brings the folder up to date.
	Mend string
}

type driftedFile struct {
	Path   string        `json:"path"`
	Status output.Status `json:"status"`
	Diff   string        `json:"diff,omitempty"`
	line   int
}

func (d Drift) files() []driftedFile {
	files, diffs := []driftedFile{}, 0
	for _, change := range d.Plan.Changes {
		file := driftedFile{Path: d.Plan.Name(change.Path), Status: change.Status, line: 1}
		if change.Status == output.Changed && diffs < maxDiffs {
			file.Diff, file.line = change.Diff(maxDiffLines)
			diffs++
		}
		files = append(files, file)
	}
	return files
}

// Render writes the report.
func (d Drift) Render(format Format) string {
	files := d.files()
	if format == JSON {
		return asJSON(struct {
			Drift bool          `json:"drift"`
			Files []driftedFile `json:"files"`
			Mend  string        `json:"mend"`
		}{len(files) > 0, files, d.Mend})
	}
	if len(files) == 0 {
		return oneLine(d.Plan.Dir) + " is up to date.\n"
	}
	var list, diffs strings.Builder
	for _, file := range files {
		switch format {
		case GitHub:
			message := fmt.Sprintf("This file is %s. Run: %s\n%s", file.Status, d.Mend, file.Diff)
			a := annotation{"error", "Generated code is out of date", message, file.Path, file.line}
			list.WriteString(a.String())
			continue
		case Markdown:
			fmt.Fprintf(&list, "- %s: %s\n", file.Status, code(file.Path))
		default:
			fmt.Fprintf(&list, "%-8s %s\n", file.Status, oneLine(file.Path))
		}
		if file.Diff != "" {
			diffs.WriteString("\n" + Printable(file.Diff))
		}
	}
	shown, mend := diffs.String(), oneLine(d.Mend)
	if fence := fenceFor(shown, 3); format == Markdown {
		if mend = code(mend); shown != "" {
			shown = "\n" + fence + "diff" + shown + fence + "\n"
		}
	}
	return fmt.Sprintf("%s%s\n%s out of date. To mend, run: %s\n", &list, shown, Count(len(files), "file"), mend)
}
