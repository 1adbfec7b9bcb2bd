package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"sigs.k8s.io/yaml"
)

// upsetsYAML reports whether a YAML parser refuses a character, or takes it for a line break.
func upsetsYAML(r rune) bool {
	return 0x7f <= r && r <= 0x9f || r == 0x2028 || r == 0x2029 || r == 0xfeff || r == 0xfffe || r == 0xffff
}

// ToYAML converts JSON to YAML, quoting the strings that YAML 1.1 would misread.
func ToYAML(data []byte) ([]byte, error) {
	data = EscapeForYAML(data)
	// The converter leaves this key unquoted, which makes it a merge. JSON is YAML too.
	if bytes.Contains(data, []byte(`"<<":`)) || bytes.Contains(data, []byte(`"\u003c\u003c":`)) {
		var indented bytes.Buffer
		err := json.Indent(&indented, append(slices.Clip(data), '\n'), "", "  ")
		return indented.Bytes(), err
	}
	return yaml.JSONToYAML(data)
}

// EscapeForYAML returns the same JSON value, spelled so that a YAML parser agrees.
func EscapeForYAML(data []byte) []byte {
	// These are their first bytes, which are much faster to look for.
	if !slices.ContainsFunc([]byte{0x7f, 0xc2, 0xe2, 0xef}, func(first byte) bool {
		return bytes.IndexByte(data, first) >= 0
	}) {
		return data
	}
	var escaped []byte
	copied := 0
	for i, b := range data {
		if b < 0x7f {
			continue
		}
		if r, size := utf8.DecodeRune(data[i:]); upsetsYAML(r) {
			escaped, copied = fmt.Appendf(append(escaped, data[copied:i]...), `\u%04x`, r), i+size
		}
	}
	if escaped == nil {
		return data
	}
	return append(escaped, data[copied:]...)
}
