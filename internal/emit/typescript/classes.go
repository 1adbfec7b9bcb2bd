package typescript

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// isPulumisOwn reports whether a Pulumi resource has its own use for the name of a top-level field.
// It can then neither send the field nor read it. The template's type Field refuses such fields.
func isPulumisOwn(name string) bool {
	own := []string{"id", "urn", "getProvider", "constructor", "hasOwnProperty"}
	return slices.Contains(own, name) || strings.HasPrefix(name, "__")
}

// FieldsBeyondPulumi returns the paths of the top-level fields that have such names.
func FieldsBeyondPulumi(packages []*graph.Package) (paths []string) {
	for _, pkg := range packages {
		for _, k := range pkg.Kinds {
			for _, field := range k.Object.Fields {
				if isPulumisOwn(field.Key) {
					paths = append(paths, k.APIVersion()+" "+k.Kind+ir.Member(field.Key).String())
				}
			}
		}
	}
	return paths
}

// class describes one of a kind's three resources.
type class struct {
	// of is the type whose name the class has.
	of      *graph.Struct
	purpose string
	// token is the last part of the resource's type.
	token string
	// args names the type of the constructor's arguments, and argsType defines it.
	args     string
	argsType expression
	// known is the type that has every field which the arguments may have.
	known   expression
	outputs []layout
	// inputs is the call that makes what the constructor registers.
	inputs layout
}

// pulumiKind returns a kind's three classes, and the types that they take.
func (f *file) pulumiKind(k *graph.Kind) []layout {
	description := "kindOf" + k.Object.Name
	resource := class{
		of:       k.Object,
		purpose:  k.Object.Name + " is a resource that manages an object of kind " + k.Kind + ".",
		token:    k.Kind,
		args:     k.Args,
		argsType: named("crd.Args", named(localName(k.Input))),
		known:    named(localName(k.Input)),
		outputs:  f.outputs(k),
		inputs:   call("inputsOf", description, "args", "opts"),
	}
	patch := resource
	patch.of, patch.token, patch.args, patch.known = k.Patch, k.Kind+"Patch", k.PatchArgs, plain(k.Patch)
	patch.argsType = named("crd.Args", plain(k.Patch))
	patch.purpose = k.Patch.Name + " sets some fields of an existing " + k.Kind + ", by server-side apply.\n" +
		"The annotation pulumi.com/patchForce takes them over from another manager."
	list := class{
		of:       k.List,
		purpose:  k.List.Name + " is a resource that manages several objects of kind " + k.Kind + ".",
		token:    k.ListKind,
		args:     k.ListArgs,
		argsType: named("crd.ListArgs", plain(k.List), named(k.Args)),
		known:    plain(k.List),
		outputs:  append(headerOutputs(k, k.ListKind, "ListMeta"), output("items", arrayOf(plain(k.Object)))),
		inputs:   call("listInputsOf", description, "args", "opts"),
	}
	var declarations []layout
	for _, c := range []class{resource, patch, list} {
		args := aboutKind(k, c.args+" is what the constructor of "+c.of.Name+" takes.")
		declarations = append(declarations, f.class(k, c), args.on(c.argsType.aliasedAs("export type "+c.args)))
	}
	declarations = append(declarations, f.inputType(k, exported("interface", k.Input)), kindDescription(k, description))
	return append(declarations, renamedExports(k)...)
}

// plain returns the type of the data whose name a class has taken.
func plain(s *graph.Struct) expression { return named("plain." + localName(s)) }

// plainTypes returns the namespace for [plain].
func (f *file) plainTypes() layout {
	var types []layout
	for _, k := range f.pkg.Kinds {
		types = append(types,
			f.objectType(k, "interface "+localName(k.Object)),
			f.listType(k, "interface "+localName(k.List)),
			f.patchType(k, "interface "+localName(k.Patch)),
		)
	}
	doc := about("The objects as plain data. Outside this namespace, the resources have their names.")
	return doc.on(text("export declare namespace plain "), block(paragraphs(types...)))
}

func (f *file) outputs(k *graph.Kind) []layout {
	outputs := headerOutputs(k, k.Kind, "ObjectMeta")
	for _, field := range emit.InReadingOrder(k.Object) {
		if !isPulumisOwn(field.Key) {
			outputs = append(outputs, aboutField(field, true).on(output(field.Key, f.valueOf(field))))
		}
	}
	return outputs
}

func headerOutputs(k *graph.Kind, kind, metadata string) []layout {
	return []layout{
		output("apiVersion", stringLiteral(k.APIVersion())),
		output("kind", stringLiteral(kind)),
		output("metadata", named("crd."+metadata)),
	}
}

// output declares a property that Pulumi's own constructor sets.
func output(name string, t expression) layout {
	return statement(named("pulumi.Output", t).annotates("declare readonly " + key(name)))
}

func (f *file) class(k *graph.Kind, c class) layout {
	self, token := localName(c.of), quoted("kubernetes:"+k.APIVersion()+":"+c.token)
	name, opts := text("name: string"), text("opts?: pulumi.CustomResourceOptions")
	get := method("static get", []layout{name, text("id: pulumi.Input<pulumi.ID>"), opts}, self,
		text("const reading = { ...opts, id };"),
		// Left to infer the type of no arguments, the compiler would walk all the kind's types.
		statement(text("return "), call("new "+self+"<never>", "name", "undefined", "reading")),
	)
	isInstance := method("static override isInstance", texts("value: unknown"), "value is "+self,
		statement(text("return "), call("hasToken", "value", self+".__pulumiType")),
	)
	// The arguments have a type parameter, since that is the only way to see a misspelt field behind an Output.
	given := f.typeParameter("Given")
	args := named("crd.Checked", named(given), c.known).annotates("args?")
	constructor := method("constructor", []layout{name, args, opts}, "",
		statement(text("const inputs = "), c.inputs),
		statement(call("super", self+".__pulumiType", "name", "inputs", "withVersion(opts)")),
	)
	members := paragraphs(
		statement(text("static readonly __pulumiType ="), hanging(text(token))),
		join(newline, c.outputs),
		about(`Reads an existing object. Its ID is its name, after "namespace/" if it has one.`).on(get),
		isInstance,
		constructor,
	)
	parameter := sequence(text(given+" extends"), hanging(text(c.args)), text(" ="), hanging(text(c.args)))
	start := commaList(exported("class", c.of)+"<", []layout{parameter}, ">")
	heading := group(start, indent(space, text("extends pulumi.CustomResource")), space)
	return aboutKind(k, c.purpose).on(heading, block(members))
}

// kindDescription returns the constant that the helpers of a kind's constructors go by.
func kindDescription(k *graph.Kind, name string) layout {
	fields := texts(`"metadata"`)
	for _, field := range emit.InReadingOrder(k.Input) {
		if !isPulumisOwn(field.Key) {
			fields = append(fields, text(quoted(field.Key)))
		}
	}
	var outputOnly []layout
	for _, field := range k.Input.Withheld {
		if !isPulumisOwn(field) {
			outputOnly = append(outputOnly, text(quoted(field)))
		}
	}
	comma := text(",")
	return statement(text("const "+name+" = "), block(
		sequence(stringMember("apiVersion", k.APIVersion()), comma),
		sequence(stringMember("kind", k.Kind), comma),
		sequence(stringMember("listKind", k.ListKind), comma),
		commaList("fields: [", fields, "],"),
		commaList("outputOnly: [", outputOnly, "],"),
	))
}
