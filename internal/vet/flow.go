package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/cfg"
)

// flow works out the facts at each place of a package's functions.
type flow struct {
	*checks
	bodies map[*types.Func]*ast.BlockStmt
	// results holds the steps that are known of what each function returns first.
	results map[*types.Func][]string
	// atEntry holds what is known of each function's parameters.
	atEntry map[*types.Func]facts
	// isValue holds the functions that are passed around, so that not all their calls can be seen.
	isValue map[types.Object]bool
	// tags holds what each case of a switch is compared with.
	tags map[ast.Node]ast.Expr
	// holdsOptional holds the variables that are given an optional field somewhere.
	holdsOptional map[types.Object]bool
}

func newFlow(c *checks, root inspector.Cursor) *flow {
	w := &flow{
		checks:        c,
		bodies:        map[*types.Func]*ast.BlockStmt{},
		results:       map[*types.Func][]string{},
		tags:          map[ast.Node]ast.Expr{},
		isValue:       map[types.Object]bool{},
		holdsOptional: map[types.Object]bool{},
	}
	for at := range root.Preorder() {
		switch node := at.Node().(type) {
		case *ast.FuncDecl:
			if function, ok := c.info.Defs[node.Name].(*types.Func); ok {
				w.bodies[function] = node.Body
			}
		case *ast.Ident:
			if function, ok := c.info.Uses[node].(*types.Func); ok && !isCalled(at) {
				w.isValue[function] = true
			}
		case *ast.CaseClause:
			if choice, ok := at.Parent().Parent().Node().(*ast.SwitchStmt); ok {
				for _, value := range node.List {
					w.tags[value] = choice.Tag
				}
			}
		case *ast.AssignStmt:
			w.noteOptionals(node.Lhs, node.Rhs)
		case *ast.ValueSpec:
			w.noteOptionals(expressions(node.Names), node.Values)
		}
	}
	return w
}

func isCalled(name inspector.Cursor) bool {
	if name.ParentEdgeKind() == edge.SelectorExpr_Sel {
		name = name.Parent()
	}
	return name.ParentEdgeKind() == edge.CallExpr_Fun
}

func (w *flow) noteOptionals(targets, values []ast.Expr) {
	for i, value := range values {
		if name, ok := targets[i].(*ast.Ident); ok && w.mayBeNil(value) {
			w.holdsOptional[w.info.ObjectOf(name)] = true
		}
	}
}

// walk calls visit with each statement and condition of a function, and the facts that hold before it.
func (w *flow) walk(body *ast.BlockStmt, atStart facts, visit func(ast.Node, facts)) {
	blocks := cfg.New(body, mayReturn).Blocks
	before := map[*cfg.Block]facts{blocks[0]: atStart}
	for pending := []*cfg.Block{blocks[0]}; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		after := w.through(block, before[block], func(ast.Node, facts) {})
		for i, next := range block.Succs {
			arriving := w.along(block, after, i == 0)
			earlier, reached := before[next]
			if reached {
				arriving = common(earlier, arriving)
			}
			if !reached || len(arriving) < len(earlier) {
				before[next], pending = arriving, append(pending, next)
			}
		}
	}
	for _, block := range blocks {
		if known, reached := before[block]; reached {
			w.through(block, known, visit)
		}
	}
}

var stops = regexp.MustCompile(`^(panic|Panic|Fatal|Exit|Goexit|Skip)(f|ln|Now)?$|^FailNow$`)

func mayReturn(call *ast.CallExpr) bool { return !stops.MatchString(calleeName(call)) }

func calleeName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return types.ExprString(call.Fun)
}

func (w *flow) through(block *cfg.Block, f facts, visit func(ast.Node, facts)) facts {
	if loop, ok := block.Stmt.(*ast.RangeStmt); ok && block.Kind == cfg.KindRangeBody {
		f = f.with(w.pathOf(loop.X))
	}
	for _, node := range block.Nodes {
		visit(node, f)
		switch node := node.(type) {
		case *ast.AssignStmt:
			f = w.assign(f, node.Lhs, node.Rhs)
		case *ast.ValueSpec:
			f = w.assign(f, expressions(node.Names), node.Values)
		case *ast.ExprStmt:
			f = f.with(w.asserted(node.X)...)
		}
	}
	return f
}

func expressions(names []*ast.Ident) (list []ast.Expr) {
	for _, name := range names {
		list = append(list, name)
	}
	return list
}

// along returns the facts on one way out of a block. The first is where its condition holds.
func (w *flow) along(block *cfg.Block, f facts, isFirst bool) facts {
	if len(block.Succs) != 2 || len(block.Nodes) == 0 {
		return f
	}
	condition, ok := block.Nodes[len(block.Nodes)-1].(ast.Expr)
	switch tag := w.tags[condition]; {
	case !ok:
		return f
	case tag != nil:
		return f.with(w.shownSet(tag, token.EQL, condition, isFirst)...)
	}
	return w.given(f, condition, isFirst)
}

func (w *flow) assign(f facts, targets, values []ast.Expr) facts {
	after := f
	for i, target := range targets {
		var steps []string
		if i < len(values) {
			steps = w.knownOf(f, values[i])
		} else if len(values) > 0 {
			steps = []string{""}
		}
		after = after.assigned(w.pathOf(target), steps)
	}
	return after
}

var (
	assertsSet = regexp.MustCompile(`^Not(Nil|Empty|Zero)f?$`)
	denies     = regexp.MustCompile(`^(NotTo|ToNot|ShouldNot)$`)
)

// asserted returns the paths that a test's assertion says are set, as testify and Gomega spell that.
func (w *flow) asserted(e ast.Expr) (paths []string) {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return nil
	}
	if denies.MatchString(calleeName(call)) && len(call.Args) > 0 {
		matcher, isCall := call.Args[0].(*ast.CallExpr)
		selector, isMethod := call.Fun.(*ast.SelectorExpr)
		if !isCall || !isMethod || calleeName(matcher) != "BeNil" {
			return nil
		}
		if call, ok = selector.X.(*ast.CallExpr); !ok {
			return nil
		}
	} else if !assertsSet.MatchString(calleeName(call)) {
		return nil
	}
	for _, argument := range call.Args {
		paths = append(paths, w.pathOf(argument))
	}
	return paths
}
