package naming

// nameNewTypes names a type after its kind and its property, and adds parent
// properties while that name is taken.
func (n *namer) nameNewTypes() {
	for _, d := range n.pkg.Decls {
		t := n.types[d]
		if t.name != "" {
			continue
		}
		var labels []string
		root := d
		for ; len(root.Uses) > 0; root = root.Uses[0].Holder {
			labels = append(labels, root.Uses[0].Label)
		}
		kind, name := n.types[root].name, ""
		var candidates []string
		for _, label := range labels {
			name = label + name
			candidates = append(candidates, kind+name)
		}
		if d.Uses[0].InCollection {
			candidates = append(candidates, kind+name+"Item")
		}
		if d.Struct == nil {
			t.setName(n.scope.claim(candidates...))
			continue
		}
		t.setName(n.scope.claimWith(patchName, candidates...))
		t.patchName = patchName(t.name)
	}
}
