package naming

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// patcher derives the Patch types of one package.
type patcher struct {
	*namer
	// keys has an entry for each struct that a patch can hold in part: the fields
	// that stay required, because they are list keys wherever it is used.
	keys  map[*ir.Struct][]string
	types map[*ir.Struct]*ir.Type
}

func (n *namer) derivePatches() {
	p := patcher{n, map[*ir.Struct][]string{}, map[*ir.Struct]*ir.Type{}}
	for _, k := range n.pkg.Kinds {
		p.findPartial(k.Input)
	}
	for _, k := range n.pkg.Kinds {
		k.Patch = p.twin(k.Input)
		k.Patch.Name, k.Patch.Role = n.declOf[k.Object].pin.Derived[patchRole], ir.PatchRole
	}
}

// mapPartial applies replace to the struct in a type, if a patch can hold it in part.
func mapPartial(t *ir.Type, s *ir.Schema, keys []string, replace func(t *ir.Type, keys []string) *ir.Type) *ir.Type {
	switch {
	case t.Value() != t:
		return withElem(t, mapPartial(t.Elem, s, keys, replace))
	case t.Form != s.Form || !s.Merges():
		return t
	case t.Struct != nil:
		return replace(t, keys)
	}
	return withElem(t, mapPartial(t.Elem, s.Elem, s.Keys, replace))
}

func (p *patcher) findPartial(strukt *ir.Struct) {
	for _, field := range strukt.Fields {
		mapPartial(field.Type, field.Schema, nil, func(t *ir.Type, keys []string) *ir.Type {
			if earlier, seen := p.keys[t.Struct]; seen {
				p.keys[t.Struct] = slices.DeleteFunc(earlier, func(key string) bool { return !slices.Contains(keys, key) })
			} else {
				p.keys[t.Struct] = slices.Clone(keys)
				p.findPartial(t.Struct)
			}
			return t
		})
	}
}

func (p *patcher) twin(input *ir.Struct) *ir.Struct {
	twin := *input
	twin.Role, twin.Origin, twin.Fields = ir.Nested, input, nil
	for _, field := range input.Fields {
		partial := *field
		partial.Type, partial.OutputOnlyAt = mapPartial(field.Type, field.Schema, nil, p.patchType), nil
		if !slices.Contains(p.keys[input], field.Key) {
			partial.Type, partial.Required = optional(partial.Type), false
		}
		twin.Fields = append(twin.Fields, &partial)
	}
	return &twin
}

// patchType returns a struct's twin, or an alias if the twin would be no different.
func (p *patcher) patchType(t *ir.Type, _ []string) *ir.Type {
	if known := p.types[t.Struct]; known != nil {
		return known
	}
	name, twin := p.patchName(t.Struct), p.twin(t.Struct)
	patch := &ir.Type{Form: ir.Object, Struct: t.Struct, Alias: name}
	if sameFields(twin, t.Struct) {
		p.pkg.PatchAliases = append(p.pkg.PatchAliases, patch)
	} else {
		twin.Name, patch.Struct, patch.Alias = name, twin, ""
		p.pkg.Patches = append(p.pkg.Patches, twin)
	}
	p.types[t.Struct] = patch
	return patch
}

func (p *patcher) patchName(strukt *ir.Struct) string {
	if strukt.Origin == nil {
		return p.derive(p.declOf[strukt], patchRole, patchName(strukt.Name))
	}
	// A fork's patch has the plain name, unless something else needs that.
	d, role := p.declOf[strukt.Origin], patchRole+" "+strukt.Path
	if _, shared := p.keys[strukt.Origin]; !shared && d.pin.Derived[patchRole] == "" && d.former.Derived[role] == "" {
		return p.derive(d, patchRole, patchName(d.name))
	}
	return p.derive(d, role, patchName(strukt.Name))
}
