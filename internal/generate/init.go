package generate

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"regexp"
	"slices"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/source"
)

// Directive is the line that makes go generate run crdgen.
const Directive = "//go:generate go tool crdgen generate"

var errStdinInConfig = errors.New("standard input cannot be kept in " + config.FileName + "; save it to a file")

// Init plans a new config in the working folder, and a file with the [Directive]
// unless one has it. It first makes sure that generating would work.
func (j *Job) Init(ctx context.Context) ([]*output.Plan, error) {
	if _, err := os.Lstat(config.FileName); err == nil {
		return nil, fmt.Errorf(`%s exists already; edit it, or run "crdgen upgrade" to change its source`, config.FileName)
	}
	for _, name := range j.Sources {
		if name == "-" {
			return nil, errStdinInConfig
		} else if source.Shown(name) != name {
			j.Warn(config.FileName + " holds the whole URL of " + source.Shown(name) + "; do not commit it if that has credentials")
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
	clause, hasDirective := workingPackage()
	if hasDirective {
		return []*output.Plan{plan}, nil
	}
	for _, name := range []string{"generate.go", "crdgen.go", "crdgen_generate.go"} {
		if _, err := os.Lstat(name); err != nil {
			goFile, err := output.Replace(name, fmt.Appendf(nil, "%s\n\n%s\n", clause, Directive))
			return []*output.Plan{plan, goFile}, err
		}
	}
	j.Warn("add this line to a Go file here: " + Directive)
	return []*output.Plan{plan}, nil
}

var anyDirective = regexp.MustCompile(`(?m)^//go:generate .*crdgen.* generate`)

// workingPackage returns how a Go file in the working folder has to start.
func workingPackage() (clause string, hasDirective bool) {
	tagged := build.Default
	tagged.BuildTags = []string{"generate"}
	pkg, _ := tagged.ImportDir(".", 0)
	if pkg.Name == "" {
		// Only go generate sees this file, so it suits whatever package comes later.
		return "//go:build generate\n\npackage main", false
	}
	return "package " + pkg.Name, slices.ContainsFunc(pkg.GoFiles, func(file string) bool {
		content, _ := os.ReadFile(file)
		return anyDirective.Match(content)
	})
}
