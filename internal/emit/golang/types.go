package golang

import (
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

func (g generator) types(f *jen.File) {
	for _, k := range g.pkg.Kinds {
		object := k.Object.Name
		ofObject := object + " is an object of kind " + k.Kind + ", as the API server returns it."
		g.declare(f, k.Object, markedComment(g.marksOf(k.Object), k.Deprecated, ofObject, k.Object.Description))
		g.declare(f, k.List, comment(k.Deprecated, k.List.Name+" is a list of ["+object+"]."))
		ofInput := k.Input.Name + " is the part of [" + object + "] that its author writes.\n" +
			"It encodes with its apiVersion and kind."
		g.declare(f, k.Input, markedComment(g.marksOf(k.Input), k.Deprecated, ofInput))
		g.aliases(f, k, false)
	}
	for _, s := range g.pkg.Structs {
		if s.Role == graph.NestedInput {
			text := s.Name + " is the part of [" + s.Origin.Name + "] that can be written at " + s.Path + "."
			g.declare(f, s, markedComment(g.marksOf(s), "", text))
		} else {
			g.declare(f, s, typeComment(s.Name, s.Decl, s.Description, g.marksOf(s)))
		}
	}
	for _, alias := range g.markup().aliases {
		text := alias.name + " is a plain " + alias.of.String() + ". The name only carries markers."
		f.Comment(markedComment(alias.marks, "", text))
		f.Type().Id(alias.name).Op("=").Add(g.Type(alias.of))
		f.Line()
	}
}

func (g generator) marksOf(s *graph.Struct) marks { return g.markup().structs[s].marks }

func (g generator) patches(f *jen.File) {
	for _, k := range g.pkg.Kinds {
		text := k.Patch.Name + " is some fields of [" + k.Object.Name + "], for server-side apply.\n" +
			"Only its name is required."
		g.declare(f, k.Patch, markedComment(g.marksOf(k.Patch), k.Deprecated, text))
		g.aliases(f, k, true)
	}
	var aliases []jen.Code
	for _, s := range g.pkg.Patches {
		if g.pkg.IsAlias(s) {
			aliases = append(aliases, jen.Id(s.Name).Op("=").Id(s.Origin.Name))
		} else {
			text := s.Name + " is [" + s.Origin.Name + "] as a patch holds it, in part."
			g.declare(f, s, markedComment(g.marksOf(s), "", text))
		}
	}
	for _, alias := range g.pkg.Aliases {
		if alias.Kind == nil {
			aliases = append(aliases, jen.Id(alias.Name).Op("=").Id(alias.Struct.Name))
		}
	}
	if len(aliases) > 0 {
		f.Comment("// A patch holds these types as they are. Code that uses the names below goes on\n" +
			"// compiling if a later CRD makes them differ.")
		f.Type().Defs(aliases...)
	}
}

// aliases declares a kind's own names for the shared structs: either the patches, or the others.
func (g generator) aliases(f *jen.File, k *graph.Kind, ofPatches bool) {
	for _, alias := range g.pkg.Aliases {
		if alias.Kind == k && isPatch(alias.Struct) == ofPatches {
			f.Commentf("// %s is %s's own name for [%s].", alias.Name, k.Object.Name, alias.Struct.Name)
			f.Type().Id(alias.Name).Op("=").Id(alias.Struct.Name)
			f.Line()
		}
	}
}

var metadataTypes = map[graph.Role]string{graph.ObjectRole: "ObjectMeta", graph.ListRole: "ListMeta"}

func (g generator) declare(f *jen.File, s *graph.Struct, doc string) {
	f.Comment(doc)
	f.Type().Id(s.Name).StructFunc(func(fields *jen.Group) {
		switch s.Role {
		case graph.ObjectRole, graph.ListRole:
			fields.Add(g.CRD("TypeMeta"), tag(",inline"))
			fields.Qual(MetaV1, metadataTypes[s.Role]).Add(tag("metadata"))
		case graph.InputRole, graph.PatchRole:
			fields.Id("Metadata").Add(g.CRD("Meta"), tag("metadata"))
		}
		// A blank line sets each documented field apart.
		started, afterDoc := s.Kind != nil, true
		for _, field := range emit.InReadingOrder(s) {
			marked := g.markup().fields[field]
			doc := fieldComment(field, marked.marks, s.Kind != nil)
			if started && (afterDoc || doc != "") {
				fields.Empty()
			}
			if doc != "" {
				fields.Comment(doc)
			}
			fields.Id(field.Name).Add(g.Type(marked.spelled), g.fieldTag(field))
			started, afterDoc = true, doc != ""
		}
		if started {
			fields.Empty()
		}
		fields.Id("Unknown").Add(g.CRD("Unknown"), tag("-"))
	})
	f.Line()
}

func tag(value string) *jen.Statement { return jen.Tag(map[string]string{"json": value}) }

// fieldTag gives the SDK's codec the key. Its options serve encoding/json on a nested struct.
func (g generator) fieldTag(field *graph.Field) *jen.Statement {
	switch {
	case !fitsTag(field.Key):
		return tag("-")
	case g.pkg.AlwaysSent(field):
		return tag(field.Key)
	case g.pkg.TypeOf(field).PointsToPlain(ir.Time):
		// omitzero would ask IsZero, and drop a time in the year 1 that the object does have.
		return tag(field.Key + ",omitempty")
	}
	return tag(field.Key + ",omitzero")
}

func fitsTag(key string) bool {
	return key != "" && key != "-" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("$-./:@_", r)
	})
}

func (g generator) enums(f *jen.File) {
	for _, enum := range g.pkg.Enums {
		f.Comment(typeComment(enum.Name, enum.Decl, enum.Description, scalarMarks(enum.Schema)))
		f.Type().Id(enum.Name).Add(g.Type(&Type{Form: enum.Form}))
		f.Line()
		if len(enum.Constants) == 0 {
			continue
		}
		f.Commentf("// The known values of %s. A newer cluster may hold others.", enum.Name)
		f.Const().DefsFunc(func(constants *jen.Group) {
			for _, constant := range enum.Constants {
				value := verbatim(constant.Value)
				if enum.Form == ir.String {
					value = Quoted(constant.Value)
				}
				constants.Id(constant.Name).Id(enum.Name).Op("=").Add(value)
			}
		})
		f.Line()
	}
}
