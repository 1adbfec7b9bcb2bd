package naming

import (
	"cmp"
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/words"
)

// nameNewTypes names the types that nothing has named yet. Those with the best claim to a short name go first.
func (n *namer) nameNewTypes() {
	var own, copies, single, shared []*graph.Decl
	for _, d := range n.pkg.Decls {
		switch {
		case n.types[d].name != "":
		case len(ownersOf(d)) > 0:
			own = append(own, d)
		case d.Kubernetes != nil:
			copies = append(copies, d)
		case len(d.Kinds) == 1 && !isPartOfCopy(d):
			single = append(single, d)
		default:
			shared = append(shared, d)
		}
	}
	mostUsedFirst := func(a, b *graph.Decl) int { return cmp.Or(len(b.Kinds)-len(a.Kinds), len(b.Uses)-len(a.Uses)) }
	slices.SortStableFunc(own, func(a, b *graph.Decl) int { return len(ownersOf(a)) - len(ownersOf(b)) })
	last := map[bool]int{true: 1}
	slices.SortStableFunc(shared, func(a, b *graph.Decl) int {
		return cmp.Or(last[isOnlyInStatus(a)]-last[isOnlyInStatus(b)], mostUsedFirst(a, b))
	})
	slices.SortStableFunc(copies, func(a, b *graph.Decl) int {
		return cmp.Or(a.Kubernetes.Extra(a.Struct.Schema)-b.Kubernetes.Extra(b.Struct.Schema), mostUsedFirst(a, b))
	})

	for _, d := range own {
		n.nameKindsOwn(d)
	}
	n.nameAliases()
	for _, d := range copies {
		n.choose(d, n.namesForCopy(d))
	}
	for _, d := range single {
		n.choose(d, n.namesInOneKind(d))
	}
	for _, d := range shared {
		n.choose(d, n.namesForShared(d, d.Uses[0].Label))
	}
}

// choose gives a type the first candidate that is free, or else the last with a number.
func (n *namer) choose(d *graph.Decl, candidates []string) {
	for i, name := range candidates {
		candidates[i] = exportedName(name)
	}
	t := n.types[d]
	if d.Struct == nil {
		t.setName(n.scope.claim(candidates...))
		return
	}
	t.setName(n.scope.claimWith(patchName, candidates...))
	t.patchName = patchName(t.name)
}

// namesInOneKind returns the kind and the property, with more and more parent properties between
// them: first those that all uses have in common, and then those of the first use.
func (n *namer) namesInOneKind(d *graph.Decl) []string {
	kind, label := n.kindName(d.Kinds[0]), d.Uses[0].Label
	paths := n.qualified(d, label)
	if len(paths) == 0 || !isVague(d, label) {
		paths = slices.Insert(paths, 0, label)
	}
	// Only the whole path tells apart the levels of a type that nests in itself.
	var path, wholePath string
	for at := d; len(at.Uses) > 0; at = at.Uses[0].Holder {
		path, wholePath = words.Join(at.Uses[0].Label, path), at.Uses[0].Label+wholePath
		paths = append(paths, path)
	}
	var candidates []string
	for _, path := range paths {
		// Prometheus and Rule make PrometheusRule, which is another kind.
		if name := words.Join(kind, path); !n.startsWithLongerKind(name, kind) {
			candidates = append(candidates, name)
		}
	}
	if candidates = append(candidates, kind+wholePath); d.Uses[0].InCollection {
		return append(candidates, kind+wholePath+"Item")
	}
	return candidates
}

// qualified returns base with more and more of what the type's uses have in common in front of it.
func (n *namer) qualified(d *graph.Decl, base string) (names []string) {
	name := base
	for holders := holdersOf(d); len(holders) > 0; holders = holdersOf(holders...) {
		if longer := words.Join(n.commonName(holders), name); longer != name {
			name, names = longer, append(names, longer)
		}
	}
	return names
}

func (n *namer) startsWithLongerKind(name, kind string) bool {
	return slices.ContainsFunc(n.pkg.Kinds, func(k *graph.Kind) bool {
		return len(n.kindName(k)) > len(kind) && words.StartsWith(name, n.kindName(k))
	})
}

// namesForCopy returns Kubernetes' name. If a kind or a different copy has that, it adds what this one's uses share.
func (n *namer) namesForCopy(d *graph.Decl) []string {
	name := d.Kubernetes.Name
	candidates := []string{name}
	if label := commonLabel(d); label != "" && !d.Kubernetes.GoesBy(label) {
		candidates = append(candidates, words.Join(label, name))
	}
	return append(candidates, n.namesForShared(d, name)...)
}

// namesForShared returns names that are true at every use: base, with more and more of what the uses have in common.
func (n *namer) namesForShared(d *graph.Decl, base string) []string {
	var qualified []string
	if d.Struct != nil && d.Kubernetes == nil && isOnlyInStatus(d) && !isVague(d, base) {
		qualified = append(qualified, words.Join(base, "Status"))
	}
	qualified = append(qualified, n.qualified(d, base)...)
	if kinds := n.commonKindName(d.Kinds); kinds != "" && (len(d.Kinds) == 1 || !n.isKind(kinds)) {
		for _, name := range slices.Concat([]string{base}, qualified) {
			qualified = append(qualified, words.Join(kinds, name))
		}
	}
	qualified = slices.DeleteFunc(qualified, func(name string) bool { return name == base })

	candidates := append([]string{base}, qualified...)
	if isVague(d, base) || isPartOfCopy(d) && d.Kubernetes == nil {
		candidates = append(qualified, base)
	}
	if field := n.distinguishingField(d, base); field != "" {
		candidates = append(candidates, base+"With"+field)
	}
	// Nothing else is left, so the first use has to tell the type from the others.
	holder := d.Uses[0].Holder
	if owners := ownersOf(holder); len(owners) == 1 {
		return append(candidates, "Common"+base, n.kindName(owners[0])+base)
	} else if len(owners) == 0 && len(holder.Uses) > 0 {
		return append(candidates, words.Join(holder.Uses[0].Label, base))
	}
	return append(candidates, "Common"+base)
}
