package jsontree

import "testing"

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		`{ "b": 1, "a": {"d": [], "c": null}, "b": 2 }`:       `{"a":{"c":null,"d":[]},"b":2}`,
		`"\u0026\u003c\/\u00e9\n"`:                            `"&</é\n"`,
		`[1.0, 1e3, 1.50, -0, -0.0, 0e9, 1E-7, 100]`:          `[1,1000,1.5,0,0,0,1e-7,100]`,
		`[9007199254740993, 1000000000000000000000]`:          `[9007199254740993,1e+21]`,
		`[0.1000000000000000000001, 1e999, 1e-999]`:           `[0.1000000000000000000001,1e999,1e-999]`,
		`[-9223372036854775808, 123456789012345678901234567]`: `[-9223372036854775808,123456789012345678901234567]`,
		`{"not": json`: `{"not": json`,
	} {
		if got := string(Canonical([]byte(text))); got != want || string(Canonical([]byte(got))) != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
