package vet

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// This file recognises an SDK's structs, fields and getters.

// isSDKStruct reports whether a type is one of an SDK's structs, all of which end in a crd.Unknown.
func isSDKStruct(t types.Type) bool {
	s, ok := pointee(t).Underlying().(*types.Struct)
	if !ok || s.NumFields() == 0 {
		return false
	}
	last, ok := s.Field(s.NumFields() - 1).Type().(*types.Named)
	return ok && last.Obj().Name() == "Unknown" && isShared(last)
}

// isShared reports whether a type is from an SDK's crd package.
func isShared(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	pkg := named.Obj().Pkg()
	return pkg.Name() == "crd" && pkg.Scope().Lookup("Unknown") != nil
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isPointer(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.Pointer)
	return ok
}

// isScalar reports whether a getter returns a value of this type, and not a pointer to it.
func isScalar(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return isBasic || isShared(t) && !isNullable(t)
}

func isNullable(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isShared(t) && named.TypeArgs().Len() > 0
}

// field is the selection of a field of an SDK's struct.
type field struct {
	*ast.SelectorExpr
	Type   types.Type
	getter *types.Func
}

// fieldOf returns nil for any other expression.
func (c *checks) fieldOf(e ast.Expr) *field {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	selection := c.info.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal {
		return nil
	}
	method, _, _ := types.LookupFieldOrMethod(selection.Recv(), true, nil, "Get"+selector.Sel.Name)
	getter, ok := method.(*types.Func)
	if !ok || getter.Pkg() != selection.Obj().Pkg() || !isSDKStruct(getter.Signature().Recv().Type()) {
		return nil
	}
	return &field{selector, selection.Type(), getter}
}

// optionalOf returns the field that an expression selects, if that is a pointer.
func (c *checks) optionalOf(e ast.Expr) *field {
	if f := c.fieldOf(e); f != nil && isPointer(f.Type) {
		return f
	}
	return nil
}

// sdkMethodOf returns the method of an SDK's struct that an expression calls, with its receiver.
func (c *checks) sdkMethodOf(e ast.Expr) (method *types.Func, receiver ast.Expr) {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return nil, nil
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	method = typeutil.StaticCallee(c.info, call)
	if !isSelector || method == nil || method.Signature().Recv() == nil {
		return nil, nil
	}
	if !isSDKStruct(method.Signature().Recv().Type()) {
		return nil, nil
	}
	return method, selector.X
}

// readsField reports whether a method is a getter that gives its field and nothing else.
// A preset may have written one that does more.
func (c *checks) readsField(method *types.Func) bool {
	file := c.Fset.Position(method.Pos()).Filename
	return strings.HasPrefix(method.Name(), "Get") && filepath.Base(file) == "getters.go"
}

// toGetter returns the edit that reads a field by its getter, if that gives the same wherever the field is set.
func (c *checks) toGetter(f *field) (edit analysis.TextEdit, ok bool) {
	holder := c.info.Types[f.X]
	edit = analysis.TextEdit{Pos: f.Sel.Pos(), End: f.Sel.End(), NewText: []byte(f.getter.Name() + "()")}
	return edit, c.readsField(f.getter) && !isNullable(f.Type) && (isPointer(holder.Type) || holder.Addressable())
}
