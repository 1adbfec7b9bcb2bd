package naming

import (
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// The keys of [ir.Pin.Derived].
const (
	listRole     = "list"
	inputRole    = "input"
	patchRole    = "patch"
	accessorRole = "client"
)

// declareKinds names the kinds, and only then what is derived from them, so that a
// kind called FooList keeps its name and Foo's list gives way.
func (n *namer) declareKinds() {
	pinned := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(n.oldPins)) {
		pinned[n.oldPins[name].Path] = name
	}
	for _, kind := range slices.Sorted(maps.Keys(n.roots)) {
		root := n.roots[kind]
		name := n.givenName(root, false)
		if !n.keeps(name, root) {
			if name = pinned[kind]; !n.keeps(name, root) {
				name = n.scope.claim(kindName(kind), kindName(kind)+"Kind")
			}
		}
		k := &ir.Kind{Resource: root.resource, Object: n.declare(name, root, pinned[kind]).typ.Struct}
		k.Object.Role, k.Object.Kind = ir.ObjectRole, k
		for _, preset := range n.presets {
			if slices.Contains(preset.Kinds, kind) {
				k.Preset = preset.Name
			}
		}
		n.pkg.Kinds = append(n.pkg.Kinds, k)
	}
	accessors := scope{}
	for _, k := range n.pkg.Kinds {
		d := n.declOf[k.Object]
		listName := kindName(k.ListKind)
		if k.ListKind == k.Kind+"List" {
			listName = d.name + "List"
		}
		items := &ir.Field{Name: "Items", Key: "items", Type: &ir.Type{Form: ir.List, Elem: d.typ}}
		k.List = &ir.Struct{Name: n.derive(d, listRole, listName), Role: ir.ListRole, Kind: k, Fields: []*ir.Field{items}}
		n.derive(d, inputRole, d.name+"Input")
		n.derive(d, patchRole, patchName(d.name))
		if name := d.former.Derived[accessorRole]; accessors.take(name, "") {
			k.Accessor = name
		}
	}
	for _, k := range n.pkg.Kinds {
		if k.Accessor == "" {
			k.Accessor = accessors.claim(pluralName(k.Kind, k.Plural))
		}
		n.declOf[k.Object].record(accessorRole, k.Accessor)
	}
}

func (n *namer) kindDecl(r *ir.Resource) *decl {
	i := slices.IndexFunc(n.pkg.Kinds, func(k *ir.Kind) bool { return k.Resource == r })
	return n.declOf[n.pkg.Kinds[i].Object]
}
