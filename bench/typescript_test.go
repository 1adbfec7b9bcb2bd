//go:build linux

package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
)

// BenchmarkTypeScript compares crdgen with other generators on Argo CD's CRDs: in the time to
// generate, and in the CPU time that their output adds to tsc. It downloads them with npm.
func BenchmarkTypeScript(b *testing.B) {
	r, crds := newRig(b), sdktest.Corpus(b, "argocd", "v3.5.1")
	r.Write("package.json", sdktest.ReadFile(b, sdktest.Repo("package.json")))
	sdktest.Run(b, r.Command("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund",
		"cdk8s-cli@2.207.60", "@kubernetes-models/crd-generate@5.1.0", "@kubernetes-models/base", "@kubernetes-models/apimachinery"))
	var bundle strings.Builder
	for _, file := range sdktest.Glob(b, crds+"/*.yaml") {
		bundle.WriteString("---\n" + sdktest.ReadFile(b, file))
	}
	r.Write("crds.yaml", bundle.String())

	const bin = "node_modules/.bin/"
	crdgen := func(language string) []string {
		return []string{r.crdgen, "generate", "crds.yaml", "--lang", language, "-o", language}
	}
	// libraries is what the output imports. Its users have those already, so they are part of the baseline.
	for _, g := range []struct {
		name, libraries string
		command         []string
	}{
		{"typescript", "", crdgen("typescript")},
		{"pulumi", "@pulumi/pulumi", crdgen("pulumi")},
		{"cdk8s", "cdk8s constructs", []string{bin + "cdk8s", "import", "crds.yaml", "--language", "typescript", "--no-save", "--no-check-upgrade", "--output", "cdk8s"}},
		{"models", "@kubernetes-models/base", []string{bin + "crd-generate", "--input", "crds.yaml", "--output", "models"}},
	} {
		b.Run(g.name+"/generate", func(b *testing.B) {
			compare(b, func() usage { return r.run(b, r.bareparse, crds) }, func() usage {
				r.run(b, "rm", "-rf", g.name)
				return r.run(b, g.command...)
			})
		})
		b.Run(g.name+"/tsc", func(b *testing.B) {
			r.run(b, g.command...)
			imports := "export {};\n"
			for library := range strings.FieldsSeq(g.libraries) {
				imports += fmt.Sprintf("import %q;\n", library)
			}
			r.Write("main.ts", imports)
			const settings = `{"include": [%s], "compilerOptions": {"strict": true, "noEmit": true, "skipLibCheck": true,
  "target": "es2022", "lib": ["es2022"], "module": "preserve", "types": []}}`
			r.Write("without.json", fmt.Sprintf(settings, `"main.ts"`))
			r.Write("with.json", fmt.Sprintf(settings, `"main.ts", "`+g.name+`"`))
			var without, with []usage
			for b.Loop() {
				without = append(without, r.run(b, bin+"tsc", "-p", "without.json"))
				with = append(with, r.run(b, bin+"tsc", "-p", "with.json"))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(with, cpu)-median(without, cpu), "added-CPU-s")
		})
	}
}
