package graph

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// deriveInputs makes each kind's Input, and a variant of every struct on the way to an
// output-only field. All other types serve inputs and outputs alike.
func (b *builder) deriveInputs() {
	for _, k := range b.pkg.Kinds {
		rights := b.rules.access[k.Kind]
		for _, field := range k.Object.Fields {
			field.OneShot = rights.at(ir.Member(field.Key)).oneShot
		}
		k.Input = b.writablePart(k.Object, rights, k.Kind)
		k.Input.Role = InputRole
		// Status stays out even where the CRD does not declare it.
		if k.Object.Field("status") == nil {
			k.Input.Withheld = append(k.Input.Withheld, "status")
		}
	}
}

func (b *builder) writablePart(origin *Struct, rights *access, path string) *Struct {
	input := *origin
	input.Role, input.Origin, input.Path, input.Fields = NestedInput, origin, path, nil
	for _, field := range origin.Fields {
		step := ir.Member(field.Key)
		below := rights.below[step]
		if below != nil && below.outputOnly {
			input.Withheld = append(input.Withheld, field.Key)
			field.OutputOnlyAt = append(field.OutputOnlyAt, path+step.String())
			continue
		}
		writable := *field
		writable.Type, writable.OutputOnlyAt = b.inputType(field.Type, below, path+step.String()), nil
		input.Fields = append(input.Fields, &writable)
	}
	return &input
}

// inputType returns t itself if nothing below it is output-only.
func (b *builder) inputType(t *Type, rights *access, path string) *Type {
	if rights == nil {
		return t
	}
	if t.Elem != nil {
		step := ir.Step{From: t.Form}
		return t.withElem(b.inputType(t.Elem, rights.below[step], path+step.String()))
	}
	if t.Struct == nil {
		return t
	}
	input := b.writablePart(t.Struct, rights, path)
	if sameFields(input, t.Struct) {
		return t
	}
	// Paths that leave out the same fields share a variant, unless the lock holds them apart.
	d := t.Struct.Decl
	heldApart := d.Former == d.Wanted && b.pins[d.Former].Name(ir.InputAt(path)) != ""
	for _, other := range b.pkg.Structs {
		if other.Origin == t.Struct && sameFields(input, other) && !heldApart {
			return t.withStruct(other)
		}
	}
	b.pkg.Structs = append(b.pkg.Structs, input)
	return t.withStruct(input)
}

// withElem returns t itself if its element is unchanged.
func (t *Type) withElem(elem *Type) *Type {
	if elem == t.Elem {
		return t
	}
	return &Type{Form: t.Form, Nullable: t.Nullable, Elem: elem}
}

func (t *Type) withStruct(s *Struct) *Type {
	return &Type{Form: t.Form, Nullable: t.Nullable, Struct: s}
}

// sameFields compares two structs that come from one schema.
func sameFields(a, b *Struct) bool {
	return slices.EqualFunc(a.Fields, b.Fields, func(x, y *Field) bool {
		return x.Key == y.Key && x.Type.Leaf().Struct == y.Type.Leaf().Struct
	})
}
