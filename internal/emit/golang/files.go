package golang

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/ir"
)

// Options say what surrounds the packages.
type Options struct {
	// Root is the import path of the SDK's folder.
	Root string
	// Header is a licence text for the top of each file.
	Header string
	Client bool
	// CRDs, if not nil, are YAML documents to embed in a package of their own.
	CRDs [][]byte
	// TestCRDs, if not nil, are lines of JSON for the package crdtest to install.
	TestCRDs [][]byte
}

// SDK returns every file of the SDK.
func SDK(packages []*Package, options Options) ([]ir.File, error) {
	var jobs []emit.Job
	for _, pkg := range packages {
		jobs = append(jobs, packageJobs(pkg, options)...)
	}
	jobs = append(jobs, sharedJobs(packages, options)...)
	if options.CRDs != nil {
		jobs = append(jobs,
			templateJob("crds/crds.go", "package/crds.go", templateData{}),
			emit.YAML("crds/crds.yaml", options.CRDs),
		)
	}
	if options.TestCRDs != nil {
		jobs = append(jobs, testServerJobs(packages, options)...)
	}
	files, err := emit.Run(jobs)
	header := emit.Header(options.Header)
	for i, file := range files {
		if strings.HasSuffix(file.Path, ".go") {
			files[i].Content = append([]byte(header), file.Content...)
		}
	}
	return append(files, emit.GitAttributes(files, declaresTypes)), err
}

func declaresTypes(file string) bool {
	return slices.Contains([]string{"types.go", "patch.go", "enums.go"}, path.Base(file))
}

// generator builds the files of one package that go field by field.
type generator struct {
	Syntax
	pkg *Package
	// helpers render the presets' additions to the package.
	helpers []emit.Job
	markup  func() *markup
}

// packageJobs lists the largest files first, so that the cores finish together. No
// file name comes from a CRD, so none can be a test's or a build constraint's.
func packageJobs(pkg *Package, options Options) []emit.Job {
	data := templateData{Package: pkg, Options: options}
	g := generator{pkg: pkg, Syntax: Syntax{Root: options.Root}, helpers: helperJobs(data)}
	g.markup = sync.OnceValue(func() *markup { return newMarkup(pkg) })
	jobs := []emit.Job{
		g.job("types.go", g.types),
		g.job("getters.go", g.getters),
		g.job("deepcopy.go", g.deepCopies),
		g.job("schema.go", g.tables),
		g.job("patch.go", g.patches),
		g.job("json.go", g.json),
	}
	if len(pkg.Enums) > 0 {
		jobs = append(jobs, g.job("enums.go", g.enums))
	}
	for _, name := range []string{"kinds.go", "doc.go"} {
		jobs = append(jobs, templateJob(pkg.Dir+"/"+name, "package/"+name, data))
	}
	if options.Client {
		jobs = append(jobs, templateJob(pkg.Dir+"/client/client.go", "package/client.go", data))
		for _, preset := range presetsOf(pkg) {
			jobs = append(jobs, templateJob(pkg.Dir+"/client/"+preset+".go", "presets/"+preset+"/client.go", data))
		}
	}
	return append(jobs, g.helpers...)
}

func (g generator) job(name string, build func(*jen.File)) emit.Job {
	return emit.Job{Path: g.pkg.Dir + "/" + name, Render: func() ([]byte, error) {
		f := g.NewFile(g.pkg.Name)
		NameImports(f, g.pkg)
		build(f)
		return g.Render(f)
	}}
}

// helperJobs renders what the presets add to a package's types. Each does so once, although
// the getters ask for its source too.
func helperJobs(data templateData) []emit.Job {
	var jobs []emit.Job
	for _, preset := range presetsOf(data.Package) {
		jobs = append(jobs,
			templateJob(data.Dir+"/"+preset+".go", "presets/"+preset+"/types.go", data),
			templateJob(data.Dir+"/"+preset+"_edits.go", "presets/"+preset+"/edits.go", data),
		)
	}
	for i := range jobs {
		jobs[i].Render = sync.OnceValues(jobs[i].Render)
	}
	return jobs
}

// presetsOf returns the names of the presets that have helpers for the packages' kinds.
func presetsOf(packages ...*Package) []string {
	var presets []string
	for _, pkg := range packages {
		for _, kind := range pkg.Kinds {
			if kind.Preset != nil && !slices.Contains(presets, kind.Preset.Name) {
				presets = append(presets, kind.Preset.Name)
			}
		}
	}
	return presets
}
