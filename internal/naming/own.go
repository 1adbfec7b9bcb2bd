package naming

import (
	"strings"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/words"
)

// This file makes each kind's spec and status go by the kind's name: as the name of the type if
// the kind has that to itself, and otherwise as an alias.

// ownersOf returns the kinds that have the struct as their spec or status.
func ownersOf(d *graph.Decl) []*graph.Kind {
	var owners []*graph.Kind
	for _, use := range d.Uses {
		if k := use.Holder.Struct.Kind; k != nil && graph.IsKindsOwn(use.Key) && !use.InCollection && d.Struct != nil {
			owners = append(owners, k)
		}
	}
	return owners
}

func (n *namer) nameKindsOwn(d *graph.Decl) {
	owners, label := ownersOf(d), d.Uses[0].Label
	if len(owners) > 1 {
		candidates := []string{"Common" + label}
		if common := n.commonKindName(owners); common != "" {
			candidates = []string{common + label, "Common" + common + label}
		}
		// If other kinds share another type under those names, the first kind lends its own.
		n.choose(d, append(candidates, n.kindName(owners[0])+label))
		return
	}
	// A type that has split from a shared one takes over the kind's alias, so that code which uses that still compiles.
	kind, key := n.types[owners[0].Object.Decl], strings.ToLower(label)
	if alias := n.ownPin(kind).Name(ir.AliasOf(key)); alias != "" {
		n.types[d].setName(alias)
		n.types[d].patchName = n.ownPin(kind).Name(ir.PatchAliasOf(key))
		n.types[d].formerPatchName = n.types[d].patchName
		return
	}
	n.choose(d, []string{kind.name + label})
}

// nameAliases gives an alias to each kind whose spec or status is shared under another name.
func (n *namer) nameAliases() {
	for _, k := range n.pkg.Kinds {
		kind := n.types[k.Object.Decl]
		for _, field := range k.Object.Fields {
			target := field.Type.Struct
			if target == nil || !graph.IsKindsOwn(field.Key) {
				continue
			}
			name := kind.name + words.Name(field.Key)
			isNeeded := len(target.Decl.Kinds) > 1 && target.Name != name
			if !n.addAlias(k, ir.AliasOf(field.Key), name, target, isNeeded) {
				continue
			}
			if patch := k.Patch.Field(field.Key); patch != nil {
				isPartial := patch.Type.Struct.Role == graph.NestedPatch
				n.addAlias(k, ir.PatchAliasOf(field.Key), patchName(name), patch.Type.Struct, isPartial)
			}
		}
	}
}

// addAlias adds the alias that the lock has under the key or, if one is needed, a new one.
func (n *namer) addAlias(k *graph.Kind, key, name string, target *graph.Struct, isNeeded bool) (added bool) {
	kind := n.types[k.Object.Decl]
	if locked := n.ownPin(kind).Name(key); locked != "" {
		name = locked
	} else if !isNeeded || !n.scope.take(name, "") {
		return false
	}
	if name == target.Name {
		return false
	}
	kind.record(key, name)
	n.pkg.Aliases = append(n.pkg.Aliases, graph.Alias{Name: name, Kind: k, Struct: target})
	return true
}
