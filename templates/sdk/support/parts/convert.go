package parts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

var kinds = map[reflect.Type]schema.GroupVersionKind{}

// RegisterKind notes what some types encode as, given a pointer to each. Call it from init.
func RegisterKind(kind schema.GroupVersionKind, pointers ...any) {
	for _, pointer := range pointers {
		kinds[reflect.TypeOf(pointer).Elem()] = kind
	}
}

// Convert stores from in the value that target points to, by way of their JSON.
func Convert(from, target any) error {
	wanted, err := MeantTree(from)
	if err != nil {
		return err
	}
	targetType := reflect.TypeOf(target)
	relabel(targetType, wanted)
	data := wanted.JSON()
	err = json.Unmarshal(data, target, decoding, jsonv1.ReportErrorsWithLegacySemantics(false))
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		return describeMisfit(misfit, wanted)
	} else if err != nil {
		return err
	}
	heldData, err := sent(target)
	if err != nil || bytes.Equal(heldData, data) {
		return err
	}
	held, err := jsontree.Parse(heldData)
	if err != nil {
		return err
	}
	lost := lostPaths(targetType, wanted, held)
	if len(lost) == 0 {
		return nil
	}
	for i, path := range lost {
		lost[i] = cmp.Or(strings.TrimPrefix(path, "."), "the value")
	}
	return fmt.Errorf("%s would be lost", strings.Join(lost, ", "))
}

// relabel gives an object, or a list and its items, the apiVersion and kind of the type that it goes into.
func relabel(t reflect.Type, n *jsontree.Node) {
	kind, registered := kinds[pointee(t)]
	if !registered {
		return
	}
	for name, value := range map[string]string{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind} {
		if n.Get(name) != nil {
			n.Set(name, jsontree.NewString(value))
		}
	}
	for _, item := range n.Get("items").Items() {
		relabel(typeIn(typeIn(t, "items"), ""), item)
	}
}

func describeMisfit(misfit *json.SemanticError, n *jsontree.Node) error {
	var path string
	for step := range misfit.JSONPointer.Tokens() {
		i, err := strconv.Atoi(step)
		if n.Is(jsontree.Array) && err == nil && i < len(n.Children) {
			path, n = path+"["+step+"]", n.Children[i]
		} else {
			path, n = path+"."+step, n.Get(step)
		}
	}
	cause := cmp.Or(misfit.Err, fmt.Errorf("%.40s does not fit the type %v", n.JSON(), misfit.GoType))
	if path == "" {
		return cause
	}
	return fmt.Errorf("%s: %w", strings.TrimPrefix(path, "."), cause)
}

// lostPaths compares a value with what a Go value of type t has made of it. t is nil where no type is known.
// The paths start at that value, so the empty one means all of it.
func lostPaths(t reflect.Type, wanted, held *jsontree.Node) (lost []string) {
	isLeftOut := held == nil || held.Is(jsontree.Null)
	switch {
	case wanted.Is(jsontree.Null):
	case isLeftOut && t == nil, wanted.Is(jsontree.Array) && len(wanted.Children) != len(held.Items()):
		return []string{""}
	case wanted.Is(jsontree.Array):
		for i, item := range wanted.Children {
			for _, path := range lostPaths(typeIn(t, ""), item, held.Children[i]) {
				lost = append(lost, fmt.Sprintf("[%d]%s", i, path))
			}
		}
	case wanted.Is(jsontree.Object):
		byName := make(map[string]*jsontree.Node, len(held.Items()))
		for _, child := range held.Items() {
			byName[child.Name] = child
		}
		for _, child := range wanted.Children {
			for _, path := range lostPaths(typeIn(t, child.Name), child, byName[child.Name]) {
				lost = append(lost, "."+child.Name+path)
			}
		}
	case isLeftOut && !isZero(wanted), !isLeftOut && isRounded(wanted, held):
		return []string{""}
	}
	return lost
}

// isZero is true of the scalars that a field with omitempty holds, though it does not send them.
func isZero(n *jsontree.Node) bool {
	return slices.Contains([]string{`""`, "0", "false"}, string(n.Canonical()))
}

// isRounded is false for a scalar that a type only respells, as resource.Quantity does.
func isRounded(wanted, held *jsontree.Node) bool {
	if wanted.Text == held.Text {
		return false
	}
	if wanted.Is(jsontree.Number) && held.Is(jsontree.Number) {
		return !slices.Equal(wanted.Canonical(), held.Canonical())
	}
	was, err := time.Parse(time.RFC3339Nano, wanted.Text)
	is, _ := time.Parse(time.RFC3339Nano, held.Text)
	return err == nil && !was.Equal(is)
}
