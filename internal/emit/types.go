package emit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/ir"
)

func (g generator) types(f *jen.File) bool {
	for _, k := range g.pkg.Kinds {
		object := k.Object.Name
		first := object + " is an object of kind " + k.Kind + ", as the API server returns it."
		g.declare(f, k.Object, comment(k.Deprecated, first, k.Object.Description, ruleNotes(k.Schema)))
		g.declare(f, k.List, comment(k.Deprecated, k.List.Name+" is a list of ["+object+"]."))
		g.declare(f, k.Input, comment(k.Deprecated,
			k.Input.Name+" is the part of ["+object+"] that its author writes.\nIt encodes with its apiVersion and kind."))
	}
	for _, s := range g.pkg.Structs {
		if s.Role == ir.ForkRole {
			g.declare(f, s, comment("", s.Name+" is the part of ["+s.Origin.Name+"] that can be written at "+s.Path+"."))
		} else {
			g.declare(f, s, typeComment(s.Name, s.Path, s.Description, s.Schema))
		}
	}
	return true
}

func (g generator) patches(f *jen.File) bool {
	for _, k := range g.pkg.Kinds {
		g.declare(f, k.Patch, comment(k.Deprecated,
			k.Patch.Name+" is some fields of ["+k.Object.Name+"], for server-side apply.\nOnly its name is required."))
	}
	for _, s := range g.pkg.Patches {
		g.declare(f, s, comment("", s.Name+" is ["+s.Origin.Name+"] as a patch holds it, in part."))
	}
	if len(g.pkg.PatchAliases) > 0 {
		f.Comment("// These types need no change to be held in part. Code that uses the names below goes\n// on compiling if a later CRD makes them differ.")
		f.Type().DefsFunc(func(defs *jen.Group) {
			for _, alias := range g.pkg.PatchAliases {
				defs.Id(alias.Alias).Op("=").Id(alias.Struct.Name)
			}
		})
	}
	return true
}

func (g generator) declare(f *jen.File, s *ir.Struct, doc string) {
	f.Comment(doc)
	f.Type().Id(s.Name).StructFunc(func(fields *jen.Group) {
		switch s.Role {
		case ir.ObjectRole:
			fields.Qual(MetaV1, "TypeMeta").Add(tag(",inline"))
			fields.Qual(MetaV1, "ObjectMeta").Add(tag("metadata"))
		case ir.ListRole:
			fields.Qual(MetaV1, "TypeMeta").Add(tag(",inline"))
			fields.Qual(MetaV1, "ListMeta").Add(tag("metadata"))
		case ir.InputRole, ir.PatchRole:
			fields.Id("Metadata").Add(g.CRD("Meta"), tag("metadata"))
		}
		// A blank line sets each documented field apart.
		started, spaced := s.Kind != nil, true
		for _, field := range inReadingOrder(s) {
			doc := fieldComment(field, s.Kind != nil)
			if started && (spaced || doc != "") {
				fields.Id("")
			}
			if doc != "" {
				fields.Comment(doc)
			}
			fields.Id(field.Name).Add(g.Type(field.Type), fieldTag(field))
			started, spaced = true, doc != ""
		}
		if started {
			fields.Id("")
		}
		fields.Id("Unknown").Add(g.CRD("Unknown"), tag("-"))
	})
	f.Line()
}

// inReadingOrder puts a kind's spec first and its status last, as people write them.
func inReadingOrder(s *ir.Struct) []*ir.Field {
	if s.Kind == nil {
		return s.Fields
	}
	rank := map[string]int{"spec": -1, "status": 1}
	return slices.SortedStableFunc(slices.Values(s.Fields), func(a, b *ir.Field) int { return rank[a.Key] - rank[b.Key] })
}

func tag(value string) *jen.Statement { return jen.Id("`json:\"" + value + "\"`") }

// fieldTag is for readers and for tools that reflect. The generated methods do not use it.
func fieldTag(field *ir.Field) *jen.Statement {
	switch {
	case !fitsTag(field.Key):
		return tag("-")
	case field.AlwaysSent():
		return tag(field.Key)
	}
	return tag(field.Key + ",omitzero")
}

func fitsTag(key string) bool {
	return key != "" && key != "-" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("$-./:@_", r)
	})
}

func (g generator) enums(f *jen.File) bool {
	for _, enum := range g.pkg.Enums {
		f.Comment(typeComment(enum.Name, enum.Path, enum.Description, nil))
		f.Type().Id(enum.Name).Add(g.Type(&ir.Type{Form: enum.Form}))
		f.Line()
		if len(enum.Constants) == 0 {
			continue
		}
		f.Comment("// The known values of " + enum.Name + ". A newer cluster may hold others.")
		f.Const().DefsFunc(func(defs *jen.Group) {
			for _, constant := range enum.Constants {
				value := jen.Id(constant.Value)
				if enum.Form == ir.String {
					value = Quoted(constant.Value)
				}
				defs.Id(constant.Name).Id(enum.Name).Op("=").Add(value)
			}
		})
		f.Line()
	}
	return len(g.pkg.Enums) > 0
}
