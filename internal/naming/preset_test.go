package naming_test

import (
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestPresetNamesHoldForAnySubset(t *testing.T) {
	subsetsAgree(t, sdktest.Repo("testdata", "crds", "argocd"))
}

func TestCorpusPresetNamesHoldForAnySubset(t *testing.T) {
	for _, release := range sdktest.Releases(t) {
		subsetsAgree(t, release)
	}
}

// subsetsAgree checks that each kind has the same types alone, beside the others, and after they are added.
func subsetsAgree(t *testing.T, dir string) {
	t.Helper()
	all := sdktest.ResourcesIn(t, dir)
	fieldsOf := func(resources []*ir.Resource, pins ir.Pins) (map[string]string, ir.Pins) {
		options := graph.Options{Presets: assert.Must(config.Presets())(t), Pins: pins}
		packages, pins, err := sdktest.Name(resources, options)
		assert.OK(t, err)
		return sdktest.Fields(packages), pins
	}
	together, _ := fieldsOf(all, nil)
	for _, kind := range all {
		alone, pins := fieldsOf([]*ir.Resource{kind}, nil)
		later, _ := fieldsOf(all, pins)
		for key, field := range alone {
			if together[key] != field || later[key] != field {
				t.Errorf("%s: %s is %q with %s alone, %q with all kinds, and %q once they are added",
					dir, key, field, kind.Kind, together[key], later[key])
			}
		}
	}
}
