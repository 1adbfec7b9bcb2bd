package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/source"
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

// selected applies each source's own selection, and then that for all.
func (o Options) selected(sources []Source, all []located) ([]located, error) {
	of := func(index int) (resources []*ir.Resource) {
		for _, r := range all {
			if r.sourceIndex == index {
				resources = append(resources, r.Resource)
			}
		}
		return resources
	}
	var chosen []*ir.Resource
	for i, s := range sources {
		own, err := s.Selection.Apply(of(i))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s, err)
		}
		chosen = append(chosen, own...)
	}
	chosen, err := o.Selection.Apply(chosen)
	if err != nil {
		return nil, err
	}
	isChosen := func(r *ir.Resource) bool { return slices.Contains(chosen, r) }
	for i, s := range sources {
		if found := of(i); len(found) > 0 && !slices.ContainsFunc(found, isChosen) {
			const advice = "; in crdgen.yaml, a source can have selectors of its own"
			o.Warn("the selectors leave nothing of " + s.String() + advice)
		} else if len(found) == 0 && source.IsChart(s.Name) {
			o.Warn(s.String() + " renders no CRD; the chart may need values for that")
		}
	}
	return slices.DeleteFunc(all, func(r located) bool { return !isChosen(r.Resource) }), nil
}
