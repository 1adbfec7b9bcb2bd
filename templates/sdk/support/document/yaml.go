package document

import (
	"fmt"
	"regexp"
	"unicode/utf8"

	"sigs.k8s.io/yaml"
)

// A YAML parser refuses these characters, or takes them for line breaks.
var rawInJSONOnly = regexp.MustCompile(`[\x{7f}-\x{9f}\x{2028}\x{2029}\x{feff}\x{fffe}\x{ffff}]`)

// ToYAML converts JSON to YAML, quoting the strings that YAML 1.1 would misread.
func ToYAML(data []byte) ([]byte, error) { return yaml.JSONToYAML(EscapeForYAML(data)) }

// EscapeForYAML returns the same JSON value, spelled so that a YAML parser agrees.
func EscapeForYAML(data []byte) []byte {
	return rawInJSONOnly.ReplaceAllFunc(data, func(character []byte) []byte {
		r, _ := utf8.DecodeRune(character)
		return fmt.Appendf(nil, `\u%04x`, r)
	})
}
