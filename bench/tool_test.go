//go:build linux

package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// rig runs whole processes in a scratch module.
type rig struct {
	*sdktest.Module
	crdgen, bareparse, measure string
}

func newRig(b *testing.B) rig {
	return rig{sdktest.NewModule(b), sdktest.Build(b, "cmd", "crdgen"), sdktest.Build(b, "bench", "bareparse"), sdktest.Build(b, "bench", "measure")}
}

type usage struct{ wall, cpu, peak float64 }

// run takes an exit status of 1 from crdgen alone, for which it is a finding.
func (r rig) run(b *testing.B, command ...string) (u usage) {
	var status int
	assert.Must(fmt.Sscan(sdktest.Run(b, r.Command(r.measure, command...)), &status, &u.wall, &u.cpu, &u.peak))(b)
	if status != 0 && (status != 1 || command[0] != r.crdgen) {
		b.Fatalf("%q: exit status %d", command, status)
	}
	return u
}

func median(runs []usage, of func(usage) float64) float64 {
	var values []float64
	for _, run := range runs {
		values = append(values, of(run))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func wall(u usage) float64 { return u.wall }

func cpu(u usage) float64 { return u.cpu }

func peak(u usage) float64 { return u.peak }

// compare reports on measured, which runs in turn with baseline.
func compare(b *testing.B, baseline, measured func() usage) {
	var before, after []usage
	for b.Loop() {
		before, after = append(before, baseline()), append(after, measured())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(after, wall), "ms")
	b.ReportMetric(median(after, wall)/median(before, wall), "x-time")
	if median(before, cpu) > 0 {
		b.ReportMetric(median(after, cpu)/median(before, cpu), "x-CPU")
	}
	b.ReportMetric(median(after, peak), "MiB")
	b.ReportMetric(median(after, peak)/median(before, peak), "x-memory")
}

// workload is a set of CRDs, an earlier release of it, and manifests for it.
type workload struct{ name, crds, earlier, manifests string }

func workloads(b *testing.B) []workload {
	small, projects := sdktest.Corpus(b, "cases", "oneof-anyof-allof"), b.TempDir()
	for i, dir := range sdktest.Glob(b, sdktest.Corpus(b, "projects", "*", "crds")) {
		assert.OK(b, os.CopyFS(fmt.Sprint(projects, "/", i), os.DirFS(dir)))
	}
	return []workload{
		{"small", small + "/crd.yaml", small + "/crd.yaml", small + "/object-1.yaml"},
		{"argocd", sdktest.Corpus(b, "argocd", "v3.5.1"), sdktest.Corpus(b, "argocd", "v3.4.0"), sdktest.Corpus(b, "argocd", "objects")},
		{"projects", projects, projects, sdktest.Corpus(b, "projects", "*", "objects")},
	}
}

func BenchmarkTool(b *testing.B) {
	r := newRig(b)
	for _, w := range workloads(b) {
		// A copy, since an upgrade to the same source compares nothing.
		earlier := r.Path("earlier-" + w.name)
		if strings.HasSuffix(w.earlier, ".yaml") {
			earlier = r.Write("earlier.yaml", sdktest.ReadFile(b, w.earlier))
		} else {
			assert.OK(b, os.CopyFS(earlier, os.DirFS(w.earlier)))
		}
		bench := func(name string, parsed []string, prepare func(), args ...string) {
			b.Run(w.name+"/"+name, func(b *testing.B) {
				compare(b, func() usage { return r.run(b, append([]string{r.bareparse}, parsed...)...) }, func() usage {
					prepare()
					return r.run(b, append([]string{r.crdgen}, args...)...)
				})
			})
		}
		configure := func(source string) { r.Write("crdgen.yaml", fmt.Sprintf("{sources: [%q], output: sdk}", source)) }
		generated := func(source string) func() {
			return func() {
				configure(source)
				r.run(b, r.crdgen, "generate")
			}
		}
		one, both := []string{w.crds}, []string{earlier, w.crds}
		bench("generate", one, func() {
			configure(w.crds)
			assert.OK(b, os.RemoveAll(r.Path("sdk")))
		}, "generate")
		for _, language := range []string{"typescript", "pulumi"} {
			bench("generate-"+language, one, func() { assert.OK(b, os.RemoveAll(r.Path(language))) },
				"generate", w.crds, "--lang", language, "-o", language)
		}
		bench("check", one, generated(w.crds), "check")
		bench("convert", one, func() { configure(w.crds) }, "convert", w.manifests)
		bench("diff", both, func() { configure(earlier) }, "diff", earlier, w.crds)
		bench("upgrade", both, generated(earlier), "upgrade", w.crds)
	}
}

// BenchmarkTenfold compares Argo CD's CRDs in ten groups with them in one.
func BenchmarkTenfold(b *testing.B) {
	r := newRig(b)
	for name, content := range sdktest.Snapshot(b, sdktest.Corpus(b, "argocd", "v3.5.1")) {
		for i := range 10 {
			r.Write(fmt.Sprintf("crds/%d/%s", i, name), strings.ReplaceAll(content, "argoproj.io", fmt.Sprintf("g%d.io", i)))
		}
	}
	for _, language := range ir.Languages {
		generate := func(source string) func() usage {
			return func() usage {
				assert.OK(b, os.RemoveAll(r.Path("sdk")))
				return r.run(b, r.crdgen, "generate", source, "--lang", language.String(), "-o", "sdk")
			}
		}
		b.Run(language.String(), func(b *testing.B) { compare(b, generate("crds/0"), generate("crds")) })
	}
}
