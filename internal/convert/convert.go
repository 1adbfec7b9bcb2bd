// Package convert turns manifests into source code for a generated SDK.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
	"github.com/crdgen/crdgen/internal/rules"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// object is a manifest that fits its Input type, less what its author cannot write.
type object struct {
	load.Manifest
	pkg  *graph.Package
	kind *graph.Kind
}

// eachObject checks the manifests, and hands each that passes to write, which returns its own
// faults. The error lists them all.
func eachObject(manifests []load.Manifest, packages []*graph.Package, write func(object) []string) error {
	var faults []error
	tables := map[*graph.Package]*rules.Tables{}
	for _, m := range manifests {
		o, err := find(packages, m)
		if err == nil {
			if tables[o.pkg] == nil {
				tables[o.pkg] = rules.For(o.pkg)
			}
			// This is the check that the Go SDK's ReadManifests makes.
			err = tables[o.pkg].Kinds[o.kind].Manifest(m.Node)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", m.File, m.Object, err))
			continue
		}
		tidy(m.Get("metadata"))
		for _, fault := range write(o) {
			faults = append(faults, fmt.Errorf("%s: %s: %s", m.File, m.Object, fault))
		}
	}
	return errors.Join(faults...)
}

func find(packages []*graph.Package, m load.Manifest) (object, error) {
	apiVersion, kindName := m.Type()
	var known []string
	for _, pkg := range packages {
		for _, kind := range pkg.Kinds {
			if kind.Kind == kindName && pkg.APIVersion() == apiVersion {
				return object{m, pkg, kind}, nil
			}
			known = append(known, pkg.APIVersion()+" "+kind.Kind)
		}
	}
	return object{}, fmt.Errorf("the SDK has no kind %q in %q; it has %.400s",
		kindName, apiVersion, strings.Join(known, ", "))
}

// tidy drops kubectl's record of an earlier manifest, and puts the name first, as people write it.
func tidy(metadata *jsontree.Node) {
	if annotations := metadata.Get("annotations"); annotations.Get(ir.LastApplied) != nil {
		if annotations.Delete(ir.LastApplied); len(annotations.Children) == 0 {
			metadata.Delete("annotations")
		}
	}
	rank := map[string]int{"name": -3, "generateName": -2, "namespace": -1}
	slices.SortStableFunc(metadata.Items(), func(a, b *jsontree.Node) int { return rank[a.Name] - rank[b.Name] })
}

// withoutHeader returns a manifest without its apiVersion, kind and metadata.
func withoutHeader(root *jsontree.Node) *jsontree.Node {
	isHeader := func(member *jsontree.Node) bool { return ir.IsHeader(member.Name) }
	return &jsontree.Node{Kind: jsontree.Object, Children: slices.DeleteFunc(slices.Clone(root.Children), isHeader)}
}

func (o object) name() string {
	return cmp.Or(o.Get("metadata", "name").Scalar(), o.Get("metadata", "generateName").Scalar())
}

func (o object) namespace() string { return o.Get("metadata", "namespace").Scalar() }

// identifier returns an unused name for the object. spell turns an exported Go name into the language's.
func (o object) identifier(taken names, spell func(string) string) string {
	plain := spell(naming.Exported(cmp.Or(o.name(), "unnamed")) + o.kind.Object.Name)
	if o.namespace() == "" {
		return taken.claim(plain)
	}
	return taken.claim(plain, plain+"In"+naming.Exported(o.namespace()))
}

// names is a set of names that are taken.
type names map[string]bool

// claim takes the first free candidate or, failing that, the first with a number.
func (taken names) claim(candidates ...string) string {
	for number := 2; ; number++ {
		if i := slices.IndexFunc(candidates, func(name string) bool { return !taken[name] }); i >= 0 {
			taken[candidates[i]] = true
			return candidates[i]
		}
		candidates = []string{candidates[0], candidates[0] + strconv.Itoa(number)}
	}
}
