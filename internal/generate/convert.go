package generate

import (
	"context"
	"errors"
	"fmt"

	"github.com/crdgen/crdgen/internal/convert"
	"github.com/crdgen/crdgen/internal/source"
)

// Convert returns a Go file that builds the manifests with the config's SDK.
func (j *Job) Convert(ctx context.Context, manifests []string, packageName string) ([]byte, error) {
	var documents []source.Document
	for _, name := range manifests {
		if name != "-" && !source.IsLocal(name) {
			return nil, fmt.Errorf("%s: manifests come from files, folders, globs or standard input", source.Shown(name))
		}
		found, _, err := readDocuments(ctx, &j.Reader, name)
		if err != nil {
			return nil, err
		}
		documents = append(documents, found...)
	}
	var objects []convert.Manifest
	var faults []error
	for _, document := range documents {
		found, err := document.Manifests()
		faults = append(faults, err)
		for _, object := range found {
			objects = append(objects, convert.Manifest{Object: object, File: document.File})
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if len(objects) == 0 {
		return nil, errors.New("found no manifest to convert")
	}
	m, err := j.Model(ctx)
	if err != nil {
		return nil, err
	}
	return convert.File(objects, m.Packages, m.Root, packageName)
}
