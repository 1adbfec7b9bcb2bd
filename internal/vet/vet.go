package vet

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// Analyzer has all the checks.
var Analyzer = &analysis.Analyzer{
	Name: "crdgen",
	Doc:  "find code that compiles against a crdgen SDK and then goes wrong",
	Run: func(pass *analysis.Pass) (any, error) {
		run(pass)
		return nil, nil
	},
}

// checks holds what the checks of one package share.
type checks struct {
	*analysis.Pass
	info *types.Info
	// wantValue holds the optional fields that a mend reads by getter, since their values are meant.
	wantValue map[ast.Expr]bool
}

func run(pass *analysis.Pass) {
	var handWritten []*ast.File
	for _, file := range pass.Files {
		if !ast.IsGenerated(file) {
			handWritten = append(handWritten, file)
		}
	}
	c := &checks{Pass: pass, info: pass.TypesInfo, wantValue: map[ast.Expr]bool{}}
	root := inspector.New(handWritten).Root()
	for at := range root.Preorder((*ast.BinaryExpr)(nil), (*ast.CallExpr)(nil), (*ast.StructType)(nil)) {
		switch node := at.Node().(type) {
		case *ast.BinaryExpr:
			c.comparison(at, node)
		case *ast.CallExpr:
			c.arguments(node)
		case *ast.StructType:
			c.embedding(at, node)
		}
	}
	c.nilReads(root)
}

// report takes no edits where there is no safe mend.
func (c *checks) report(node ast.Node, edits []analysis.TextEdit, format string, args ...any) {
	diagnostic := analysis.Diagnostic{Pos: node.Pos(), End: node.End(), Message: fmt.Sprintf(format, args...)}
	if len(edits) > 0 {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: "Use getters", TextEdits: edits}}
	}
	c.Report(diagnostic)
}
