// Package report writes findings and drift for people, scripts and CI systems.
package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Format is a way to write a report. It is a flag's value.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	GitHub   Format = "github"
)

// Formats lists them.
var Formats = []string{string(Text), string(JSON), string(Markdown), string(GitHub)}

func (f *Format) String() string { return string(*f) }

// Type names the value in help.
func (*Format) Type() string { return "FORMAT" }

// Set takes the name of a format.
func (f *Format) Set(name string) error {
	if !slices.Contains(Formats, name) {
		return fmt.Errorf("the formats are %s", strings.Join(Formats, ", "))
	}
	*f = Format(name)
	return nil
}

// Printable spells out the characters that a terminal would obey instead of show.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || r > 0xffff || unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, `\u%04x`, r)
		}
	}
	return safe.String()
}

// Count spells a number of things.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func asJSON[T any](value T) string {
	data, _ := json.MarshalIndent(value, "", "  ") // reports hold only strings, numbers and booleans
	return Printable(string(data)) + "\n"
}

// oneLine keeps text from starting a line of its own, where a CI system might obey it.
func oneLine(text string) string { return Printable(strings.ReplaceAll(text, "\n", `\n`)) }

// code shows text as it is in a cell of a Markdown table: no links, mentions or HTML.
func code(text string) string {
	text = strings.ReplaceAll(oneLine(text), "|", `\|`)
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func fenceFor(text string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

var (
	annotationText     = strings.NewReplacer("%", "%25", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation is a workflow command of GitHub Actions.
type annotation struct {
	level, title, message string
	file                  string
	line                  int
}

func (a annotation) String() string {
	properties := "title=" + annotationProperty.Replace(a.title)
	if a.file != "" {
		properties = fmt.Sprintf("file=%s,line=%d,%s",
			annotationProperty.Replace(inWorkspace(a.file)), a.line, properties)
	}
	return Printable(fmt.Sprintf("::%s %s::%s\n", a.level, properties, annotationText.Replace(a.message)))
}

// plain returns the annotation's first line, as one that GitHub does not obey.
func (a annotation) plain() string {
	message, _, _ := strings.Cut(a.message, "\n")
	if a.file != "" {
		message = fmt.Sprintf("%s:%d: %s", a.file, a.line, message)
	}
	return oneLine(a.level+": "+message+" ["+a.title+"]") + "\n"
}

// inWorkspace returns a path from the repository's root, as GitHub needs it.
func inWorkspace(file string) string {
	absolute, _ := filepath.Abs(file)
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	return filepath.ToSlash(file)
}
