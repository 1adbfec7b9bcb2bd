package codec

import (
	"encoding/binary"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

func (e *encoder) string(s string) {
	if isPlain(s) {
		e.buf = append(append(append(e.buf, '"'), s...), '"')
		return
	}
	// As in encoding/json, invalid UTF-8 is replaced and is not an error.
	start := len(e.buf)
	e.buf, _ = jsontext.AppendQuote(e.buf, s)
	e.escapeFrom(start)
}

// isPlain reports whether a string has only printing ASCII that needs no escape, as nearly all do.
// It looks at eight bytes at a time.
func isPlain(s string) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if s[i] < ' ' || s[i] > '~' || s[i] == '"' || s[i] == '\\' {
				return false
			}
		}
		return true
	}
	for i := 0; i < len(s)-8; i += 8 {
		if !arePlain(s[i:]) {
			return false
		}
	}
	return arePlain(s[len(s)-8:])
}

// arePlain tests the first eight bytes of a string together. The high bit of some byte is set in one of the
// terms if, in their order, a byte is not ASCII, is DEL, is below a space, is a quote or is a backslash.
func arePlain(s string) bool {
	const each = 0x0101010101010101
	word := binary.LittleEndian.Uint64([]byte(s[:8]))
	flags := word | (word + each) | (word - each*' ') | ((word ^ each*'"') - each) | ((word ^ each*'\\') - each)
	return flags&(each*0x80) == 0
}

// escapeFrom respells the last thing written for sigs.k8s.io/yaml, which reads JSON with a YAML parser.
func (e *encoder) escapeFrom(start int) {
	e.buf = append(e.buf[:start], document.EscapeForYAML(e.buf[start:])...)
}
