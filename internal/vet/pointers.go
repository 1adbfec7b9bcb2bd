package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// This file finds a pointer that is used where its value is meant.

func (c *checks) comparison(at inspector.Cursor, e *ast.BinaryExpr) {
	if e.Op != token.EQL && e.Op != token.NEQ || c.isNil(e.X) || c.isNil(e.Y) {
		return
	}
	x, y := c.optionalOf(e.X), c.optionalOf(e.Y)
	if x == nil && y == nil || c.isComparedWithNil(at, e.X) || c.isComparedWithNil(at, e.Y) {
		return
	}
	if !isScalar(pointee(c.info.TypeOf(e.X))) {
		c.report(e, nil, "%s compares pointers; use crd.Equal", types.ExprString(e))
		return
	}
	c.report(e, c.readValues(x, y), "%s compares pointers; use getters", types.ExprString(e))
}

func (c *checks) isNil(e ast.Expr) bool { return c.info.Types[e].IsNil() }

// isComparedWithNil reports whether the function around a place does that with an expression.
// Its author then knows that it is a pointer, as in "if a.X == nil || b.X == nil { return a.X == b.X }".
func (c *checks) isComparedWithNil(at inspector.Cursor, e ast.Expr) bool {
	for function := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		for other := range function.Preorder((*ast.BinaryExpr)(nil)) {
			comparison := other.Node().(*ast.BinaryExpr)
			if c.isNil(comparison.Y) && c.pathOf(comparison.X) == c.pathOf(e) && c.isGuardOf(other, at) {
				return true
			}
		}
	}
	return false
}

// isGuardOf reports whether a comparison with nil is in the same condition as a place, or
// in that of an if statement around it, and looks for a nil.
func (c *checks) isGuardOf(comparison, at inspector.Cursor) bool {
	whole := comparison
	for isOperator(whole.Parent().Node()) {
		whole = whole.Parent()
	}
	_, isCondition := whole.Parent().Node().(*ast.IfStmt)
	looksForNil := comparison.Node().(*ast.BinaryExpr).Op == token.EQL
	return whole.Contains(at) && readsThrough(whole) || isCondition && looksForNil && whole.Parent().Contains(at)
}

func isOperator(n ast.Node) bool {
	switch n.(type) {
	case *ast.BinaryExpr, *ast.ParenExpr, *ast.UnaryExpr:
		return true
	}
	return false
}

func readsThrough(expression inspector.Cursor) bool {
	for range expression.Preorder((*ast.StarExpr)(nil)) {
		return true
	}
	return false
}

// readValues returns the edits that read all the fields by getter, or none if one of them is nil or cannot be.
func (c *checks) readValues(fields ...*field) (edits []analysis.TextEdit) {
	for _, f := range fields {
		if f == nil {
			return nil
		}
		edit, ok := c.toGetter(f)
		if !ok {
			return nil
		}
		edits = append(edits, edit)
	}
	for _, f := range fields {
		c.wantValue[f.SelectorExpr] = true
	}
	return edits
}

// arguments looks at the functions that take any value, and so take a pointer without complaint.
func (c *checks) arguments(call *ast.CallExpr) {
	callee, ok := typeutil.Callee(c.info, call).(*types.Func)
	if !ok || call.Ellipsis.IsValid() {
		return
	}
	var untyped []ast.Expr
	for i, argument := range call.Args {
		if takesAny(callee.Signature(), i) {
			untyped = append(untyped, argument)
		}
	}
	for _, argument := range untyped {
		f := c.optionalOf(argument)
		if f == nil || !isScalar(pointee(f.Type)) {
			continue
		}
		shown := types.ExprString(argument)
		if c.prints(callee, call) && !hasMethod(f.Type, "String") {
			c.report(f, c.readValues(f), "%s prints the address in %s; use a getter", callee.Name(), shown)
		} else if c.comparesWithValue(callee, untyped, argument) {
			c.report(f, c.readValues(f), "%s compares the pointer %s with a value; use a getter", callee.Name(), shown)
		}
	}
}

func takesAny(signature *types.Signature, position int) bool {
	last := signature.Params().Len() - 1
	if last < 0 {
		return false
	}
	t := signature.Params().At(min(position, last)).Type()
	if list, ok := t.(*types.Slice); ok && signature.Variadic() && position >= last {
		t = list.Elem()
	}
	empty, ok := types.Unalias(t).(*types.Interface)
	return ok && empty.Empty()
}

var (
	printingName = regexp.MustCompile(`(?i)(print(f|ln)?|^(append|debug|error|fatal|info|log|msg|warn|wrap)f)$`)
	pointerVerb  = regexp.MustCompile(`%#?[pT]`)
)

func (c *checks) prints(callee *types.Func, call *ast.CallExpr) bool {
	wantsPointer := slices.ContainsFunc(call.Args, func(argument ast.Expr) bool {
		format := c.info.Types[argument].Value
		return format != nil && format.Kind() == constant.String && pointerVerb.MatchString(constant.StringVal(format))
	})
	return callee.Signature().Variadic() && printingName.MatchString(callee.Name()) && !wantsPointer
}

// comparesWithValue is for such as reflect.DeepEqual and a test's assert.Equal.
func (c *checks) comparesWithValue(callee *types.Func, untyped []ast.Expr, pointer ast.Expr) bool {
	isCRDs := callee.Pkg() != nil && callee.Pkg().Name() == "crd"
	compares := strings.Contains(callee.Name(), "Equal") && !isCRDs
	if !compares || len(untyped) < 2 || !slices.Contains(untyped[:2], pointer) {
		return false
	}
	return slices.ContainsFunc(untyped[:2], func(other ast.Expr) bool {
		return !c.isNil(other) && isScalar(c.info.TypeOf(other))
	})
}

func hasMethod(t types.Type, name string) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := method.(*types.Func)
	return ok
}
