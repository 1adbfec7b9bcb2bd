package golang

import (
	"bytes"
	"go/format"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates"
)

var templateFuncs = template.FuncMap{
	"quote":       strconv.Quote,
	"assigned":    assigned,
	"fromString":  func(to *templateField, value string) string { return assigned(to, plainString, value) },
	"asString":    func(from *templateField, value string) string { return assigned(plainString, from, value) },
	"table":       tableName,
	"deprecation": func(notice string) string { return comment(notice) },
}

// templateField is a field as a template sees it: with its Go type.
type templateField struct {
	Name string
	Type *Type
}

var plainString = &templateField{Type: &Type{Form: ir.String}}

// assigned spells a string that was read from one field as a value for another, which may be
// optional or have a declared type.
func assigned(to, from *templateField, value string) string {
	if target := to.Type.Leaf(); !target.SameAs(from.Type.Leaf()) {
		value = target.String() + "(" + value + ")"
	}
	if to.Type.Sort == Pointer {
		return "new(" + value + ")"
	}
	return value
}

func templateJob(outputPath, name string, data templateData) emit.Job {
	return emit.Job{Path: outputPath, Render: func() ([]byte, error) {
		name := name + ".tmpl"
		t, err := template.New(path.Base(name)).Funcs(templateFuncs).ParseFS(templates.Files, name)
		if err != nil {
			return nil, err
		}
		var source bytes.Buffer
		if err := t.Execute(&source, data); err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(source.Bytes())) == 0 {
			return nil, nil
		}
		return format.Source(source.Bytes())
	}}
}

// templateData is what a template sees.
type templateData struct {
	*Package
	Options
}

// Alias returns the name that the client imports the types under.
func (d templateData) Alias() string { return ImportAlias(d.Package) }

// HasDeprecated reports whether one of the package's kinds is deprecated.
func (d templateData) HasDeprecated() bool {
	return slices.ContainsFunc(d.Kinds, func(k *graph.Kind) bool { return k.Deprecated != "" })
}

// Kind returns a kind by its name in the CRD, or nil.
func (d templateData) Kind(name string) *graph.Kind {
	for _, k := range d.Kinds {
		if k.Kind == name {
			return k
		}
	}
	return nil
}

// RegistersList reports whether a scheme can hold a kind's list: no cluster serves
// two types of one name, but one set of CRDs may declare them.
func (d templateData) RegistersList(k *graph.Kind) bool {
	first := slices.IndexFunc(d.Kinds, func(other *graph.Kind) bool { return other.ListKind == k.ListKind })
	return d.Kind(k.ListKind) == nil && d.Kinds[first] == k
}

// ShadowsOptions reports whether a kind has the name of a type that
// metav1.AddToGroupVersion would register beside it.
func (d templateData) ShadowsOptions() bool {
	names := []string{
		"WatchEvent", "ListOptions", "GetOptions", "DeleteOptions", "CreateOptions", "UpdateOptions", "PatchOptions",
	}
	return slices.ContainsFunc(d.Kinds, func(k *graph.Kind) bool {
		return slices.Contains(names, k.Kind) || slices.Contains(names, k.ListKind)
	})
}

// Declares reports whether the CRD has the property at a dotted path.
func (d templateData) Declares(dotted string) bool {
	names := strings.Split(dotted, ".")
	if d.Kind(names[0]) == nil {
		return false
	}
	s := d.Kind(names[0]).Schema
	for i := 1; s != nil && i < len(names); i++ {
		s = s.Property(names[i])
	}
	return s != nil
}

// Field returns the field at a dotted path, or nil if generated structs do not lead there.
// The path goes through a list to its items.
func (d templateData) Field(dotted string) *templateField {
	names := strings.Split(dotted, ".")
	if d.Kind(names[0]) == nil {
		return nil
	}
	var field *graph.Field
	holder := d.Kind(names[0]).Object
	for _, name := range names[1:] {
		if holder == nil {
			return nil
		}
		if field = holder.Field(name); field == nil {
			return nil
		}
		holder = field.Type.Leaf().Struct
	}
	return &templateField{Name: field.Name, Type: d.TypeOf(field)}
}

// FieldOf returns the field at a dotted path if its type has the given forms, outermost first,
// and otherwise nil. A helper is left out where an override gave a field another type.
func (d templateData) FieldOf(dotted string, forms ...string) *templateField {
	field := d.Field(dotted)
	if field == nil {
		return nil
	}
	t := field.Type
	for _, form := range forms {
		if t == nil || !templateForms[form](t) {
			return nil
		}
		t = t.Elem
	}
	return field
}

var templateForms = map[string]func(*Type) bool{
	"pointer": func(t *Type) bool { return t.Sort == Pointer },
	"list":    func(t *Type) bool { return t.Sort == Slice },
	"struct":  func(t *Type) bool { return t.Sort == Struct },
	"json":    func(t *Type) bool { return t.Sort == FreeForm },
	"string":  func(t *Type) bool { return t.IsScalar(ir.String) },
	"bool":    func(t *Type) bool { return t.IsScalar(ir.Bool) },
}
