package ir

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Path locates a schema, as in Application.spec.sources[].helm. "[]" steps into
// a list's items and "{}" into a map's values; an odd name is written ["a.b"].
type Path struct {
	Kind  string
	Steps []Step
}

// Step leads from an Object to its property Name, or into a List or a Map.
type Step struct {
	From Form
	Name string
}

// Member returns the step to a property.
func Member(name string) Step { return Step{Object, name} }

func (s Step) String() string {
	switch {
	case s.From == List:
		return "[]"
	case s.From == Map:
		return "{}"
	case s.Name == "" || strings.ContainsFunc(s.Name, needsQuotes):
		return "[" + strconv.Quote(s.Name) + "]"
	}
	return "." + s.Name
}

func needsQuotes(r rune) bool { return !strconv.IsPrint(r) || strings.ContainsRune(`.[]{}" `, r) }

func (p Path) String() string {
	var text strings.Builder
	text.WriteString(p.Kind)
	for _, step := range p.Steps {
		text.WriteString(step.String())
	}
	return text.String()
}

var pathStep = regexp.MustCompile(`^(?:\.[^.\[\]{}"]+|\[\]|\{\}|\["(?:[^"\\]|\\.)*"\])`)

// ParsePath is the inverse of [Path.String].
func ParsePath(text string) (Path, error) {
	end := strings.IndexAny(text+".", ".[{")
	path, rest := Path{Kind: text[:end]}, text[end:]
	for path.Kind != "" && rest != "" {
		token := pathStep.FindString(rest)
		if name, isMember := strings.CutPrefix(token, "."); isMember {
			path.Steps = append(path.Steps, Member(name))
		} else if token == "[]" {
			path.Steps = append(path.Steps, Step{From: List})
		} else if token == "{}" {
			path.Steps = append(path.Steps, Step{From: Map})
		} else if name, err := strconv.Unquote(strings.Trim(token, "[]")); err == nil {
			path.Steps = append(path.Steps, Member(name))
		} else {
			break
		}
		rest = rest[len(token):]
	}
	if path.Kind == "" || rest != "" {
		return Path{}, fmt.Errorf(`%q is not a schema path; write one as Kind.spec.list[].map{}["odd.name"]`, text)
	}
	return path, nil
}
