package decode

import "encoding/binary"

// Allocation is the largest cost of decoding, and most of it is for strings.

// String reads a string.
func String[T ~string](p *T, d *Decoder) { *p = T(d.string()) }

// StringPtr reads an optional string. It is [Ptr] for the most common type.
func StringPtr(p **string, d *Decoder) {
	text := d.string()
	if d.sawNull {
		*p = nil
		return
	}
	if len(d.cells) == 0 {
		d.cells = make([]string, 16)
	}
	d.cells[0] = text
	*p = &d.cells[0]
	d.cells = d.cells[1:]
}

func (d *Decoder) string() string {
	v := d.value()
	if len(v) == 0 || v[0] != '"' {
		d.mismatch(v, "a string")
		return ""
	}
	text := d.unquote(v)
	if len(text) > 128 {
		return string(text)
	}
	recent := &d.recent[hash(text)%uint64(len(d.recent))]
	if *recent != string(text) {
		*recent = string(text)
	}
	return *recent
}

// hash looks at the two ends of a text alone, since a collision only costs an allocation.
func hash(text []byte) uint64 {
	sum := uint64(len(text))
	if len(text) >= 8 {
		sum += binary.LittleEndian.Uint64(text)*31 + binary.LittleEndian.Uint64(text[len(text)-8:])
	} else {
		for _, b := range text {
			sum = sum<<8 | uint64(b)
		}
	}
	return sum * 0x9e3779b97f4a7c15 >> 55
}
