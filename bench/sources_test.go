//go:build linux

package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// BenchmarkSources compares each kind of source with the same CRDs in a folder. All are on this
// machine, so it shows what crdgen and the source's program cost without a network. It needs git and helm.
func BenchmarkSources(b *testing.B) {
	r := newRig(b)
	b.Setenv("CRDGEN_CACHE", r.Path("cache"))
	for _, w := range workloads(b) {
		dir := r.Path(w.name)
		if strings.HasSuffix(w.crds, ".yaml") {
			r.Write(w.name+"/crds/crd.yaml", sdktest.ReadFile(b, w.crds))
		} else {
			assert.OK(b, os.CopyFS(dir+"/crds", os.DirFS(w.crds)))
		}
		r.Write(w.name+"/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}")
		r.Write(w.name+"/go.mod", "module example.com/"+w.name)
		r.Go("mod", "edit", "-require=example.com/"+w.name+"@v0.0.0", "-replace=example.com/"+w.name+"=./"+w.name)
		const commit = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a && git tag v1"
		r.run(b, "sh", "-c", "cd "+w.name+" && "+commit)
		generate := func(source string) func() usage {
			return func() usage {
				r.run(b, "rm", "-rf", "sdk", "cache")
				return r.run(b, r.crdgen, "generate", source, "-o", "sdk")
			}
		}
		for name, measured := range map[string]func() usage{
			"git":  generate("git+file://" + dir + "//crds@v1"),
			"helm": generate("helm+" + dir),
			"go":   generate("go+example.com/" + w.name + "//crds"),
		} {
			b.Run(w.name+"/"+name, func(b *testing.B) { compare(b, generate(dir+"/crds"), measured) })
		}
	}
}

// BenchmarkVet compares crdgen vet with go vet after an edit to every package, and with itself on a tenth of them.
func BenchmarkVet(b *testing.B) {
	r := newRig(b)
	program := sdktest.ReadFile(b, sdktest.Repo("examples", "release", "main.go"))
	edits := 0
	afterEdit := func(packages int, command ...string) func() usage {
		return func() usage {
			edits++
			for i := range packages {
				r.Write(fmt.Sprintf("code%d/p%d/main.go", packages, i), fmt.Sprintf("%s\nconst _ = %d\n", program, edits))
			}
			return r.run(b, append(command, "vet", fmt.Sprintf("./code%d/...", packages))...)
		}
	}
	b.Run("small", func(b *testing.B) { compare(b, afterEdit(1, "go"), afterEdit(1, r.crdgen)) })
	b.Run("large", func(b *testing.B) { compare(b, afterEdit(50, "go"), afterEdit(50, r.crdgen)) })
	b.Run("tenfold", func(b *testing.B) { compare(b, afterEdit(5, r.crdgen), afterEdit(50, r.crdgen)) })
}
