package jsontree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var anyNames = jsontext.AllowDuplicateNames(true)

// Parse reads one JSON value.
func Parse(data []byte) (*Node, error) {
	p := parser{tokens: jsontext.NewDecoder(bytes.NewBuffer(data), anyNames), text: string(data)}
	return p.value()
}

// From returns the tree of a value's encoding.
func From(value json.Marshaler) (*Node, error) {
	data, err := value.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

type parser struct {
	tokens  *jsontext.Decoder
	text    string  // the input, which scalars are slices of
	unused  []Node  // nodes are allocated in batches
	pending []*Node // children of the containers that are still open
}

func (p *parser) value() (*Node, error) {
	if len(p.unused) == 0 {
		p.unused = make([]Node, min(32, len(p.text)/4+1))
	}
	n := &p.unused[0]
	p.unused = p.unused[1:]
	switch p.tokens.PeekKind() {
	case '{':
		n.Kind = Object
		return n, p.children(n, '}')
	case '[':
		n.Kind = Array
		return n, p.children(n, ']')
	case '"':
		n.Kind = String
	case '0':
		n.Kind = Number
	case 'n':
		n.Kind = Null
	default:
		n.Kind = Bool
	}
	var err error
	n.Text, err = p.scalar()
	return n, err
}

func (p *parser) scalar() (string, error) {
	v, err := p.tokens.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(p.tokens.InputOffset())
	text := p.text[end-len(v) : end]
	if text[0] != '"' {
		return text, nil
	}
	if !strings.Contains(text, `\`) {
		return text[1 : len(text)-1], nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, text)
	return string(unquoted), err
}

func (p *parser) children(n *Node, closing jsontext.Kind) error {
	_, err := p.tokens.ReadToken()
	if err != nil {
		return err
	}
	first := len(p.pending)
	for p.tokens.PeekKind() != closing {
		var name string
		if n.Kind == Object {
			if name, err = p.scalar(); err != nil {
				return err
			}
		}
		child, err := p.value()
		if err != nil {
			return err
		}
		child.Name = name
		p.pending = append(p.pending, child)
	}
	n.Children, p.pending = slices.Clone(p.pending[first:]), p.pending[:first]
	_, err = p.tokens.ReadToken()
	return err
}

// Member is a member of an object, with its value still encoded.
type Member struct {
	Name  string
	Value []byte
}

// Members splits an encoded object without looking into its values, which are
// slices of data.
func Members(data []byte) ([]Member, error) {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(data), anyNames)
	if _, err := tokens.ReadToken(); err != nil {
		return nil, err
	}
	var members []Member
	for tokens.PeekKind() != '}' {
		token, err := tokens.ReadToken()
		if err != nil {
			return nil, err
		}
		member := Member{Name: token.String()}
		if member.Value, err = tokens.ReadValue(); err != nil {
			return nil, err
		}
		members = append(members, member)
	}
	return members, nil
}
