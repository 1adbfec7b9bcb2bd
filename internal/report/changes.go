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

// Breaks reports whether anything breaks.
func (c Changes) Breaks() bool {
	return slices.ContainsFunc(c.Findings, (*compat.Finding).Breaks) ||
		slices.ContainsFunc(c.Uses, func(u uses.Use) bool { return u.Breaks })
}

// Render writes the report. Colour is for text on a terminal.
func (c Changes) Render(format Format, colour bool) string {
	switch format {
	case JSON:
		return asJSON(struct {
			Breaking bool              `json:"breaking"`
			Findings []*compat.Finding `json:"findings"`
			Uses     []uses.Use        `json:"uses,omitempty"`
		}{c.Breaks(), append([]*compat.Finding{}, c.Findings...), c.Uses})
	case Markdown:
		return c.markdown()
	case GitHub:
		return c.github()
	}
	return c.text(colour)
}

func impact(f *compat.Finding) string {
	switch {
	case f.BreaksObjects && f.BreaksGo:
		return "breaks objects and Go source"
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
	breaking := 0
	for _, f := range c.Findings {
		if f.Breaks() {
			breaking++
		}
	}
	switch {
	case c.NotCompared:
		return "The CRDs were not compared. Affected in your code: " + Count(len(c.Uses), "place") + "."
	case len(c.Findings) == 0:
		return "No changes."
	}
	return fmt.Sprintf("%s: %d breaking, %d safe.",
		Count(len(c.Findings), "change"), breaking, len(c.Findings)-breaking)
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
		fmt.Fprintf(&out, "  %s [%s, %s]\n", oneLine(f.Path+pathCount(f)+": "+f.Message), f.Rule, impact(f))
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
			f.APIVersion, code(f.Path), pathCount(f), code(f.Message), f.Rule, impact(f))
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

func (c Changes) github() string {
	var out strings.Builder
	for _, f := range c.Findings {
		a := annotation{
			level:   "notice",
			title:   string(f.Rule) + " (" + impact(f) + ")",
			message: f.APIVersion + " " + f.Path + pathCount(f) + ": " + f.Message,
		}
		if f.Breaks() {
			a.level = "error"
		}
		out.WriteString(a.String())
	}
	for _, use := range c.Uses {
		a := annotation{level: "warning", title: "SDK upgrade", message: use.Message, file: use.File, line: use.Line}
		if use.Breaks {
			a.level = "error"
		}
		out.WriteString(a.String())
	}
	return out.String() + c.summary() + "\n"
}
