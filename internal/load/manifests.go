package load

import (
	"context"
	"errors"
	"fmt"

	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// Manifest is an object, and the file that it was read from.
type Manifest struct {
	document.Object
	File string
}

// Manifests reads the objects in files, folders, globs or standard input. There has to be one.
func Manifests(ctx context.Context, reader *source.Reader, names []string) ([]Manifest, error) {
	var manifests []Manifest
	var faults []error
	for _, name := range names {
		if name != "-" && !source.IsLocal(name) {
			return nil, fmt.Errorf("%s: manifests come from files, folders, globs or standard input",
				source.Shown(name))
		}
		documents, _, err := readDocuments(ctx, reader, name)
		if err != nil {
			return nil, err
		}
		for _, d := range documents {
			objects, err := d.Manifests()
			faults = append(faults, err)
			for _, object := range objects {
				manifests = append(manifests, Manifest{Object: object, File: d.File})
			}
		}
	}
	err := errors.Join(faults...)
	if err == nil && len(manifests) == 0 {
		err = errors.New("found no manifest to convert")
	}
	return manifests, err
}
