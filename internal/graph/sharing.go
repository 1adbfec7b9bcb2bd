package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// sharing holds the types so far, by each of the things that can lead a site to one.
type sharing struct {
	pins map[string]*ir.Pin
	// names holds every name from an override or the lock.
	names map[string]*knownName
	// pinnedClasses holds the lock's name for the type that new sites of a class join.
	pinnedClasses map[class]string
	byClass       map[class]*Decl
	// bySplit holds the new types of the paths that left a pinned type, by its name and their shape.
	bySplit map[class]*Decl
}

func newSharing(pins map[string]*ir.Pin) sharing {
	return sharing{
		pins:          pins,
		names:         map[string]*knownName{},
		pinnedClasses: map[class]string{},
		byClass:       map[class]*Decl{},
		bySplit:       map[class]*Decl{},
	}
}

// knownName stands for one shape, whether or not a type has the name yet.
type knownName struct {
	source   Source
	override *ir.Override
	// site has that shape. It is nil for a pinned type whose first path is gone, until a field asks for it.
	site *site
	decl *Decl
}

// gatherNames notes the names from the user, the lock and the presets. The first to have a name keeps it.
func (b *builder) gatherNames() error {
	var faults []error
	for _, r := range b.rules.named {
		if r.Preset || b.names[r.TypeName] != nil {
			continue
		}
		b.names[r.TypeName] = &knownName{source: FromUser, override: r.Override, site: r.site}
		if root := b.roots[r.TypeName]; root != nil && r.site.parent != nil && !b.isRenamed(root) {
			faults = append(faults, r.fault(fmt.Errorf("%s is the name of a kind; choose another name", r.TypeName)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.pins)) {
		s := b.resolveText(b.pins[name].Path)
		if b.names[name] == nil {
			b.names[name] = &knownName{source: FromLock, site: s}
		}
		if s == nil || s.parent == nil || !isTyped(s.schema) {
			continue
		}
		b.pinnedClasses[b.class(s)] = cmp.Or(b.pinnedClasses[b.class(s)], name)
		if c, isCopy := b.kubernetesClass(s); isCopy && name == s.kubernetesType().Name {
			b.pinnedClasses[c] = name
		}
	}
	for _, r := range b.rules.named {
		if r.Preset && b.names[r.TypeName] == nil && b.roots[r.TypeName] == nil {
			b.names[r.TypeName] = &knownName{source: FromPreset, override: r.Override, site: r.site}
		}
	}
	return errors.Join(faults...)
}

func (b *builder) isRenamed(root *site) bool {
	return slices.ContainsFunc(b.rules.named, func(r rule) bool { return r.site == root })
}

// fits reports whether a known name stands for the shape of a site.
func (b *builder) fits(name string, s *site) bool {
	known := b.names[name]
	if known == nil {
		return false
	}
	if known.site == nil {
		known.site = s
	}
	if s.parent == nil || known.site.parent == nil {
		return known.site == s
	}
	return b.shapes.Of(known.site.schema) == b.shapes.Of(s.schema)
}

// namedDecl returns the type of the first name that fits the site, or nil. former is the lock's name for the site.
func (b *builder) namedDecl(s *site, former string, names ...string) *Decl {
	for _, name := range names {
		if !b.fits(name, s) {
			continue
		}
		known := b.names[name]
		if known.decl == nil {
			known.decl = b.declare(s, name, former)
		}
		return known.decl
	}
	return nil
}

// declAt finds or declares the type of a site. values are the known values that an override gives it.
func (b *builder) declAt(s *site, former string, values []string) *Decl {
	c, split := b.class(s), class{former, b.shapes.Of(s.schema)}
	c.label += strings.Join(values, "\x00")
	lockedNames := []string{b.pinnedClasses[c]}
	copies, isCopy := b.kubernetesClass(s)
	if isCopy {
		c, lockedNames = copies, []string{b.pinnedClasses[copies], b.pinnedClasses[c]}
	}
	names := append([]string{b.givenName(s, false), former, b.givenName(s, true)}, lockedNames...)
	d := cmp.Or(b.namedDecl(s, former, names...), b.bySplit[split], b.byClass[c])
	if d == nil {
		d = b.declare(s, "", former)
	}
	// A copy that is named after one of its uses is no type for the other copies.
	if b.byClass[c] == nil && (!isCopy || d.Wanted == "" || d.Wanted == s.kubernetesType().Name) {
		b.byClass[c] = d
	}
	if former != "" && b.bySplit[split] == nil {
		b.bySplit[split] = d
	}
	if d.Enum != nil {
		d.Enum.addValues(values)
	}
	return d
}

// declare makes a new type. name is the known name that it is for, if any.
func (b *builder) declare(s *site, name, former string) *Decl {
	d := &Decl{Path: s.path(), Former: former, Kubernetes: s.kubernetesType()}
	if known := b.names[name]; known != nil {
		d.Wanted, d.WantedBy, d.Override = name, known.source, known.override
	}
	if own := b.pins[name]; own != nil {
		d.Former = name
		// The first path stays first while it lasts, since it keeps the name in a split.
		first := b.resolveText(own.Path)
		if first != nil && b.fits(name, first) && cmp.Or(b.givenName(first, false), name) == name {
			d.Path = own.Path
		}
	}
	b.pkg.Decls, b.firstSite[d] = append(b.pkg.Decls, d), s

	if s.schema.Form != ir.Object {
		d.Enum = &Enum{Form: s.schema.Form, Decl: d, Path: d.Path, Schema: s.schema}
		d.Enum.addValues(enumValues(s.schema))
		b.pkg.Enums = append(b.pkg.Enums, d.Enum)
		return d
	}
	d.Struct = &Struct{Decl: d, Path: d.Path, Description: s.schema.Description, Schema: s.schema}
	if s.inStatus {
		b.statusQueue = append(b.statusQueue, d)
	} else {
		b.queue = append(b.queue, d)
	}
	if s.parent != nil {
		b.pkg.Structs = append(b.pkg.Structs, d.Struct)
	}
	return d
}
