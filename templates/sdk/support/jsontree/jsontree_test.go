package jsontree

import "testing"

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a": 1, "b": [1.0, "\u0041"]}`, `{"b":[1e0,"A"],"a":1}`, true},
		{`9007199254740993`, `9007199254740992`, false},
		{`[1, 2]`, `[2, 1]`, false},
		{`{"a": null}`, `{}`, false},
		{`"1"`, `1`, false},
	} {
		a, errA := Parse([]byte(c.a))
		b, errB := Parse([]byte(c.b))
		if errA != nil || errB != nil || a.Equal(b) != c.equal {
			t.Errorf("%s and %s: got %t (%v, %v)", c.a, c.b, !c.equal, errA, errB)
		}
	}
}

func TestEditing(t *testing.T) {
	n, _ := Parse([]byte(`{"z": 1.50, "a": {"b": 1}, "c": null}`))
	n.Get("a").Delete("b")
	n.Get("missing", "deeper").Delete("b")
	n.Ensure("c").Set("d", n.Get("z"))
	if got, want := string(n.JSON()), `{"z":1.50,"a":{},"c":{"d":1.50}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
