// Package generate calls the stages in order:
// bytes, CRDs, IR, named IR, files in memory, and a plan for the disk.
package generate

import (
	"context"
	"fmt"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/naming"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/source"
)

// Job is what to generate, and how to reach the outside.
type Job struct {
	*config.Config
	Reader source.Reader
	// Refresh downloads remote sources again, and accepts what they now hold.
	Refresh bool
	// Warn is told of each part of the input that could not be taken as it is.
	Warn func(string)
}

// Model is an SDK up to its names.
type Model struct {
	Packages []*ir.Package
	Home

	// oldLock is the one on disk, and newLock still lacks its files.
	oldLock, newLock *config.Lock
	input            *input
}

// Model reads the sources and names their types.
func (j *Job) Model(ctx context.Context) (*Model, error) {
	if len(j.Sources) == 0 {
		return nil, fmt.Errorf(`no sources: name a file, a folder, a URL or argocd@VERSION, or run "crdgen init" to keep them in %s`, config.FileName)
	}
	if j.Output == "" {
		return nil, fmt.Errorf(`no output folder: pass -o DIR, or set "output" in %s`, config.FileName)
	}
	m := new(Model)
	var err error
	if m.oldLock, err = config.ReadLock(j.Output); err != nil {
		return nil, err
	}
	if m.input, err = j.load(ctx, j.Sources, m.oldLock.Sources); err != nil {
		return nil, err
	}
	if m.input.resources, err = j.selected(m.input.resources); err != nil {
		return nil, err
	}
	if m.Home, err = j.home(); err != nil {
		return nil, err
	}
	m.newLock = &config.Lock{Sources: m.input.digests}
	m.Packages, m.newLock.Names, err = j.name(m.input.resources, m.oldLock.Names, false)
	return m, err
}

func (j *Job) name(resources []*ir.Resource, pins ir.Pins, lenient bool) ([]*ir.Package, ir.Pins, error) {
	overrides, err := j.ParsedOverrides()
	if err != nil {
		return nil, nil, err
	}
	options := naming.Options{Overrides: overrides, Pins: pins, Lenient: lenient}
	if !j.NoPreset {
		if options.Presets, err = config.Presets(); err != nil {
			return nil, nil, err
		}
	}
	packages, pins, err := naming.Name(resources, options)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", j.Path, err)
	}
	return packages, pins, nil
}

// Files renders the model, lock included.
func (j *Job) Files(m *Model) ([]ir.File, error) {
	options := emit.Options{Root: m.Root, Header: j.Header, Client: !j.NoClient}
	if j.EmbedCRDs {
		var err error
		if options.CRDs, err = m.input.installable(); err != nil {
			return nil, err
		}
	}
	files, err := emit.SDK(m.Packages, options)
	if err != nil {
		return nil, err
	}
	lock := *m.newLock
	for _, file := range files {
		lock.Files = append(lock.Files, file.Path)
	}
	lockFile, err := lock.File()
	return append(files, lockFile), err
}

// Plan renders the model and compares it with the output folder. It writes nothing.
func (j *Job) Plan(m *Model) (*output.Plan, error) {
	files, err := j.Files(m)
	if err != nil {
		return nil, err
	}
	if m.goMod != nil {
		// It is not in the lock: from now on it is the user's, and go mod tidy's.
		files = append(files, ir.File{Path: "go.mod", Content: m.goMod})
	}
	return output.Compare(j.Output, files, m.oldLock.Files)
}
