package vet

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// nilReads finds each use of what an optional field points to, where nothing shows that the field is set.
func (c *checks) nilReads(root inspector.Cursor) {
	w := newFlow(c, root)
	// What callers have checked holds in the functions that they call, and so on for a few levels.
	const levels = 4
	var unsafe map[ast.Node]bool
	for range levels {
		s := search{flow: w, unsafe: map[ast.Node]bool{}, atCalls: map[*types.Func]facts{}}
		s.files(root)
		if unsafe, w.atEntry = s.unsafe, s.atCalls; len(unsafe) == 0 {
			break
		}
	}
	for at := range root.Preorder() {
		if pointer, ok := at.Node().(ast.Expr); ok && unsafe[pointer] && !startsWithAny(pointer, unsafe) {
			edits, advice := c.mendChain(at), "use getters"
			if edits == nil {
				advice = "check it first"
			}
			c.report(pointer, edits, "%s may be nil; %s", types.ExprString(pointer), advice)
		}
	}
}

// search is one pass over a package.
type search struct {
	*flow
	// unsafe holds each expression that may be nil where it is read through.
	unsafe map[ast.Node]bool
	// atCalls holds what is known of each unexported function's parameters at all its calls.
	atCalls map[*types.Func]facts
}

func (s search) files(root inspector.Cursor) {
	for file := range root.Children() {
		for _, declaration := range file.Node().(*ast.File).Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok {
				s.visit(declaration, facts{})
			} else if object, ok := s.info.Defs[function.Name].(*types.Func); ok && function.Body != nil {
				s.walk(function.Body, s.atEntry[object], s.visit)
			}
		}
	}
}

func (s search) visit(node ast.Node, f facts) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch e := node.(type) {
		case *ast.FuncLit:
			s.walk(e.Body, f, s.visit)
			return false
		case *ast.BinaryExpr:
			if e.Op == token.LAND || e.Op == token.LOR {
				s.visit(e.X, f)
				s.visit(e.Y, s.given(f, e.X, e.Op == token.LAND))
				return false
			}
		case *ast.CallExpr:
			s.noteCall(e, f)
		case ast.Expr:
			if pointer := s.readThrough(e); pointer != nil && s.mayBeNil(pointer) && !s.isSet(f, pointer) {
				s.unsafe[ast.Unparen(pointer)] = true
			}
		}
		return true
	})
}

func (s search) noteCall(call *ast.CallExpr, f facts) {
	callee := typeutil.StaticCallee(s.info, call)
	if s.bodies[callee] == nil || callee.Exported() || s.isValue[callee] {
		return
	}
	var known facts
	parameters := callee.Signature().Params()
	for i, argument := range call.Args[:min(len(call.Args), parameters.Len())] {
		known = known.assigned(pathOfVariable(parameters.At(i)), s.knownOf(f, argument))
	}
	if earlier, ok := s.atCalls[callee]; ok {
		known = common(earlier, known)
	}
	s.atCalls[callee] = known
}

// readThrough returns the pointer that an expression follows, or nil.
func (c *checks) readThrough(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.StarExpr:
		return e.X
	case *ast.SelectorExpr:
		selection := c.info.Selections[e]
		if selection == nil {
			return nil
		}
		method, ok := selection.Obj().(*types.Func)
		if !ok {
			return e.X
		}
		// A method on a pointer may take nil. Of an SDK's, those without arguments do.
		receiver := method.Signature().Recv().Type()
		if !isPointer(receiver) || isSDKStruct(receiver) && method.Signature().Params().Len() > 0 {
			return e.X
		}
	}
	return nil
}

// startsWithAny reports whether a chain of selections and calls has one of the expressions as a proper start.
func startsWithAny(chain ast.Expr, starts map[ast.Node]bool) bool {
	switch e := chain.(type) {
	case *ast.SelectorExpr:
		return starts[ast.Unparen(e.X)] || startsWithAny(ast.Unparen(e.X), starts)
	case *ast.CallExpr:
		return startsWithAny(e.Fun, starts)
	}
	return false
}
