package convert

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/emit/typescript"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
	"github.com/crdgen/crdgen/internal/words"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// TypeScript returns a module that exports an Input or a Pulumi resource for each manifest. sdk is the
// path by which it reaches the SDK's folder.
func TypeScript(
	manifests []load.Manifest,
	packages []*graph.Package,
	language ir.Language,
	sdk string,
) ([]byte, error) {
	module := typescript.Module{Language: language}
	identifiers := names{}
	imports := map[*graph.Package]string{}
	resources := map[*graph.Kind]names{}
	err := eachObject(manifests, packages, func(o object) []string {
		if imports[o.pkg] == "" {
			label, _, _ := strings.Cut(o.pkg.Group, ".")
			imports[o.pkg] = identifiers.claim(camelCase(naming.Exported(label) + naming.Exported(o.pkg.Version)))
			// Node's modules want the name of the compiled file, and all other tools take that too.
			module.Import(imports[o.pkg], strings.TrimSuffix(sdk, "/")+"/"+o.pkg.Dir+".js")
		}
		if resources[o.kind] == nil {
			resources[o.kind] = names{}
		}
		return module.Add(typescript.Constant{
			Name:     o.identifier(identifiers, camelCase),
			Resource: resources[o.kind].claim(o.name(), strings.TrimPrefix(o.namespace()+"/"+o.name(), "/")),
			Import:   imports[o.pkg],
			Kind:     o.kind,
			Fields:   fieldsOf(o.Node),
		})
	})
	return module.Render(), err
}

// camelCase puts the first word of a name in lower case. It leaves a single word alone, which could become a keyword.
func camelCase(name string) string {
	first := words.Split(name)[0]
	if first == name {
		return name
	}
	return strings.ToLower(first) + name[len(first):]
}

// fieldsOf returns a manifest without its apiVersion and kind, and with its metadata first.
func fieldsOf(root *jsontree.Node) *jsontree.Node {
	fields := withoutHeader(root)
	fields.Children = slices.Insert(fields.Children, 0, root.Get("metadata"))
	return fields
}
