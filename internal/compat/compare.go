package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/shapes"
)

// Compare returns the changes from one set of packages to the next, those that break
// something first. The newer set must have been named with the older one's lock.
func Compare(before, after []*graph.Package, language ir.Language) []*Finding {
	c := collector{language: language, seen: map[identity]*Finding{}, dealtWith: map[*graph.Decl]bool{}}
	sources := map[string]sourcePass{}
	for _, pkg := range before {
		for _, successor := range after {
			if successor.APIVersion() == pkg.APIVersion() {
				sources[pkg.APIVersion()] = newSourcePass(language, pkg, successor)
			}
		}
	}
	objects, definitions := objectPass{shapes.NewTable(false)}, map[string]bool{}
	old, next := kindsOf(before), kindsOf(after)
	for _, k := range old {
		successor, hasAnyVersion := find(next, k)
		if successor != nil {
			places := compareKinds(objects, sources[k.APIVersion()], k, successor)
			// What a kind's versions have in common is told with the first.
			if name := k.Group + " " + k.Kind; !definitions[name] {
				places[0].changes = append(places[0].changes, definitionChanges(k.Definition, successor.Definition)...)
				definitions[name] = true
			}
			c.add(k, places)
			continue
		}
		removed := change{rule: KindRemoved, message: "kind removed", breaksObjects: true, breaksSource: true}
		if hasAnyVersion {
			removed.rule, removed.message = VersionRemoved, "version "+k.Version+" is no longer served"
		}
		c.add(k, []*place{{changes: []change{removed}}})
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
		c.add(k, []*place{{changes: []change{added}}})
	}
	for _, pkg := range before {
		if source := sources[pkg.APIVersion()]; source != nil {
			c.findings = append(c.findings, source.nameFindings(c.dealtWith)...)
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

func compareKinds(objects objectPass, source sourcePass, old, next *graph.Kind) []*place {
	places := placesOf(old, next)
	places[0].changes = resourceChanges(old.Resource, next.Resource)
	for _, p := range places {
		p.changes = append(p.changes, objects.changesAt(p)...)
	}
	for _, p := range places {
		source.judge(p)
	}
	return append(places, objects.storagePlaces(old, next)...)
}

func kindsOf(packages []*graph.Package) (kinds []*graph.Kind) {
	for _, pkg := range packages {
		kinds = append(kinds, pkg.Kinds...)
	}
	return kinds
}

// find looks for the same kind in another release.
func find(kinds []*graph.Kind, like *graph.Kind) (sameVersion *graph.Kind, hasAnyVersion bool) {
	for _, k := range kinds {
		if k.Kind != like.Kind || k.Group != like.Group {
			continue
		}
		if k.Version == like.Version {
			return k, true
		}
		hasAnyVersion = true
	}
	return nil, hasAnyVersion
}

// collector turns changes into findings.
type collector struct {
	language ir.Language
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
	if t := p.old.types[inOutput]; ch.breaksSource && t != nil && p.parent != nil {
		markInside(t, c.dealtWith)
	}
	if member := p.field(); member != nil {
		id.holder, id.within = member.parent.old.structIn(inOutput), p.pathFrom(member.parent)
	}
	f := c.seen[id]
	if f == nil {
		f = &Finding{
			Rule:             ch.rule,
			APIVersion:       k.APIVersion(),
			Path:             path,
			Message:          ch.message,
			BreaksObjects:    ch.breaksObjects,
			BreaksGo:         ch.breaksSource && !c.language.IsTypeScript(),
			BreaksTypeScript: ch.breaksSource && c.language.IsTypeScript(),
			NewlyRequired:    ch.newlyRequired,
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
