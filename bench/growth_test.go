//go:build linux

package bench

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// wideApplication has as many labels, sources and Helm values as it is told.
func wideApplication(width int) *argocd.ApplicationInput {
	in := &argocd.ApplicationInput{Metadata: crd.Meta{Name: "shop", Labels: map[string]string{}}}
	for i := range width {
		in.Metadata.Labels[fmt.Sprint("label", i)] = "value"
		in.Spec.Sources = append(in.Spec.Sources, argocd.ApplicationSource{RepoURL: fmt.Sprint("repo", i), Path: new("deploy")})
	}
	in.Spec.Source = &argocd.ApplicationSource{Helm: &argocd.ApplicationSourceHelm{ValuesObject: crd.MustJSON(in.Metadata.Labels)}}
	return in
}

// BenchmarkTenfoldObject compares the SDK's helpers on one object with them on one that is ten times as large.
// Memory here is all that a call allocates.
func BenchmarkTenfoldObject(b *testing.B) {
	for name, call := range map[string]func(in *argocd.ApplicationInput, manifest []byte){
		"ReadManifests": func(_ *argocd.ApplicationInput, manifest []byte) {
			assert.Must(argocd.ReadManifests(bytes.NewReader(manifest)))(b)
		},
		"WriteManifests": func(in *argocd.ApplicationInput, _ []byte) { assert.OK(b, argocd.WriteManifests(io.Discard, in)) },
		"Convert":        func(in *argocd.ApplicationInput, _ []byte) { assert.Must(crd.Convert[argocd.ApplicationPatch](in))(b) },
		"Equal":          func(in *argocd.ApplicationInput, _ []byte) { crd.Equal(in, in) },
	} {
		const repeats = 10
		atWidth := func(width int) func() usage {
			in := wideApplication(width)
			var manifest bytes.Buffer
			assert.OK(b, argocd.WriteManifests(&manifest, in))
			return func() usage {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				start := time.Now()
				for range repeats {
					call(in, manifest.Bytes())
				}
				seconds := time.Since(start).Seconds() / repeats
				runtime.ReadMemStats(&after)
				return usage{wall: seconds, peak: float64(after.TotalAlloc-before.TotalAlloc) / repeats / (1 << 20)}
			}
		}
		b.Run(name, func(b *testing.B) { compare(b, atWidth(500), atWidth(5000)) })
	}
}
