package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// Selection narrows the resources. An empty list lets all through.
type Selection struct{ Groups, Kinds, Versions []string }

// Apply returns the selected resources. Each value has to match one of the resources
// that the selectors before it left.
func (s Selection) Apply(resources []*ir.Resource) ([]*ir.Resource, error) {
	selectors := []struct {
		noun   string
		values []string
		of     func(*ir.Resource) string
	}{
		{"group", s.Groups, func(r *ir.Resource) string { return r.Group }},
		{"kind", s.Kinds, func(r *ir.Resource) string { return r.Kind }},
		{"version", s.Versions, func(r *ir.Resource) string { return r.Version }},
	}
	for _, selector := range selectors {
		if len(selector.values) == 0 {
			continue
		}
		var present []string
		for _, r := range resources {
			present = append(present, selector.of(r))
		}
		slices.Sort(present)
		for _, value := range selector.values {
			if !containsFold(present, value) {
				return nil, fmt.Errorf("the %s %q matches nothing; the sources have: %s",
					selector.noun, value, strings.Join(slices.Compact(present), ", "))
			}
		}
		resources = slices.DeleteFunc(slices.Clone(resources), func(r *ir.Resource) bool {
			return !containsFold(selector.values, selector.of(r))
		})
	}
	return resources, nil
}

func containsFold(list []string, value string) bool {
	return slices.ContainsFunc(list, func(item string) bool {
		return strings.EqualFold(strings.TrimSpace(item), strings.TrimSpace(value))
	})
}
