//go:build linux

package bench

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
)

// objects is a kind, its CRDs in the corpus, and manifests to fill a list with.
type objects struct{ apiVersion, kind, crds, manifests string }

func objectSets(b *testing.B) []objects {
	project := func(name, apiVersion, kind string) objects {
		dir := sdktest.Corpus(b, "projects", name)
		return objects{apiVersion, kind, dir + "/crds", dir + "/objects/" + strings.ToLower(kind) + "_*"}
	}
	return []objects{
		{"argoproj.io/v1alpha1", "Application", sdktest.Corpus(b, "argocd", "v3.5.1"), "testdata/application.yaml"},
		project("argo-rollouts", "argoproj.io/v1alpha1", "Rollout"),
		project("gateway-api", "gateway.networking.k8s.io/v1", "HTTPRoute"),
	}
}

// list returns a list of 1,000 objects, as a server would send it.
func (o objects) list(b *testing.B) string {
	var samples, items []string
	for _, file := range sdktest.Glob(b, o.manifests) {
		if sample := exercise.Parse([]byte(sdktest.ReadFile(b, file))); sample.Get("apiVersion").Scalar() == o.apiVersion {
			samples = append(samples, sample.Key())
		}
	}
	for i := range 1000 {
		items = append(items, strings.ReplaceAll(samples[i%len(samples)], "NAME", fmt.Sprintf("service-%04d", i)))
	}
	return fmt.Sprintf(`{"apiVersion":%q,"items":[%s],"kind":"%sList","metadata":{"resourceVersion":"1"}}`, o.apiVersion, strings.Join(items, ","), o.kind)
}

var notInPlainStructs = regexp.MustCompile(`(?m)(?s:^type \w+Input struct \{\n\tMetadata crd.Meta.*?^\}$)|^// Code generated.*$`)

// writePlain generates the SDK, and copies its type declarations alone into another package.
func (o objects) writePlain(m *sdktest.Module) (dir string) {
	m.Generate("sdk", config.Config{Sources: config.Sources(o.crds), NoClient: true})
	dir = "plain/" + strings.ReplaceAll(o.apiVersion, ".", "")
	for _, name := range []string{"types.go", "enums.go"} {
		if content, err := os.ReadFile(m.Path("sdk/" + o.apiVersion + "/" + name)); err == nil {
			m.Write(dir+"/"+name, notInPlainStructs.ReplaceAllString(string(content), "")+"\n")
		}
	}
	_, version, _ := strings.Cut(o.apiVersion, "/")
	m.Write(dir+"/doc.go", fmt.Sprintf("// +k8s:deepcopy-gen=package\n// +groupName=%s\npackage %s\n", strings.TrimSuffix(o.apiVersion, "/"+version), version))
	return dir
}

// race runs testdata/codec.go. deepCopy is the body of the plain list's DeepCopyObject.
func (o objects) race(b *testing.B, m *sdktest.Module, plainDir, deepCopy string) {
	m.Write("codec/main.go", sdktest.ReadFile(b, "testdata/codec.go"))
	m.Write("codec/types.go", fmt.Sprintf(`package main

import (
	"k8s.io/apimachinery/pkg/runtime"
	generated "%[1]s/sdk/%[2]s"
	plain "%[1]s/%[3]s"
)

type Generated = generated.%[4]sList

type Plain struct{ plain.%[4]sList }

func (p *Plain) DeepCopyObject() runtime.Object { %[5]s }
`, sdktest.ModulePath, o.apiVersion, plainDir, o.kind, deepCopy))
	for line := range strings.Lines(m.Go("run", "./codec", m.Write("list.json", o.list(b)))) {
		name, ratio, _ := strings.Cut(strings.TrimSpace(line), " ")
		b.ReportMetric(assert.Must(strconv.ParseFloat(ratio, 64))(b), "x-faster-"+name)
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkCodec repeats inside the program that it builds, so run it once.
func BenchmarkCodec(b *testing.B) {
	for _, o := range objectSets(b) {
		b.Run(o.kind, func(b *testing.B) {
			m := sdktest.NewModule(b)
			o.race(b, m, o.writePlain(m), "return nil")
		})
	}
}
