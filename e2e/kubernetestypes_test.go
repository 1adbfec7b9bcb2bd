package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func TestConvertLeavesBehindWhatKubernetesInvents(t *testing.T) {
	template := corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		Containers: []corev1.Container{{Name: "a", Env: []corev1.EnvVar{{
			Name: "CPU", ValueFrom: &corev1.EnvVarSource{ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.cpu"}},
		}}}},
		Volumes:  []corev1.Volume{{Name: "v", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
		Overhead: corev1.ResourceList{"cpu": resource.MustParse("0")},
	}}
	assert.JSON(t, must(crd.Convert[crd.JSON](template))(t), `{spec: {overhead: {cpu: "0"}, volumes: [{name: v, emptyDir: {}}],
		containers: [{name: a, env: [{name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]}]}}`)

	respelled := crd.JSON(`{"hostNetwork": false, "containers": [{"name": "a", "args": [], "resources": {"limits": {"cpu": 0.5, "memory": "1024Mi"}}}]}`)
	assert.JSON(t, must(crd.Convert[corev1.PodSpec](respelled))(t).Containers[0].Resources, "limits: {cpu: 500m, memory: 1Gi}")
	assert.Error(t, failure(crd.Convert[corev1.PodSpec](crd.JSON(`{"containers": [{"name": "a", "newer": false}]}`))), "containers[0].newer would be lost")
	assert.Error(t, failure(crd.Convert[corev1.PodSpec](crd.JSON(`{"overhead": {"cpu": "much"}}`))), "overhead.cpu: quantities must match")
}

// logCopies counts the copies of Kubernetes' types in some SDKs, and says why the real ones cannot stand in for some.
func logCopies(t *testing.T, m *sdktest.Module, settings []config.Config) {
	recognised, reasons := 0, map[string]int{}
	for _, c := range settings {
		for _, c.KubernetesTypes = range []bool{false, true} {
			for _, pkg := range must(m.Job("unwritten", c).Model(t.Context()))(t).Packages {
				for _, d := range pkg.Decls {
					if d.Unlike != "" {
						cause, path, _ := strings.Cut(d.Unlike, " for ")
						reasons[cause+" for "+path[strings.LastIndex(path, ".")+1:]]++
					} else if d.Kubernetes != nil && !c.KubernetesTypes {
						recognised++
					}
				}
			}
		}
	}
	passedOver := 0
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		passedOver += reasons[reason]
		t.Logf("%4d where the real type %s", reasons[reason], reason)
	}
	if t.Logf("%d copies, of which %d are passed over", recognised, passedOver); passedOver*5 > recognised {
		t.Error("that is more than a fifth")
	}
}

const rolloutProgram = `package main

import (
	corev1 "k8s.io/api/core/v1"

	rollouts "` + sdktest.ModulePath + `/sdk/argoproj.io/v1alpha1"
)

var _ = rollouts.RolloutSpec{Template: &corev1.PodTemplateSpec{}}

func main() {}
`

func TestCorpusKubernetesTypes(t *testing.T) {
	m := sdktest.NewModuleLike(t, "e2e")
	c := config.Config{Sources: config.Sources(sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds"))...), KubernetesTypes: true, NoClient: true}
	m.Generate("sdk", c)
	m.Write("rollout/main.go", rolloutProgram)
	m.Go("vet", "./rollout")
	logCopies(t, m, []config.Config{c})

	// The real types drop zeros and respell quantities, so this asks only that each object is read and still valid.
	samples := m.Samples("sdk", sdktest.Corpus(t, "projects", "*", "objects", "*"))
	unchanged := 0
	for i, result := range m.Exercise(samples) {
		if result.Refusal != "" {
			t.Errorf("%s: %s", samples[i].Name, result.Refusal)
		} else if lost := lostIn("", exercise.Writable([]byte(samples[i].Manifest)), exercise.Parse([]byte(result.Input))); lost != "" {
			t.Errorf("%s lost %s", samples[i].Name, lost)
		}
		if len(result.Losses) == 0 {
			unchanged++
		}
	}
	t.Logf("%d of %d objects keep their exact JSON", unchanged, len(samples))
}

// lostIn returns the path of a value that got lacks or has changed, or nothing. Zeros and the spelling of quantities do not count.
func lostIn(path string, want, got *jsontree.Node) string {
	for i, child := range want.Items() {
		other := got.Get(child.Name)
		if want.Is(jsontree.Array) && i < len(got.Items()) {
			other = got.Children[i]
		}
		if lost := lostIn(path+"."+child.Name, child, other); lost != "" {
			return lost
		}
	}
	was, err := resource.ParseQuantity(want.Scalar())
	is, _ := resource.ParseQuantity(got.Scalar())
	if want.Scalar() == got.Scalar() || err == nil && was.Cmp(is) == 0 || got == nil && want.Text == "false" {
		return ""
	}
	return path
}

func TestCorpusCatalogKubernetesTypes(t *testing.T) {
	if os.Getenv("CRDGEN_CATALOG") == "" {
		t.Skip(`"make corpus" runs this; it takes many minutes`)
	}
	m := sdktest.NewModuleLike(t, "e2e")
	var settings []config.Config
	for _, dir := range sdktest.Glob(t, sdktest.Corpus(t, "catalog", "*")) {
		settings = append(settings, config.Config{Sources: config.Sources(dir), KubernetesTypes: true, NoClient: true})
		m.Generate(filepath.Base(dir), settings[len(settings)-1])
	}
	m.Go("vet", "./...")
	logCopies(t, m, settings)
}

// podSpecProgram converts each pod spec on its input to corev1's type and back, and prints the result or the error.
const podSpecProgram = `package main

import (
	"encoding/json"
	"os"

	corev1 "k8s.io/api/core/v1"

	"` + sdktest.ModulePath + `/sdk/crd"
%s)

func thereAndBack[T any](text crd.JSON) crd.JSON {
	there, err := crd.Convert[corev1.PodSpec](crd.MustDecode[T](text))
	if err != nil {
		return crd.MustJSON(err.Error())
	}
	back, err := crd.Convert[T](there)
	if err != nil {
		return crd.MustJSON(err.Error())
	}
	return crd.MustJSON(back)
}

func main() {
	var specs []crd.JSON
	_ = json.NewDecoder(os.Stdin).Decode(&specs)
	_ = json.NewEncoder(os.Stdout).Encode([]crd.JSON{
%s	})
}
`

func TestCorpusPodSpecsConvert(t *testing.T) {
	m := sdktest.NewModuleLike(t, "e2e")
	model := m.Generate("sdk", config.Config{Sources: config.Sources(sdktest.Glob(t, sdktest.Corpus(t, "projects", "*", "crds"))...), NoClient: true})
	var specs []*jsontree.Node
	var calls string
	imports := map[string]bool{}
	for _, sample := range m.Samples("sdk", sdktest.Corpus(t, "projects", "*", "objects", "*")) {
		object := exercise.Parse([]byte(sample.Manifest))
		i, kind := kindOf(model, object)
		findPodSpecs(&graph.Type{Struct: kind.Object}, object, func(s *graph.Struct, spec *jsontree.Node) {
			imports[fmt.Sprintf("\tp%d %q\n", i, model.Root+"/"+model.Packages[i].Dir)] = true
			calls += fmt.Sprintf("\t\tthereAndBack[p%d.%s](specs[%d]),\n", i, s.Name, len(specs))
			specs = append(specs, spec)
		})
	}
	m.Write("pods/main.go", fmt.Sprintf(podSpecProgram, strings.Join(slices.Sorted(maps.Keys(imports)), ""), calls))
	cmd := m.Command("go", "run", "./pods")
	cmd.Stdin = strings.NewReader(string((&jsontree.Node{Kind: jsontree.Array, Children: specs}).JSON()))
	var results []json.RawMessage
	check(t, json.Unmarshal([]byte(sdktest.Run(t, cmd)), &results))
	exact := 0
	for i, result := range results {
		back := exercise.Parse(result)
		if lostIn("", specs[i], back) != "" || lostIn("", back, specs[i]) != "" {
			t.Errorf("%s\ncame back as %s", specs[i].Key(), back.Key())
		} else if back.Equal(specs[i]) {
			exact++
		}
	}
	if t.Logf("%d pod specs, of which %d keep their exact JSON", len(specs), exact); len(specs) < 20 {
		t.Error("that is too few to show anything")
	}
}

func kindOf(model *generate.Model, object *jsontree.Node) (packageIndex int, _ *graph.Kind) {
	for i, pkg := range model.Packages {
		for _, kind := range pkg.Kinds {
			if kind.APIVersion() == object.Get("apiVersion").Scalar() && kind.Kind == object.Get("kind").Scalar() {
				return i, kind
			}
		}
	}
	return -1, nil
}

func findPodSpecs(t *graph.Type, n *jsontree.Node, found func(*graph.Struct, *jsontree.Node)) {
	if s := t.Struct; s != nil && s.Decl.Kubernetes != nil && s.Decl.Kubernetes.Name == "PodSpec" {
		found(s, n)
		return
	}
	for _, child := range n.Items() {
		if t.Elem != nil {
			findPodSpecs(t.Elem, child, found)
		} else if t.Struct != nil && t.Struct.Field(child.Name) != nil {
			findPodSpecs(t.Struct.Field(child.Name).Type, child, found)
		}
	}
}
