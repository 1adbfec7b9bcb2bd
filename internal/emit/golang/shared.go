package golang

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/templates"
)

// experimentFile has a build constraint, so it cannot be joined with the rest of its package.
const experimentFile = "experiment.go"

// sharedJobs copies the code that all of an SDK's packages share, as one file for each package.
func sharedJobs(packages []*Package, options Options) []emit.Job {
	// This maps each folder of the SDK to its folder among the templates.
	folders := map[string]string{"crd": "sdk/crd"}
	internal := []string{"clone", "codec", "document", "jsontree", "manifest", "parts", "validate"}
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
	jobs := []emit.Job{{
		Path:   "internal/parts/" + experimentFile,
		Render: func() ([]byte, error) { return templates.Files.ReadFile("sdk/support/parts/" + experimentFile) },
	}}
	for _, target := range slices.Sorted(maps.Keys(folders)) {
		jobs = append(jobs, emit.Job{Path: target + "/" + path.Base(target) + ".go", Render: func() ([]byte, error) {
			sources, err := sharedSources(folders[target], packages, options.Root)
			if err != nil {
				return nil, err
			}
			return joinFiles(options.Root, sources...)
		}})
	}
	return jobs
}

// sharedSources returns the files of one folder that the packages need, with the SDK's own import paths.
func sharedSources(folder string, packages []*Package, root string) ([]string, error) {
	adapt := strings.NewReplacer(
		`"`+templates.ImportPath+"/support/", `"`+root+"/internal/",
		`"`+templates.ImportPath+"/", `"`+root+"/",
		"\n// This file ", "\n// The code below ",
	)
	names, err := fs.Glob(templates.Files, folder+"/*.go")
	if err != nil {
		return nil, err
	}
	var sources []string
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || path.Base(name) == experimentFile {
			continue
		}
		source, err := templates.Files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(path.Base(name), "format_") || checksUsedFormat(string(source), packages) {
			sources = append(sources, adapt.Replace(string(source)))
		}
	}
	return sources, nil
}

// checksUsedFormat reports whether a file of the validate package registers a format that some table has.
func checksUsedFormat(source string, packages []*Package) bool {
	for _, pkg := range packages {
		for format := range pkg.Tables().Formats {
			if strings.Contains(source, `formats["`+strings.ReplaceAll(format, "-", "")+`"]`) {
				return true
			}
		}
	}
	return false
}
