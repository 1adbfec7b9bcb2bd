package uses

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

type judge struct {
	Upgrade
	fset        *token.FileSet
	apis        map[*types.Package]*api
	handWritten map[string]bool
}

func (j *judge) isHandWritten(file string) bool {
	if _, known := j.handWritten[file]; !known {
		content, _ := os.ReadFile(file)
		j.handWritten[file] = !ir.IsGenerated(content)
	}
	return j.handWritten[file]
}

type verdict struct {
	message string
	breaks  bool
}

// api is one package of types, as it is and as it will be.
type api struct {
	// members holds the old package's fields and getters.
	members map[types.Object]compat.Symbol
	// next is the new package, which declared and structs describe. An alias leads to its struct.
	next     *golang.Package
	declared map[string]bool
	structs  map[string]*graph.Struct
	findings map[compat.Symbol][]*compat.Finding
}

// apiOf returns nil unless pkg is one of the SDK's packages of types.
func (j *judge) apiOf(pkg *types.Package) *api {
	if known, ok := j.apis[pkg]; ok || pkg == nil {
		return known
	}
	dir, inSDK := strings.CutPrefix(pkg.Path(), j.Root+"/")
	if j.apis[pkg] = nil; !inSDK || strings.Count(dir, "/") != 1 || pkg.Scope().Lookup("ReadManifests") == nil {
		return nil
	}
	a := &api{
		members:  membersOf(pkg),
		declared: map[string]bool{},
		structs:  map[string]*graph.Struct{},
		findings: map[compat.Symbol][]*compat.Finding{},
	}
	for _, next := range golang.NewPackages(j.Packages) {
		if next.Dir == dir {
			a.learn(next, j.Findings)
		}
	}
	j.apis[pkg] = a
	return a
}

func (a *api) learn(next *golang.Package, findings []*compat.Finding) {
	a.next = next
	for _, s := range next.AllStructs() {
		a.declared[s.Name], a.structs[s.Name] = true, s
		if next.IsAlias(s) {
			a.structs[s.Name] = s.Origin
		}
	}
	for _, alias := range next.Aliases {
		a.declared[alias.Name], a.structs[alias.Name] = true, a.structs[alias.Struct.Name]
	}
	for _, enum := range next.Enums {
		a.declared[enum.Name] = true
		for _, constant := range enum.Constants {
			a.declared[constant.Name] = true
		}
	}
	for _, finding := range findings {
		for _, symbol := range finding.Symbols {
			if finding.APIVersion == next.APIVersion() {
				a.findings[symbol] = append(a.findings[symbol], finding)
			}
		}
	}
}

func membersOf(pkg *types.Package) map[types.Object]compat.Symbol {
	members := map[types.Object]compat.Symbol{}
	for _, name := range pkg.Scope().Names() {
		named, _ := pkg.Scope().Lookup(name).Type().(*types.Named)
		if named == nil || named.Obj().Name() != name {
			continue
		}
		strukt, _ := named.Underlying().(*types.Struct)
		for i := 0; strukt != nil && i < strukt.NumFields(); i++ {
			field := strukt.Field(i)
			spelled := spell(field.Type(), pkg)
			if field.Embedded() || spelled == "crd.Meta" || spelled == "crd.Unknown" {
				continue
			}
			getter, _, _ := types.LookupFieldOrMethod(named, true, pkg, "Get"+field.Name())
			members[field] = compat.Symbol{Type: name, Field: field.Name()}
			members[getter] = members[field]
		}
	}
	return members
}

// spell writes a type as [golang.Type.String] does.
func spell(t types.Type, from *types.Package) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		switch pkg.Path() {
		case from.Path():
			return ""
		case path.Join(from.Path(), "../../crd"):
			return "crd"
		}
		return pkg.Path()
	})
}

func (j *judge) use(object types.Object) []verdict {
	// Users may keep declarations of their own beside the generated ones.
	if object == nil || j.apiOf(object.Pkg()) == nil || j.isHandWritten(j.fset.Position(object.Pos()).Filename) {
		return nil
	}
	a := j.apiOf(object.Pkg())
	if symbol, isMember := a.members[object]; isMember {
		return a.member(object, symbol)
	}
	_, isType := object.(*types.TypeName)
	_, isConstant := object.(*types.Const)
	_, isTyped := object.Type().(*types.Named)
	if !isType && (!isConstant || !isTyped) || object.Parent() != object.Pkg().Scope() {
		return nil
	}
	if !a.declared[object.Name()] {
		return []verdict{{object.Name() + " is removed", true}}
	}
	return a.noted(compat.Symbol{Type: object.Name()}, object.Name())
}

func (a *api) member(object types.Object, symbol compat.Symbol) []verdict {
	name := symbol.Type + "." + object.Name()
	var next *graph.Field
	if s := a.structs[symbol.Type]; s != nil {
		if i := slices.IndexFunc(s.Fields, func(f *graph.Field) bool { return f.Name == symbol.Field }); i >= 0 {
			next = s.Fields[i]
		}
	}
	if next == nil {
		return []verdict{{name + " is removed", true}}
	}
	was, will := spell(object.Type(), object.Pkg()), a.next.TypeOf(next).String()
	if getter, isGetter := object.Type().(*types.Signature); isGetter {
		// A getter hides whether its field is optional.
		was = strings.TrimPrefix(spell(getter.Results().At(0).Type(), object.Pkg()), "*")
		will = a.next.TypeOf(next).Value().String()
	}
	if a.withoutAliases(was) != a.withoutAliases(will) {
		return []verdict{{fmt.Sprintf("%s changes type from %s to %s", name, was, will), !a.isAccepted(symbol)}}
	}
	return a.noted(symbol, name)
}

var identifier = regexp.MustCompile(`[\pL\pN_.]+`)

func (a *api) withoutAliases(spelled string) string {
	return identifier.ReplaceAllStringFunc(spelled, func(name string) string {
		if s := a.structs[name]; s != nil {
			return s.Name
		}
		return name
	})
}

// isAccepted reports whether the user has accepted all that breaks about a symbol.
func (a *api) isAccepted(symbol compat.Symbol) bool {
	return len(a.findings[symbol]) > 0 && !slices.ContainsFunc(a.findings[symbol], (*compat.Finding).IsOpen)
}

// noted returns what the findings say of a symbol that still compiles.
func (a *api) noted(symbol compat.Symbol, name string) (verdicts []verdict) {
	for _, finding := range a.findings[symbol] {
		if finding.BreaksObjects || !finding.BreaksGo {
			breaks := finding.BreaksObjects && finding.IsOpen()
			verdicts = append(verdicts, verdict{name + ": " + finding.Message, breaks})
		}
	}
	return verdicts
}

// literal finds the fields that a struct literal leaves out and will have to set.
func (j *judge) literal(t types.Type, literal *ast.CompositeLit) (verdicts []verdict) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	// A patch's alias is left out: a patch need not set what is required.
	named, _ := t.(*types.Named)
	if named == nil || j.apiOf(named.Obj().Pkg()) == nil {
		return nil
	}
	a, name := j.apiOf(named.Obj().Pkg()), named.Obj().Name()
	if a.structs[name] == nil {
		return nil
	}
	for _, field := range a.structs[name].Fields {
		findings := a.findings[compat.Symbol{Type: name, Field: field.Name}]
		newly := slices.ContainsFunc(findings, func(f *compat.Finding) bool { return f.NewlyRequired })
		if field.Required && newly && !slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
			pair, keyed := element.(*ast.KeyValueExpr)
			return !keyed || types.ExprString(pair.Key) == field.Name
		}) {
			message := fmt.Sprintf("%s.%s is now required, and this literal does not set it", name, field.Name)
			verdicts = append(verdicts, verdict{message, !a.isAccepted(compat.Symbol{Type: name, Field: field.Name})})
		}
	}
	return verdicts
}
