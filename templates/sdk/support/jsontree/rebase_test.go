package jsontree

import "testing"

func TestRebase(t *testing.T) {
	for _, c := range []struct{ stored, before, after, want string }{
		{`{"a":1.0,"b":2,"status":3}`, `{"a":1,"b":2}`, `{"a":1,"c":4}`, `{"a":1.0,"status":3,"c":4}`},
		// The encoder invents a required member, which must not be written unless it was edited.
		{`{}`, `{"a":"","b":""}`, `{"a":"","b":"x"}`, `{"b":"x"}`},
		{
			`[{"name":"a","out":1},{"name":"b","out":2},{"v":1,"out":3}]`,
			`[{"name":"a"},{"name":"b"},{"v":1}]`,
			`[{"name":"b","v":5},{"name":"c"},{"v":2}]`,
			`[{"name":"b","out":2,"v":5},{"name":"c"},{"v":2,"out":3}]`,
		},
	} {
		var trees []*Node
		for _, text := range []string{c.stored, c.before, c.after} {
			tree, err := Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			trees = append(trees, tree)
		}
		if got := string(Rebase(trees[0], trees[1], trees[2]).JSON()); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
