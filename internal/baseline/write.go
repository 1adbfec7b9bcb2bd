package baseline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/shapes"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Write returns the resources as a JSON object, indented for a member of the lock.
func Write(resources []*ir.Resource) ([]byte, error) {
	w := writer{shapes: shapes.NewTable(true), names: map[shapes.Shape]string{}, taken: map[string]bool{}}
	kinds := map[string]kind{}
	for _, r := range resources {
		kinds[r.APIVersion()+" "+r.Kind] = w.kind(r)
	}
	spelled := map[string]props{}
	// Spelling one shape may add others to the queue.
	for i := 0; i < len(w.queue); i++ {
		next := w.queue[i]
		spelled[next.name] = w.content(next.schema, next.path)
	}
	text := []byte("{\n    \"kinds\": ")
	text, err := appendMembers(text, kinds)
	if err == nil {
		text, err = appendMembers(append(text, ",\n    \"shapes\": "...), spelled)
	}
	return append(text, "\n  }"...), err
}

type writer struct {
	shapes *shapes.Table
	names  map[shapes.Shape]string
	taken  map[string]bool
	queue  []namedShape
}

type namedShape struct {
	name, path string
	schema     *ir.Schema
}

func (w *writer) kind(r *ir.Resource) kind {
	k := kind{
		Plural:     r.Plural,
		ListKind:   r.ListKind,
		Namespaced: r.Namespaced,
		Deprecated: r.Deprecated,
		Status:     r.StatusSubresource,
		Selectable: r.SelectableFields,
		Other:      r.Other,
		Schema:     w.place(r.Schema, r.Kind),
		Webhook:    r.Definition.Webhook,
	}
	if r.ScaleReplicas != "" {
		k.Scale = &scale{r.ScaleReplicas, r.ScaleStatusReplicas, r.ScaleSelector}
	}
	for _, v := range r.Definition.Versions {
		spelled := version{Name: v.Name, Served: v.Served, Storage: v.Storage}
		if v.Name != r.Version && (v.Storage || !v.Served) && v.Schema != nil {
			spelled.Schema = new(w.place(v.Schema, r.Kind))
		}
		k.Versions = append(k.Versions, spelled)
	}
	// The order in a CRD means nothing.
	slices.SortFunc(k.Versions, func(a, b version) int { return strings.Compare(a.Name, b.Name) })
	return k
}

// place returns a reference for an object with properties, and anything else as it is.
func (w *writer) place(s *ir.Schema, path string) props {
	if len(s.Properties) == 0 {
		return w.spell(s, path)
	}
	shape := w.shapes.Of(s)
	if w.names[shape] == "" {
		name := path
		for i := 2; w.taken[name]; i++ {
			name = path + " " + strconv.Itoa(i)
		}
		w.names[shape], w.taken[name] = name, true
		w.queue = append(w.queue, namedShape{name, path, s})
	}
	return openapi.Reference(s, w.names[shape])
}

// content returns a shape without what belongs to its first place.
func (w *writer) content(s *ir.Schema, path string) props {
	shape := *s
	shape.Doc, shape.Nullable, shape.Default = ir.Doc{}, false, ""
	return w.spell(&shape, path)
}

func (w *writer) spell(s *ir.Schema, path string) props {
	// The children come in order: the properties, and then the element.
	next := 0
	return openapi.Spell(s, func(child *ir.Schema) props {
		step := ir.Step{From: ir.Map}
		if next < len(s.Properties) {
			step = ir.Member(s.Properties[next].Name)
		} else if s.Form == ir.List {
			step.From = ir.List
		}
		next++
		return w.place(child, path+step.String())
	})
}

// appendMembers writes an object of objects. Each member of those takes a line, and so does each of their properties.
func appendMembers[T any](text []byte, members map[string]T) ([]byte, error) {
	all := &jsontree.Node{Kind: jsontree.Object}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		encoded, err := json.Marshal(members[name])
		if err != nil {
			return nil, fmt.Errorf("remembering %s: %w", name, err)
		}
		member, err := jsontree.Parse(encoded)
		if err != nil {
			return nil, err
		}
		member.Name, all.Children = name, append(all.Children, member)
	}
	return appendIndented(text, all, 0), nil
}

func appendIndented(text []byte, n *jsontree.Node, depth int) []byte {
	isSpread := depth < 2 || depth == 2 && n.Name == "properties"
	if !isSpread || len(n.Children) == 0 {
		return append(text, n.JSON()...)
	}
	const outermost = 2
	indent := append([]byte("\n"), bytes.Repeat([]byte("  "), outermost+depth+1)...)
	text = append(text, '{')
	for i, child := range n.Children {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(append(text, indent...), jsontree.NewString(child.Name).JSON()...), ": "...)
		text = appendIndented(text, child, depth+1)
	}
	return append(append(text, indent[:len(indent)-len("  ")]...), '}')
}
