package compat

import (
	"fmt"
	"strconv"
	"strings"
)

func deprecationChange(old, next string) []change {
	switch {
	case old == "" && next != "":
		notice := brief(strings.Join(strings.Fields(next), " "))
		return []change{{rule: DeprecationChanged, message: "deprecated: " + notice, deprecates: true}}
	case old != "" && next == "":
		return []change{{rule: DeprecationChanged, message: "no longer deprecated"}}
	}
	return nil
}

// transition describes a change of a setting that is absent when empty.
func transition(setting, old, next string) string {
	switch {
	case old == "":
		return fmt.Sprintf("%s %s added", setting, brief(next))
	case next == "":
		return fmt.Sprintf("%s %s removed", setting, brief(old))
	}
	return fmt.Sprintf("%s changed from %s to %s", setting, brief(old), brief(next))
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

func brief(text string) string {
	if cut := fmt.Sprintf("%.200s", text); cut != text {
		return cut + "..."
	}
	return text
}
