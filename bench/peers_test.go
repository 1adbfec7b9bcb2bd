//go:build linux

package bench

import (
	"os"
	"regexp"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// BenchmarkPeers runs other generators on the same types, less their methods. It downloads them.
func BenchmarkPeers(b *testing.B) {
	tools := b.TempDir()
	b.Setenv("GOBIN", tools)
	r := newRig(b)
	r.Go("install", "sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0")
	for _, tool := range []string{"deepcopy", "applyconfiguration", "client", "lister", "informer"} {
		r.Go("install", "k8s.io/code-generator/cmd/"+tool+"-gen@v0.37.2")
	}

	for _, o := range objectSets(b) {
		b.Run("deepcopy/"+o.kind, func(b *testing.B) {
			m := sdktest.NewModule(b)
			dir := o.writePlain(m)
			sdktest.Run(b, m.Command(tools+"/controller-gen", "object", "paths=./"+dir))
			o.race(b, m, dir, "return &Plain{*p.DeepCopy()}")
		})
	}

	argoCD := objectSets(b)[0]
	dir := argoCD.writePlain(r.Module)
	kinds := regexp.MustCompile(`(?m)^type (Application|ApplicationSet|AppProject) struct`)
	r.Write(dir+"/types.go", kinds.ReplaceAllString(sdktest.ReadFile(b, r.Path(dir+"/types.go")), "// +genclient\n// +kubebuilder:object:root=true\n$0"))
	r.Write(dir+"/markers.go", "// +kubebuilder:ac:generate=true\npackage v1alpha1\n")
	types, out := sdktest.ModulePath+"/"+dir, sdktest.ModulePath+"/out/"
	into := func(name string) []string { return []string{"--output-dir=out/" + name, "--output-pkg=" + out + name} }
	peers := map[string][][]string{
		"controller-gen": {{"controller-gen", "object", "applyconfiguration", "paths=./" + dir}},
		"code-generator": {
			{"deepcopy-gen", "--output-file=zz_generated.deepcopy.go", types},
			append([]string{"applyconfiguration-gen", types}, into("apply")...),
			append([]string{"client-gen", "--input-base=", "--input=" + types, "--clientset-name=versioned"}, into("clientset")...),
			append([]string{"lister-gen", types}, into("listers")...),
			append([]string{"informer-gen", "--versioned-clientset-package=" + out + "clientset/versioned", "--listers-package=" + out + "listers", types}, into("informers")...),
		},
	}
	for name, commands := range peers {
		b.Run(name+"-over-crdgen", func(b *testing.B) {
			compare(b, func() usage {
				assert.OK(b, os.RemoveAll(r.Path("fresh")))
				return r.run(b, r.crdgen, "generate", argoCD.crds, "-o", "fresh")
			}, func() (total usage) {
				for _, command := range commands {
					u := r.run(b, append([]string{tools + "/" + command[0]}, command[1:]...)...)
					total = usage{total.wall + u.wall, total.cpu + u.cpu, max(total.peak, u.peak)}
				}
				return total
			})
		})
	}
}
