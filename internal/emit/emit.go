// Package emit turns named packages into Go source. It decides no names: code that
// goes field by field is built with jennifer, and the rest comes from the templates.
package emit

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"
	"golang.org/x/sync/errgroup"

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
}

// job renders one file. It returns no source if the file would be empty.
type job struct {
	path   string
	render func() ([]byte, error)
}

// SDK returns every file of the SDK, sorted by path.
func SDK(packages []*ir.Package, options Options) ([]ir.File, error) {
	var jobs []job
	for _, pkg := range packages {
		jobs = append(jobs, packageJobs(pkg, options)...)
	}
	support, err := supportJobs(packages, options)
	if err != nil {
		return nil, err
	}
	jobs = append(jobs, support...)

	files, header := make([]ir.File, len(jobs)), fileHeader(options.Header)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, job := range jobs {
		group.Go(func() error {
			source, err := job.render()
			if err != nil {
				return fmt.Errorf("rendering %s: %.2000w", job.path, err)
			}
			if source != nil {
				files[i] = ir.File{Path: job.path, Content: append([]byte(header), source...)}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if options.CRDs != nil {
		files = append(files, crdsFile(options.CRDs))
	}
	files = slices.DeleteFunc(files, func(file ir.File) bool { return file.Path == "" })
	slices.SortFunc(files, func(a, b ir.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// packageJobs lists the largest files first, so that the cores finish together. No
// file name comes from a CRD, so none can be a test's or a build constraint's.
func packageJobs(pkg *ir.Package, options Options) []job {
	data := templateData{Package: pkg, Options: options}
	helpers := helperJobs(data)
	g := generator{pkg: pkg, Syntax: Syntax{Root: options.Root}, helpers: helpers}
	built := func(name string, build func(*jen.File) (wrote bool)) job {
		return job{pkg.Dir + "/" + name, func() ([]byte, error) {
			f := g.NewFile(pkg.Name)
			NameImports(f, pkg)
			if !build(f) {
				return nil, nil
			}
			return Render(f)
		}}
	}
	jobs := []job{
		built("json.go", g.json),
		built("getters.go", g.getters),
		built("deepcopy.go", g.deepCopies),
		built("types.go", g.types),
		built("schema.go", g.tables),
		built("patch.go", g.patches),
		built("enums.go", g.enums),
	}
	for _, name := range []string{"kinds.go", "doc.go", "register.go", "manifests.go"} {
		jobs = append(jobs, templateJob(pkg.Dir+"/"+name, "package/"+name, data))
	}
	if options.Client {
		jobs = append(jobs, templateJob(pkg.Dir+"/client/client.go", "package/client.go", data))
	}
	if options.Client {
		for _, preset := range presetsOf(pkg) {
			jobs = append(jobs, templateJob(pkg.Dir+"/client/"+preset+".go", "presets/"+preset+"/client.go", data))
		}
	}
	return append(jobs, helpers...)
}

// helperJobs renders what the presets add to a package's types. Each does so once, although
// the getters ask for its source too.
func helperJobs(data templateData) []job {
	var jobs []job
	for _, preset := range presetsOf(data.Package) {
		for suffix, name := range map[string]string{".go": "/types.go", "_edits.go": "/edits.go"} {
			j := templateJob(data.Dir+"/"+preset+suffix, "presets/"+preset+name, data)
			j.render = sync.OnceValues(j.render)
			jobs = append(jobs, j)
		}
	}
	return jobs
}

func presetsOf(packages ...*ir.Package) []string {
	var presets []string
	for _, pkg := range packages {
		for _, kind := range pkg.Kinds {
			if kind.Preset != "" && !slices.Contains(presets, kind.Preset) {
				presets = append(presets, kind.Preset)
			}
		}
	}
	return presets
}

// generator builds the files of one package that go field by field.
type generator struct {
	Syntax
	pkg *ir.Package
	// helpers render the presets' additions to the package.
	helpers []job
}

func fileHeader(licence string) string {
	header := "// " + ir.Marker + "\n\n"
	if licence = strings.TrimSpace(licence); licence == "" {
		return header
	}
	// A licence is often kept as a ready-made comment.
	licence = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(licence, "/*"), "*/"))
	for line := range strings.Lines(licence) {
		if text, isComment := strings.CutPrefix(line, "//"); isComment {
			line = strings.TrimPrefix(text, " ")
		}
		header += commentLine(strings.TrimRight(printable(line), " \n")) + "\n"
	}
	return header + "\n"
}
