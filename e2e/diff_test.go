package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/internal/sdktest/random"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// mutation is a CRD before and after one random change.
type mutation struct {
	name      string
	old, next *apiextensionsv1.CustomResourceDefinition
	source    *random.Source
}

func mutations(count int) []mutation {
	all := make([]mutation, count)
	for seed := range all {
		r := random.New(seed)
		old := r.Furnished(random.Group(seed))
		next := old.DeepCopy()
		all[seed] = mutation{fmt.Sprintf("seed %d, %s", seed, r.Mutate(next)), old, next, r}
	}
	return all
}

func diffOf(t *testing.T, old, next any) []*compat.Finding {
	m := sdktest.NewModule(t)
	write := func(name string, crds any) string { return m.Write(name, string(must(json.Marshal(crds))(t))) }
	return must(m.Job("sdk", config.Config{}).Diff(t.Context(), write("old.json", old), write("next.json", next)))(t)
}

// TestDiffAgreesWithTheServer upgrades each CRD on a server that holds objects of it, and repeats some requests.
func TestDiffAgreesWithTheServer(t *testing.T) {
	var counting sync.Mutex
	counts, falseAlarms := map[string]int{}, map[string]int{}
	for batch := range slices.Chunk(mutations(150*random.Rounds()), 50) {
		t.Run("", func(t *testing.T) {
			var crds []*apiextensionsv1.CustomResourceDefinition
			for _, m := range batch {
				crds = append(crds, m.old)
			}
			c := startClusterWith(t, crdtest.Options{CRDs: crds, NoWatchCache: true})
			for _, m := range batch {
				t.Run(m.name, func(t *testing.T) {
					t.Parallel()
					outcome := judgeMutation(t, c, m)
					counting.Lock()
					defer counting.Unlock()
					if counts[outcome]++; outcome == "false alarm" {
						falseAlarms[m.name[strings.LastIndex(m.name, ", ")+2:]]++
					}
				})
			}
		})
	}
	t.Logf("%v; the false alarms are %v", counts, falseAlarms)
	if counts["breaks"] < 20 || counts["safe"] < 20 || counts["false alarm"] > counts["breaks"] {
		t.Error("with these counts, the test shows little")
	}
}

func judgeMutation(t *testing.T, c *cluster, m mutation) (outcome string) {
	objects := c.storeSome(t, m)
	before := c.observe(t, m.old, objects)
	refusal := c.upgrade(t, m.next)
	if len(objects) == 0 || refusal != nil && !strings.Contains(refusal.Error(), "storedVersions") {
		return "not tried"
	}
	var broken string
	if refusal != nil {
		broken = refusal.Error()
	} else {
		after := c.observe(t, m.old, objects)
		for _, request := range slices.Sorted(maps.Keys(before)) {
			if before[request] != after[request] {
				broken = fmt.Sprintf("%s\ngave %s\nand gives %s", request, before[request], after[request])
			}
		}
	}
	isReported := slices.ContainsFunc(diffOf(t, m.old, m.next), func(f *compat.Finding) bool { return f.BreaksObjects })
	switch {
	case broken != "" && !isReported:
		t.Errorf("diff misses this: %s\nold: %s\nnew: %s", broken, must(json.Marshal(m.old.Spec))(t), must(json.Marshal(m.next.Spec))(t))
		return "missed"
	case broken != "":
		return "breaks"
	case isReported:
		return "false alarm"
	}
	return "safe"
}

func widgets(crd *apiextensionsv1.CustomResourceDefinition, version string) string {
	return "/apis/" + crd.Spec.Group + "/" + version + "/widgets"
}

// storeSome creates objects, and returns them as they were sent. The server kept all of each.
func (c *cluster) storeSome(t *testing.T, m mutation) (objects []*jsontree.Node) {
	for i := 0; i < 150 && len(objects) < 12; i++ {
		object := m.source.Object(m.old)
		object.Get("metadata").Set("name", jsontree.NewString(fmt.Sprint("object-", i)))
		object.Set("status", exercise.Parse([]byte(`{"replicas": 1, "ready": 2}`)))
		reply, err := c.rest.Post().AbsPath(widgets(m.old, "v1")).Param("fieldValidation", "Strict").Body(object.JSON()).DoRaw(t.Context())
		// A server drops a null that it does not allow, so an object with one was never fine as it stood.
		if err == nil && strings.Count(string(reply), "null") == strings.Count(object.Key(), "null") {
			objects = append(objects, object)
		}
	}
	return objects
}

// observe returns the reply to each request that succeeds.
func (c *cluster) observe(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition, objects []*jsontree.Node) map[string]string {
	replies := map[string]string{}
	ask := func(what string, request *rest.Request) {
		if reply, err := request.DoRaw(t.Context()); err == nil {
			tree := exercise.Parse(reply)
			tree.Delete("metadata")
			tree.Delete("items")
			replies[what+" "+request.URL().RequestURI()] = tree.Key()
		}
	}
	for _, version := range crd.Spec.Versions {
		path := widgets(crd, version.Name)
		ask("list", c.rest.Get().AbsPath(path).Param("limit", "1"))
		ask("select", c.rest.Get().AbsPath(path).Param("limit", "1").Param("fieldSelector", "spec.colour=a"))
		for _, object := range objects {
			name := object.Get("metadata", "name").Scalar()
			for _, subresource := range []string{"", "status", "scale"} {
				ask("get", c.rest.Get().AbsPath(path, name, subresource))
			}
			// Only a real write goes through the storage version.
			again := exercise.Parse(object.JSON())
			again.Set("apiVersion", jsontree.NewString(crd.Spec.Group+"/"+version.Name))
			again.Get("metadata").Set("name", jsontree.NewString("again"))
			ask("create "+string(again.JSON()), c.rest.Post().AbsPath(path).Body(again.JSON()))
			_ = c.rest.Delete().AbsPath(path, "again").Do(t.Context())
		}
	}
	return replies
}

// warningSeen notes the warning by which a test knows that the server has a new CRD.
type warningSeen struct{ seen bool }

func (w *warningSeen) HandleWarningHeader(_ int, _, text string) {
	w.seen = w.seen || text == "upgraded"
}

func (c *cluster) upgrade(t *testing.T, next *apiextensionsv1.CustomResourceDefinition) error {
	next = next.DeepCopy()
	served := slices.IndexFunc(next.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Served })
	if served < 0 {
		return fmt.Errorf("%s serves no version", next.Name)
	}
	next.Spec.Versions[served].Deprecated, next.Spec.Versions[served].DeprecationWarning = true, new("upgraded")
	definitions := must(clientset.NewForConfig(c.Config))(t).ApiextensionsV1().CustomResourceDefinitions()
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		next.ResourceVersion = must(definitions.Get(t.Context(), next.Name, get))(t).ResourceVersion
		return failure(definitions.Update(t.Context(), next, metav1.UpdateOptions{}))
	})
	if err != nil {
		return err
	}
	var warning warningSeen
	eventually(t, "the server has the new CRD", func() bool {
		list, _ := c.rest.Get().AbsPath(widgets(next, next.Spec.Versions[served].Name)).WarningHandler(&warning).Do(t.Context()).Raw()
		// A controller accepts a new name for lists a moment later.
		return warning.seen && strings.Contains(string(list), `"kind":"`+next.Spec.Names.ListKind)
	})
	return nil
}
