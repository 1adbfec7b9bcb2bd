package graph

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// patcher derives the Patch types of one package.
type patcher struct {
	pkg *Package
	// keys has an entry for each struct that a patch can hold in part: the fields
	// that stay required, because they are list keys wherever it is used.
	keys    map[*Struct][]string
	patches map[*Struct]*Struct
}

func derivePatches(pkg *Package) {
	p := patcher{pkg, map[*Struct][]string{}, map[*Struct]*Struct{}}
	for _, k := range pkg.Kinds {
		p.findPartial(k.Input)
	}
	for _, k := range pkg.Kinds {
		k.Patch = new(Struct)
		p.fill(k.Patch, k.Input)
		k.Patch.Role = PatchRole
	}
}

// replacePartial puts another struct into a type, if a patch can hold the one there in part.
// replace also gets the keys of the list that the struct is an item of.
func replacePartial(t *Type, s *ir.Schema, keys []string, replace func(*Struct, []string) *Struct) *Type {
	switch {
	case !t.Follows(s) || !s.Merges():
		return t
	case t.Struct != nil:
		return t.withStruct(replace(t.Struct, keys))
	}
	return t.withElem(replacePartial(t.Elem, s.Elem, s.Keys, replace))
}

func (p *patcher) findPartial(holder *Struct) {
	for _, field := range holder.Fields {
		replacePartial(field.Type, field.Schema, nil, func(partial *Struct, keys []string) *Struct {
			earlier, seen := p.keys[partial]
			if seen {
				p.keys[partial] = slices.DeleteFunc(earlier, func(key string) bool {
					return !slices.Contains(keys, key)
				})
			} else {
				p.keys[partial] = slices.Clone(keys)
				p.findPartial(partial)
			}
			return partial
		})
	}
}

// fill makes patch a copy of input in which only list keys are required.
func (p *patcher) fill(patch, input *Struct) {
	*patch = *input
	patch.Role, patch.Origin, patch.Fields = NestedPatch, input, nil
	for _, field := range input.Fields {
		partial := *field
		partial.Type, partial.OutputOnlyAt = replacePartial(field.Type, field.Schema, nil, p.patchOf), nil
		partial.Required = field.Required && slices.Contains(p.keys[input], field.Key)
		patch.Fields = append(patch.Fields, &partial)
	}
}

func (p *patcher) patchOf(input *Struct, _ []string) *Struct {
	if p.patches[input] == nil {
		patch := new(Struct)
		p.patches[input], p.pkg.Patches = patch, append(p.pkg.Patches, patch)
		p.fill(patch, input)
	}
	return p.patches[input]
}
