package generate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/scaffold"
	"github.com/crdgen/crdgen/internal/source"
)

var errStdinInConfig = errors.New("standard input cannot be kept in " + config.FileName + "; save it to a file")

// Init plans a new config in the working folder, and a file with the [scaffold.Directive]
// unless one has it. It first makes sure that generating would work.
func (j *Job) Init(ctx context.Context) ([]*output.Plan, error) {
	if _, err := os.Lstat(config.FileName); err == nil {
		return nil, fmt.Errorf(`%s exists already; edit it, or run "crdgen upgrade" to change its source`,
			config.FileName)
	}
	for _, name := range j.Sources {
		if name == "-" {
			return nil, errStdinInConfig
		} else if source.Shown(name) != name {
			const advice = "do not commit it if that has credentials"
			j.Warn(config.FileName + " holds the whole URL of " + source.Shown(name) + "; " + advice)
		}
	}
	if _, err := j.Model(ctx); err != nil {
		return nil, err
	}
	j.Path = config.FileName
	plan, err := output.Replace(j.Path, j.Initial())
	if err != nil {
		return nil, err
	}
	goFile, err := scaffold.GoFile(j.Warn)
	return append([]*output.Plan{plan}, goFile...), err
}
