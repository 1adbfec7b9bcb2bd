package kubetypes

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/words"
)

// tableText has a line for each type: its name, its package, whether it is recognised standing
// alone, and its fields. In "env!:[]EnvVar", the "!" marks a field that is always there.
// A scalar's type is in lower case, as in "readOnly:bool" or "optional:*bool".
//
//go:embed types.txt
var tableText string

// Type is one of Kubernetes' own structs.
type Type struct {
	Name string
	// Package is the import path.
	Package string
	fields  map[string]field
	// required counts the fields that every value has.
	required int
	// labels holds what Kubernetes calls the fields of this type, in the singular.
	labels []string
}

type field struct {
	required bool
	// collections leads from the field to its elements, outermost first.
	collections []ir.Form
	// One of these is set.
	elem   *Type
	scalar string
}

// standalone returns the types that projects put directly into their own.
var standalone = sync.OnceValue(func() (types []*Type) {
	byName := map[string]*Type{}
	named := func(name string) *Type {
		if byName[name] == nil {
			byName[name] = &Type{Name: name, fields: map[string]field{}}
		}
		return byName[name]
	}
	_, rows, _ := strings.Cut(tableText, "\n")
	for row := range strings.Lines(rows) {
		columns := strings.Fields(row)
		t := named(columns[0])
		t.Package = columns[1]
		if columns[2] == "standalone" {
			types = append(types, t)
		}
		for _, text := range columns[3:] {
			t.addField(text, named)
		}
	}
	return types
})

func (t *Type) addField(text string, named func(string) *Type) {
	var f field
	key, typeText, _ := strings.Cut(text, ":")
	if key, f.required = strings.CutSuffix(key, "!"); f.required {
		t.required++
	}
	forms := map[byte]ir.Form{'[': ir.List, '{': ir.Map}
	for ; strings.ContainsAny(typeText, "[{"); typeText = typeText[len("[]"):] {
		f.collections = append(f.collections, forms[typeText[0]])
	}
	if typeText == strings.ToLower(typeText) {
		f.scalar = typeText
	} else {
		label := words.Name(key)
		if len(f.collections) > 0 {
			label = words.Singular(label)
		}
		f.elem = named(typeText)
		f.elem.labels = append(f.elem.labels, label)
	}
	t.fields[key] = f
}
