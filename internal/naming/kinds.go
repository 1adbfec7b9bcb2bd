package naming

import "github.com/crdgen/crdgen/internal/ir"

// nameKinds names the kinds, and only then what is derived from them, so that a
// kind called FooList keeps its name and Foo's list gives way.
func (n *namer) nameKinds() {
	for _, k := range n.pkg.Kinds {
		if t := n.types[k.Object.Decl]; t.name == "" {
			t.setName(n.scope.claim(kindName(k.Kind), kindName(k.Kind)+"Kind"))
		}
	}
	accessors := scope{}
	for _, k := range n.pkg.Kinds {
		t := n.types[k.Object.Decl]
		listName := kindName(k.ListKind)
		if k.ListKind == k.Kind+"List" {
			listName = t.name + "List"
		}
		k.List.Name = n.derive(t, ir.DerivedList, listName)
		k.List.Fields[0].Name = "Items"
		k.Input.Name = n.derive(t, ir.DerivedInput, t.name+"Input")
		k.Patch.Name = n.derive(t, ir.DerivedPatch, patchName(t.name))
		if name := n.locked[t.Former].Name(ir.DerivedAccessor); accessors.take(name, "") {
			k.Accessor = name
		}
	}
	for _, k := range n.pkg.Kinds {
		if k.Accessor == "" {
			k.Accessor = accessors.claim(pluralName(k.Kind, k.Plural))
		}
		n.types[k.Object.Decl].record(ir.DerivedAccessor, k.Accessor)
	}
}

// nameKindValues comes after all types, so that it takes no name that one of those would have.
func (n *namer) nameKindValues() {
	for _, k := range n.pkg.Kinds {
		t := n.types[k.Object.Decl]
		k.KindValue = n.derive(t, ir.DerivedKind, t.name+"GroupVersionKind")
		k.ResourceValue = n.derive(t, ir.DerivedResource, t.name+"GroupVersionResource")
	}
}

// nameArguments comes last, so that all other names are the same in every language.
func (n *namer) nameArguments() {
	for _, k := range n.pkg.Kinds {
		argumentsOf := func(class, key string) string {
			name := class + "Args"
			if n.scope[name] {
				name = class + "ResourceArgs"
			}
			return n.derive(n.types[k.Object.Decl], key, name)
		}
		k.Args = argumentsOf(k.Object.Name, ir.DerivedArgs)
		k.PatchArgs = argumentsOf(k.Patch.Name, ir.DerivedPatchArgs)
		k.ListArgs = argumentsOf(k.List.Name, ir.DerivedListArgs)
	}
}
