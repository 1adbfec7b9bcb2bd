package emit

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/graph"
)

// Introduction returns the sentence that says where a type is used. It returns nothing if the
// type's description starts with its name.
func Introduction(name string, d *graph.Decl, description string) string {
	switch {
	case strings.HasPrefix(description, name+" "):
		return ""
	case d.HasOnePath():
		return name + " is the type of " + d.Path + "."
	}
	return name + " is used in several places, such as " + d.Path + "."
}

// OutputOnlyNote returns the sentence for a field that inputs leave out, or nothing.
func OutputOnlyNote(field *graph.Field, topLevel bool) string {
	switch {
	case len(field.OutputOnlyAt) == 0:
		return ""
	case topLevel:
		return "Output only."
	}
	return "Output only at " + strings.Join(field.OutputOnlyAt, " and ") + "."
}

// InReadingOrder puts a kind's spec first and its status last, as people write them.
func InReadingOrder(s *graph.Struct) []*graph.Field {
	if s.Kind == nil {
		return s.Fields
	}
	rank := map[string]int{"spec": -1, "status": 1}
	return slices.SortedStableFunc(slices.Values(s.Fields), func(a, b *graph.Field) int {
		return rank[a.Key] - rank[b.Key]
	})
}
