package generate

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/crdgen/crdgen/internal/convert"
	"github.com/crdgen/crdgen/internal/load"
)

// Placement says where a converted file will be. Each setting is for one language, and may be empty.
type Placement struct {
	// Package is the name of the file's Go package.
	Package string
	// Import is the path by which a TypeScript file reaches the SDK's folder.
	Import string
}

// Convert returns a source file that builds the manifests with the config's SDK.
func (j *Job) Convert(ctx context.Context, manifests []string, place Placement) ([]byte, error) {
	if j.Language.IsTypeScript() && place.Package != "" {
		return nil, errors.New("--package is only for Go, and the language is " + j.Language.String())
	} else if !j.Language.IsTypeScript() && place.Import != "" {
		return nil, errors.New("--import is only for TypeScript, and the language is go")
	}
	objects, err := load.Manifests(ctx, &j.Reader, manifests)
	if err != nil {
		return nil, err
	}
	m, err := j.Model(ctx)
	if err != nil {
		return nil, err
	}
	if j.Language.IsTypeScript() {
		return convert.TypeScript(objects, m.Packages, j.Language, cmp.Or(place.Import, importFromHere(j.Output)))
	}
	return convert.Go(objects, m.Packages, m.Root, cmp.Or(place.Package, "manifests"))
}

// importFromHere returns the path by which a file in the working folder imports from a folder.
func importFromHere(dir string) string {
	here, _ := filepath.Abs(".")
	absolute, _ := filepath.Abs(dir)
	relative, err := filepath.Rel(here, absolute)
	if err != nil {
		return filepath.ToSlash(absolute)
	}
	if relative = filepath.ToSlash(relative); relative == "." || strings.HasPrefix(relative+"/", "../") {
		return relative
	}
	return "./" + relative
}
