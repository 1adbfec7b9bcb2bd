package generate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/scaffold"
)

var errStdinInConfig = errors.New("standard input cannot be kept in " + config.FileName + "; save it to a file")

// Init plans a new config in the working folder and, for Go, a file with the go:generate line
// unless one has it. It first makes sure that generating would work.
func (j *Job) Init(ctx context.Context) ([]*output.Plan, error) {
	if _, err := os.Lstat(config.FileName); err == nil {
		return nil, fmt.Errorf(`%s exists already; edit it, or run "crdgen upgrade" to change its source`,
			config.FileName)
	}
	if slices.ContainsFunc(j.Sources, func(s config.Source) bool { return s.Source == "-" }) {
		return nil, errStdinInConfig
	}
	if _, err := j.Model(ctx); err != nil {
		return nil, err
	}
	j.Path = config.FileName
	for i, entry := range j.Sources {
		j.Sources[i].Source = j.withoutSecrets(entry.Source, "")
	}
	plan, err := output.Replace(j.Path, j.Initial())
	if err != nil {
		return nil, err
	}
	if j.Language.IsTypeScript() {
		return []*output.Plan{plan}, nil
	}
	goFile, err := scaffold.GoFile(j.Warn)
	return append([]*output.Plan{plan}, goFile...), err
}
