// Package uses finds the lines of a user's code that an upgrade of the SDK affects.
//
// It type-checks that code against the SDK as it is on disk, to find the uses of what has changed. It
// then does so against the new SDK, so that no line which stops compiling is missed.
package uses

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/graph"
)

// Use is one place to look at.
type Use struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// Breaks is false for what is only deprecated.
	Breaks bool `json:"breaks"`
}

// Upgrade is the SDK that is about to be written.
type Upgrade struct {
	// Root is its import path.
	Root     string
	Packages []*graph.Package
	Findings []*compat.Finding
	// Files holds the Go files that change, by absolute path. A removed one has no content.
	Files map[string][]byte
}

// Find checks the module in dir, or all those of its workspace, tests included. Code that does not compile
// is checked as far as it can be, and problems describes it.
func Find(ctx context.Context, dir string, upgrade Upgrade) (found []Use, problems []string, err error) {
	const mode = packages.NeedName | packages.NeedImports |
		packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	j := judge{upgrade, token.NewFileSet(), map[*types.Package]*api{}, map[string]bool{}}
	patterns, err := j.userPackages(ctx, dir)
	if err != nil || len(patterns) == 0 {
		return nil, nil, err
	}
	config := packages.Config{Context: ctx, Dir: dir, Mode: mode, Fset: j.fset, Tests: true}
	loaded, err := packages.Load(&config, patterns...)
	if err != nil {
		return nil, nil, err
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			problems = append(problems, pkg.Errors[0].Error())
		}
		for _, file := range pkg.Syntax {
			if j.isHandWritten(j.fset.File(file.Pos()).Name()) {
				found = append(found, j.inspect(pkg.TypesInfo, file)...)
			}
		}
	}
	if len(j.Files) > 0 {
		faults, err := j.compileErrors(config, patterns, loaded)
		if err != nil {
			return nil, nil, err
		}
		// The words that are there already say more than the compiler's.
		found = append(found, slices.DeleteFunc(faults, func(fault Use) bool {
			return slices.ContainsFunc(found, func(use Use) bool { return use.Breaks && use.sameLine(fault) })
		})...)
	}
	slices.SortFunc(found, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	slices.Sort(problems)
	// A package is loaded again with its tests.
	return slices.Compact(found), slices.Compact(problems), nil
}

// userPackages returns the packages that can reach the SDK and have code of the
// user's. Only they need to be compiled and type-checked.
func (j *judge) userPackages(ctx context.Context, dir string) ([]string, error) {
	const mode = packages.NeedName | packages.NeedFiles |
		packages.NeedImports | packages.NeedDeps | packages.NeedForTest
	loaded, err := packages.Load(&packages.Config{Context: ctx, Dir: dir, Mode: mode, Tests: true}, "work")
	if err != nil {
		return nil, err
	}
	reaches := map[*packages.Package]bool{}
	packages.Visit(loaded, nil, func(pkg *packages.Package) {
		reaches[pkg] = strings.HasPrefix(pkg.PkgPath, j.Root+"/")
		for _, imported := range pkg.Imports {
			reaches[pkg] = reaches[pkg] || reaches[imported]
		}
	})
	var paths []string
	for _, pkg := range loaded {
		if reaches[pkg] && !strings.HasSuffix(pkg.PkgPath, ".test") &&
			slices.ContainsFunc(pkg.GoFiles, j.isHandWritten) {
			paths = append(paths, cmp.Or(pkg.ForTest, pkg.PkgPath))
		}
	}
	return paths, nil
}

func (j *judge) inspect(info *types.Info, file *ast.File) (found []Use) {
	ast.Inspect(file, func(node ast.Node) bool {
		var verdicts []verdict
		switch node := node.(type) {
		case *ast.Ident:
			verdicts = j.use(info.Uses[node])
		case *ast.CompositeLit:
			verdicts = j.literal(info.TypeOf(node), node)
		}
		for _, v := range verdicts {
			at := j.fset.Position(node.Pos())
			found = append(found, Use{at.Filename, at.Line, at.Column, v.message, v.breaks})
		}
		return true
	})
	return found
}

func (u Use) String() string { return fmt.Sprintf("%s:%d:%d: %s", u.File, u.Line, u.Column, u.Message) }
