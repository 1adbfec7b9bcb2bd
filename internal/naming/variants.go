package naming

import (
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
	for _, s := range n.pkg.AllStructs() {
		if s.Origin == nil {
			continue
		}
		for _, field := range s.Fields {
			field.Name = s.Decl.Struct.Field(field.Key).Name
		}
	}
}
