package report

import (
	"slices"
	"sort"
	"strings"
)

// Result is what a command has found for one SDK.
type Result struct {
	// Config is set where a command covers several.
	Config  string
	Changes Changes
	// Drift is nil for any command but check.
	Drift *Drift
}

// Fails reports whether the result gives the exit status 1.
func (r Result) Fails() bool {
	if r.Drift != nil {
		return len(r.Drift.Plan.Changes) > 0
	}
	return r.Changes.Breaks()
}

// showsChanges is false for a check that has only files to list.
func (r Result) showsChanges() bool {
	return r.Drift == nil || len(r.Changes.Findings)+len(r.Changes.Uses) > 0
}

// Render writes the results. Colour is for text on a terminal.
func Render(results []Result, format Format, colour bool) string {
	switch format {
	case JSON:
		return renderJSON(results)
	case GitHub:
		return renderAnnotations(results)
	}
	var sections []string
	for _, r := range results {
		switch {
		case r.Config != "" && format == Markdown:
			sections = append(sections, "# "+code(r.Config)+"\n")
		case r.Config != "":
			sections = append(sections, "== "+oneLine(r.Config)+"\n")
		}
		switch {
		case r.showsChanges() && format == Markdown:
			sections = append(sections, r.Changes.markdown())
		case r.showsChanges():
			sections = append(sections, r.Changes.text(colour))
		}
		if r.Drift != nil {
			sections = append(sections, r.Drift.text(format))
		}
	}
	return strings.Join(sections, "\n")
}

// renderJSON gives an object for one SDK, and a list of those for several.
func renderJSON(results []Result) string {
	type object struct {
		Config string `json:"config,omitempty"`
		*driftObject
		changesObject
	}
	objects := make([]object, len(results))
	for i, r := range results {
		objects[i] = object{Config: r.Config, changesObject: r.Changes.object()}
		if r.Drift != nil {
			objects[i].driftObject = r.Drift.object()
		}
	}
	if len(objects) == 1 && objects[0].Config == "" {
		return asJSON(objects[0])
	}
	return asJSON(objects)
}

// maxAnnotations is how many GitHub shows for one step. The rest are plain lines of its log.
const maxAnnotations = 10

func renderAnnotations(results []Result) string {
	var code, breaking, files, others []annotation
	var summaries strings.Builder
	for _, r := range results {
		code = append(code, r.Changes.useAnnotations()...)
		for _, a := range r.Changes.findingAnnotations() {
			if a.level == "error" {
				breaking = append(breaking, a)
			} else {
				others = append(others, a)
			}
		}
		if r.showsChanges() {
			summaries.WriteString(r.Changes.summary() + "\n")
		}
		if r.Drift != nil {
			files = append(files, r.Drift.annotations()...)
			summaries.WriteString(r.Drift.summary(GitHub))
		}
	}
	// Of the user's code, what breaks comes before what is only deprecated.
	sort.SliceStable(code, func(i, j int) bool { return code[i].level < code[j].level })
	var out strings.Builder
	for i, a := range slices.Concat(code, breaking, files, others) {
		if i < maxAnnotations {
			out.WriteString(a.String())
		} else {
			out.WriteString(a.plain())
		}
	}
	return out.String() + summaries.String()
}
