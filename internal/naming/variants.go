package naming

import (
	"cmp"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

func patchName(name string) string { return name + "Patch" }

// nameVariants names the nested inputs and patches, and gives all variants their origins' field names.
func (n *namer) nameVariants() {
	for _, s := range n.pkg.Structs {
		if s.Role == graph.NestedInput {
			t := n.types[s.Decl]
			s.Name = n.derive(t, ir.InputAt(s.Path), t.name+"Input")
		}
	}
	hasPatch := map[*graph.Struct]bool{}
	for _, patch := range n.pkg.Patches {
		hasPatch[patch.Origin] = true
	}
	for _, patch := range n.pkg.Patches {
		t, key := n.types[patch.Decl], ir.PatchAt(patch.Path)
		// The patch of an input variant has the plain name, unless something else needs that.
		plainIsFree := !hasPatch[t.Struct] && t.pin.Name(ir.DerivedPatch) == "" && n.locked[t.Former].Name(key) == ""
		if patch.Origin == t.Struct || plainIsFree {
			key = ir.DerivedPatch
			patch.Name = n.derive(t, key, patchName(t.name))
		} else {
			patch.Name = n.derive(t, key, patchName(patch.Origin.Name))
		}
	}
	n.keepPatchNames()
	for _, s := range n.pkg.AllStructs() {
		if s.Origin == nil {
			continue
		}
		for _, field := range s.Fields {
			field.Name = s.Decl.Struct.Field(field.Key).Name
		}
	}
}

// keepPatchNames makes an alias of each patch's name in the lock whose struct a patch now holds whole.
func (n *namer) keepPatchNames() {
	// A patch holds the input variant of a struct that has one.
	whole := map[*graph.Decl]*graph.Struct{}
	for _, s := range n.pkg.Structs {
		if whole[s.Decl] == nil || s.Role == graph.NestedInput && whole[s.Decl].Role != graph.NestedInput {
			whole[s.Decl] = s
		}
	}
	for _, d := range n.pkg.Decls {
		t := n.types[d]
		name := cmp.Or(n.ownPin(t).Name(ir.DerivedPatch), t.formerPatchName)
		if whole[d] != nil && name != "" && t.pin.Name(ir.DerivedPatch) == "" {
			t.record(ir.DerivedPatch, name)
			n.pkg.Aliases = append(n.pkg.Aliases, graph.Alias{Name: name, Struct: whole[d]})
		}
	}
}
