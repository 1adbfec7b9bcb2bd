package config

import (
	"slices"
	"strings"
	"sync"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/templates"
)

// presetFile is a preset: overrides in the users' own format, and what its helpers need.
type presetFile struct {
	Group     string     `json:"group"`
	Kinds     []string   `json:"kinds"`
	Reserved  []string   `json:"reserved"`
	Overrides []Override `json:"overrides"`
	Copies    []struct {
		Of string `json:"of"`
		At string `json:"at"`
	} `json:"copies"`
}

// allOverrides returns the file's overrides, and then each again for every copy of its path.
func (f *presetFile) allOverrides() []Override {
	all := slices.Clone(f.Overrides)
	for _, c := range f.Copies {
		for _, o := range f.Overrides {
			below, found := strings.CutPrefix(o.Path, c.Of)
			if found && (below == "" || strings.ContainsAny(below[:1], ".[{")) {
				o.Path = c.At + below
				all = append(all, o)
			}
		}
	}
	return all
}

// Presets returns the built-in presets.
var Presets = sync.OnceValues(func() ([]ir.Preset, error) {
	entries, err := templates.Files.ReadDir("presets")
	if err != nil {
		return nil, err
	}
	var presets []ir.Preset
	for _, entry := range entries {
		content, err := templates.Files.ReadFile("presets/" + entry.Name() + "/preset.yaml")
		if err != nil {
			return nil, err
		}
		var file presetFile
		if err := decodeStrictly(source.File{Name: entry.Name(), Content: content}, &file); err != nil {
			return nil, err
		}
		parsed, err := parseOverrides(entry.Name(), file.allOverrides())
		if err != nil {
			return nil, err
		}
		overrides := parsed.ByPath
		for i := range overrides {
			overrides[i].Group, overrides[i].Preset = file.Group, true
		}
		presets = append(presets, ir.Preset{
			Name:      entry.Name(),
			Group:     file.Group,
			Kinds:     file.Kinds,
			Reserved:  file.Reserved,
			Overrides: overrides,
		})
	}
	return presets, nil
})
