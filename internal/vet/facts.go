package vet

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"strings"
)

// facts holds the paths that are known not to be nil at some place. A path is a variable and
// the steps from it, each with a dot before it, whether by field, by getter or by index.
type facts map[string]bool

// pathOf returns a text that is the same for the expressions that read the same place.
func (c *checks) pathOf(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return pathOfVariable(c.info.ObjectOf(e))
	case *ast.SelectorExpr:
		return c.pathOf(e.X) + "." + e.Sel.Name
	case *ast.IndexExpr:
		return c.pathOf(e.X) + "." + step(e.Index)
	case *ast.StarExpr:
		return c.pathOf(e.X)
	case *ast.UnaryExpr:
		return c.pathOf(e.X)
	}
	if method, receiver := c.sdkMethodOf(e); method != nil && c.readsField(method) {
		return c.pathOf(receiver) + "." + strings.TrimPrefix(method.Name(), "Get")
	} else if method != nil {
		return c.pathOf(receiver) + "." + method.Name() + "()"
	}
	return step(e)
}

func pathOfVariable(variable types.Object) string { return fmt.Sprintf("%p", variable) }

func step(e ast.Expr) string { return strings.ReplaceAll(types.ExprString(e), ".", "·") }

// with returns the facts and the paths, with all that leads to those.
func (f facts) with(paths ...string) facts {
	if len(paths) == 0 {
		return f
	}
	more := facts{}
	maps.Copy(more, f)
	for _, path := range paths {
		for end := len(path); end >= 0; end = strings.LastIndexByte(path[:end], '.') {
			more[path[:end]] = true
		}
	}
	return more
}

// below returns the steps that lead from a path to each of the facts at or below it.
func (f facts) below(path string) (steps []string) {
	for known := range f {
		if rest, ok := strings.CutPrefix(known, path); ok && (rest == "" || rest[0] == '.') {
			steps = append(steps, rest)
		}
	}
	return steps
}

// assigned returns the facts after a path has got a value, of which the given steps are known.
func (f facts) assigned(path string, steps []string) facts {
	rest := facts{}
	maps.Copy(rest, f)
	for _, old := range f.below(path) {
		delete(rest, path+old)
	}
	paths := make([]string, len(steps))
	for i, known := range steps {
		paths[i] = path + known
	}
	return rest.with(paths...)
}

func common(a, b facts) facts {
	both := facts{}
	for path := range a {
		if b[path] {
			both[path] = true
		}
	}
	return both
}

// given returns the facts once a condition has had the outcome.
func (c *checks) given(f facts, condition ast.Expr, outcome bool) facts {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return c.given(f, e.X, !outcome)
	case *ast.BinaryExpr:
		if e.Op != token.LAND && e.Op != token.LOR {
			f = f.with(c.shownSet(e.X, e.Op, e.Y, outcome)...)
			return f.with(c.shownSet(e.Y, mirrored[e.Op], e.X, outcome)...)
		}
		if outcome == (e.Op == token.LAND) {
			return c.given(c.given(f, e.X, outcome), e.Y, outcome)
		}
		return common(c.given(f, e.X, outcome), c.given(c.given(f, e.X, !outcome), e.Y, outcome))
	}
	if outcome {
		return f.with(c.pathOf(condition))
	}
	return f
}

var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ,
	token.LSS: token.GTR, token.GTR: token.LSS,
	token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

// shownSet returns the path of e if a comparison would have had the other outcome for a zero value.
// So a getter that returns something shows that all the structs on the way to it are there.
func (c *checks) shownSet(e ast.Expr, op token.Token, other ast.Expr, outcome bool) []string {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && types.ExprString(call.Fun) == "len" {
		e = call.Args[0]
	}
	zeroGives := op == token.EQL
	if value := c.info.Types[other].Value; value != nil && zeros[value.Kind()] != nil && mirrored[op] != token.ILLEGAL {
		zeroGives = constant.Compare(zeros[value.Kind()], op, value)
	} else if !c.isNil(other) {
		return nil
	}
	if zeroGives == outcome {
		return nil
	}
	return []string{c.pathOf(e)}
}

var zeros = map[constant.Kind]constant.Value{
	constant.Bool:   constant.MakeBool(false),
	constant.String: constant.MakeString(""),
	constant.Int:    constant.MakeInt64(0),
}
