package naming

import (
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/words"
)

// This file answers what the uses of a type have in common.

// commonName returns what some structs can all be called, or nothing.
func (n *namer) commonName(holders []*graph.Decl) string {
	var names []string
	for _, d := range holders {
		switch {
		case len(d.Uses) == 0 || len(ownersOf(d)) > 0:
			return "" // What is left is the kinds' names.
		case d.Kubernetes != nil:
			names = append(names, d.Kubernetes.Name)
		default:
			names = append(names, d.Uses[0].Label)
		}
	}
	return words.Common(names)
}

// commonLabel returns what the properties of all the type's uses are called, or nothing.
func commonLabel(d *graph.Decl) string {
	var labels []string
	for _, use := range d.Uses {
		labels = append(labels, use.Label)
	}
	return words.Common(labels)
}

// commonKindName returns what the kinds' names share, as Route for HTTPRoute and GRPCRoute.
// It returns nothing if that is the name of a kind that is not among them.
func (n *namer) commonKindName(kinds []*graph.Kind) string {
	var names []string
	for _, k := range kinds {
		names = append(names, n.kindName(k))
	}
	common := words.Common(names)
	if n.isKind(common) && !slices.Contains(names, common) {
		return ""
	}
	return common
}

func (n *namer) isKind(name string) bool {
	return slices.ContainsFunc(n.pkg.Kinds, func(k *graph.Kind) bool { return n.kindName(k) == name })
}

func (n *namer) kindName(k *graph.Kind) string { return n.types[k.Object.Decl].name }

// distinguishingField returns a field that the struct has, and the struct with the given name lacks.
func (n *namer) distinguishingField(d *graph.Decl, name string) string {
	i := slices.IndexFunc(n.pkg.Structs, func(other *graph.Struct) bool { return other.Name == name })
	if i < 0 || d.Struct == nil {
		return ""
	}
	for _, field := range d.Struct.Fields {
		if n.pkg.Structs[i].Field(field.Key) == nil {
			return words.Name(field.Key)
		}
	}
	return ""
}

// holdersOf returns the structs that have a field of one of the types.
func holdersOf(decls ...*graph.Decl) []*graph.Decl {
	var holders []*graph.Decl
	for _, d := range decls {
		for _, use := range d.Uses {
			if !slices.Contains(holders, use.Holder) {
				holders = append(holders, use.Holder)
			}
		}
	}
	return holders
}

// isPartOfCopy reports whether only copies of Kubernetes' types hold the type.
func isPartOfCopy(d *graph.Decl) bool {
	return !slices.ContainsFunc(d.Uses, func(use graph.Use) bool { return use.Holder.Kubernetes == nil })
}

// isOnlyInStatus goes by the first use, which is outside status if any is.
func isOnlyInStatus(d *graph.Decl) bool {
	for len(d.Uses[0].Holder.Uses) > 0 {
		d = d.Uses[0].Holder
	}
	return d.Uses[0].Key == "status"
}

var vagueLabels = scopeOf(`Action Add Additional Client Cloud Config Configuration Data Default Excluded From GRPC Group
	HTTP Included Item Key Kind Metadata Mode Name Operator Option Options Parent Permitted Phase Policy Ref Rule Server
	Set Settings Spec State Status To Type Value`)

// isVague reports whether a property's name says too little without its parent's.
func isVague(d *graph.Decl, label string) bool {
	return vagueLabels[label] || d.Enum != nil && len(d.Kinds) > 1 && len(words.Split(label)) == 1
}
