package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// UseExisting substitutes the types that overrides give by name and, if asked to, Kubernetes'
// own for their copies. It notes that in the pins. Its error lists the overrides that do not fit.
func UseExisting(packages []*Package, pins ir.Pins, overrides []ir.TypeOverride, kubernetes bool) error {
	var faults []error
	matched := map[int]bool{}
	for _, pkg := range packages {
		existing := map[*Decl]*ir.ExternalType{}
		for i, o := range overrides {
			d := pkg.Find(o)
			matched[i] = matched[i] || d != nil
			if d == nil || o.External == nil {
				continue
			}
			if err := pkg.canReplace(d); err != nil {
				faults = append(faults, fmt.Errorf("the override of the type %s: %w", o.Type, err))
				continue
			}
			existing[d] = o.External
		}
		if kubernetes {
			pkg.addKubernetesTypes(existing)
		}
		for d, external := range existing {
			pins[pkg.APIVersion()][d.Name()].Existing = external
		}
		pkg.Substitute(existing)
	}
	for i, o := range overrides {
		if !matched[i] {
			faults = append(faults, fmt.Errorf("the override of the type %s matches nothing", o.Type))
		}
	}
	return errors.Join(faults...)
}

// UsePinned substitutes what [UseExisting] did when it wrote the pins.
func UsePinned(packages []*Package, pins ir.Pins) {
	for _, pkg := range packages {
		existing := map[*Decl]*ir.ExternalType{}
		for _, d := range pkg.Decls {
			if pin := pins[pkg.APIVersion()][d.Name()]; pin != nil && pin.Existing != nil {
				existing[d] = pin.Existing
			}
		}
		pkg.Substitute(existing)
	}
}

// Find returns the type that an override is for, under its old name or its new one, or nil.
func (p *Package) Find(o ir.TypeOverride) *Decl {
	if !o.Covers(p.Group, p.Version) {
		return nil
	}
	for _, name := range []string{o.Type, o.NewName} {
		if i := slices.IndexFunc(p.Decls, func(d *Decl) bool { return d.Name() == name }); i >= 0 {
			return p.Decls[i]
		}
	}
	return nil
}

// Name returns the name of the struct or the enum.
func (d *Decl) Name() string { return (&Type{Struct: d.Struct, Enum: d.Enum}).Declared() }

func (p *Package) canReplace(d *Decl) error {
	switch {
	case d.Struct != nil && d.Struct.Kind != nil:
		return errors.New("a kind cannot be an existing type")
	case p.hasInputVariant(d):
		return errors.New("it holds an output-only field, which an existing type cannot leave out")
	}
	return nil
}

func (p *Package) hasInputVariant(d *Decl) bool {
	return slices.ContainsFunc(p.Structs, func(s *Struct) bool { return s.Role == NestedInput && s.Decl == d })
}

// addKubernetesTypes picks each copy whose real type would lose no declared field, and undo no override.
func (p *Package) addKubernetesTypes(existing map[*Decl]*ir.ExternalType) {
	overridden := make(map[*Decl]bool, len(existing))
	for d := range existing {
		overridden[d] = true
	}
	for _, d := range p.Decls {
		if d.Kubernetes == nil || overridden[d] {
			continue
		}
		if d.Unlike = d.Kubernetes.Loss(d.Struct.Schema); d.Unlike != "" {
			continue
		}
		if p.hasInputVariant(d) || d.isShapedByUser(overridden) {
			d.Unlike = "would undo an override"
			continue
		}
		existing[d] = &ir.ExternalType{ImportPath: d.Kubernetes.Package, Name: d.Kubernetes.Name}
	}
}

// isShapedByUser reports whether an override of the user's applies to the type, or to anything inside it.
func (d *Decl) isShapedByUser(overridden map[*Decl]bool) bool {
	if d.WantedBy == FromUser || overridden[d] {
		return true
	}
	if d.Enum != nil {
		return len(d.Enum.Constants) > len(d.Enum.Schema.Enum)
	}
	return slices.ContainsFunc(d.Struct.Fields, func(field *Field) bool {
		leaf := field.Type.Leaf()
		inside := leaf.decl()
		isReshaped := field.Loose && field.Schema.Form == ir.FreeForm
		return field.UserName != nil || isReshaped || leaf.External != nil ||
			inside != nil && inside.isShapedByUser(overridden)
	})
}
