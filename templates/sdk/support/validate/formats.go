package validate

import (
	"strings"
)

// formats holds the API server's check of each format, by its name without hyphens. An SDK
// gets the checks of only those families of formats that its CRDs use.
var formats = map[string]func(text string) bool{}

// hasFormat reports whether the API server takes text for a string of the given
// format. It ignores the formats that it does not know.
func hasFormat(format, text string) bool {
	check := formats[strings.ReplaceAll(format, "-", "")]
	return check == nil || check(text)
}

// ChecksFormat reports whether the API server checks strings of the given format.
func ChecksFormat(format string) bool { return formats[strings.ReplaceAll(format, "-", "")] != nil }

func parses[T any](_ T, err error) bool { return err == nil }
