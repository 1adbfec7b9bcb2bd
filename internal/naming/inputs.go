package naming

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// deriveInputs declares each kind's Input, and a fork of every struct on the way to
// an output-only field. All other types serve inputs and outputs alike.
func (n *namer) deriveInputs() {
	for _, k := range n.pkg.Kinds {
		rights := n.rules.access[k.Kind]
		for _, field := range k.Object.Fields {
			field.OneShot = rights.at(ir.Member(field.Key)).oneShot
		}
		k.Input = n.fork(k.Object, rights, k.Kind)
		k.Input.Name, k.Input.Role = n.declOf[k.Object].pin.Derived[inputRole], ir.InputRole
		// Status stays out even where the CRD does not declare it.
		if k.Object.Field("status") == nil {
			k.Input.Withheld = append(k.Input.Withheld, "status")
		}
	}
}

func (n *namer) fork(origin *ir.Struct, rights *access, path string) *ir.Struct {
	fork := *origin
	fork.Origin, fork.Path, fork.Fields = origin, path, nil
	for _, field := range origin.Fields {
		step := ir.Member(field.Key)
		if below := rights.below[step]; below != nil && below.outputOnly {
			fork.Withheld = append(fork.Withheld, field.Key)
			field.OutputOnlyAt = append(field.OutputOnlyAt, path+step.String())
			continue
		}
		writable := *field
		writable.Type, writable.OutputOnlyAt = n.inputType(field.Type, rights.below[step], path+step.String()), nil
		fork.Fields = append(fork.Fields, &writable)
	}
	return &fork
}

// inputType returns t itself if nothing below it is output-only.
func (n *namer) inputType(t *ir.Type, rights *access, path string) *ir.Type {
	if rights == nil {
		return t
	}
	if t.Elem != nil {
		if step := (ir.Step{From: t.Form}); t.Form == ir.List || t.Form == ir.Map {
			rights, path = rights.below[step], path+step.String()
		}
		return withElem(t, n.inputType(t.Elem, rights, path))
	}
	if t.Struct == nil {
		return t
	}
	fork := n.fork(t.Struct, rights, path)
	if sameFields(fork, t.Struct) {
		return t
	}
	d := n.declOf[t.Struct]
	role := inputRole + " " + path
	// Paths that leave out the same fields share a fork, unless the lock holds them apart.
	for _, other := range n.pkg.Structs {
		if pinned := d.former.Derived[role]; other.Origin == t.Struct && sameFields(fork, other) && (pinned == "" || d.renamed) {
			return &ir.Type{Form: ir.Object, Struct: other}
		}
	}
	fork.Name, fork.Role = n.derive(d, role, d.name+"Input"), ir.ForkRole
	n.pkg.Structs = append(n.pkg.Structs, fork)
	return &ir.Type{Form: ir.Object, Struct: fork}
}

// withElem returns t itself if its element is unchanged.
func withElem(t, elem *ir.Type) *ir.Type {
	if elem == t.Elem {
		return t
	}
	return &ir.Type{Form: t.Form, Elem: elem}
}

func sameFields(a, b *ir.Struct) bool {
	return slices.EqualFunc(a.Fields, b.Fields, func(x, y *ir.Field) bool {
		return x.Key == y.Key && x.Type.Leaf().Struct == y.Type.Leaf().Struct && x.Type.Form == y.Type.Form
	})
}
