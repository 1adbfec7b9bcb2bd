package golang

import (
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/graph"
)

var (
	versionLike = regexp.MustCompile(`^v\d`)
	notInNames  = regexp.MustCompile(`[^a-z0-9]`)
)

// ImportAlias returns the name to import a package under, where its own could hide
// another identifier.
func ImportAlias(pkg *Package) string {
	if versionLike.MatchString(pkg.Name) {
		return pkg.Name
	}
	return "api"
}

// NameImports names each package from outside the SDK that a field's type is in.
func NameImports(f *jen.File, pkg *Package) {
	for _, importPath := range ExternalImports(pkg.Package) {
		f.ImportAlias(importPath, externalAlias(importPath))
	}
}

// ExternalImports returns the packages from outside the SDK that the fields' types are in.
func ExternalImports(packages ...*graph.Package) (importPaths []string) {
	for _, pkg := range packages {
		for _, s := range pkg.AllStructs() {
			for _, field := range s.Fields {
				external := field.Type.Leaf().External
				if external != nil && !slices.Contains(importPaths, external.ImportPath) {
					importPaths = append(importPaths, external.ImportPath)
				}
			}
		}
	}
	return importPaths
}

// externalAlias returns a name that says which package it is, such as corev1, and that no variable has.
func externalAlias(importPath string) string {
	dir, name := path.Split(importPath)
	if versionLike.MatchString(name) {
		name = path.Base(dir) + name
	}
	name = notInNames.ReplaceAllString(strings.ToLower(name), "")
	isOurs := len(name) <= len("out") || slices.Contains([]string{"data", "room", codecVariable}, name)
	if isOurs || !token.IsIdentifier(name) {
		return "ext" + name
	}
	return name
}
