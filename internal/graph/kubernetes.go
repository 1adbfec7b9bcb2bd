package graph

import (
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/kubetypes"
)

// kubernetesType returns the type of Kubernetes' own that the site's schema is a copy of, or nil.
func (s *site) kubernetesType() *kubetypes.Type {
	if s.schema.Form != ir.Object || s.parent == nil {
		return nil
	}
	if !s.wasCompared {
		s.wasCompared = true
		field := s.field()
		s.copyOf = field.parent.kubernetesType().Member(field.step.Name, s.schema)
		isKindsOwn := s.parent.parent == nil && IsKindsOwn(s.step.Name)
		if s.copyOf == nil && !isKindsOwn {
			s.copyOf = kubetypes.Recognise(s.schema, s.label)
		}
	}
	return s.copyOf
}

// IsKindsOwn reports whether the type of a top-level member goes by the name of its kind.
func IsKindsOwn(key string) bool { return key == "spec" || key == "status" }

// kubernetesClass returns the class that a site has in common with all equal copies of its type,
// whatever their properties are called. A struct with an override of a field stays apart from
// those, since the override would spread to them all.
func (b *builder) kubernetesClass(s *site) (c class, isCopy bool) {
	if s.kubernetesType() == nil || b.rules.holders[b.class(s)] {
		return class{}, false
	}
	// No property has a label with a space.
	return class{"copy of " + s.kubernetesType().Name, b.shapes.Of(s.schema)}, true
}
