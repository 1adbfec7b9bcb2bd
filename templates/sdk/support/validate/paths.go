package validate

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// MergedMetadata says how server-side apply merges metadata.
var MergedMetadata = Schema{Properties: []Property{
	{Name: "annotations", Schema: &TextMap},
	{Name: "finalizers", Schema: &Schema{Set: true}},
	{Name: "labels", Schema: &TextMap},
	{Name: "ownerReferences", Schema: &Schema{Keys: []string{"uid"}, Elem: &Schema{Atomic: true}}},
}}

// FieldPaths lists, in order, the fields that applying the patch would own.
func (k *Kind) FieldPaths(patch json.Marshaler) ([]string, error) {
	root, err := jsontree.From(patch)
	if err != nil {
		return nil, err
	}
	root.Get("metadata").Delete("name")
	root.Get("metadata").Delete("namespace")
	var paths []string
	for _, child := range root.Children {
		switch child.Name {
		case "apiVersion", "kind":
		case "metadata":
			if len(child.Children) > 0 {
				paths = appendPaths(paths, "metadata", child, &MergedMetadata)
			}
		default:
			paths = appendPaths(paths, strings.TrimPrefix(segment(child.Name), "."), child, k.Schema.Member(child.Name))
		}
	}
	slices.Sort(paths)
	return paths, nil
}

func appendPaths(paths []string, path string, n *jsontree.Node, s *Schema) []string {
	if s == nil {
		s = &Anything
	}
	if s = s.Shape(); !s.Merges(n) || len(n.Children) == 0 {
		return append(paths, path)
	}
	for _, child := range n.Children {
		switch {
		case n.Kind == jsontree.Object:
			paths = appendPaths(paths, path+segment(child.Name), child, s.Member(child.Name))
		case s.Set:
			paths = append(paths, path+"["+s.identity(child)+"]")
		default:
			paths = appendPaths(paths, path+"["+s.identity(child)+"]", child, s.Elem)
		}
	}
	return paths
}

func segment(name string) string {
	if name == "" || strings.ContainsAny(name, ".[]\"\n") {
		return "[" + strconv.Quote(name) + "]"
	}
	return "." + name
}
