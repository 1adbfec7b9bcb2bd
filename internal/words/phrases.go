package words

import (
	"slices"
	"strings"
	"unicode"
)

// Split cuts a name into its words: HTTPRouteRule into HTTP, Route and Rule.
func Split(name string) []string {
	var found []string
	runes, start := []rune(name), 0
	for i := 1; i < len(runes); i++ {
		// The last capital of a run starts the next word, unless only a plural's "s" follows.
		rest := runes[i+1:]
		isPlural := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
		beforeLower := len(rest) > 0 && unicode.IsLower(rest[0]) && !isPlural
		if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || beforeLower) {
			found, start = append(found, string(runes[start:i])), i
		}
	}
	return append(found, string(runes[start:]))
}

// Join puts one name after another, and says only once the words that end the first and start the second.
func Join(first, second string) string {
	a, b := Split(first), Split(second)
	for overlap := min(len(a), len(b)); overlap > 0; overlap-- {
		if slices.Equal(a[len(a)-overlap:], b[:overlap]) {
			return first + strings.Join(b[overlap:], "")
		}
	}
	return first + second
}

// Common returns the words that all the names end with or, failing that, start with. It may return nothing.
func Common(names []string) string {
	start, end := Split(names[0]), Split(names[0])
	for _, name := range names[1:] {
		other := Split(name)
		for len(end) > len(other) || !slices.Equal(end, other[len(other)-len(end):]) {
			end = end[1:]
		}
		for len(start) > len(other) || !slices.Equal(start, other[:len(start)]) {
			start = start[:len(start)-1]
		}
	}
	if len(end) > 0 {
		return strings.Join(end, "")
	}
	return strings.Join(start, "")
}

// StartsWith reports whether a name starts with the whole words of another.
func StartsWith(name, start string) bool {
	rest, found := strings.CutPrefix(name, start)
	return found && (rest == "" || !unicode.IsLower([]rune(rest)[0]))
}
