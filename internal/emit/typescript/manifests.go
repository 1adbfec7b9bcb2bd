package typescript

import (
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Module is a file of manifests, each as an exported constant.
type Module struct {
	Language ir.Language

	imports, constants []layout
}

// Constant is a manifest, with the names that it gets.
type Constant struct {
	Name string
	// Resource is its name in a Pulumi stack.
	Resource string
	// Import is the name that its kind's file is imported under.
	Import string
	Kind   *graph.Kind
	// Fields is the manifest without its apiVersion and kind.
	Fields *jsontree.Node
}

// Import adds an import of a whole file.
func (m *Module) Import(name, path string) {
	m.imports = append(m.imports, text("import * as "+name+" from "+quoted(path)+";"))
}

// Add adds a manifest, and returns what is wrong with it.
func (m *Module) Add(c Constant) (faults []string) {
	var l literal
	fields := l.value(c.Fields, slot{t: &graph.Type{Form: ir.Object, Struct: c.Kind.Input}})
	function, arguments := c.Import+"."+c.Kind.Object.Name+".input", []layout{fields}
	if m.Language == ir.Pulumi {
		function, arguments = "new "+c.Import+"."+c.Kind.Object.Name, []layout{text(quoted(c.Resource)), fields}
		for _, member := range c.Fields.Children {
			if isPulumisOwn(member.Name) {
				l.faults = append(l.faults, member.Name+": a Pulumi resource cannot send a field of this name")
			}
		}
	}
	m.constants = append(m.constants, assignment("export const "+c.Name+" =", function, arguments))
	return l.faults
}

// assignment returns a statement that assigns the result of a call, whose last argument is an object literal.
func assignment(start, function string, arguments []layout) layout {
	hugged := sequence(text(function+"("), join(text(", "), arguments), text(")"))
	spread := commaList(function+"(", arguments, ")")
	fitsAfter := func(lead string, l layout) bool {
		room, _ := l.measure(lineWidth-columns(lead), true)
		return room >= 0
	}
	switch {
	case fitsAfter(start+" ", hugged):
		return statement(text(start+" "), hugged)
	case fitsAfter(start+" ", spread):
		return statement(text(start+" "), spread)
	case fitsAfter("  ", hugged):
		return statement(text(start), indent(newline, hugged))
	}
	return statement(text(start), indent(newline, spread))
}

// Render returns the file.
func (m *Module) Render() []byte {
	return append(paragraphs(join(newline, m.imports), paragraphs(m.constants...)).appendTo(nil), '\n')
}
