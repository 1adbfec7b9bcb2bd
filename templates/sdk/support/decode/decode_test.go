package decode_test

import (
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/decode"
	"github.com/crdgen/crdgen/templates/sdk/support/encode"
)

// port has the codec that the generator would write for a required name and optional numbers.
type port struct {
	Name    string
	Numbers []int32
	Unknown crd.Unknown
}

func (x *port) decode(d *decode.Decoder) {
	for d.Object(&x.Unknown, "name"); d.Next(); {
		switch string(d.Name()) {
		case "name":
			decode.String(&x.Name, d)
		case "numbers":
			decode.Slice(&x.Numbers, d, decode.Int)
		default:
			d.Keep()
		}
	}
}

func (x *port) encode(e *encode.Encoder) {
	start := e.Object()
	encode.Required(e, "name", &x.Name, encode.String, x.Unknown)
	encode.Slice(e, "numbers", x.Numbers, encode.Int)
	e.End(start, x.Unknown)
}

func TestEncodingGivesBackWhatWasDecoded(t *testing.T) {
	for _, text := range []string{
		`{}`,
		`{"name":""}`,
		`{"name":null,"numbers":null}`,
		`{"name":"a\"b","numbers":[],"Name":{"c":[9007199254740993]}}`,
	} {
		var p port
		assert.OK(t, decode.Unmarshal([]byte(text), p.decode))
		if got := assert.Must(encode.Marshal(p.encode))(t); string(got) != text {
			t.Errorf("%s comes back as %s", text, got)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		`{"numbers":[1,"a"]}`:      "numbers[1]: expected an integer",
		`{"numbers":[2147483648]}`: "numbers[0]: expected a 32-bit integer",
		`{"numbers":[null]}`:       "numbers[0]: a list item may not be null",
		`{} {}`:                    "after the JSON value",
	} {
		assert.Error(t, decode.Unmarshal([]byte(text), new(port).decode), want)
	}
}
