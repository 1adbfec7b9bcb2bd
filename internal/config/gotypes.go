package config

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crdgen/crdgen/internal/ir"
)

// usualTypes lets a type be written as Kubernetes programmers do. It has a line for each
// package: its usual name, its import path, and its exported types.
//
//go:embed usualtypes.txt
var usualTypes string

func parseGoType(text string) (*ir.ExternalType, error) {
	dot := strings.LastIndexByte(text, '.')
	importPath, name := text[:max(dot, 0)], text[dot+1:]
	for line := range strings.Lines(usualTypes) {
		if columns := strings.Fields(line); columns[0] == importPath {
			if !slices.Contains(columns[2:], name) {
				const advice = "for one from a newer release, write the package's whole path"
				return nil, fmt.Errorf("goType %q: %s has no such type; %s", text, columns[1], advice)
			}
			return &ir.ExternalType{ImportPath: columns[1], Name: name}, nil
		}
	}
	if !isExported(name) || module.CheckImportPath(importPath) != nil ||
		!strings.Contains(importPath, "/") && importPath != "time" {
		return nil, fmt.Errorf("goType %q is not a type; write metav1.Condition, or example.com/pkg.Type", text)
	}
	return &ir.ExternalType{ImportPath: importPath, Name: name}, nil
}

// OtherGoTypes returns the types that the overrides name by a package's whole path. Only the user's module knows those.
func (c *Config) OtherGoTypes() (types []ir.ExternalType) {
	for _, o := range c.Overrides {
		if external, err := parseGoType(o.GoType); err == nil && strings.HasPrefix(o.GoType, external.ImportPath+".") {
			types = append(types, *external)
		}
	}
	return types
}
