package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/convert"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/internal/sdktest/random"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// TestRandomSchemas asks the API server about each object, and expects the same of the SDK.
func TestRandomSchemas(t *testing.T) {
	for seed := range random.Rounds() {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { agreeWithServer(t, random.New(seed)) })
	}
}

func agreeWithServer(t *testing.T, r *random.Source) {
	const schemas, objects = 20, 40
	var crds []*apiextensionsv1.CustomResourceDefinition
	for i := range schemas {
		crds = append(crds, r.CRD(random.Group(i)))
	}
	c, m := startClusterWith(t, crdtest.Options{CRDs: crds, NoWatchCache: true}), sdktest.NewModule(t)
	settings := config.Config{Sources: config.Sources(m.Write("crds.json", string(must(json.Marshal(crds))(t))))}
	model := m.Generate("sdk", settings)
	m.Go("vet", "./...")

	var sent, stored []exercise.Sample
	var verdicts []error
	for _, crd := range crds {
		path := "/apis/" + crd.Spec.Group + "/" + crd.Spec.Versions[0].Name + "/" + crd.Spec.Names.Plural
		for range objects {
			manifest := r.Object(crd).JSON()
			result := c.rest.Post().AbsPath(path).Param("dryRun", "All").Param("fieldValidation", "Strict").Body(manifest).Do(t.Context())
			err := result.Error()
			if apierrors.IsInternalError(err) {
				t.Fatal(err)
			}
			sent, verdicts = append(sent, exercise.Sample{SDK: "sdk", Name: crd.Name, Manifest: string(manifest)}), append(verdicts, err)
			if err == nil {
				stored = append(stored, exercise.Sample{SDK: "sdk", Name: crd.Name, Manifest: string(must(result.Raw())(t))})
			}
		}
	}
	if share := 100 * len(stored) / len(sent); share < 15 || share > 85 {
		t.Errorf("the server accepted %d%% of the objects, so the test shows little", share)
	}
	results := m.Exercise(append(sent, stored...))
	for i, result := range results {
		if i >= len(sent) && (len(result.Losses) > 0 || result.Refusal != "") {
			t.Errorf("%s\nwas stored, and then: %s %s", stored[i-len(sent)].Manifest, result.Refusal, strings.Join(result.Losses, "\n"))
		} else if i < len(sent) && (verdicts[i] == nil) != (result.Refusal == "") {
			t.Errorf("%s\nserver: %v\nSDK: %s", sent[i].Manifest, verdicts[i], result.Refusal)
		}
	}

	// convert has to refuse what ReadManifests does, and to give the same Input otherwise.
	var files, inputs []string
	for i, sample := range sent {
		objects := must(document.Document{Text: []byte(sample.Manifest), IsJSON: true}.Objects())(t)
		_, err := convert.Go([]load.Manifest{{Object: objects[0]}}, model.Packages, model.Root, "main")
		if (err == nil) != (results[i].Input != "") {
			t.Errorf("%s\nconvert: %v\nReadManifests: %s", sample.Manifest, err, results[i].Refusal)
		} else if err == nil {
			files = append(files, m.Write(fmt.Sprintf("objects/%d.json", i), sample.Manifest))
			inputs = append(inputs, results[i].Input)
		}
	}
	for i, converted := range m.Converted("sdk", settings, files) {
		if !exercise.Parse([]byte(converted)).Equal(exercise.Parse([]byte(inputs[i]))) {
			t.Errorf("convert gives\n%s\nand ReadManifests\n%s", converted, inputs[i])
		}
	}
}
