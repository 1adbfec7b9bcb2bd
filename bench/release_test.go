//go:build linux

package bench

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// firstRelease is the commit that sizes and build times are compared with.
const firstRelease = "ed202a2"

// BenchmarkRelease compares crdgen, and the SDK that it makes for all the corpus's projects, with those
// of the first release. One round takes minutes.
func BenchmarkRelease(b *testing.B) {
	r := newRig(b)
	r.run(b, "git", "clone", "--quiet", sdktest.Repo(), "released")
	r.run(b, "git", "-C", "released", "checkout", "--quiet", firstRelease)
	r.Go("-C", "released", "mod", "download")
	size := func(name string) float64 { return float64(assert.Must(os.Stat(r.Path(name)))(b).Size()) }
	b.Run("crdgen", func(b *testing.B) {
		coldBuild := func(dir, binary string) func() usage {
			return func() usage {
				return r.run(b, "env", "GOCACHE="+b.TempDir(), "go", "build", "-C", dir, "-o", r.Path(binary), "./cmd/crdgen")
			}
		}
		compare(b, coldBuild("released", "old-crdgen"), coldBuild(sdktest.Repo(), "new-crdgen"))
		b.ReportMetric(size("new-crdgen")/size("old-crdgen"), "x-size")
	})
	b.Run("SDK", func(b *testing.B) {
		r.Go("build", "-C", "released", "-o", r.Path("old-crdgen"), "./cmd/crdgen")
		lines := map[string]float64{}
		compile := func(crdgen, sdk string) func() usage {
			r.run(b, append([]string{crdgen, "generate", "-o", sdk}, sdktest.Glob(b, sdktest.Corpus(b, "projects", "*", "crds"))...)...)
			r.Go("build", "./"+sdk+"/crd/...")
			packages := map[string]string{}
			for name, content := range sdktest.Snapshot(b, r.Path(sdk)) {
				if _, rest, isGo := strings.Cut(content, "\npackage "); isGo && strings.HasSuffix(name, ".go") {
					packages[path.Dir(name)], lines[sdk] = strings.Fields(rest)[0], lines[sdk]+float64(strings.Count(content, "\n"))
				}
			}
			return func() usage {
				// A change to each package defeats the build cache for the SDK alone.
				for dir, name := range packages {
					r.Write(sdk+"/"+dir+"/nonce.go", fmt.Sprintf("package %s\n\nconst _ = %d\n", name, time.Now().UnixNano()))
				}
				return r.run(b, "go", "build", "./"+sdk+"/...")
			}
		}
		compare(b, compile(r.Path("old-crdgen"), "old"), compile(r.crdgen, "new"))
		b.ReportMetric(lines["new"], "lines")
		b.ReportMetric(lines["new"]/lines["old"], "x-lines")
	})
}
