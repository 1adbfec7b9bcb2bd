package openapi

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/ir"
)

// MaxDepth is how many levels a schema may have.
const MaxDepth = 128

// ErrTooDeep refuses a schema with more levels than [MaxDepth].
var ErrTooDeep = fmt.Errorf("the schema is nested more than %d levels deep, which is crdgen's limit", MaxDepth)

type props = apiextensionsv1.JSONSchemaProps

type walker struct {
	path  ir.Path
	depth int
	// inBranch is set below allOf, anyOf, oneOf and not, where schemas only constrain.
	inBranch bool
	// followRefs is set for an override's shape. A CRD may not use $ref.
	followRefs bool
	// resolve is set for a schema that [Spell] wrote.
	resolve func(name string) (*ir.Schema, error)
	// unpruned is set for a CRD whose server keeps every member, as under v1beta1.
	unpruned bool
	warnings []string
	err      error
}

// Shape walks the schema that an override gives to a free-form value.
func Shape(p *apiextensionsv1.JSONSchemaProps) (*ir.Schema, error) {
	w := walker{path: ir.Path{Kind: "shape"}, followRefs: true}
	s := w.schema(p)
	if w.err == nil && len(w.warnings) > 0 {
		w.err = fmt.Errorf("%s", w.warnings[0])
	}
	return s, w.err
}

func (w *walker) root(validation *apiextensionsv1.CustomResourceValidation) *ir.Schema {
	p := props{XPreserveUnknownFields: new(true)}
	if validation != nil && validation.OpenAPIV3Schema != nil {
		p = *validation.OpenAPIV3Schema
	}
	p.Type, p.XEmbeddedResource, p.XIntOrString = "object", false, false
	// Of metadata, a CRD may only constrain the name, which the server can make up.
	metadata := p.Properties["metadata"]
	p.Properties = maps.Clone(p.Properties)
	delete(p.Properties, "metadata")
	for _, name := range []string{"generateName", "name"} {
		if limited, ok := metadata.Properties[name]; ok {
			setProperty(&p, "metadata", func(metadata *props) {
				metadata.Type, metadata.XPreserveUnknownFields = "object", new(true)
				setProperty(metadata, name, func(p *props) { *p = limited })
			})
		}
	}
	s := w.schema(&p)
	s.Form = ir.Object
	s.Required = slices.DeleteFunc(s.Required, ir.IsHeader)
	s.Properties = slices.DeleteFunc(s.Properties, func(p ir.Property) bool {
		return ir.IsHeader(p.Name) && p.Limits == ir.NoLimits && len(p.Properties) == 0
	})
	return s
}

func setProperty(parent *props, name string, edit func(*props)) {
	if parent.Properties == nil {
		parent.Properties = map[string]props{}
	}
	property := parent.Properties[name]
	edit(&property)
	parent.Properties[name] = property
}

func (w *walker) child(step ir.Step, p *props) *ir.Schema {
	w.path.Steps = append(w.path.Steps, step)
	s := w.schema(p)
	w.path.Steps = w.path.Steps[:len(w.path.Steps)-1]
	return s
}

func (w *walker) schema(p *props) *ir.Schema {
	s := &ir.Schema{
		Type:     ir.JSONType(p.Type),
		Doc:      splitDeprecation(p.Description),
		Nullable: p.Nullable,
		Open:     p.XPreserveUnknownFields != nil && *p.XPreserveUnknownFields,
		Resource: p.XEmbeddedResource,
		Atomic:   p.XMapType != nil && *p.XMapType == "atomic",
		Written:  written(p),
		Limits:   ir.NoLimits,
	}
	w.depth++
	defer func() { w.depth-- }()
	if w.depth > MaxDepth && w.err == nil {
		w.err = fmt.Errorf("%.100s...: %w", w.path, ErrTooDeep)
	}
	if w.err != nil {
		return s
	}
	if p.Ref != nil && w.followRefs {
		s.Ref = *p.Ref
		return s
	}
	if p.Ref != nil && w.resolve != nil {
		return w.resolved(p, s)
	}
	if w.unpruned && !w.inBranch && opensWithoutPruning(p) {
		s.Open = true
	}
	if p.XIntOrString {
		s.Type = ir.IntOrStringType
	}
	if p.Default != nil && len(p.Default.Raw) > 0 {
		if s.Default = canonical(*p.Default); !fitsType(s.Default, s.Type) {
			w.warnings = append(w.warnings, fmt.Sprintf("%s: the default %.40s is not of type %s, so it is ignored",
				w.path, s.Default, s.Type))
			s.Default = ""
		}
	}
	s.Limits = w.limits(p)
	w.members(p, s)
	w.items(p, s)
	if !w.inBranch {
		w.assignForm(p, s)
	} else if !knownType(s.Type) {
		s.Type = ir.AnyType
	}
	return s
}

func (w *walker) members(p *props, s *ir.Schema) {
	if len(p.Required) > 0 {
		s.Required = slices.Compact(slices.Sorted(slices.Values(p.Required)))
	}
	if len(p.Properties) > 0 {
		s.Properties = make([]ir.Property, 0, len(p.Properties))
		for name := range p.Properties {
			s.Properties = append(s.Properties, ir.Property{Name: name})
		}
		sortProperties(s)
		var member props
		for i, property := range s.Properties {
			member = p.Properties[property.Name]
			s.Properties[i].Schema = w.child(ir.Member(property.Name), &member)
		}
	}
	switch other := p.AdditionalProperties; {
	case other == nil || s.Type == ir.ArrayType:
	case other.Schema != nil:
		s.Elem = w.child(ir.Step{From: ir.Map}, other.Schema)
	case other.Allows:
		s.Elem = anyValue()
		s.Elem.Pruned = !w.unpruned && !w.inBranch && !w.followRefs
	default:
		s.Closed = true
	}
}

func sortProperties(s *ir.Schema) {
	slices.SortFunc(s.Properties, func(a, b ir.Property) int { return strings.Compare(a.Name, b.Name) })
}

func anyValue() *ir.Schema { return &ir.Schema{Open: true, Nullable: true, Limits: ir.NoLimits} }

func (w *walker) items(p *props, s *ir.Schema) {
	if s.Type != ir.ArrayType && (s.Type != ir.AnyType || s.Elem != nil) {
		return
	}
	if p.Items != nil && p.Items.Schema != nil {
		s.Elem = w.child(ir.Step{From: ir.List}, p.Items.Schema)
	}
	if p.XListType != nil {
		s.Set = *p.XListType == "set"
		if *p.XListType == "map" {
			s.Keys = slices.Sorted(slices.Values(p.XListMapKeys))
		}
	}
}

func (w *walker) fallBack(reason string) {
	w.warnings = append(w.warnings, fmt.Sprintf("%s: %s, so it is free-form", w.path, reason))
}
