package vet

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// mendChain returns the edits that read on from a pointer with getters. It returns none where the
// code would then not compile, or could still panic, or where it writes.
func (c *checks) mendChain(at inspector.Cursor) (edits []analysis.TextEdit) {
	if first := c.fieldOf(at.Node().(ast.Expr)); first != nil {
		edit, ok := c.toGetter(first)
		switch {
		case isScalar(pointee(first.Type)) && ok:
			return c.mendScalar(at, []analysis.TextEdit{edit})
		case ok:
			// This one is only for the reader's sake, since the next getter takes nil.
			edits = append(edits, edit)
		}
	}
	for {
		at = at.Parent()
		next, isExpression := at.Node().(ast.Expr)
		if !isExpression || c.fieldOf(next) == nil {
			return nil
		}
		f := c.fieldOf(next)
		edit, ok := c.toGetter(f)
		if !ok {
			return nil
		}
		edits = append(edits, edit)
		_, isStruct := pointee(f.Type).Underlying().(*types.Struct)
		switch {
		case isPointer(f.Type) && isScalar(pointee(f.Type)):
			return c.mendScalar(at, edits)
		case isWritten(at):
			return nil
		case !isStruct || isScalar(f.Type):
			return edits
		case c.callsSDKMethod(at):
			return edits
		case isPointer(f.Type) && at.ParentEdgeKind() != edge.SelectorExpr_X && at.ParentEdgeKind() != edge.StarExpr_X:
			return edits
		}
	}
}

// callsSDKMethod reports whether an expression is the receiver of a method that only reads, and takes nil.
func (c *checks) callsSDKMethod(at inspector.Cursor) bool {
	call, ok := at.Parent().Parent().Node().(*ast.CallExpr)
	if !ok || at.ParentEdgeKind() != edge.SelectorExpr_X {
		return false
	}
	method, _ := c.sdkMethodOf(call)
	return method != nil && isPointer(method.Signature().Recv().Type()) && len(call.Args) == 0
}

// mendScalar finishes the edits for an optional scalar, whose getter gives the value in place of the pointer.
func (c *checks) mendScalar(at inspector.Cursor, edits []analysis.TextEdit) []analysis.TextEdit {
	switch parent := at.Parent().Node().(type) {
	case *ast.StarExpr:
		if !isWritten(at.Parent()) {
			return append(edits, analysis.TextEdit{Pos: parent.Star, End: parent.Star + 1})
		}
	case *ast.SelectorExpr:
		if c.readThrough(parent) != nil && !isWritten(at.Parent()) {
			return edits
		}
	}
	if c.wantValue[at.Node().(ast.Expr)] {
		return edits
	}
	return nil
}

// isWritten reports whether an expression, or an element or a field of it, is assigned to or has its address taken.
func isWritten(at inspector.Cursor) bool {
	for ; ; at = at.Parent() {
		switch at.ParentEdgeKind() {
		case edge.ParenExpr_X, edge.IndexExpr_X, edge.SelectorExpr_X, edge.StarExpr_X:
		case edge.AssignStmt_Lhs, edge.IncDecStmt_X:
			return true
		case edge.UnaryExpr_X:
			return at.Parent().Node().(*ast.UnaryExpr).Op == token.AND
		default:
			return false
		}
	}
}
