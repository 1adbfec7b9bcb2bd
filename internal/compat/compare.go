package compat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// Compare returns the changes from one set of packages to the next, those that break
// something first. The newer set must have been named with the older one's pins.
func Compare(before, after []*ir.Package) []*Finding {
	c := comparison{seen: map[identity]*Finding{}}
	old, current := kindsOf(before), kindsOf(after)
	for _, k := range old {
		c.apiVersion = k.APIVersion()
		if next := find(current, k, true); next != nil {
			c.kind(k, next)
		} else if find(current, k, false) != nil {
			c.addForKind(k, change{rule: VersionRemoved, message: "version " + k.Version + " is no longer served", breaksObjects: true, breaksGo: true})
		} else {
			c.addForKind(k, change{rule: KindRemoved, message: "kind removed", breaksObjects: true, breaksGo: true})
		}
	}
	for _, k := range current {
		c.apiVersion = k.APIVersion()
		if find(old, k, false) == nil {
			c.addForKind(k, change{rule: KindAdded, message: "kind added"})
		} else if find(old, k, true) == nil {
			c.addForKind(k, change{rule: VersionAdded, message: "version " + k.Version + " added"})
		}
	}
	safe := map[bool]int{false: 1}
	slices.SortStableFunc(c.findings, func(a, b *Finding) int {
		return cmp.Or(safe[a.Breaks()]-safe[b.Breaks()], cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Path, b.Path))
	})
	return c.findings
}

func kindsOf(packages []*ir.Package) []*ir.Kind {
	var kinds []*ir.Kind
	for _, pkg := range packages {
		kinds = append(kinds, pkg.Kinds...)
	}
	return kinds
}

func find(kinds []*ir.Kind, like *ir.Kind, sameVersion bool) *ir.Kind {
	for _, k := range kinds {
		if k.Kind == like.Kind && k.Group == like.Group && (!sameVersion || k.Version == like.Version) {
			return k
		}
	}
	return nil
}

type comparison struct {
	apiVersion string
	path       ir.Path
	findings   []*Finding
	seen       map[identity]*Finding
}

// identity is equal for one change to a shared type, at whichever path it shows.
type identity struct {
	holder *ir.Struct
	within string
	change change
}

// add records a change at the current path. holder is the old struct nearest above
// it, and depth the number of steps that lead to that.
func (c *comparison) add(holder *ir.Struct, depth int, ch change, symbols []Symbol) {
	id, path := identity{holder, ir.Path{Steps: c.path.Steps[depth:]}.String(), ch}, c.path.String()
	f := c.seen[id]
	if f == nil {
		f = &Finding{
			Rule: ch.rule, APIVersion: c.apiVersion, Path: path, Message: ch.message,
			BreaksObjects: ch.breaksObjects, BreaksGo: ch.breaksGo, NewlyRequired: ch.newlyRequired,
		}
		c.findings, c.seen[id] = append(c.findings, f), f
	}
	if f.Paths++; distance(path) < distance(f.Path) {
		f.Path = path
	}
	for _, symbol := range symbols {
		if (f.Breaks() || ch.deprecates) && !slices.Contains(f.Symbols, symbol) {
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

func (c *comparison) addForKind(k *ir.Kind, ch change) {
	c.path = ir.Path{Kind: k.Kind}
	c.add(k.Object, 0, ch, []Symbol{{Type: k.Object.Name}, {Type: k.Input.Name}, {Type: k.Patch.Name}})
}

func (c *comparison) kind(old, next *ir.Kind) {
	for _, ch := range slices.Concat(resourceChanges(old.Resource, next.Resource), valueChanges(old.Schema, next.Schema)) {
		c.addForKind(old, ch)
	}
	c.path = ir.Path{Kind: old.Kind}
	c.members(rootOf(old), rootOf(next), place{})
}

func resourceChanges(old, next *ir.Resource) (changes []change) {
	if old.Namespaced != next.Namespaced {
		scope := map[bool]string{true: "Namespaced", false: "Cluster"}
		changes = append(changes, change{
			rule: ScopeChanged, message: transition("scope", scope[old.Namespaced], scope[next.Namespaced]), breaksObjects: true, breaksGo: true,
		})
	}
	subresource := func(name string, was, is bool) {
		if was && !is {
			changes = append(changes, change{rule: SubresourceChanged, message: name + " subresource removed", breaksObjects: true, breaksGo: true})
		} else if is && !was {
			changes = append(changes, change{rule: SubresourceChanged, message: name + " subresource added"})
		}
	}
	subresource("status", old.StatusSubresource, next.StatusSubresource)
	subresource("scale", old.ScaleReplicas != "", next.ScaleReplicas != "")
	if old.ScaleReplicas != next.ScaleReplicas && old.ScaleReplicas != "" && next.ScaleReplicas != "" {
		message := transition("the scaled field", quoted(old.ScaleReplicas), quoted(next.ScaleReplicas))
		changes = append(changes, change{rule: SubresourceChanged, message: message, breaksObjects: true})
	}
	changes = append(changes, deprecationChange(old.Deprecated, next.Deprecated)...)
	for _, name := range [][3]string{{"plural", old.Plural, next.Plural}, {"listKind", old.ListKind, next.ListKind}} {
		if name[1] != name[2] {
			changes = append(changes, change{rule: OtherChanged, message: transition(name[0], name[1], name[2]), breaksObjects: true})
		}
	}
	settings := maps.Clone(old.Other)
	maps.Copy(settings, next.Other)
	for _, setting := range slices.Sorted(maps.Keys(settings)) {
		if old.Other[setting] != next.Other[setting] {
			changes = append(changes, change{rule: OtherChanged, message: fmt.Sprintf("the CRD's %s changed", setting)})
		}
	}
	return changes
}
