package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/internal/sdktest/random"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// holderSource is a user's kind, whose spec is that of one of the SDK's kinds.
const holderSource = `// +groupName=%s
// +kubebuilder:object:generate=true
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	sdk %q
)

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
type Holder struct {
	metav1.TypeMeta   ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata,omitempty\"`" + `

	Spec *sdk.%s ` + "`json:\"spec,omitempty\"`" + `
}
`

// holder is the CRD that controller-gen wrote for such a kind.
type holder struct {
	*apiextensionsv1.CustomResourceDefinition
	// original and derived are the schemas of the spec.
	original, derived *jsontree.Node
}

func specSchema(t *testing.T, version apiextensionsv1.CustomResourceDefinitionVersion) *jsontree.Node {
	return must(jsontree.Parse(must(json.Marshal(version.Schema))(t)))(t).Get("openAPIV3Schema", "properties", "spec")
}

// runControllerGen returns a holder for each kind whose spec is a struct, by API version and kind.
func runControllerGen(t *testing.T, m *sdktest.Module, sources ...string) map[string]*holder {
	t.Helper()
	model := m.Generate("sdk", config.Config{Sources: config.Sources(sources...), EmbedCRDs: true})
	originals := map[string]*jsontree.Node{}
	for _, crd := range readCRDs(t, m.Path("sdk/crds/crds.yaml")) {
		for _, version := range crd.Spec.Versions {
			originals[crd.Spec.Group+"/"+version.Name+" "+crd.Spec.Names.Kind] = specSchema(t, version)
		}
	}
	var kinds []string
	for _, pkg := range model.Packages {
		for _, kind := range pkg.Kinds {
			if spec := kind.Object.Field("spec"); spec != nil && spec.Type.Struct != nil {
				source := fmt.Sprintf(holderSource, random.Group(len(kinds)), model.Root+"/"+pkg.Dir, spec.Type.Struct.Name)
				m.Write(fmt.Sprintf("api/%d/v1/types.go", len(kinds)), source)
				kinds = append(kinds, kind.APIVersion()+" "+kind.Kind)
			}
		}
	}

	before, out := sdktest.Snapshot(t, m.Path("sdk")), t.TempDir()
	tool := strings.TrimSpace(sdktest.Run(t, exec.CommandContext(t.Context(), "go", "tool", "-n", "controller-gen")))
	sdktest.Run(t, m.Command(tool, "crd:maxDescLen=0", "object", "paths=./...", "output:crd:dir="+out))
	if diff := cmp.Diff(before, sdktest.Snapshot(t, m.Path("sdk"))); diff != "" {
		t.Errorf("controller-gen wrote into the SDK:\n%.2000s", diff)
	}
	if written := sdktest.Snapshot(t, out); len(written) != len(kinds) {
		t.Errorf("controller-gen wrote %q for %d kinds", slices.Sorted(maps.Keys(written)), len(kinds))
	}

	holders := map[string]*holder{}
	for i, kind := range kinds {
		crd := readCRDs(t, filepath.Join(out, random.Group(i)+"_holders.yaml"))[0]
		holders[kind] = &holder{crd, originals[kind], specSchema(t, crd.Spec.Versions[0])}
	}
	return holders
}

func installHolders(t *testing.T, holders map[string]*holder, others ...*apiextensionsv1.CustomResourceDefinition) *cluster {
	for _, h := range holders {
		others = append(others, h.CustomResourceDefinition)
	}
	return startCluster(t, others)
}

// dryRun returns the object that the server would store.
func (c *cluster) dryRun(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition, manifest []byte) (*jsontree.Node, error) {
	request := c.rest.Post().AbsPath("/apis", crd.Spec.Group, crd.Spec.Versions[0].Name, crd.Spec.Names.Plural)
	result := request.Param("dryRun", "All").Param("fieldValidation", "Strict").Body(manifest).Do(t.Context())
	if err := result.Error(); err != nil {
		return nil, err
	}
	return exercise.Parse(must(result.Raw())(t)), nil
}

// store returns a spec as the server would store it in the holder.
func (h *holder) store(t *testing.T, c *cluster, spec *jsontree.Node) (*jsontree.Node, error) {
	const manifest = `{"apiVersion": "%s/v1", "kind": "Holder", "metadata": {"name": "a"}, "spec": %s}`
	stored, err := c.dryRun(t, h.CustomResourceDefinition, fmt.Appendf(nil, manifest, h.Spec.Group, spec.JSON()))
	return stored.Get("spec"), err
}

// differences holds the paths at which two schemas differ, by the sort of difference.
type differences map[string][]string

var onlyDocumentation = []string{"description", "example", "externalDocs", "title"}

func (d differences) compare(path string, original, derived *jsontree.Node) {
	inside := func(s *jsontree.Node) bool {
		return len(s.Get("properties").Items()) > 0 || s.Get("items") != nil || s.Get("additionalProperties") != nil
	}
	if inside(original) && !inside(derived) && derived.Get("x-kubernetes-preserve-unknown-fields") != nil {
		d["left open"] = append(d["left open"], path)
		return
	}
	keywords := map[string]bool{}
	for _, member := range slices.Concat(original.Items(), derived.Items()) {
		keywords[member.Name] = !slices.Contains(onlyDocumentation, member.Name)
	}
	for keyword, counts := range keywords {
		was, is := original.Get(keyword), derived.Get(keyword)
		var sort string
		switch {
		case !counts || was.Equal(is):
		case keyword == "properties":
			d.compareMembers(path, was, is)
		case (keyword == "items" || keyword == "additionalProperties") && was.Is(jsontree.Object) && is != nil:
			d.compare(path+"."+keyword, was, is)
		case is == nil:
			sort = "no " + keyword
		case was == nil:
			sort = keyword + ": " + is.Key() + " added"
		case keyword != "required" && keyword != "enum" && keyword != "x-kubernetes-validations" || hasMore(is, was):
			sort = "another " + keyword
		case hasMore(was, is):
			sort = "less in " + keyword
		}
		if sort != "" {
			d[sort] = append(d[sort], path)
		}
	}
}

func (d differences) compareMembers(path string, original, derived *jsontree.Node) {
	for _, member := range derived.Items() {
		if original.Get(member.Name) == nil {
			d["a property added"] = append(d["a property added"], path+"."+member.Name)
		}
	}
	for _, member := range original.Items() {
		if other := derived.Get(member.Name); other != nil {
			d.compare(path+"."+member.Name, member, other)
		} else {
			d["no property"] = append(d["no property"], path+"."+member.Name)
		}
	}
}

// hasMore reports whether a list has an item that the other lacks.
func hasMore(list, other *jsontree.Node) bool {
	return slices.ContainsFunc(list.Items(), func(item *jsontree.Node) bool {
		return !slices.ContainsFunc(other.Items(), item.Equal)
	})
}

// wantDifferences fails on any but the given sorts.
func wantDifferences(t *testing.T, holders map[string]*holder, allowed ...string) {
	t.Helper()
	found := differences{}
	for kind, h := range holders {
		found.compare(kind, h.original, h.derived)
	}
	for _, sort := range slices.Sorted(maps.Keys(found)) {
		slices.Sort(found[sort])
		if t.Logf("%s at %d paths, such as %.300s", sort, len(found[sort]), found[sort][0]); !slices.Contains(allowed, sort) {
			t.Errorf("%s: %.3000s", sort, strings.Join(found[sort], "\n"))
		}
	}
}

func TestControllerGenRepeatsHostileText(t *testing.T) {
	m := sdktest.NewModule(t)
	holders := runControllerGen(t, m, sdktest.Repo("testdata", "crds", "markers"))
	m.Go("build", "./api/...")
	c, blur := installHolders(t, holders), holders["example.com/v1 Blur"]
	wantDifferences(t, map[string]*holder{"Trap": holders["example.com/v1 Trap"]})

	const spec = `{"inner":{"maybe-not":{"count":1}},"weights":[0.5]}`
	if stored := must(blur.store(t, c, exercise.Parse([]byte(spec))))(t); stored.Key() != spec {
		t.Errorf("the server stored %s", stored.Key())
	}
	wantError(t, failure(blur.store(t, c, exercise.Parse([]byte(`{"name": "none"}`)))), nil, "self.name != 'none'")
}

// TestControllerGenIsNeverStricter sends each random object that its own CRD takes to the derived one.
func TestControllerGenIsNeverStricter(t *testing.T) {
	for seed := range random.Rounds() {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { compareRandomSchemas(t, random.New(seed)) })
	}
}

func compareRandomSchemas(t *testing.T, r *random.Source) {
	m := sdktest.NewModule(t)
	var crds []*apiextensionsv1.CustomResourceDefinition
	for i := range 12 {
		crds = append(crds, r.CRD("original."+random.Group(i)))
	}
	holders := runControllerGen(t, m, m.Write("crds.json", string(must(json.Marshal(crds))(t))))
	c, compared := installHolders(t, holders, crds...), 0
	for _, crd := range crds {
		h := holders[crd.Spec.Group+"/"+crd.Spec.Versions[0].Name+" "+crd.Spec.Names.Kind]
		for range 40 {
			stored, err := c.dryRun(t, crd, r.Object(crd).JSON())
			if err != nil || stored.Get("spec") == nil {
				continue
			}
			compared++
			if held, err := h.store(t, c, stored.Get("spec")); err != nil || !held.Equal(stored.Get("spec")) {
				t.Errorf("%s\nbecame %s: %v", stored.Get("spec").Key(), held.Key(), err)
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d objects were compared", compared)
	}
}

func TestCorpusControllerGen(t *testing.T) {
	m := sdktest.NewModule(t)
	sources := append(sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds")), sdktest.Corpus(t, "argocd", "v3.5.1"))
	holders := runControllerGen(t, m, sources...)
	// docs/operators.md lists these.
	wantDifferences(t, holders, "left open", "no allOf", "no anyOf", "no oneOf", `format: "int64" added`)

	c, stored := installHolders(t, holders), 0
	for _, pattern := range []string{sdktest.Corpus(t, "projects", "*", "objects", "*"), sdktest.Corpus(t, "argocd", "objects", "*.yaml")} {
		for _, sample := range m.Samples("sdk", pattern) {
			object := exercise.Parse([]byte(sample.Manifest))
			h := holders[object.Get("apiVersion").Scalar()+" "+object.Get("kind").Scalar()]
			if h == nil || object.Get("spec") == nil {
				t.Logf("%s has no spec to hold", sample.Name)
			} else if _, err := h.store(t, c, object.Get("spec")); err != nil {
				t.Errorf("%s: %v", sample.Name, err)
			} else {
				stored++
			}
		}
	}
	t.Logf("%d kinds; the server took %d objects", len(holders), stored)
}
