package golang

import (
	"io/fs"
	"path"
	"strings"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/templates"
)

// sharedJobs copies the code that all of an SDK's packages share.
func sharedJobs(packages []*Package, options Options) []emit.Job {
	folders := map[string]string{"crd": "sdk/crd"}
	internal := []string{"clone", "decode", "document", "encode", "jsontree", "manifest", "validate"}
	if options.Client {
		internal = append(internal, "ownership", "remote")
		folders["crd/typed"] = "sdk/crd/typed"
		for _, preset := range presetsOf(packages...) {
			folders["crd/"+preset] = "presets/" + preset
		}
	}
	for _, name := range internal {
		folders["internal/"+name] = "sdk/support/" + name
	}
	imports := strings.NewReplacer(
		`"`+templates.ImportPath+"/support/", `"`+options.Root+"/internal/",
		`"`+templates.ImportPath+"/", `"`+options.Root+"/",
	)
	var jobs []emit.Job
	for target, folder := range folders {
		names, _ := fs.Glob(templates.Files, folder+"/*.go")
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			jobs = append(jobs, emit.Job{Path: target + "/" + path.Base(name), Render: func() ([]byte, error) {
				source, err := templates.Files.ReadFile(name)
				return []byte(imports.Replace(string(source))), err
			}})
		}
	}
	return jobs
}
