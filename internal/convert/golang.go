package convert

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
)

// Go returns a Go file with a function for each manifest. root is the SDK's import path.
func Go(manifests []load.Manifest, packages []*graph.Package, root, packageName string) ([]byte, error) {
	if !token.IsIdentifier(packageName) || packageName == "_" {
		return nil, fmt.Errorf("%q is not a Go package name", packageName)
	}
	syntax := golang.Syntax{Root: root}
	f := syntax.NewFile(packageName)
	var used []*golang.Package
	taken := names{}
	err := eachObject(manifests, packages, func(o object) []string {
		i := slices.IndexFunc(used, func(pkg *golang.Package) bool { return pkg.Package == o.pkg })
		if i < 0 {
			i, used = len(used), append(used, golang.NewPackage(o.pkg))
		}
		b := builder{pkg: used[i], Syntax: golang.Syntax{Root: root, Package: root + "/" + o.pkg.Dir}}
		literal, name := b.input(o.kind, o.Node), o.identifier(taken, func(name string) string { return name })
		f.Commentf("// %s returns the %s %+q.", name, o.kind.Kind, o.name())
		f.Func().Id(name).Params().Op("*").Add(b.Declared(o.kind.Input.Name)).Block(
			jen.Return(jen.Op("&").Add(literal)),
		)
		f.Line()
		return b.faults
	})
	if err != nil {
		return nil, err
	}
	for _, pkg := range used {
		alias := golang.ImportAlias(pkg)
		if label, _, _ := strings.Cut(pkg.Group, "."); len(used) > 1 {
			alias = strings.ToLower(naming.Exported(label)) + alias
		}
		f.ImportAlias(root+"/"+pkg.Dir, alias)
		golang.NameImports(f, pkg)
	}
	return syntax.Render(f)
}
