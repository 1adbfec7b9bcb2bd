package vet

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/types/typeutil"
)

// This file says what is known of the value of an expression.

// isSet reports whether a pointer is known not to be nil.
func (w *flow) isSet(f facts, pointer ast.Expr) bool {
	return slices.Contains(w.knownOf(f, pointer), "")
}

// knownOf returns the steps from a value to all that is known to be set in it. The empty one is for the value itself.
func (w *flow) knownOf(f facts, value ast.Expr) []string {
	steps := f.below(w.pathOf(value))
	if !w.isNil(value) && !w.mayBeNil(value) {
		steps = append(steps, "")
	}
	switch e := ast.Unparen(value).(type) {
	case *ast.UnaryExpr:
		return append(steps, w.knownOf(f, e.X)...)
	case *ast.StarExpr:
		return append(steps, w.knownOf(f, e.X)...)
	case *ast.SelectorExpr:
		return append(steps, facts{}.with(w.knownOf(f, e.X)...).below("."+e.Sel.Name)...)
	case *ast.CompositeLit:
		for i, element := range e.Elts {
			name := strconv.Itoa(i)
			if keyed, ok := element.(*ast.KeyValueExpr); ok {
				name, element = step(keyed.Key), keyed.Value
			}
			for _, known := range w.knownOf(f, element) {
				steps = append(steps, "."+name+known)
			}
		}
	case *ast.CallExpr:
		method, receiver := w.sdkMethodOf(e)
		if method != nil && slices.Contains([]string{"DeepCopy", "Input", "Object"}, method.Name()) {
			return append(steps, w.knownOf(f, receiver)...)
		} else if method != nil && w.readsField(method) && w.isRequired(method, receiver) && w.isSet(f, receiver) {
			return append(steps, "")
		}
		return append(steps, w.resultOf(typeutil.StaticCallee(w.info, e))...)
	}
	return steps
}

// resultOf returns the steps that are set in everything that one of the package's functions returns.
func (w *flow) resultOf(function *types.Func) []string {
	if steps, done := w.results[function]; done || w.bodies[function] == nil {
		return steps
	}
	// This ends a recursion.
	w.results[function] = nil
	var always facts
	w.walk(w.bodies[function], facts{}, func(node ast.Node, f facts) {
		if end, ok := node.(*ast.ReturnStmt); ok && len(end.Results) > 0 && !w.isNil(end.Results[0]) {
			returned := facts{}.with(w.knownOf(f, end.Results[0])...)
			if always != nil {
				returned = common(always, returned)
			}
			always = returned
		}
	})
	w.results[function] = slices.Collect(maps.Keys(always))
	return w.results[function]
}

// mayBeNil reports whether an expression gives an optional field, or a struct that a getter may not find.
func (w *flow) mayBeNil(e ast.Expr) bool {
	if name, ok := ast.Unparen(e).(*ast.Ident); ok {
		return w.holdsOptional[w.info.ObjectOf(name)]
	}
	method, receiver := w.sdkMethodOf(e)
	if method == nil || !w.readsField(method) || !isPointer(w.info.TypeOf(e)) {
		return w.optionalOf(e) != nil
	}
	return !w.isRequired(method, receiver) || w.mayBeNil(receiver)
}

// isRequired reports whether a getter's field is held by value, and so is there whenever its struct is.
func (w *flow) isRequired(getter *types.Func, receiver ast.Expr) bool {
	read, _, _ := types.LookupFieldOrMethod(w.info.TypeOf(receiver), true, nil, getter.Name()[len("Get"):])
	return read != nil && !isPointer(read.Type()) && !isNullable(read.Type())
}
