package generate

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crdgen/crdgen/internal/baseline"
	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/gomod"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/naming"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/uses"
)

// Findings compares a model with the baseline in the lock. There are none if the lock has no baseline.
func (j *Job) Findings(m *Model) ([]*compat.Finding, error) {
	current, err := m.baseline()
	if err != nil || len(m.oldLock.Baseline) == 0 || bytes.Equal(current, m.oldLock.Baseline) {
		return nil, err
	}
	resources, err := baseline.Read(m.oldLock.Baseline)
	if err != nil {
		return nil, fmt.Errorf("the baseline in %s is damaged: %w; restore it from version control",
			filepath.Join(j.Output, ir.LockName), err)
	}
	options, _, err := j.graphOptions(m.oldLock.Names)
	if err != nil {
		return nil, err
	}
	// The overrides were written for the new CRDs, so some may not fit the old.
	before, _ := graph.Build(resources, options)
	_, _ = naming.Name(before, m.oldLock.Names)
	graph.UsePinned(before, m.oldLock.Names)
	return j.compare(before, m.Packages), nil
}

func (j *Job) compare(before, after []*graph.Package) []*compat.Finding {
	findings := compat.Compare(before, after, j.Language)
	compat.Accept(findings, j.Accept)
	return findings
}

// Uses finds the lines of the user's code that a plan affects. It warns instead of failing, since
// nothing else needs a Go toolchain.
func (j *Job) Uses(ctx context.Context, m *Model, plan *output.Plan, findings []*compat.Finding) []uses.Use {
	if j.Language.IsTypeScript() {
		return nil // Its own compiler shows those.
	}
	upgrade := uses.Upgrade{Root: m.Root, Packages: m.Packages, Findings: findings, Files: map[string][]byte{}}
	for _, change := range plan.Changes {
		if path, err := filepath.Abs(plan.Name(change.Path)); err == nil && strings.HasSuffix(path, ".go") {
			upgrade.Files[path] = change.New
		}
	}
	if len(m.oldLock.Files) == 0 || len(upgrade.Files)+len(findings) == 0 {
		return nil
	}
	found, problems, err := uses.Find(ctx, cmp.Or(gomod.EnclosingDir(filepath.Dir(j.Path)), j.Output), upgrade)
	if err != nil {
		j.Warn("your Go code could not be checked: " + err.Error())
	}
	for _, problem := range problems {
		j.Warn("your Go code was checked only in part: " + problem)
	}
	here, _ := filepath.Abs(".")
	for i := range found {
		if relative, err := filepath.Rel(here, found[i].File); err == nil {
			found[i].File = relative
		}
	}
	return found
}
