// Package convert turns manifests into Go code for a generated SDK.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
)

// File returns a Go file with a function for each manifest. root is the SDK's import path.
func File(manifests []load.Manifest, packages []*golang.Package, root, packageName string) ([]byte, error) {
	if !token.IsIdentifier(packageName) || packageName == "_" {
		return nil, fmt.Errorf("%q is not a Go package name", packageName)
	}
	syntax := golang.Syntax{Root: root}
	f := syntax.NewFile(packageName)
	var faults []error
	var used []*golang.Package
	taken := map[string]bool{}
	for _, m := range manifests {
		pkg, kind, err := find(packages, m)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", m.File, m.Object, err))
			continue
		}
		if !slices.Contains(used, pkg) {
			used = append(used, pkg)
		}
		// This is the check that the SDK's ReadManifests makes.
		if err := pkg.Tables().Kinds[kind].Manifest(m.Node); err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", m.File, m.Object, err))
			continue
		}
		b := builder{pkg: pkg, Syntax: golang.Syntax{Root: root, Package: root + "/" + pkg.Dir}}
		literal, name := b.input(kind, m.Node), functionName(m, kind, taken)
		for _, fault := range b.faults {
			faults = append(faults, fmt.Errorf("%s: %s: %s", m.File, m.Object, fault))
		}
		f.Commentf("// %s returns the %s %+q.", name, kind.Kind, objectName(m))
		f.Func().Id(name).Params().Op("*").Add(b.Declared(kind.Input.Name)).Block(jen.Return(jen.Op("&").Add(literal)))
		f.Line()
	}
	if err := errors.Join(faults...); err != nil {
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

func find(packages []*golang.Package, m load.Manifest) (*golang.Package, *graph.Kind, error) {
	apiVersion, kindName := m.Type()
	var known []string
	for _, pkg := range packages {
		for _, kind := range pkg.Kinds {
			if kind.Kind == kindName && pkg.APIVersion() == apiVersion {
				return pkg, kind, nil
			}
			known = append(known, pkg.APIVersion()+" "+kind.Kind)
		}
	}
	return nil, nil, fmt.Errorf("the SDK has no kind %q in %q; it has %.400s",
		kindName, apiVersion, strings.Join(known, ", "))
}

func objectName(m load.Manifest) string {
	return cmp.Or(m.Get("metadata", "name").Scalar(), m.Get("metadata", "generateName").Scalar())
}

// functionName adds the namespace, and then a number, to a name that is taken.
func functionName(m load.Manifest, kind *graph.Kind, taken map[string]bool) string {
	plain := naming.Exported(cmp.Or(objectName(m), "unnamed")) + kind.Object.Name
	name := plain
	if namespace := m.Get("metadata", "namespace").Scalar(); taken[name] && namespace != "" {
		name += "In" + naming.Exported(namespace)
	}
	for i := 2; taken[name]; i++ {
		name = plain + strconv.Itoa(i)
	}
	taken[name] = true
	return name
}
