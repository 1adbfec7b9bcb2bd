package generate

import (
	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/emit/typescript"
	"github.com/crdgen/crdgen/internal/installable"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/output"
)

// Files renders the model, lock included.
func (j *Job) Files(m *Model) ([]ir.File, error) {
	render := j.goFiles
	if j.Language.IsTypeScript() {
		render = j.typeScriptFiles
	}
	files, err := render(m)
	if err != nil {
		return nil, err
	}
	lock := *m.newLock
	if lock.Baseline, err = m.baseline(); err != nil {
		return nil, err
	}
	for _, file := range files {
		if !file.GivesWay {
			lock.Files = append(lock.Files, file.Path)
		}
	}
	lockFile, err := lock.File()
	return append(files, lockFile), err
}

func (j *Job) goFiles(m *Model) ([]ir.File, error) {
	options := golang.Options{Root: m.Root, Header: j.Header, Client: !j.NoClient}
	var err error
	if j.EmbedCRDs {
		if options.CRDs, err = installable.Documents(m.input.Definitions, m.input.Resources); err != nil {
			return nil, err
		}
	}
	if j.TestServer {
		if options.TestCRDs, err = installable.Compact(m.input.Definitions, m.input.Resources); err != nil {
			return nil, err
		}
	}
	return golang.SDK(golang.NewPackages(m.Packages), options)
}

func (j *Job) typeScriptFiles(m *Model) ([]ir.File, error) {
	if j.Language == ir.Pulumi {
		for _, path := range typescript.FieldsBeyondPulumi(m.Packages) {
			j.Warn(path + " can be neither set nor read, since a Pulumi resource has its own use for that name")
		}
	}
	return typescript.SDK(m.Packages, j.Language, j.Header)
}

// Plan renders the model and compares it with the output folder. It writes nothing.
func (j *Job) Plan(m *Model) (*output.Plan, error) {
	files, err := j.Files(m)
	if err != nil {
		return nil, err
	}
	if m.GoMod != nil {
		// It is not in the lock: from now on it is the user's, and go mod tidy's.
		files = append(files, ir.File{Path: "go.mod", Content: m.GoMod})
	}
	return output.Compare(j.Output, files, m.oldLock.Files)
}
