package naming

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// Name fills in the packages' names, sorts their types by them, and returns the pins that keep
// them. Its error lists the overrides whose names cannot be had, and others are used then.
func Name(packages []*graph.Package, pins ir.Pins) (ir.Pins, error) {
	next := ir.Pins{}
	var faults []error
	for _, pkg := range packages {
		n := newNamer(pkg)
		n.run(pins[pkg.APIVersion()])
		next[pkg.APIVersion()] = n.pins()
		faults = append(faults, n.faults...)
	}
	return next, errors.Join(faults...)
}

// namer names one package.
type namer struct {
	pkg   *graph.Package
	scope scope
	// locked holds the lock's entries, less the derived names that something else has taken.
	locked map[string]*ir.Pin
	types  map[*graph.Decl]*named
	faults []error
}

// named is a struct or an enum, with the names that it has so far.
type named struct {
	*graph.Decl
	name string
	// pin is the type's next entry in the lock.
	pin *ir.Pin
	// patchName was claimed along with a new struct's name, so that the two match.
	patchName string
	// formerPatchName is set where the type has taken over an alias, whose patch had one too.
	formerPatchName string
}

func newNamer(pkg *graph.Package) *namer {
	n := &namer{pkg: pkg, scope: scopeOf(packageMembers), locked: map[string]*ir.Pin{}, types: map[*graph.Decl]*named{}}
	n.reserveHelpers(n.scope)
	for _, d := range pkg.Decls {
		n.types[d] = &named{Decl: d, pin: &ir.Pin{Path: d.Path}}
	}
	return n
}

// reserveHelpers keeps the names that a preset's code declares.
func (n *namer) reserveHelpers(s scope) {
	for _, k := range n.pkg.Kinds {
		if k.Preset == nil {
			continue
		}
		for _, name := range k.Preset.Reserved {
			s[name] = true
		}
	}
}

func (n *namer) run(pins map[string]*ir.Pin) {
	pkg := n.pkg
	pkg.Dir, pkg.Name = folder(pkg.Group)+"/"+folder(pkg.Version), packageName(pkg.Version)
	n.grantWanted(graph.FromUser)
	n.grantLocked(pins)
	n.nameKinds()
	n.grantWanted(graph.FromPreset)
	n.nameNewTypes()
	for _, d := range pkg.Decls {
		if d.Struct != nil {
			n.nameFields(n.types[d])
		}
	}
	n.nameVariants()
	for _, enum := range pkg.Enums {
		n.nameConstants(enum)
	}
	n.nameKindValues()
	if pkg.HasClasses {
		n.nameArguments()
	}

	byName := func(a, b *graph.Struct) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(pkg.Structs, byName)
	slices.SortFunc(pkg.Patches, byName)
	slices.SortFunc(pkg.Enums, func(a, b *graph.Enum) int { return cmp.Compare(a.Name, b.Name) })
}

// grantWanted gives the types the names that the overrides of one source ask for.
func (n *namer) grantWanted(source graph.Source) {
	for _, d := range n.pkg.Decls {
		switch {
		case d.WantedBy != source:
		case n.scope.take(d.Wanted, ""):
			n.types[d].setName(d.Wanted)
		case source == graph.FromUser:
			n.fault(d.Override, "every package declares %s; choose another name", d.Wanted)
		}
	}
}

func (n *namer) fault(o *ir.Override, format string, args ...any) {
	n.faults = append(n.faults, fmt.Errorf("the override of %s: %s", o.Path, fmt.Sprintf(format, args...)))
}

// grantLocked takes every name in the lock, even one whose type is gone: a new type
// under an old name would let code compile that means something else.
func (n *namer) grantLocked(pins map[string]*ir.Pin) {
	names := slices.Sorted(maps.Keys(pins))
	granted := map[string]bool{}
	for _, name := range names {
		granted[name] = n.scope.take(name, "")
	}
	for _, d := range n.pkg.Decls {
		if d.WantedBy == graph.FromLock && granted[d.Wanted] {
			n.types[d].setName(d.Wanted)
		}
	}
	for _, name := range names {
		pin := *pins[name]
		pin.Derived, pin.Constants = n.takeAll(pin.Derived), n.takeAll(pin.Constants)
		n.locked[name] = &pin
	}
}

// takeAll returns the entries whose names were still free.
func (n *namer) takeAll(names map[string]string) map[string]string {
	taken := make(map[string]string, len(names))
	for _, key := range slices.Sorted(maps.Keys(names)) {
		// The accessor is a method of the client, so it is not in the package's scope.
		if key == ir.DerivedAccessor || n.scope.take(names[key], "") {
			taken[key] = names[key]
		}
	}
	return taken
}

func (t *named) setName(name string) {
	t.name = name
	if t.Struct != nil {
		t.Struct.Name = name
	} else {
		t.Enum.Name = name
	}
}

// ownPin returns the lock's entry if the type still has that name. Otherwise it returns nil,
// since the names that were made from the old one do not carry over.
func (n *namer) ownPin(t *named) *ir.Pin {
	if t.name != t.Former {
		return nil
	}
	return n.locked[t.name]
}

// derive returns a name that is made from a type's, and pins it under the key.
func (n *namer) derive(t *named, key, preferred string) string {
	name := cmp.Or(t.pin.Name(key), n.ownPin(t).Name(key))
	if name == "" && preferred == t.patchName {
		name, t.patchName = preferred, ""
	}
	if name == "" {
		name = n.scope.claim(preferred)
	}
	t.record(key, name)
	return name
}

func (t *named) record(key, name string) {
	if t.pin.Derived == nil {
		t.pin.Derived = map[string]string{}
	}
	t.pin.Derived[key] = name
}

func (n *namer) pins() map[string]*ir.Pin {
	pins := make(map[string]*ir.Pin, len(n.types))
	for _, t := range n.types {
		pins[t.name] = t.pin
	}
	return pins
}
