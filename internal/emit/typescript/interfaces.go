package typescript

import (
	"slices"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
)

// objectType returns the type of a kind's objects.
func (f *file) objectType(k *graph.Kind, start string) layout {
	purpose := k.Object.Name + " is an object of kind " + k.Kind + ", as the API server returns it."
	members := slices.Concat(header(k, k.Kind, "ObjectMeta"), f.members(k.Object))
	return aboutKind(k, purpose, k.Object.Description).on(text(start+" "), block(members...))
}

func (f *file) listType(k *graph.Kind, start string) layout {
	items := statement(arrayOf(named(localName(k.Object))).annotates("items"))
	members := append(header(k, k.ListKind, "ListMeta"), items)
	return aboutKind(k, k.List.Name+" is a list of "+k.Object.Name+".").on(text(start+" "), block(members...))
}

func (f *file) inputType(k *graph.Kind, start string) layout {
	purpose := k.Input.Name + " is the part of " + k.Object.Name + " that its author writes."
	members := slices.Concat(header(k, k.Kind, "Meta"), f.members(k.Input))
	return aboutKind(k, purpose).on(text(start+" "), block(members...))
}

func (f *file) patchType(k *graph.Kind, start string) layout {
	purpose := k.Patch.Name + " is some fields of " + k.Object.Name + ", for server-side apply."
	members := slices.Concat(header(k, k.Kind, "PatchMeta"), f.members(k.Patch))
	return aboutKind(k, purpose).on(text(start+" "), block(members...))
}

func header(k *graph.Kind, kind, metadata string) []layout {
	return []layout{
		statement(stringLiteral(k.APIVersion()).annotates("apiVersion")),
		statement(stringLiteral(kind).annotates("kind")),
		statement(named("crd." + metadata).annotates("metadata")),
	}
}

// nestedTypes returns the declarations of all that the kinds hold.
func (f *file) nestedTypes() (declarations []layout) {
	for _, s := range f.pkg.Structs {
		doc := about(emit.Introduction(s.Name, s.Decl, s.Description), s.Description)
		if s.Role == graph.NestedInput {
			doc = about(s.Name + " is the part of " + s.Origin.Name + " that can be written at " + s.Path + ".")
		}
		declarations = append(declarations, doc.on(text("export interface "+s.Name+" "), block(f.members(s)...)))
	}
	for _, enum := range f.pkg.Enums {
		doc := about(emit.Introduction(enum.Name, enum.Decl, enum.Description), enum.Description)
		declarations = append(declarations, doc.on(enumType(enum).aliasedAs("export type "+enum.Name)))
	}
	var aliases []layout
	for _, s := range f.pkg.Patches {
		if f.isSameAsOrigin(s) {
			aliases = append(aliases, named(s.Origin.Name).aliasedAs("export type "+s.Name))
			continue
		}
		doc := about(s.Name + " is " + s.Origin.Name + " as a patch holds it, in part.")
		declarations = append(declarations, doc.on(text("export interface "+s.Name+" "), block(f.members(s)...)))
	}
	for _, alias := range f.pkg.Aliases {
		declaration := named(alias.Struct.Name).aliasedAs("export type " + alias.Name)
		if alias.Kind == nil {
			aliases = append(aliases, declaration)
			continue
		}
		purpose := alias.Name + " is " + alias.Kind.Object.Name + "'s own name for " + alias.Struct.Name + "."
		declarations = append(declarations, about(purpose).on(declaration))
	}
	if len(aliases) == 0 {
		return declarations
	}
	heading := texts(
		"// A patch holds these types as they are. Code that uses the names below goes on",
		"// compiling if a later CRD makes them differ.",
	)
	return append(declarations, join(newline, append(heading, aliases...)))
}

// isSameAsOrigin reports whether a nested patch needs no interface of its own.
func (f *file) isSameAsOrigin(patch *graph.Struct) bool {
	same, isKnown := f.sameAsOrigin[patch]
	if !isKnown {
		same = slices.EqualFunc(patch.Fields, patch.Origin.Fields, func(a, b *graph.Field) bool {
			inner := a.Type.Leaf().Struct
			return a.Required == b.Required && (inner == b.Type.Leaf().Struct || f.isSameAsOrigin(inner))
		})
		f.sameAsOrigin[patch] = same
	}
	return same
}

// inherited lists what every JavaScript object has, even one that leaves out a field of that name.
var inherited = []string{
	"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
}

func (f *file) members(s *graph.Struct) (members []layout) {
	for _, field := range emit.InReadingOrder(s) {
		name, t := key(field.Key), f.typeOf(field.Type, field.Schema)
		if f.isReadOnly(s, field) {
			name = "readonly " + name
		}
		if !field.Required {
			name += "?"
			if slices.Contains(inherited, field.Key) {
				t = union(t, named(f.global("Function")))
			}
		}
		members = append(members, aboutField(field, s.Kind != nil).on(statement(t.annotates(name))))
	}
	for _, name := range s.Withheld {
		refusal := statement(named("never").annotates(key(name) + "?"))
		members = append(members, about("Output only, so it cannot be written.").on(refusal))
	}
	if s.IsOpen() {
		return append(members, text("[key: string]: unknown;"))
	} else if len(members) == 0 && s.Kind == nil {
		// Any value would fit an interface without members.
		return texts("[key: string]: never;")
	}
	return members
}

// access says how much of a struct an author can write.
type access uint8

const (
	readOnly access = iota
	// partlyWritable is for a struct whose place an input variant takes.
	partlyWritable
	writable
)

func (f *file) isReadOnly(s *graph.Struct, field *graph.Field) bool {
	return f.access[s] == readOnly || f.access[s] == partlyWritable && len(field.OutputOnlyAt) > 0
}

// markWritable notes that an author can write a struct, and all the structs inside it.
func (f *file) markWritable(s *graph.Struct) {
	if s == nil || f.access[s] == writable {
		return
	}
	f.access[s] = writable
	if s.Origin != nil {
		f.access[s.Origin] = max(f.access[s.Origin], partlyWritable)
	}
	for _, field := range s.Fields {
		f.markWritable(field.Type.Leaf().Struct)
	}
}
