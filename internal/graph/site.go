package graph

import (
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/kubetypes"
	"github.com/crdgen/crdgen/internal/shapes"
	"github.com/crdgen/crdgen/internal/words"
)

// site is a schema at one path. A type is declared for the first site that needs it.
type site struct {
	resource *ir.Resource
	schema   *ir.Schema
	parent   *site
	step     ir.Step
	// label is the name of the nearest property, in the singular for an element of a collection.
	label string
	// reshaped is set where an override gave a free-form value this schema.
	reshaped bool
	inStatus bool
	// These two cache the answer of kubernetesType.
	wasCompared bool
	copyOf      *kubetypes.Type
}

// class is equal for the sites that share a type, unless a name says otherwise.
type class struct {
	label string
	shape shapes.Shape
}

// fieldClass is equal for the sites that one field of one class of structs leads to.
type fieldClass struct {
	holder class
	steps  string
}

func rootSite(r *ir.Resource) *site {
	// No property has such a label, so a kind shares its type with nothing.
	return &site{resource: r, schema: r.Schema, label: "kind " + r.Kind}
}

func (s *site) path() string {
	if s.parent == nil {
		return s.resource.Kind
	}
	return s.parent.path() + s.step.String()
}

// field returns the site of the nearest property: s itself, or the collection it is in.
func (s *site) field() *site {
	for s.parent != nil && s.step.From != ir.Object {
		s = s.parent
	}
	return s
}

// isTyped reports whether the schema has a declared type without being told to.
func isTyped(s *ir.Schema) bool {
	return s.Form == ir.Object || len(s.Enum) > 0 && canBeEnum(s)
}

func canBeEnum(s *ir.Schema) bool {
	return s.Form == ir.String || s.Form == ir.Int32 || s.Form == ir.Int64 || s.Form == ir.Float
}

func (b *builder) class(s *site) class {
	c := class{s.label, b.shapes.Of(s.schema)}
	if merged, ok := b.rules.merged[c]; ok {
		return merged
	}
	return c
}

func (b *builder) fieldClass(s *site) fieldClass {
	steps := s.step.String()
	for ; s.step.From != ir.Object; s = s.parent {
		steps = s.parent.step.String() + steps
	}
	return fieldClass{b.class(s.parent), steps}
}

// child takes one step, or returns nil if there is nothing there.
func (b *builder) child(parent *site, step ir.Step) *site {
	if parent.schema.Form != step.From {
		return nil
	}
	s := &site{resource: parent.resource, parent: parent, step: step, inStatus: parent.inStatus}
	if step.From == ir.Object {
		if parent.parent == nil && ir.IsHeader(step.Name) {
			return nil
		}
		s.schema, s.label = parent.schema.Property(step.Name), b.label(step.Name)
		s.inStatus = s.inStatus || parent.parent == nil && step.Name == "status"
	} else if s.schema, s.label = parent.schema.Elem, parent.label; parent.step.From == ir.Object {
		s.label = words.Singular(parent.label)
	}
	if s.schema == nil {
		return nil
	}
	if s.schema.Form == ir.FreeForm && len(b.rules.givenShapes) > 0 {
		if given := b.rules.givenShapes[b.fieldClass(s)]; given != nil {
			s.schema, s.reshaped = given, true
		}
	}
	return s
}

func (b *builder) label(property string) string {
	label, ok := b.labels[property]
	if !ok {
		label = words.Name(property)
		b.labels[property] = label
	}
	return label
}

// resolve returns the site at a path, or nil.
func (b *builder) resolve(path ir.Path) *site {
	s := b.roots[path.Kind]
	for i := 0; s != nil && i < len(path.Steps); i++ {
		s = b.child(s, path.Steps[i])
	}
	return s
}

func (b *builder) resolveText(text string) *site {
	path, err := ir.ParsePath(text)
	if err != nil {
		return nil
	}
	return b.resolve(path)
}
