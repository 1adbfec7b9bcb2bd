package document

import (
	"cmp"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Item is a value of a document that is not a list.
type Item struct {
	JSON jsontext.Value
	// These are the item's own or, since the API server can leave those out, what its list implies.
	APIVersion, Kind string
}

// header is as much of an object as tells what it is. Its fields take any value,
// since other tools' files may give the same keys other meanings.
type header struct {
	APIVersion jsontext.Value `json:"apiVersion"`
	Kind       jsontext.Value `json:"kind"`
	Metadata   jsontext.Value `json:"metadata"`
	Items      jsontext.Value `json:"items"`
}

// lenient leaves it to the reader of each item to judge its names and its text.
var lenient = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Flatten returns a document's value or, if that is an array or a List, its items at any depth.
func Flatten(data []byte) ([]Item, error) { return flatten(Item{JSON: data}) }

func flatten(item Item) ([]Item, error) {
	list := item.JSON
	switch item.JSON.Kind() {
	case 'n':
		return nil, nil
	case '[':
	case '{':
		var h header
		if err := jsonv2.Unmarshal(item.JSON, &h, lenient); err != nil {
			return nil, err
		}
		item.APIVersion, item.Kind = cmp.Or(text(h.APIVersion), item.APIVersion), cmp.Or(text(h.Kind), item.Kind)
		// A kind of its own may end in "List" and have items too, but a list never has a name.
		if h.Items.Kind() != '[' || item.Kind != "" && !strings.HasSuffix(item.Kind, "List") || hasName(h.Metadata) {
			return []Item{item}, nil
		}
		list = h.Items
	default:
		return []Item{{JSON: item.JSON}}, nil
	}
	var values []jsontext.Value
	if err := jsonv2.Unmarshal(list, &values, lenient); err != nil {
		return nil, err
	}
	var items []Item
	for _, value := range values {
		found, err := flatten(Item{
			JSON:       value,
			APIVersion: item.APIVersion,
			Kind:       strings.TrimSuffix(item.Kind, "List"),
		})
		if err != nil {
			return nil, err
		}
		items = append(items, found...)
	}
	return items, nil
}

func text(value jsontext.Value) string {
	unquoted, _ := jsontext.AppendUnquote(nil, value)
	return string(unquoted)
}

func hasName(metadata jsontext.Value) bool {
	var named struct {
		Name jsontext.Value `json:"name"`
	}
	return jsonv2.Unmarshal(metadata, &named, lenient) == nil && named.Name != nil
}
