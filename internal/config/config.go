// Package config reads crdgen.yaml, the presets and crdgen.lock.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/source"
)

// FileName is the config that crdgen looks for in the working folder.
const FileName = "crdgen.yaml"

// formatVersion is that of the config.
const formatVersion = 1

// Config is the content of crdgen.yaml. crdgen.schema.json describes each key.
type Config struct {
	Version         int                 `json:"version,omitempty"`
	Sources         []Source            `json:"sources,omitempty"`
	Output          string              `json:"output,omitempty"`
	Language        ir.Language         `json:"language,omitempty"`
	Module          string              `json:"module,omitempty"`
	Groups          []string            `json:"groups,omitempty"`
	Kinds           []string            `json:"kinds,omitempty"`
	Versions        []string            `json:"versions,omitempty"`
	NoClient        bool                `json:"noClient,omitempty"`
	NoPreset        bool                `json:"noPreset,omitempty"`
	EmbedCRDs       bool                `json:"embedCRDs,omitempty"`
	TestServer      bool                `json:"testServer,omitempty"`
	KubernetesTypes bool                `json:"kubernetesTypes,omitempty"`
	Header          string              `json:"header,omitempty"`
	Overrides       []Override          `json:"overrides,omitempty"`
	Accept          []compat.Acceptance `json:"accept,omitempty"`

	// Path is the file's, and empty if there is none.
	Path string `json:"-"`
}

// Load reads the config at path or, if that is empty, the one in the working folder,
// if any. The paths in the result are relative to the working folder.
func Load(path string) (*Config, error) {
	if path == "" {
		if _, err := os.Lstat(FileName); errors.Is(err, fs.ErrNotExist) {
			return &Config{}, nil
		}
		path = FileName
	}
	file, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := &Config{Path: path}
	if err := decodeStrictly(file, c); c.Version > formatVersion {
		return nil, fmt.Errorf("%s has format version %d, from a newer crdgen; upgrade crdgen", path, c.Version)
	} else if err != nil {
		return nil, err
	}
	for i, entry := range c.Sources {
		c.Sources[i].Source = source.WithPath(entry.Source, c.resolvePath)
	}
	if c.Output != "" {
		c.Output = c.resolvePath(c.Output)
	}
	return c, c.checkAccepted()
}

func (c *Config) checkAccepted() error {
	var faults []error
	for i, entry := range c.Accept {
		place := fmt.Sprintf("%s: accept[%d]", c.Path, i)
		if !slices.Contains(compat.Rules, entry.Rule) {
			faults = append(faults, fmt.Errorf("%s: the rule %q is none of %v", place, entry.Rule, compat.Rules))
		} else if entry.Path == "" || strings.TrimSpace(entry.Reason) == "" {
			faults = append(faults, fmt.Errorf("%s: it needs a path, as the report has it, and a reason", place))
		}
	}
	return errors.Join(faults...)
}

func (c *Config) resolvePath(spelled string) string {
	// A config written on Windows has to work elsewhere.
	path := filepath.FromSlash(strings.ReplaceAll(spelled, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.Path), path)
}

// spell returns a source as the config has to hold it.
func (c *Config) spell(given string) string { return source.WithPath(given, c.spellPath) }

func (c *Config) spellPath(path string) string {
	dir, _ := filepath.Abs(filepath.Dir(c.Path))
	absolute, _ := filepath.Abs(path)
	relative, err := filepath.Rel(dir, absolute)
	if err == nil && (!filepath.IsAbs(path) || filepath.IsLocal(relative)) {
		path = relative
	}
	return filepath.ToSlash(path)
}
