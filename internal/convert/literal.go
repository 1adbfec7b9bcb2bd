package convert

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// builder makes the literal for one manifest, which has passed the strict check.
type builder struct {
	golang.Syntax
	pkg *golang.Package
	// faults lists the values that do not fit a type which the server does not enforce.
	faults []string
	// inexact is set by a whole number that float64 cannot hold.
	inexact bool
}

func (b *builder) fault(path, format string, args ...any) *jen.Statement {
	b.faults = append(b.faults, strings.TrimPrefix(path, ".")+": "+fmt.Sprintf(format, args...))
	return jen.Nil()
}

func (b *builder) input(kind *graph.Kind, root *jsontree.Node) *jen.Statement {
	metadata := golang.Keyed("Metadata", b.metadata(root.Get("metadata")))
	fields := b.fields(kind.Input, withoutHeader(root), "")
	return b.Declared(kind.Input.Name).Add(golang.Lines(append([]jen.Code{metadata}, fields...)...))
}

func (b *builder) fields(s *graph.Struct, n *jsontree.Node, path string) []jen.Code {
	var fields, unknown []jen.Code
	keep := func(name string, value jen.Code) { unknown = append(unknown, golang.Quoted(name).Op(":").Add(value)) }
	for _, member := range n.Children {
		at, field := path+ir.Member(member.Name).String(), s.Field(member.Name)
		switch {
		case slices.Contains(s.Withheld, member.Name):
		case field == nil:
			keep(member.Name, b.json(member))
		case member.Kind == jsontree.Null && !field.Schema.Nullable && !field.Type.Nullable:
			// The check has removed the nulls that the server drops, so this one is a value.
			keep(member.Name, b.json(member))
		default:
			inner := builder{Syntax: b.Syntax, pkg: b.pkg}
			value := inner.value(b.pkg.TypeOf(field), member, at, false)
			misfit := field.Loose && len(inner.faults) > 0
			if !misfit {
				fields, b.faults = append(fields, golang.Keyed(field.Name, value)), append(b.faults, inner.faults...)
			}
			if misfit || inner.inexact {
				keep(member.Name, b.json(member))
			}
		}
	}
	for _, field := range s.Fields {
		// Without this note, the literal would send a zero that the manifest does not have.
		if field.Required && b.pkg.AlwaysSent(field) && n.Get(field.Key) == nil {
			keep(field.Key, jen.Nil())
		}
	}
	if len(unknown) > 0 {
		fields = append(fields, golang.Keyed("Unknown", b.CRD("Unknown").Add(golang.Lines(unknown...))))
	}
	return fields
}

var nodeKinds = map[golang.Sort]jsontree.Kind{
	golang.Slice:  jsontree.Array,
	golang.Map:    jsontree.Object,
	golang.Struct: jsontree.Object,
}

// value returns an expression of type t. An element of a list or a map may leave its type out.
func (b *builder) value(t *golang.Type, n *jsontree.Node, path string, isElement bool) *jen.Statement {
	typeName := b.Type(t)
	if isElement {
		typeName = jen.Null()
	}
	if kind, composite := nodeKinds[t.Sort]; composite && n.Kind != kind {
		return b.mistyped(t, n, path)
	}
	switch t.Sort {
	case golang.FreeForm:
		return b.json(n)
	case golang.External:
		return b.CRD("MustDecode").Types(b.Type(t)).Call(b.json(n))
	case golang.Nullable, golang.Pointer:
		return b.optional(t, n, path, isElement)
	case golang.Struct:
		return typeName.Add(braces(b.fields(t.Struct, n, path), n))
	case golang.Slice, golang.Map:
		return typeName.Add(braces(b.elements(t, n, path), n))
	}
	code, _ := b.scalar(t, n, path)
	return code
}

func (b *builder) elements(t *golang.Type, n *jsontree.Node, path string) (elements []jen.Code) {
	for i, child := range n.Children {
		if t.Sort == golang.Slice {
			elements = append(elements, b.value(t.Elem, child, path+"["+strconv.Itoa(i)+"]", true))
		} else {
			value := b.value(t.Elem, child, path+ir.Member(child.Name).String(), true)
			elements = append(elements, golang.Quoted(child.Name).Op(":").Add(value))
		}
	}
	return elements
}

func (b *builder) optional(t *golang.Type, n *jsontree.Node, path string, isElement bool) *jen.Statement {
	switch {
	case n.Kind == jsontree.Null && t.Sort == golang.Nullable:
		return b.CRD("Null").Types(b.Type(t.Elem)).Call()
	case n.Kind == jsontree.Null:
		return jen.Nil()
	case t.Sort == golang.Pointer && nodeKinds[t.Elem.Sort] != jsontree.Absent && isElement:
		return b.value(t.Elem, n, path, true)
	case t.Sort == golang.Pointer && nodeKinds[t.Elem.Sort] != jsontree.Absent:
		return jen.Op("&").Add(b.value(t.Elem, n, path, false))
	}
	wrap := jen.Id("new")
	if t.Sort == golang.Nullable {
		wrap = b.CRD("Some")
	}
	if t.Elem.Sort != golang.Scalar {
		return wrap.Call(b.value(t.Elem, n, path, false))
	}
	code, typed := b.scalar(t.Elem, n, path)
	if !typed {
		code = b.Type(t.Elem).Call(code)
	}
	return wrap.Call(code)
}

func (b *builder) scalar(t *golang.Type, n *jsontree.Node, path string) (code *jen.Statement, typed bool) {
	code, typed, fits := b.Scalar(t, n, text)
	if !fits {
		return b.mistyped(t, n, path), true
	}
	f, _ := strconv.ParseFloat(n.Text, 64)
	if t.IsScalar(ir.Float) && math.Abs(f) >= 1<<53 && !strings.ContainsAny(n.Text, ".eE") {
		b.inexact = true
	}
	return code, typed
}

func (b *builder) mistyped(t *golang.Type, n *jsontree.Node, path string) *jen.Statement {
	return b.fault(path, "%.60s does not fit the type %s", n.JSON(), t)
}

const shortLine = 60

// braces keeps a short literal of scalars on one line.
func braces(elements []jen.Code, n *jsontree.Node) *jen.Statement {
	length := 0
	for _, child := range n.Children {
		length += len(child.Name) + len(child.Text) + len(`: "", `)
		if len(child.Children) > 0 || strings.Contains(child.Text, "\n") {
			length += shortLine
		}
	}
	if length <= shortLine {
		return jen.Values(elements...)
	}
	return golang.Lines(elements...)
}

// json returns a free-form value in the spelling that decoding gives, so that the two compare as equal.
func (b *builder) json(n *jsontree.Node) *jen.Statement {
	value := jsontext.Value(n.Canonical())
	if len(value) <= shortLine || len(n.Children) == 0 {
		return b.CRD("JSON").Call(text(string(value)))
	}
	_ = value.Indent(jsontext.WithIndent("  ")) // the tree's own encoding is valid
	return b.CRD("MustParseJSON").Call(text(string(value)))
}

// text keeps the lines of a string that has several.
func text(s string) *jen.Statement {
	if !strings.Contains(strings.TrimSuffix(s, "\n"), "\n") {
		return golang.Quoted(s)
	}
	needsEscape := func(r rune) bool { return r == '`' || !strconv.IsPrint(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(s, needsEscape) && !strings.Contains(s, "\n//") {
		return golang.Backquoted(s)
	}
	var lines []jen.Code
	for line := range strings.Lines(s) {
		if len(lines) > 0 {
			lines = append(lines, jen.Op("+").Line())
		}
		lines = append(lines, jen.Lit(line))
	}
	return jen.Add(lines...)
}
