package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/uses"
)

// Changes is the result of a diff or an upgrade.
type Changes struct {
	Findings []*compat.Finding
	Uses     []uses.Use
	// NotCompared is set if there were no earlier CRDs to have findings about.
	NotCompared bool
}

// Breaks reports whether anything breaks that is not accepted.
func (c Changes) Breaks() bool {
	return slices.ContainsFunc(c.Findings, (*compat.Finding).IsOpen) ||
		slices.ContainsFunc(c.Uses, func(u uses.Use) bool { return u.Breaks })
}

// Render writes the report. Colour is for text on a terminal.
func (c Changes) Render(format Format, colour bool) string {
	return Render([]Result{{Changes: c}}, format, colour)
}

type changesObject struct {
	Breaking bool              `json:"breaking"`
	Findings []*compat.Finding `json:"findings"`
	Uses     []uses.Use        `json:"uses,omitempty"`
}

func (c Changes) object() changesObject {
	return changesObject{c.Breaks(), append([]*compat.Finding{}, c.Findings...), c.Uses}
}

// Notice lists the changes that break something, for a command that goes on all the same.
func (c Changes) Notice() string {
	breaking := slices.DeleteFunc(slices.Clone(c.Findings), func(f *compat.Finding) bool { return !f.Breaks() })
	if len(breaking) == 0 {
		return ""
	}
	notice := "The CRDs have changed. " + c.summary() + "\n"
	for _, f := range breaking {
		notice += "  " + f.APIVersion + " " + findingLine(f)
	}
	return notice
}

func findingLine(f *compat.Finding) string {
	line := fmt.Sprintf("%s%s: %s [%s, %s]", f.Path, pathCount(f), f.Message, f.Rule, impact(f))
	return oneLine(line+acceptance(f)) + "\n"
}

func acceptance(f *compat.Finding) string {
	if f.Accepted == "" {
		return ""
	}
	return " (accepted: " + f.Accepted + ")"
}

func impact(f *compat.Finding) string {
	switch {
	case f.BreaksObjects && f.BreaksGo:
		return "breaks objects and Go source"
	case f.BreaksObjects && f.BreaksTypeScript:
		return "breaks objects and TypeScript source"
	case f.BreaksTypeScript:
		return "breaks TypeScript source"
	case f.BreaksObjects:
		return "breaks objects"
	case f.BreaksGo:
		return "breaks Go source"
	}
	return "safe"
}

func pathCount(f *compat.Finding) string {
	if f.Paths == 1 {
		return ""
	}
	return fmt.Sprintf(" (%d paths)", f.Paths)
}

func (c Changes) summary() string {
	breaking, accepted := 0, 0
	for _, f := range c.Findings {
		if f.IsOpen() {
			breaking++
		} else if f.Breaks() {
			accepted++
		}
	}
	switch {
	case c.NotCompared:
		return "The CRDs were not compared. Affected in your code: " + Count(len(c.Uses), "place") + "."
	case len(c.Findings) == 0 && len(c.Uses) > 0:
		return "The CRDs have not changed. Affected in your code: " + Count(len(c.Uses), "place") + "."
	case len(c.Findings) == 0:
		return "No changes."
	}
	summary := fmt.Sprintf("%s: %d breaking, ", Count(len(c.Findings), "change"), breaking)
	if accepted > 0 {
		summary += fmt.Sprintf("%d accepted, ", accepted)
	}
	return summary + fmt.Sprintf("%d safe.", len(c.Findings)-breaking-accepted)
}

func (c Changes) text(colour bool) string {
	var out strings.Builder
	section := ""
	heading := func(text string, alarming bool) {
		if text == section {
			return
		}
		if section = text; colour && alarming {
			text = "\x1b[1;31m" + text + "\x1b[0m"
		}
		out.WriteString("\n" + text + "\n")
	}
	for _, f := range c.Findings {
		if f.Breaks() {
			heading("Breaking, in "+f.APIVersion+":", true)
		} else {
			heading("Safe, in "+f.APIVersion+":", false)
		}
		out.WriteString("  " + findingLine(f))
	}
	for _, use := range c.Uses {
		heading("Your code:", true)
		fmt.Fprintf(&out, "  %s\n", oneLine(use.String()))
	}
	return strings.TrimPrefix(out.String()+"\n"+c.summary()+"\n", "\n")
}

func (c Changes) markdown() string {
	var breaking, safe, out strings.Builder
	for _, f := range c.Findings {
		table := &safe
		if f.Breaks() {
			table = &breaking
		}
		fmt.Fprintf(table, "| %s | %s%s | %s | %s | %s |\n",
			f.APIVersion, code(f.Path), pathCount(f), code(f.Message+acceptance(f)), f.Rule, impact(f))
	}
	const head = "| API | Path | Change | Rule | Impact |\n|---|---|---|---|---|\n"
	fmt.Fprintf(&out, "## CRD changes\n\n%s\n", c.summary())
	if breaking.Len() > 0 {
		out.WriteString("\n### Breaking\n\n" + head + breaking.String())
	}
	if len(c.Uses) > 0 {
		out.WriteString("\n### Your code\n\n| Place | Change |\n|---|---|\n")
	}
	for _, use := range c.Uses {
		fmt.Fprintf(&out, "| %s | %s |\n", code(fmt.Sprintf("%s:%d", use.File, use.Line)), code(use.Message))
	}
	if safe.Len() > 0 {
		out.WriteString("\n<details>\n<summary>Safe</summary>\n\n" + head + safe.String() + "\n</details>\n")
	}
	return out.String()
}

func (c Changes) findingAnnotations() (all []annotation) {
	for _, f := range c.Findings {
		a := annotation{
			level:   "notice",
			title:   string(f.Rule) + " (" + impact(f) + ")",
			message: f.APIVersion + " " + f.Path + pathCount(f) + ": " + f.Message + acceptance(f),
		}
		if f.IsOpen() {
			a.level = "error"
		}
		all = append(all, a)
	}
	return all
}

func (c Changes) useAnnotations() (all []annotation) {
	for _, use := range c.Uses {
		a := annotation{level: "warning", title: "SDK upgrade", message: use.Message, file: use.File, line: use.Line}
		if use.Breaks {
			a.level = "error"
		}
		all = append(all, a)
	}
	return all
}
