// Package generate calls the stages in order, for each command, and does nothing itself:
// bytes, CRDs, schemas, type graph, names, files in memory, and a plan for the disk.
package generate

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/crdgen/crdgen/internal/baseline"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/gomod"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/naming"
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

	// changesQuery is set by an upgrade to a URL that differs from the old one only in its query.
	changesQuery bool
}

// Model is an SDK before it is rendered.
type Model struct {
	Packages []*graph.Package
	Language ir.Language
	// Home is empty unless the language is Go.
	gomod.Home

	// oldLock is the one on disk, and newLock still lacks its files.
	oldLock, newLock *config.Lock
	input            *load.Input
	baseline         func() ([]byte, error)
}

// Model reads the sources and names their types.
func (j *Job) Model(ctx context.Context) (*Model, error) {
	if len(j.Sources) == 0 {
		const advice = `name a file, a folder, a URL or a release such as %s, or run "crdgen init" to keep them in %s`
		return nil, fmt.Errorf("no sources: "+advice, source.DefaultRelease(), config.FileName)
	}
	if j.Output == "" {
		return nil, fmt.Errorf(`no output folder: pass -o DIR, or set "output" in %s`, config.FileName)
	}
	if err := j.CheckLanguage(); err != nil {
		return nil, err
	}
	m := &Model{Language: j.Language}
	var err error
	if m.oldLock, err = config.ReadLock(j.Output); err != nil {
		return nil, err
	}
	if had := m.oldLock.Language.String(); m.oldLock.Version > 0 && had != j.Language.String() {
		return nil, fmt.Errorf("the SDK in %s has the language %s, not %s; pass --lang %[2]s, or choose another folder",
			j.Output, had, j.Language)
	}
	if m.input, err = j.load(ctx, j.Sources, j.selection(), m.oldLock); err != nil {
		return nil, err
	}
	m.baseline = sync.OnceValues(func() ([]byte, error) { return baseline.Write(m.input.Resources) })
	// The type graph takes one core, so this can have another.
	go func() { _, _ = m.baseline() }()
	for _, external := range j.OtherGoTypes() {
		if err := gomod.CheckType(ctx, j.Output, external.ImportPath, external.Name); err != nil {
			return nil, fmt.Errorf("%s: %w", j.Path, err)
		}
	}
	types, err := j.types(m.input.Resources, m.oldLock.Names)
	if err != nil {
		return nil, err
	}
	if types.misfits != nil {
		return nil, fmt.Errorf("%s: %w", j.Path, types.misfits)
	}
	m.Packages, m.newLock = types.packages, &config.Lock{Sources: m.input.Digests, Names: types.pins}
	if j.Language.IsTypeScript() {
		m.newLock.Language = j.Language
		return m, nil
	}
	needs := gomod.Needs{
		Client:          !j.NoClient,
		TestServer:      j.TestServer,
		KubernetesTypes: j.KubernetesTypes,
		Imports:         golang.ExternalImports(types.packages...),
	}
	m.Home, err = gomod.Locate(j.Output, j.Module, needs)
	return m, err
}

func (j *Job) load(
	ctx context.Context,
	entries []config.Source,
	selection load.Selection,
	lock *config.Lock,
) (*load.Input, error) {
	sources := make([]load.Source, len(entries))
	for i, entry := range entries {
		own := load.Selection{Groups: entry.Groups, Kinds: entry.Kinds, Versions: entry.Versions}
		sources[i] = load.Source{Name: entry.Source, Selection: own, Values: entry.Values}
	}
	options := load.Options{Reader: j.Reader, Warn: j.Warn, Selection: selection}
	options.KeepDefinitions = j.EmbedCRDs || j.TestServer
	options.Reader.Dir = filepath.Dir(j.Path)
	if !j.Refresh {
		options.Reader.Pinned, options.Reader.PinsAreShared = lock.Sources, lock.PinsAreShared() && !j.changesQuery
	}
	if !j.NoPreset {
		// The next stage needs these, and reports their error.
		options.Meanwhile = func() { _, _ = config.Presets() }
	}
	return load.Sources(ctx, sources, options)
}

func (j *Job) selection() load.Selection {
	return load.Selection{Groups: j.Groups, Kinds: j.Kinds, Versions: j.Versions}
}

// namedTypes is what the stages of the type graph and the names make of some resources.
type namedTypes struct {
	packages []*graph.Package
	pins     ir.Pins
	// misfits lists the overrides that were left out. A comparison can do without them, since it
	// looks at other releases than the config was written for.
	misfits error
}

func (j *Job) graphOptions(pins ir.Pins) (options graph.Options, byType []ir.TypeOverride, err error) {
	overrides, err := j.ParsedOverrides()
	options = graph.Options{Overrides: overrides.ByPath, Pins: pins, Classes: j.Language == ir.Pulumi}
	if err == nil && !j.NoPreset {
		options.Presets, err = config.Presets()
	}
	return options, overrides.ByType, err
}

func (j *Job) types(resources []*ir.Resource, pins ir.Pins) (*namedTypes, error) {
	options, byType, err := j.graphOptions(pins)
	if err != nil {
		return nil, err
	}
	packages, graphErr := graph.Build(resources, options)
	pins, namingErr := naming.Name(packages, pins)
	renamed, renamingErr := naming.Rename(packages, pins, byType)
	if renamed {
		options.Pins = pins
		packages, graphErr = graph.Build(resources, options)
		pins, namingErr = naming.Name(packages, pins)
	}
	existingErr := graph.UseExisting(packages, pins, byType, j.KubernetesTypes)
	misfits := errors.Join(graphErr, namingErr, renamingErr, existingErr)
	return &namedTypes{packages, pins, misfits}, nil
}
