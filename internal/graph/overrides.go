package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// rules are the overrides of one package, by what they apply to. An override of a field
// applies wherever the field's struct is used, so that it splits no type. Only what makes
// a field output-only or one-shot is for one path alone.
type rules struct {
	byField map[fieldClass][]rule
	// holders holds the classes of the structs that have such a field.
	holders map[class]bool
	// byClass holds the first override that names each class: the user's, if any.
	byClass map[class]rule
	// merged maps a class to an earlier one that was given the same name.
	merged map[class]class
	// givenShapes holds the schemas that overrides give to free-form values.
	givenShapes map[fieldClass]*ir.Schema
	// named lists the rules that name a type, the user's first.
	named []rule
	// access holds a tree for each kind.
	access map[string]*access
}

// rule is an override, with the site at its path.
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
func (b *builder) bind(overrides []*ir.Override, matched map[*ir.Override]bool) error {
	b.rules = rules{
		byField: map[fieldClass][]rule{},
		holders: map[class]bool{},
		byClass: map[class]rule{},
		merged:  map[class]class{},
		access:  map[string]*access{},
	}
	for kind := range b.roots {
		b.rules.access[kind] = &access{}
		b.rules.access[kind].at(ir.Member("status")).outputOnly = true
	}
	overrides = slices.DeleteFunc(slices.Clone(overrides), func(o *ir.Override) bool {
		root := b.roots[o.Path.Kind]
		return root == nil || !o.Covers(root.resource)
	})
	faults := []error{b.bindShapes(overrides)}
	var bound []rule
	for _, o := range overrides {
		r := rule{o, b.resolve(o.Path)}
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
			faults = append(faults, b.bindName(r))
		}
	}
	for _, r := range bound {
		if r.site.parent != nil {
			at := b.fieldClass(r.site)
			b.rules.byField[at] = append(b.rules.byField[at], r)
			b.rules.holders[at.holder] = true
		}
		_, taken := b.rules.byClass[b.class(r.site)]
		if !taken && isTyped(r.site.schema) && slices.Contains(b.rules.named, r) {
			b.rules.byClass[b.class(r.site)] = r
		}
	}
	for _, r := range slices.Backward(bound) {
		if r.OutputOnly != nil {
			b.rules.access[r.Path.Kind].at(r.Path.Steps...).outputOnly = *r.OutputOnly
		}
		if r.OneShot {
			b.rules.access[r.Path.Kind].at(r.Path.Steps...).oneShot = true
		}
	}
	return errors.Join(faults...)
}

func (r rule) fault(err error) error { return fmt.Errorf("the override of %s: %w", r.Path, err) }

func (r rule) check() error {
	s, isField := r.site.schema, r.site.parent != nil && r.site.step.From == ir.Object
	switch {
	case r.TypeName != "" && s.Form != ir.Object && !canBeEnum(s):
		return errors.New(`only an object, a string or a number can have a type name; ` +
			`end the path in "[]" or "{}" to name the elements of a list or a map`)
	case len(r.Values) > 0 && s.Form != ir.String:
		return errors.New("only a plain string can have known values")
	case !isField && (r.FieldName != "" || r.OutputOnly != nil):
		return errors.New("fieldName and outputOnly need the path of a field")
	case r.OneShot && len(r.Path.Steps) != 1:
		return errors.New("only a top-level field can be oneShot")
	case s.Form == ir.List && r.External != nil:
		return errors.New(`this is a list; end the path in "[]" to give its items the type`)
	case r.site.parent == nil && r.External != nil:
		return errors.New("a kind cannot be an existing type")
	case r.Shape != nil && !r.site.reshaped:
		return errors.New("only a free-form value can be given a shape")
	}
	return nil
}

// bindName lets one name stand on several paths, if their shapes are equal.
func (b *builder) bindName(r rule) error {
	i := slices.IndexFunc(b.rules.named, func(other rule) bool { return other.TypeName == r.TypeName })
	if i >= 0 {
		first := b.rules.named[i].site
		if b.shapes.Of(first.schema) != b.shapes.Of(r.site.schema) || first.parent == nil || r.site.parent == nil {
			if r.Preset {
				return nil
			}
			return r.fault(fmt.Errorf("the name %s is also given to %s, which has another shape",
				r.TypeName, first.path()))
		}
		if from, to := b.class(r.site), b.class(first); from != to && isTyped(first.schema) {
			b.rules.merged[from] = to
		}
	}
	b.rules.named = append(b.rules.named, r)
	return nil
}

// ruleAt returns the override of a site that has what is wanted: the user's before
// the preset's, and one for this very path before one for another use of the field.
func (b *builder) ruleAt(s *site, wanted func(rule) bool) (best rule, found bool) {
	if len(b.rules.byField) == 0 || s.parent == nil {
		return rule{}, false
	}
	for _, r := range b.rules.byField[b.fieldClass(s)] {
		if wanted(r) && (!found || r.Preset == best.Preset && r.site.path() == s.path()) {
			best, found = r, true
		}
	}
	return best, found
}

// givenName returns the type name that the user's, or else the preset's, overrides give a site.
func (b *builder) givenName(s *site, preset bool) string {
	r, found := b.ruleAt(s, func(r rule) bool { return r.Preset == preset && slices.Contains(b.rules.named, r) })
	if !found && isTyped(s.schema) {
		r, found = b.rules.byClass[b.class(s)]
	}
	if !found || r.Preset != preset {
		return ""
	}
	return r.TypeName
}
