package graph

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/shapes"
)

// Options steer which schemas share a type.
type Options struct {
	Overrides []ir.Override
	Presets   []ir.Preset
	Pins      ir.Pins
	// Classes gives each kind resource classes.
	Classes bool
}

// Build returns the packages for the resources, sorted by API version. Its error lists the
// overrides that do not fit, and the packages are then complete without them.
func Build(resources []*ir.Resource, options Options) ([]*Package, error) {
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
	var packages []*Package
	var faults []error
	matched := map[*ir.Override]bool{}
	for _, apiVersion := range slices.Sorted(maps.Keys(byAPIVersion)) {
		b := newBuilder(byAPIVersion[apiVersion], options.Pins[apiVersion])
		faults = append(faults, b.bind(overrides, matched), b.build(options.Presets))
		b.pkg.HasClasses = options.Classes
		packages = append(packages, b.pkg)
	}
	for _, o := range overrides {
		if !o.Preset && !matched[o] {
			faults = append(faults, fmt.Errorf("the override of %s matches nothing%s", o.Path, nearMiss(o, resources)))
		}
	}
	return packages, errors.Join(faults...)
}

// builder makes the graph of one package.
type builder struct {
	pkg   *Package
	roots map[string]*site
	rules rules
	// These two are caches.
	shapes *shapes.Table
	labels map[string]string

	sharing
	// firstSite holds the site that each type was declared for.
	firstSite map[*Decl]*site
	// These hold the structs whose fields have no types yet.
	queue, statusQueue []*Decl
}

func newBuilder(resources []*ir.Resource, pins map[string]*ir.Pin) *builder {
	b := &builder{
		pkg:       &Package{Group: resources[0].Group, Version: resources[0].Version},
		roots:     map[string]*site{},
		shapes:    shapes.NewTable(false),
		labels:    map[string]string{},
		sharing:   newSharing(pins),
		firstSite: map[*Decl]*site{},
	}
	for _, r := range resources {
		b.roots[r.Kind] = rootSite(r)
	}
	return b
}

func (b *builder) build(presets []ir.Preset) error {
	err := b.gatherNames()
	b.declareKinds(presets)
	for len(b.queue)+len(b.statusQueue) > 0 {
		if len(b.queue) == 0 {
			b.queue, b.statusQueue = b.statusQueue, nil
		}
		next := b.queue[0]
		b.queue = b.queue[1:]
		b.declareFields(next)
	}
	for _, kind := range b.pkg.Kinds {
		document(kind.Object, kind.Schema)
		markUser(kind.Object.Decl, kind)
	}
	b.deriveInputs()
	derivePatches(b.pkg)
	return err
}

func (b *builder) declareKinds(presets []ir.Preset) {
	pinned := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(b.pins)) {
		pinned[b.pins[name].Path] = name
	}
	for _, name := range slices.Sorted(maps.Keys(b.roots)) {
		root := b.roots[name]
		object := b.namedDecl(root, pinned[name], b.givenName(root, false), pinned[name])
		if object == nil {
			object = b.declare(root, "", pinned[name])
		}
		k := &Kind{Resource: root.resource, Object: object.Struct}
		k.Object.Role, k.Object.Kind = ObjectRole, k
		objects := &Type{Form: ir.List, Elem: &Type{Form: ir.Object, Struct: k.Object}}
		k.List = &Struct{Role: ListRole, Kind: k, Fields: []*Field{{Key: "items", Type: objects}}}
		for i, preset := range presets {
			if preset.Group == k.Group && slices.Contains(preset.Kinds, name) {
				k.Preset = &presets[i]
			}
		}
		b.pkg.Kinds = append(b.pkg.Kinds, k)
	}
}

// markUser notes that the kind holds a type, and all the types inside it.
func markUser(d *Decl, kind *Kind) {
	if slices.Contains(d.Kinds, kind) {
		return
	}
	d.Kinds = append(d.Kinds, kind)
	if d.Struct == nil {
		return
	}
	for _, field := range d.Struct.Fields {
		if leaf := field.Type.Leaf(); leaf.Struct != nil {
			markUser(leaf.Struct.Decl, kind)
		} else if leaf.Enum != nil {
			markUser(leaf.Enum.Decl, kind)
		}
	}
}

// nearMiss says how far an override's path does match.
func nearMiss(o *ir.Override, resources []*ir.Resource) string {
	i := slices.IndexFunc(resources, o.Covers)
	if i < 0 {
		return fmt.Sprintf(": no such kind %s is generated", o.Path.Kind)
	}
	b := newBuilder(resources[i:i+1], nil)
	for path := o.Path; ; path.Steps = path.Steps[:len(path.Steps)-1] {
		s := b.resolve(path)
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
