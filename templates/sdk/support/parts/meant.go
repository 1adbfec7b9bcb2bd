package parts

import (
	"reflect"
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Meant returns a value's JSON, less what its Go type invents. Kubernetes' types cannot leave out a
// struct that they hold by value, so they send such things as "resources": {} and "divisor": "0".
func Meant(value any) ([]byte, error) {
	if data, err := ownJSON(value); data != nil || err != nil {
		return data, err
	}
	tree, err := withoutInvented(value)
	return tree.JSON(), err
}

// MeantTree is [Meant], parsed.
func MeantTree(value any) (*jsontree.Node, error) {
	data, err := ownJSON(value)
	if err != nil {
		return nil, err
	} else if data == nil {
		return withoutInvented(value)
	}
	return jsontree.Parse(data)
}

// withoutInvented is for a value that is not one of the SDK's own structs.
func withoutInvented(value any) (*jsontree.Node, error) {
	data, err := Marshal(value)
	if err != nil {
		return nil, err
	}
	tree, err := jsontree.Parse(data)
	if err != nil {
		return nil, err
	}
	removeInvented(reflect.ValueOf(value), tree)
	return tree, nil
}

// sent returns a value's JSON, with what its Go type invents.
func sent(value any) ([]byte, error) {
	if data, err := ownJSON(value); data != nil || err != nil {
		return data, err
	}
	return Marshal(value)
}

func removeInvented(v reflect.Value, n *jsontree.Node) {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.Struct && n.Is(jsontree.Object):
		members := membersOf(v.Type())
		n.Children = slices.DeleteFunc(n.Children, func(child *jsontree.Node) bool {
			m, declared := members[child.Name]
			return declared && isInvented(v, m, child)
		})
		addUnknown(v, members, n)
	case v.Kind() == reflect.Slice && n.Is(jsontree.Array) && v.Len() == len(n.Children):
		for i, child := range n.Children {
			removeInvented(v.Index(i), child)
		}
	case v.Kind() == reflect.Map && n.Is(jsontree.Object) && v.Type().Key().Kind() == reflect.String:
		for _, child := range n.Children {
			removeInvented(v.MapIndex(reflect.ValueOf(child.Name).Convert(v.Type().Key())), child)
		}
	}
}

// isInvented also removes what is invented inside the member.
func isInvented(holder reflect.Value, m member, n *jsontree.Node) bool {
	field, err := holder.FieldByIndexErr(m.Index)
	if err != nil {
		return false
	}
	removeInvented(field, n)
	return !m.omitZero && len(n.Children) == 0 && (m.omitEmpty || n.Is(jsontree.Null)) && field.IsZero()
}

// addUnknown adds the unknown members of a nested struct that [Marshal] cannot know: one
// that is embedded, or that is from another SDK.
func addUnknown(v reflect.Value, members map[string]member, n *jsontree.Node) {
	field, found := v.Type().FieldByName("Unknown")
	if !found || field.Tag != `json:"-"` || field.Type.Name() != "Unknown" || hasJSONMethods(v.Type()) {
		return
	}
	unknown, err := v.FieldByIndexErr(field.Index)
	if err != nil || unknown.Kind() != reflect.Map {
		return
	}
	for name, encoded := range unknown.Seq2() {
		value, err := jsontree.Parse(encoded.Bytes())
		if _, declared := members[name.String()]; err == nil && !declared && n.Get(name.String()) == nil {
			n.Set(name.String(), value)
		}
	}
}
