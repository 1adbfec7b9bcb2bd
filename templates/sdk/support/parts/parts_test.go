package parts

import "testing"

type coded interface{ text() *string }

// Nested stands for a generated struct, whose tags say less than its own codec does.
type Nested struct{ raw string }

func (n *Nested) text() *string { return &n.raw }

func init() {
	Register[coded](
		func(c any) ([]byte, error) { return []byte(*c.(coded).text()), nil },
		func(data []byte, c any) error { *c.(coded).text() = string(data); return nil },
	)
}

func TestCodecIsUsedButNotPromoted(t *testing.T) {
	var value struct {
		Nested
		Name  string
		Parts []Nested
		Free  any
	}
	const text = `{"Name":"a","Parts":[{"b":1}],"Free":9007199254740993}`
	if err := Unmarshal([]byte(`{"name":"other",`+text[1:]), &value); err != nil {
		t.Fatal(err)
	}
	if got, err := Marshal(value); err != nil || string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}
