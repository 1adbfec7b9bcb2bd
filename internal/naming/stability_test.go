package naming_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

// identifiers returns what a program can name: by path for fields, and by name for the rest.
func identifiers(pkg *golang.Package) (fields map[string]*graph.Field, declared map[string]string) {
	fields, declared = map[string]*graph.Field{}, map[string]string{}
	var walk func(s *graph.Struct, path string)
	walk = func(s *graph.Struct, path string) {
		for _, field := range s.Fields {
			at := path + ir.Member(field.Key).String()
			if fields[at] = field; field.Type.Leaf().Struct != nil {
				walk(field.Type.Leaf().Struct, at)
			}
		}
	}
	for _, k := range pkg.Kinds {
		walk(k.Object, k.Kind)
		walk(k.Patch, "patch of "+k.Kind)
	}
	for _, s := range pkg.AllStructs() {
		declared[s.Name] = s.Path
	}
	for _, patch := range pkg.Patches {
		declared[patch.Name] = "patch of " + patch.Path
	}
	for _, enum := range pkg.Enums {
		declared[enum.Name] = enum.Path
		for _, constant := range enum.Constants {
			declared[constant.Name+" = "+constant.Value] = enum.Path
		}
	}
	return fields, declared
}

// keepsNames checks one upgrade: what still exists has its name, and a field has its
// type unless the diff says that Go source breaks there.
func keepsNames(t *testing.T, before, after *golang.Package) {
	t.Helper()
	oldFields, oldDeclared := identifiers(before)
	newFields, newDeclared := identifiers(after)
	for name, path := range oldDeclared {
		_, kept := newDeclared[name]
		field := newFields[strings.NewReplacer("[]", "", "{}", "").Replace(path)]
		// A type that patches only hold whole has no Patch.
		whole := strings.HasPrefix(path, "patch of ") && field != nil && !isPatch(field.Type.Leaf())
		if !kept && field != nil && !whole {
			t.Errorf("%s, at %s, is gone", name, path)
		}
	}
	findings := compat.Compare([]*graph.Package{before.Package}, []*graph.Package{after.Package}, ir.Go)
	for path, old := range oldFields {
		next := newFields[path]
		if next != nil && next.Name != old.Name {
			t.Errorf("%s was %s, and is %s", path, old.Name, next.Name)
		}
		if next != nil && !after.TypeOf(next).SameAs(before.TypeOf(old)) && !slices.ContainsFunc(findings, func(f *compat.Finding) bool {
			return f.BreaksGo && slices.ContainsFunc(f.Symbols, func(s compat.Symbol) bool { return s.Field == old.Name })
		}) {
			t.Errorf("%s was a %s, is a %s, and the diff does not say so", path, before.TypeOf(old), after.TypeOf(next))
		}
	}
}

func isPatch(t *graph.Type) bool { return t.Struct != nil && t.Struct.Role == graph.NestedPatch }

// step names the next CRDs, and checks that doing so again changes nothing.
func step(t *testing.T, crds string, options *graph.Options) *golang.Package {
	t.Helper()
	resources, _ := sdktest.Resources(t, crds)
	packages, pins, err := sdktest.Name(resources, *options)
	assert.OK(t, err)
	options.Pins = pins
	if _, again, _ := sdktest.Name(resources, *options); !cmp.Equal(pins, again) {
		t.Errorf("the lock does not settle: %s", cmp.Diff(pins, again))
	}
	return golang.NewPackage(packages[0])
}

func TestRandomAdditionsKeepNames(t *testing.T) {
	for seed := range 100 * random.Rounds() {
		r, options := random.New(seed), new(graph.Options)
		crd := r.CRD("example.com")
		var before *golang.Package
		for range 5 {
			after := step(t, string(assert.Must(json.Marshal(crd))(t)), options)
			if before != nil {
				keepsNames(t, before, after)
			}
			for before = after; r.IntN(6) > 0; {
				r.Grow(crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestCorpusReleasesKeepNames(t *testing.T) {
	for _, presets := range [][]ir.Preset{nil, assert.Must(config.Presets())(t)} {
		options := &graph.Options{Presets: presets}
		var before *golang.Package
		for _, release := range sdktest.Releases(t) {
			t.Run(fmt.Sprint(len(presets), " presets ", filepath.Base(release)), func(t *testing.T) {
				var crds string
				for _, content := range sdktest.Snapshot(t, release) {
					crds += "\n---\n" + content
				}
				after := step(t, crds, options)
				if before != nil {
					keepsNames(t, before, after)
				}
				before = after
			})
		}
	}
}
