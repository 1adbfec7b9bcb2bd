//go:build linux

package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

const argoCDPackage = sdktest.ModulePath + "/sdk/argoproj.io/v1alpha1"

const typesProgram = `package main

import (
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	argocd "` + argoCDPackage + `"
)

func main() {
	inputs, _ := argocd.ReadManifests(os.Stdin)
	println(argocd.AddToScheme(runtime.NewScheme()), inputs[0].Validate(), argocd.WriteManifests(os.Stdout, inputs...))
}
`

const clientProgram = `package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"` + argoCDPackage + `/client"
)

func main() {
	config, _ := clientcmd.BuildConfigFromFlags("", "kubeconfig")
	c, _ := client.NewForConfig(config)
	apps, ctx := c.Applications(""), context.Background()
	go apps.Informer(metav1.ListOptions{}, 0).RunWithContext(ctx)
	app, _ := apps.WaitHealthy(ctx, "a")
	apps.Apply(ctx, app.Input(), metav1.ApplyOptions{})
}
`

func BenchmarkFootprint(b *testing.B) {
	r := newRig(b)
	r.run(b, r.crdgen, "generate", sdktest.Corpus(b, "argocd", "v3.5.1"), "-o", "sdk")
	r.Write("types/main.go", typesProgram)
	r.Write("client/main.go", clientProgram)
	r.Go("build", "-o", "bin/", "./types", "./client")
	var compiles []usage
	for b.Loop() {
		// A change to the package defeats the build cache for it alone.
		r.Write("sdk/argoproj.io/v1alpha1/nonce.go", fmt.Sprintf("package v1alpha1\n\nconst _ = %d\n", time.Now().UnixNano()))
		compiles = append(compiles, r.run(b, "go", "build", argoCDPackage))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(compiles, cpu), "compile-CPU-s")
	for name, binary := range map[string]string{"crdgen": r.crdgen, "types": r.Path("bin/types"), "client": r.Path("bin/client")} {
		b.ReportMetric(float64(assert.Must(os.Stat(binary))(b).Size())/1e6, name+"-MB")
	}
	modules := strings.Fields(r.Go("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", "./types"))
	slices.Sort(modules)
	b.ReportMetric(float64(len(slices.Compact(modules))), "types-modules")
}
