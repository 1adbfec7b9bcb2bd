package gomod

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"
)

// CheckType returns an error if a package that the module around dir has does not declare the type.
// It cannot tell for a package that the module has yet to require.
func CheckType(ctx context.Context, dir, importPath, name string) error {
	config := &packages.Config{
		Context: ctx,
		Dir:     cmp.Or(EnclosingDir(dir), "."),
		Mode:    packages.NeedFiles,
		Env:     append(os.Environ(), "GOPROXY=off"),
	}
	loaded, _ := packages.Load(config, "pattern="+importPath)
	if len(loaded) != 1 || len(loaded[0].GoFiles) == 0 {
		return nil
	}
	for _, path := range slices.Concat(loaded[0].GoFiles, loaded[0].IgnoredFiles) {
		// A file that does not parse gives what it can.
		file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if file != nil && declaresType(file, name) {
			return nil
		}
	}
	return fmt.Errorf("goType %s.%s: the package has no such type", importPath, name)
}

func declaresType(file *ast.File, name string) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		return ok && slices.ContainsFunc(general.Specs, func(spec ast.Spec) bool {
			declared, ok := spec.(*ast.TypeSpec)
			return ok && declared.Name.Name == name
		})
	})
}
