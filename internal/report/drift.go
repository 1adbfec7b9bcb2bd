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
func (d Drift) Render(format Format) string { return Render([]Result{{Drift: &d}}, format, false) }

type driftObject struct {
	Drift bool          `json:"drift"`
	Files []driftedFile `json:"files"`
	Mend  string        `json:"mend"`
}

func (d Drift) object() *driftObject { return &driftObject{len(d.Plan.Changes) > 0, d.files(), d.Mend} }

func (d Drift) annotations() (all []annotation) {
	for _, file := range d.files() {
		message := fmt.Sprintf("This file is %s. Run: %s\n%s", file.Status, d.Mend, file.Diff)
		all = append(all, annotation{"error", "Generated code is out of date", message, file.Path, file.line})
	}
	return all
}

// text is for Markdown too.
func (d Drift) text(format Format) string {
	var list, diffs strings.Builder
	for _, file := range d.files() {
		if format == Markdown {
			fmt.Fprintf(&list, "- %s: %s\n", file.Status, code(file.Path))
		} else {
			fmt.Fprintf(&list, "%-8s %s\n", file.Status, oneLine(file.Path))
		}
		if file.Diff != "" {
			diffs.WriteString("\n" + Printable(file.Diff))
		}
	}
	shown := diffs.String()
	if fence := fenceFor(shown, 3); format == Markdown && shown != "" {
		shown = "\n" + fence + "diff" + shown + fence + "\n"
	}
	return list.String() + shown + d.summary(format)
}

func (d Drift) summary(format Format) string {
	spell := oneLine
	if format == Markdown {
		spell = code
	}
	if len(d.Plan.Changes) == 0 {
		return spell(d.Plan.Dir) + " is up to date.\n"
	}
	return fmt.Sprintf("\n%s out of date. To mend, run: %s\n", Count(len(d.Plan.Changes), "file"), spell(d.Mend))
}
