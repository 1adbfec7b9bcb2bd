// Package naming decides which schemas share a Go type, and assigns every identifier.
//
// Types are named from the kinds downwards, shallow paths first and status last.
// For each field, the first of these that applies picks its type: a user's override,
// the lock, the preset, an equal schema under the same singular name, and last a new
// type named after the kind and the property.
package naming

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// Options steer the names.
type Options struct {
	Overrides []ir.Override
	Presets   []ir.Preset
	Pins      ir.Pins
	// Lenient skips the overrides that do not fit, for CRDs other than the ones
	// that they were written for.
	Lenient bool
}

// Name returns the packages for the resources, sorted by folder, and the pins that
// keep their names.
func Name(resources []*ir.Resource, options Options) ([]*ir.Package, ir.Pins, error) {
	byAPIVersion := map[string][]*ir.Resource{}
	for _, r := range resources {
		byAPIVersion[r.APIVersion()] = append(byAPIVersion[r.APIVersion()], r)
	}
	var overrides []*ir.Override
	for i := range options.Overrides {
		overrides = append(overrides, &options.Overrides[i])
	}
	for _, preset := range options.Presets {
		for i := range preset.Overrides {
			overrides = append(overrides, &preset.Overrides[i])
		}
	}
	var packages []*ir.Package
	var faults []error
	pins, matched := ir.Pins{}, map[*ir.Override]bool{}
	for _, apiVersion := range slices.Sorted(maps.Keys(byAPIVersion)) {
		n := newNamer(byAPIVersion[apiVersion], options.Pins[apiVersion], options.Presets)
		faults = append(faults, n.bind(overrides, matched))
		packages, pins[apiVersion] = append(packages, n.run()), n.newPins
		faults = append(faults, n.faults...)
	}
	for _, o := range overrides {
		if !o.Preset && !matched[o] {
			faults = append(faults, fmt.Errorf("the override of %s matches nothing%s", o.Path, nearMiss(o, resources)))
		}
	}
	if options.Lenient {
		return packages, pins, nil
	}
	return packages, pins, errors.Join(faults...)
}

// namer names one package.
type namer struct {
	pkg     *ir.Package
	roots   map[string]*site
	presets []ir.Preset
	rules   rules
	shapes  shapes
	labels  map[string]string
	scope   scope

	oldPins, newPins map[string]*ir.Pin
	// promised holds the names that belong to one shape, whether or not a type has them yet.
	promised map[string]*promise
	// pinnedClasses holds the pinned type that a class joins.
	pinnedClasses map[class]string

	byName  map[string]*decl
	byClass map[class]*decl
	// bySplit holds the new types of the paths that left a pinned type.
	bySplit map[class]*decl
	decls   []*decl
	declOf  map[*ir.Struct]*decl
	// The structs whose fields have no types yet.
	queue, statusQueue []*decl

	faults []error
}

func newNamer(resources []*ir.Resource, pins map[string]*ir.Pin, presets []ir.Preset) *namer {
	group, version := resources[0].Group, resources[0].Version
	n := &namer{
		pkg:           &ir.Package{Group: group, Version: version, Dir: folder(group) + "/" + folder(version), Name: packageName(version)},
		roots:         map[string]*site{},
		shapes:        shapes{bySchema: map[*ir.Schema]shape{}, byKey: map[string]shape{}},
		labels:        map[string]string{},
		scope:         set(packageMembers),
		oldPins:       pins,
		newPins:       map[string]*ir.Pin{},
		promised:      map[string]*promise{},
		pinnedClasses: map[class]string{},
		byName:        map[string]*decl{},
		byClass:       map[class]*decl{},
		bySplit:       map[class]*decl{},
		declOf:        map[*ir.Struct]*decl{},
	}
	for _, r := range resources {
		n.roots[r.Kind] = rootSite(r)
	}
	for _, preset := range presets {
		hasKind := slices.ContainsFunc(preset.Kinds, func(kind string) bool { return n.roots[kind] != nil })
		if preset.Group == group && hasKind {
			n.presets = append(n.presets, preset)
			n.reserveHelpers(n.scope)
		}
	}
	return n
}

func (n *namer) reserveHelpers(s scope) {
	for _, preset := range n.presets {
		for _, name := range preset.Reserved {
			s[name] = true
		}
	}
}

func (n *namer) run() *ir.Package {
	n.promiseGiven(false)
	n.promisePinned()
	n.declareKinds()
	n.promiseGiven(true)
	for len(n.queue)+len(n.statusQueue) > 0 {
		if len(n.queue) == 0 {
			n.queue, n.statusQueue = n.statusQueue, nil
		}
		next := n.queue[0]
		n.queue = n.queue[1:]
		n.declareFields(next)
	}
	for _, kind := range n.pkg.Kinds {
		document(kind.Object, kind.Schema)
	}
	n.deriveInputs()
	n.derivePatches()
	n.declareConstants()

	byName := func(a, b *ir.Struct) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(n.pkg.Structs, byName)
	slices.SortFunc(n.pkg.Patches, byName)
	slices.SortFunc(n.pkg.PatchAliases, func(a, b *ir.Type) int { return cmp.Compare(a.Alias, b.Alias) })
	slices.SortFunc(n.pkg.Enums, func(a, b *ir.Enum) int { return cmp.Compare(a.Name, b.Name) })
	return n.pkg
}

// nearMiss says how far an override's path does match.
func nearMiss(o *ir.Override, resources []*ir.Resource) string {
	i := slices.IndexFunc(resources, o.Covers)
	if i < 0 {
		return fmt.Sprintf(": no such kind %s is generated", o.Path.Kind)
	}
	n := newNamer(resources[i:i+1], nil, nil)
	for path := o.Path; ; path.Steps = path.Steps[:len(path.Steps)-1] {
		s := n.resolve(path)
		if s == nil {
			continue
		}
		var steps []string
		for _, p := range s.schema.Properties {
			steps = append(steps, ir.Member(p.Name).String())
		}
		if s.schema.Form == ir.List || s.schema.Form == ir.Map {
			steps = []string{ir.Step{From: s.schema.Form}.String()}
		}
		return fmt.Sprintf(": after %s can come %v", path, steps)
	}
}
