package typescript

import (
	"strconv"

	"github.com/crdgen/crdgen/internal/graph"
)

// plainKind returns a kind's four types, and the value of its name.
func (f *file) plainKind(k *graph.Kind) []layout {
	return append([]layout{
		f.objectType(k, exported("interface", k.Object)),
		f.listType(k, exported("interface", k.List)),
		f.inputType(k, exported("interface", k.Input)),
		f.patchType(k, exported("interface", k.Patch)),
		f.kindValue(k),
	}, renamedExports(k)...)
}

func (f *file) kindValue(k *graph.Kind) layout {
	self, comma := localName(k.Object), text(",")
	facts := []layout{
		sequence(stringMember("apiVersion", k.APIVersion()), comma),
		sequence(stringMember("kind", k.Kind), comma),
		sequence(stringMember("plural", k.Plural), comma),
		text("namespaced: " + strconv.FormatBool(k.Namespaced) + ","),
	}
	completion := func(name string, result *graph.Struct) layout {
		fields := named("crd.Fields", named(localName(result))).annotates("fields")
		body := statement(text("return "), call("withKind", self, "fields"))
		doc := about("Returns the fields as " + result.Name + ", with their apiVersion and kind.")
		return doc.on(method(name, []layout{fields}, localName(result), body), comma)
	}
	check := statement(text("return "), call("hasKind", self, "value"))
	given := f.typeParameter("T")
	is := method("is<"+given+">", texts("value: "+given), "value is "+given+" & "+self, check)
	members := paragraphs(
		join(newline, facts),
		completion("input", k.Input),
		completion("patch", k.Patch),
		about("Reports whether a value has this apiVersion and kind. It checks nothing else.").on(is, comma),
	)
	doc := aboutKind(k, "The kind "+k.Kind+".")
	return doc.on(statement(text(exported("const", k.Object)+" = "), block(members), text(" as const")))
}

// typeParameter returns a name that hides none of the file's types.
func (f *file) typeParameter(preferred string) string {
	for f.declared[preferred] {
		preferred += "_"
	}
	return preferred
}

// localName returns what one of a kind's four is called inside its file. That is its name, but
// for Object: the compiler keeps that for the code which it adds to a CommonJS module.
func localName(s *graph.Struct) string {
	if s.Name == "Object" {
		return "Object_"
	}
	return s.Name
}

// exported returns the start of the declaration of one of a kind's four.
func exported(keyword string, s *graph.Struct) string {
	if localName(s) != s.Name {
		return keyword + " " + localName(s)
	}
	return "export " + keyword + " " + s.Name
}

// renamedExports exports what [exported] has not.
func renamedExports(k *graph.Kind) (exports []layout) {
	for _, s := range []*graph.Struct{k.Object, k.List, k.Input, k.Patch} {
		if localName(s) != s.Name {
			exports = append(exports, text("export { "+localName(s)+" as "+s.Name+" };"))
		}
	}
	return exports
}
