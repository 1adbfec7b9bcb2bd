package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/shapes"
)

// Compare returns the changes from one set of packages to the next, those that break
// something first. The newer set must have been named with the older one's lock.
func Compare(before, after []*golang.Package) []*Finding {
	c := collector{seen: map[identity]*Finding{}, dealtWith: map[*graph.Decl]bool{}}
	objects, definitions := objectPass{shapes.NewTable(false)}, map[string]bool{}
	old, next := kindsOf(before), kindsOf(after)
	for _, k := range old {
		successor, hasAnyVersion := find(next, k)
		if successor != nil {
			places := compareKinds(objects, k, *successor)
			// What a kind's versions have in common is told with the first.
			if name := k.Group + " " + k.Resource.Kind; !definitions[name] {
				places[0].changes = append(places[0].changes, definitionChanges(k.Definition, successor.Definition)...)
				definitions[name] = true
			}
			c.add(k.Kind, places)
			continue
		}
		removed := change{rule: KindRemoved, message: "kind removed", breaksObjects: true}
		if hasAnyVersion {
			removed.rule, removed.message = VersionRemoved, "version "+k.Version+" is no longer served"
		}
		root := &place{changes: []change{removed}}
		goPass{}.judge(root)
		c.add(k.Kind, []*place{root})
		markInside(&graph.Type{Struct: k.Object}, c.dealtWith)
	}
	for _, k := range next {
		predecessor, hasAnyVersion := find(old, k)
		if predecessor != nil {
			continue
		}
		added := change{rule: KindAdded, message: "kind added"}
		if hasAnyVersion {
			added = change{rule: VersionAdded, message: "version " + k.Version + " added"}
		}
		c.add(k.Kind, []*place{{changes: []change{added}}})
	}
	for _, pkg := range before {
		for _, successor := range after {
			if successor.APIVersion() == pkg.APIVersion() {
				c.findings = append(c.findings, nameFindings(pkg, successor, c.dealtWith)...)
			}
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(c.findings, func(a, b *Finding) int {
		return cmp.Or(
			rank[a.Breaks()]-rank[b.Breaks()],
			cmp.Compare(a.APIVersion, b.APIVersion),
			cmp.Compare(a.Path, b.Path),
		)
	})
	return c.findings
}

func compareKinds(objects objectPass, old, next kindInPackage) []*place {
	places := placesOf(old.Kind, next.Kind)
	places[0].changes = resourceChanges(old.Resource, next.Resource)
	for _, p := range places {
		p.changes = append(p.changes, objects.changesAt(p)...)
	}
	source := goPass{old: old.pkg, next: next.pkg}
	for _, p := range places {
		source.judge(p)
	}
	return append(places, objects.storagePlaces(old.Kind, next.Kind)...)
}

type kindInPackage struct {
	*graph.Kind
	pkg *golang.Package
}

func kindsOf(packages []*golang.Package) []kindInPackage {
	var kinds []kindInPackage
	for _, pkg := range packages {
		for _, k := range pkg.Kinds {
			kinds = append(kinds, kindInPackage{k, pkg})
		}
	}
	return kinds
}

// find looks for the same kind in another release.
func find(kinds []kindInPackage, like kindInPackage) (sameVersion *kindInPackage, hasAnyVersion bool) {
	for _, k := range kinds {
		if k.Resource.Kind != like.Resource.Kind || k.Group != like.Group {
			continue
		}
		if k.Version == like.Version {
			return &k, true
		}
		hasAnyVersion = true
	}
	return nil, hasAnyVersion
}

// collector turns changes into findings.
type collector struct {
	findings []*Finding
	seen     map[identity]*Finding
	// dealtWith holds the old types that are gone or changed with a field, as a finding says.
	dealtWith map[*graph.Decl]bool
}

// identity is equal for one change to a shared type, at whichever path it shows.
type identity struct {
	holder *graph.Struct
	within string
	change change
}

func (c *collector) add(k *graph.Kind, places []*place) {
	for _, p := range places {
		for _, ch := range p.changes {
			c.addChange(k, p, ch)
		}
	}
}

func (c *collector) addChange(k *graph.Kind, p *place, ch change) {
	path := k.Kind + p.pathFrom(nil)
	id := identity{holder: k.Object, within: path, change: ch}
	if t := p.old.types[inOutput]; ch.breaksGo && t != nil && p.parent != nil {
		markInside(t, c.dealtWith)
	}
	if member := p.field(); member != nil {
		id.holder, id.within = member.parent.old.structIn(inOutput), p.pathFrom(member.parent)
	}
	f := c.seen[id]
	if f == nil {
		f = &Finding{
			Rule:          ch.rule,
			APIVersion:    k.APIVersion(),
			Path:          path,
			Message:       ch.message,
			BreaksObjects: ch.breaksObjects,
			BreaksGo:      ch.breaksGo,
			NewlyRequired: ch.newlyRequired,
		}
		c.findings, c.seen[id] = append(c.findings, f), f
	}
	f.allPaths = append(f.allPaths, path)
	if f.Paths++; distance(path) < distance(f.Path) {
		f.Path = path
	}
	if !f.Breaks() && !ch.deprecates || ch.isUnseen {
		return
	}
	for _, symbol := range symbolsAt(k, p) {
		if !slices.Contains(f.Symbols, symbol) {
			f.Symbols = append(f.Symbols, symbol)
		}
	}
}

// distance ranks paths as people think of them: spec first, status last, short before long.
func distance(path string) int {
	steps := strings.Split(path, ".")
	if len(steps) == 1 {
		return 0
	}
	return len(steps) + map[string]int{"spec": -1, "status": 1000}[steps[1]]
}
