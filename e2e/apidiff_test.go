package e2e

import (
	"encoding/json"
	"fmt"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

// apiOf type-checks the packages of types and the clients of a module's SDK, by their folders in it.
func apiOf(t *testing.T, m *sdktest.Module) map[string]*types.Package {
	// With an overlay, the loader reads the source and compiles nothing.
	settings := &packages.Config{Dir: m.Dir, Mode: packages.NeedName | packages.NeedTypes, Overlay: map[string][]byte{m.Path("none.go"): []byte("package none")}}
	api := map[string]*types.Package{}
	for _, pkg := range must(packages.Load(settings, "./sdk/..."))(t) {
		if len(pkg.Errors) > 0 {
			t.Fatal(pkg.Errors[0])
		}
		if dir := strings.TrimPrefix(pkg.PkgPath, sdktest.ModulePath+"/sdk/"); strings.Contains(dir, ".") {
			api[dir] = pkg.Types
		}
	}
	return api
}

// gainedMethod matches the one change that diff does not call a break. It stops only a fake that does not embed the interface.
var gainedMethod = regexp.MustCompile(`^(\S*\.)?\w*(Interface|Operations)(\[.*\])?\.\w+: added$`)

// incompatible returns what apidiff finds, by API group.
func incompatible(old, next map[string]*types.Package) map[string][]string {
	found := map[string][]string{}
	for dir, pkg := range old {
		group, _, _ := strings.Cut(dir, "/")
		if next[dir] == nil {
			found[group] = append(found[group], dir+" is removed")
			continue
		}
		for _, change := range apidiff.Changes(pkg, next[dir]).Changes {
			if !change.Compatible && !gainedMethod.MatchString(change.Message) {
				found[group] = append(found[group], change.Message)
			}
		}
	}
	return found
}

// userOf returns a package that depends on each detail of a package of types, a line for each.
func userOf(pkg *types.Package) string {
	source := fmt.Sprintf("package user\n\nimport (\n\tsdk %q\n\t%q\n)\n\nvar _ crd.JSON\n", pkg.Path(), sdktest.ModulePath+"/sdk/crd")
	spell := func(t types.Type) string {
		return types.TypeString(t, func(other *types.Package) string { return strings.Replace(other.Name(), pkg.Name(), "sdk", 1) })
	}
	unexported := regexp.MustCompile(`sdk\.[a-z]`)
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		_, isType := object.(*types.TypeName)
		switch fields, isStruct := object.Type().Underlying().(*types.Struct); {
		case !object.Exported():
		case !isType:
			source += fmt.Sprintf("var _ = sdk.%s\n", name)
		case !isStruct || types.Unalias(object.Type()) != object.Type():
			source += fmt.Sprintf("var _ *sdk.%s = new(%s)\n", name, spell(types.Unalias(object.Type())))
		default:
			for field := range fields.Fields() {
				if !field.Embedded() && !unexported.MatchString(spell(field.Type())) {
					source += fmt.Sprintf("var _ %s = sdk.%s{}.%s\n", spell(field.Type()), name, field.Name())
				}
			}
		}
	}
	return source
}

var compilerError = regexp.MustCompile(`(?m)^(user/\S+?\.go:\d+):\d+: `)

// judgeUpgrade moves a module's SDK to another source, and holds the report against apidiff and the compiler.
func judgeUpgrade(t *testing.T, m *sdktest.Module, old map[string]*types.Package, to string) (next map[string]*types.Package) {
	for dir, pkg := range old {
		if !strings.HasSuffix(dir, "/client") {
			m.Write("user/"+dir+"/user.go", userOf(pkg))
		}
	}
	job := m.Job("sdk", config.Config{Sources: config.Sources(to), Path: m.Write(config.FileName, "")})
	upgrade := must(job.Upgrade(t.Context(), "", ""))(t)
	check(t, output.Apply(upgrade.Plans...))
	next = apiOf(t, m)

	breaking, reported := incompatible(old, next), map[string]*compat.Finding{}
	for _, f := range upgrade.Findings {
		if group, _, _ := strings.Cut(f.APIVersion, "/"); f.BreaksGo {
			reported[group] = f
		}
	}
	for group, changes := range breaking {
		if reported[group] == nil {
			t.Errorf("%s: diff misses %.600q", group, changes)
		}
	}
	maps.DeleteFunc(reported, func(group string, _ *compat.Finding) bool { return breaking[group] != nil })
	for group, f := range reported {
		t.Logf("%s: a false alarm: %s: %s", group, f.Path, f.Message)
	}

	named := map[string]bool{}
	for _, use := range upgrade.Uses {
		absolute := must(filepath.Abs(use.File))(t)
		named[fmt.Sprintf("%s:%d", filepath.ToSlash(must(filepath.Rel(m.Dir, absolute))(t)), use.Line)] = true
	}
	stopped := map[string]bool{}
	for _, match := range compilerError.FindAllStringSubmatch(compile(m, breaking, next), -1) {
		if stopped[match[1]] = true; !named[match[1]] {
			t.Errorf("%s stops compiling, and the report lacks it", match[1])
		}
	}
	t.Logf("%s: %d groups break, with %d false alarms; %d lines stop compiling", filepath.Base(to), len(breaking), len(reported), len(stopped))
	return next
}

// compile returns what the compiler says of the users of the packages that remain in the broken groups.
func compile(m *sdktest.Module, breaking map[string][]string, api map[string]*types.Package) string {
	args := []string{"build", "-gcflags=-e"}
	for _, dir := range slices.Sorted(maps.Keys(api)) {
		if group, _, _ := strings.Cut(dir, "/"); breaking[group] != nil && strings.Count(dir, "/") == 1 {
			args = append(args, "./user/"+dir+"/...")
		}
	}
	said, _ := m.Command("go", args...).CombinedOutput()
	return string(said)
}

func TestDiffAgreesWithApidiff(t *testing.T) {
	for batch := range slices.Chunk(mutations(60*random.Rounds()), 60) {
		var old, next []*apiextensionsv1.CustomResourceDefinition
		for _, m := range batch {
			old, next = append(old, m.old), append(next, m.next)
		}
		m := sdktest.NewModule(t)
		m.Generate("sdk", config.Config{Sources: config.Sources(m.Write("old.json", string(must(json.Marshal(old))(t))))})
		judgeUpgrade(t, m, apiOf(t, m), m.Write("next.json", string(must(json.Marshal(next))(t))))
	}
}

func TestCorpusDiffAgreesWithApidiff(t *testing.T) {
	m, releases := sdktest.NewModule(t), sdktest.Releases(t)
	m.Generate("sdk", config.Config{Sources: config.Sources(releases[0])})
	api := apiOf(t, m)
	for _, release := range releases[1:] {
		api = judgeUpgrade(t, m, api, release)
	}
}
