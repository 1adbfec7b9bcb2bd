package golang

import "github.com/crdgen/crdgen/internal/emit"

// testServerJobs renders the package crdtest. Its source is in text templates, and not ordinary Go,
// so that crdgen's own module need not require an API server and etcd.
func testServerJobs(packages []*Package, options Options) []emit.Job {
	jobs := []emit.Job{emit.YAML("crdtest/crds.yaml", options.TestCRDs)}
	for _, name := range []string{"apiserver.go", "crdtest.go", "install.go", "seed.go", "status.go", "store.go"} {
		jobs = append(jobs, templateJob("crdtest/"+name, "crdtest/"+name, templateData{Options: options}))
	}
	rendered := map[string]bool{}
	for _, pkg := range packages {
		for _, preset := range presetsOf(pkg) {
			if !rendered[preset] {
				data := templateData{Package: pkg, Options: options}
				jobs = append(jobs, templateJob("crdtest/"+preset+".go", "presets/"+preset+"/crdtest.go", data))
			}
			rendered[preset] = true
		}
	}
	return jobs
}
