package generate

import (
	"context"

	"github.com/crdgen/crdgen/internal/convert"
	"github.com/crdgen/crdgen/internal/load"
)

// Convert returns a Go file that builds the manifests with the config's SDK.
func (j *Job) Convert(ctx context.Context, manifests []string, packageName string) ([]byte, error) {
	objects, err := load.Manifests(ctx, &j.Reader, manifests)
	if err != nil {
		return nil, err
	}
	m, err := j.Model(ctx)
	if err != nil {
		return nil, err
	}
	return convert.File(objects, m.Packages, m.Root, packageName)
}
