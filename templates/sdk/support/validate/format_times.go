package validate

import (
	"strings"
	"time"
)

func init() {
	formats["date"] = isDate
	formats["datetime"] = isDateTime
	formats["duration"] = isDuration
}

func isDate(text string) bool { return parses(time.Parse(time.DateOnly, text)) }

func isDateTime(text string) bool {
	parts := strings.Split(strings.ToLower(text), "t")
	return len(parts) > 1 && isDate(parts[0]) &&
		matches(`^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)$`, parts[1])
}

func isDuration(text string) bool {
	// One count with a unit, anywhere in the text, is enough for the server.
	const countedUnit = `(?i)\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)($|[^a-zµ])|nano|micro|milli|sec|min|hour|day|week)`
	return parses(time.ParseDuration(text)) || matches(countedUnit, text)
}
