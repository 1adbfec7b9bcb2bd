package typescript

import (
	"bytes"
	"text/template"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates"
)

// SDK returns every file of the SDK. licence is a text for the top of each.
func SDK(packages []*graph.Package, language ir.Language, licence string) ([]ir.File, error) {
	helpers, err := template.ParseFS(templates.Files, "typescript/*.tmpl")
	if err != nil {
		return nil, err
	}
	var jobs []emit.Job
	for _, pkg := range packages {
		jobs = append(jobs, emit.Job{Path: pkg.Dir + ".ts", Render: func() ([]byte, error) {
			content := bytes.NewBufferString(emit.Header(licence))
			err := helpers.ExecuteTemplate(content, string(language)+".ts.tmpl", newFile(pkg, language))
			return content.Bytes(), err
		}})
	}
	files, err := emit.Run(jobs)
	return append(files, emit.GitAttributes(files, func(string) bool { return true })), err
}

// file builds the file of one package. The templates see its exported methods.
type file struct {
	speller
	pkg      *graph.Package
	language ir.Language
	access   map[*graph.Struct]access
	// sameAsOrigin is a cache.
	sameAsOrigin map[*graph.Struct]bool
}

func newFile(pkg *graph.Package, language ir.Language) *file {
	f := &file{
		speller:      speller{declared: declaredNames(pkg)},
		pkg:          pkg,
		language:     language,
		access:       map[*graph.Struct]access{},
		sameAsOrigin: map[*graph.Struct]bool{},
	}
	for _, k := range pkg.Kinds {
		f.markWritable(k.Input)
		f.markWritable(k.Patch)
	}
	return f
}

// declaredNames returns the names of the types in a package's file.
func declaredNames(pkg *graph.Package) map[string]bool {
	names := map[string]bool{}
	for _, s := range pkg.AllStructs() {
		names[s.Name] = true
	}
	for _, enum := range pkg.Enums {
		names[enum.Name] = true
	}
	for _, alias := range pkg.Aliases {
		names[alias.Name] = true
	}
	return names
}

// Global returns how the file reaches one of JavaScript's own names.
func (f *file) Global(name string) string { return f.global(name) }

// Declarations returns all that depends on the CRDs.
func (f *file) Declarations() string {
	var declarations []layout
	for _, k := range f.pkg.Kinds {
		if f.language == ir.Pulumi {
			declarations = append(declarations, f.pulumiKind(k)...)
		} else {
			declarations = append(declarations, f.plainKind(k)...)
		}
	}
	if f.language == ir.Pulumi {
		declarations = append(declarations, f.plainTypes())
	}
	return string(paragraphs(append(declarations, f.nestedTypes()...)...).appendTo(nil))
}
