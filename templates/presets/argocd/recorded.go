package argocd

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// The controller copies parts of the spec into the status, and the copy is not exact.

// recordedAs reports whether a record in the status is a copy of a part of the spec.
func recordedAs(wanted, recorded *jsontree.Node) bool {
	return withoutZeros(afterMergePatch(wanted)).Equal(withoutZeros(afterMergePatch(recorded)))
}

// recordedExactly is [recordedAs], where the copy has lost nothing that matters to Helm.
func recordedExactly(wanted, recorded *jsontree.Node) bool {
	return withoutZeros(wanted).Equal(withoutZeros(recorded))
}

// afterMergePatch returns a value as the controller's way of writing the status leaves it:
// without the members that are null, and with numbers rounded to float64.
func afterMergePatch(n *jsontree.Node) *jsontree.Node {
	if n == nil {
		return nil
	}
	result := &jsontree.Node{Kind: n.Kind, Name: n.Name, Text: n.Text}
	if n.Kind == jsontree.Number {
		rounded, _ := strconv.ParseFloat(n.Text, 64)
		result.Text = strconv.FormatFloat(rounded, 'e', -1, 64)
	}
	for _, child := range n.Children {
		if n.Kind == jsontree.Array || child.Kind != jsontree.Null {
			result.Children = append(result.Children, afterMergePatch(child))
		}
	}
	return result
}

// opaque lists the members that Argo CD holds as maps or as raw JSON, so that their zeros stay.
var opaque = []string{
	"annotations", "commonAnnotations", "commonLabels", "elements", "labels", "map",
	"matchLabels", "values", "valuesObject",
}

// withoutZeros returns a value as Argo CD's structs encode it, or nil if nothing is left of it.
func withoutZeros(n *jsontree.Node) *jsontree.Node {
	if n == nil || isZero(n) {
		return nil
	}
	if len(n.Children) == 0 || slices.Contains(opaque, n.Name) {
		return n
	}
	kept := &jsontree.Node{Kind: n.Kind, Name: n.Name}
	for _, child := range n.Children {
		value := withoutZeros(child)
		if n.Kind == jsontree.Array {
			value = cmp.Or(value, &jsontree.Node{Kind: jsontree.Null, Text: "null"})
		}
		if value != nil {
			kept.Children = append(kept.Children, value)
		}
	}
	if len(kept.Children) == 0 {
		return nil
	}
	return kept
}

func isZero(n *jsontree.Node) bool {
	switch n.Kind {
	case jsontree.Bool:
		return n.Text == "false"
	case jsontree.Number:
		return n.Key() == "0"
	case jsontree.String:
		return n.Text == ""
	}
	return len(n.Children) == 0
}
