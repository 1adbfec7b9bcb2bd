package naming

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// rules are the overrides of one package, by what they apply to. An override of a
// field applies wherever the field's struct is used, so that it splits no type.
// Only access is for one path alone.
type rules struct {
	bySlot map[slot][]rule
	// byClass holds the first override that names each class: the user's, if any.
	byClass map[class]rule
	// merged maps a class to an earlier one that was given the same name.
	merged map[class]class
	shapes map[slot]*ir.Schema
	// named lists the rules that name a type, the user's first.
	named  []rule
	access map[string]*access
}

type rule struct {
	*ir.Override
	site *site
}

// access is a tree of the paths that lead to output-only or one-shot fields.
type access struct {
	outputOnly, oneShot bool
	below               map[ir.Step]*access
}

func (a *access) at(steps ...ir.Step) *access {
	for _, step := range steps {
		if a.below[step] == nil {
			if a.below == nil {
				a.below = map[ir.Step]*access{}
			}
			a.below[step] = &access{}
		}
		a = a.below[step]
	}
	return a
}

// bind finds the site of each override. The user's come before the preset's.
func (n *namer) bind(overrides []*ir.Override, matched map[*ir.Override]bool) error {
	n.rules = rules{bySlot: map[slot][]rule{}, byClass: map[class]rule{}, merged: map[class]class{}, access: map[string]*access{}}
	for kind := range n.roots {
		n.rules.access[kind] = &access{}
		n.rules.access[kind].at(ir.Member("status")).outputOnly = true
	}
	overrides = slices.DeleteFunc(slices.Clone(overrides), func(o *ir.Override) bool {
		root := n.roots[o.Path.Kind]
		return root == nil || !o.Covers(root.resource)
	})
	faults := []error{n.bindShapes(overrides)}
	var bound []rule
	for _, o := range overrides {
		r := rule{o, n.resolve(o.Path)}
		if r.site == nil {
			continue
		}
		matched[o] = true
		if err := r.check(); err == nil {
			bound = append(bound, r)
		} else if !o.Preset {
			faults = append(faults, r.fault(err))
		}
	}
	for _, r := range bound {
		if r.TypeName != "" {
			faults = append(faults, n.bindName(r))
		}
	}
	for _, r := range bound {
		if r.site.parent != nil {
			at := n.slot(r.site)
			n.rules.bySlot[at] = append(n.rules.bySlot[at], r)
		}
		if _, taken := n.rules.byClass[n.class(r.site)]; !taken && isTyped(r.site.schema) && slices.Contains(n.rules.named, r) {
			n.rules.byClass[n.class(r.site)] = r
		}
	}
	for _, r := range slices.Backward(bound) {
		if r.OutputOnly != nil {
			n.rules.access[r.Path.Kind].at(r.Path.Steps...).outputOnly = *r.OutputOnly
		}
		if r.OneShot {
			n.rules.access[r.Path.Kind].at(r.Path.Steps...).oneShot = true
		}
	}
	return errors.Join(faults...)
}

func (r rule) fault(err error) error { return fmt.Errorf("the override of %s: %w", r.Path, err) }

func (r rule) check() error {
	s, isField := r.site.schema, r.site.parent != nil && r.site.step.From == ir.Object
	switch {
	case r.TypeName != "" && s.Form != ir.Object && !canBeEnum(s):
		return errors.New(`only an object, a string or a number can have a type name; end the path in "[]" or "{}" to name the elements of a list or a map`)
	case len(r.Values) > 0 && s.Form != ir.String:
		return errors.New("only a plain string can have known values")
	case !isField && (r.FieldName != "" || r.OutputOnly != nil):
		return errors.New("fieldName and outputOnly need the path of a field")
	case r.OneShot && len(r.Path.Steps) != 1:
		return errors.New("only a top-level field can be oneShot")
	case s.Form == ir.List && r.GoType != nil:
		return errors.New(`this is a list; end the path in "[]" to give its items the type`)
	case r.site.parent == nil && r.GoType != nil:
		return errors.New("a kind cannot be an existing Go type")
	case r.Shape != nil && !r.site.reshaped:
		return errors.New("only a free-form value can be given a shape")
	}
	return nil
}

// bindName lets one name stand on several paths, if their shapes are equal.
func (n *namer) bindName(r rule) error {
	i := slices.IndexFunc(n.rules.named, func(other rule) bool { return other.TypeName == r.TypeName })
	if i >= 0 {
		first := n.rules.named[i].site
		if n.shapes.of(first.schema) != n.shapes.of(r.site.schema) || first.parent == nil || r.site.parent == nil {
			if r.Preset {
				return nil
			}
			return r.fault(fmt.Errorf("the name %s is also given to %s, which has another shape", r.TypeName, first.path()))
		}
		if from, to := n.class(r.site), n.class(first); from != to && isTyped(first.schema) {
			n.rules.merged[from] = to
		}
	}
	n.rules.named = append(n.rules.named, r)
	return nil
}

// ruleAt returns the override of a site that has what is wanted: the user's before
// the preset's, and one for this very path before one for another use of the field.
func (n *namer) ruleAt(s *site, wanted func(rule) bool) (best rule, found bool) {
	if len(n.rules.bySlot) == 0 || s.parent == nil {
		return rule{}, false
	}
	for _, r := range n.rules.bySlot[n.slot(s)] {
		if wanted(r) && (!found || r.Preset == best.Preset && r.site.path() == s.path()) {
			best, found = r, true
		}
	}
	return best, found
}

// givenName returns the type name that the user's, or else the preset's, overrides give a site.
func (n *namer) givenName(s *site, preset bool) string {
	r, found := n.ruleAt(s, func(r rule) bool { return r.Preset == preset && slices.Contains(n.rules.named, r) })
	if !found && isTyped(s.schema) {
		r, found = n.rules.byClass[n.class(s)]
	}
	if !found || r.Preset != preset {
		return ""
	}
	return r.TypeName
}
