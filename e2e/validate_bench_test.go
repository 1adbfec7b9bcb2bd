package e2e

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	kjson "k8s.io/apimachinery/pkg/util/json"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest"
)

// BenchmarkValidate takes turns with the API server's schema validator. That one is
// handed objects already in its own form, and does not check their metadata.
func BenchmarkValidate(b *testing.B) {
	for _, definition := range readCRDs(b, argoCDFixture) {
		var schema apiextensions.JSONSchemaProps
		check(b, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(definition.Spec.Versions[0].Schema.OpenAPIV3Schema, &schema, nil))
		validator, _, err := validation.NewSchemaValidator(&schema)
		check(b, err)
		var inputs []crd.Input
		var objects []map[string]any
		kind := definition.Spec.Names.Kind
		for _, file := range sdktest.Glob(b, filepath.Join(sdktest.Corpus(b, "argocd", "objects"), strings.ToLower(kind)+"_*")) {
			input := must(argocd.ReadManifests(strings.NewReader(sdktest.ReadFile(b, file))))(b)[0]
			inputs, objects = append(inputs, input), append(objects, nil)
			check(b, kjson.Unmarshal(must(input.MarshalJSON())(b), &objects[len(objects)-1]))
		}
		b.Run(kind, func(b *testing.B) {
			var server, generated time.Duration
			for b.Loop() {
				start := time.Now()
				for _, object := range objects {
					if faults := validation.ValidateCustomResource(nil, object, validator); len(faults) > 0 {
						b.Fatal(faults)
					}
				}
				server, start = server+time.Since(start), time.Now()
				for _, input := range inputs {
					if err := input.Validate(); err != nil {
						b.Fatal(err)
					}
				}
				generated += time.Since(start)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(server)/float64(generated), "x-faster")
		})
	}
}
