package emit

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates"
)

// clientFolders hold the shared code that only a client needs.
var clientFolders = []string{"sdk/crd/typed", "sdk/support/ownership", "sdk/support/remote"}

// supportJobs copies the code that all of an SDK's packages share.
func supportJobs(packages []*ir.Package, options Options) ([]job, error) {
	// Any other package below crd holds a preset's operations.
	unused := func(dir string) bool {
		if path.Dir(dir) == "sdk/crd" && path.Base(dir) != "typed" {
			return !options.Client || !slices.Contains(presetsOf(packages...), path.Base(dir))
		}
		return !options.Client && slices.Contains(clientFolders, dir)
	}
	imports := strings.NewReplacer(
		`"`+templates.ImportPath+"/support/", `"`+options.Root+"/internal/",
		`"`+templates.ImportPath+"/", `"`+options.Root+"/",
	)
	var jobs []job
	err := fs.WalkDir(templates.Files, "sdk", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && unused(name):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			jobs = append(jobs, job{strings.Replace(strings.TrimPrefix(name, "sdk/"), "support/", "internal/", 1), func() ([]byte, error) {
				source, err := templates.Files.ReadFile(name)
				return []byte(imports.Replace(string(source))), err
			}})
		}
		return nil
	})
	if options.CRDs != nil {
		jobs = append(jobs, templateJob("crds/crds.go", "package/crds.go", templateData{}))
	}
	return jobs, err
}

func crdsFile(documents [][]byte) ir.File {
	header := []byte("# " + ir.Marker + "\n")
	return ir.File{Path: "crds/crds.yaml", Content: bytes.Join(append([][]byte{header}, documents...), []byte("---\n"))}
}
