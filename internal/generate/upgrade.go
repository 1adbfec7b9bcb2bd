package generate

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/internal/gomod"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/internal/uses"
)

// Upgrade is a move to another source, worked out but not yet written.
type Upgrade struct {
	Model    *Model
	Findings []*compat.Finding
	// Compared is false if the earlier CRDs were not to be had, so that there are no findings.
	Compared    bool
	Uses        []uses.Use
	SDK, Config *output.Plan
}

// Upgrade plans to replace one of the config's sources: from or, if that is empty,
// the obvious one.
func (j *Job) Upgrade(ctx context.Context, from, to string) (*Upgrade, error) {
	if j.Path == "" {
		return nil, fmt.Errorf(`there is no %s to upgrade; run "crdgen init" first`, config.FileName)
	}
	index, err := sourceToReplace(j.Sources, from, to)
	if err != nil {
		return nil, err
	}
	rewritten, err := j.WithSource(index, to)
	if err != nil {
		return nil, err
	}
	next := *j
	next.Config = new(*j.Config)
	next.Sources = slices.Replace(slices.Clone(j.Sources), index, index+1, to)

	var before []*golang.Package
	var unavailable error
	var baseline sync.WaitGroup
	baseline.Go(func() { before, unavailable = j.baseline(ctx, index, to) })
	u := new(Upgrade)
	u.Model, err = next.Model(ctx)
	if baseline.Wait(); err != nil {
		return nil, err
	}
	if u.Compared = unavailable == nil; u.Compared {
		u.Findings = compat.Compare(before, u.Model.Packages)
	} else {
		const notice = "only your Go code is checked, since the CRDs behind the current SDK are not available: "
		j.Warn(notice + unavailable.Error())
	}
	if u.SDK, err = next.Plan(u.Model); err != nil {
		return nil, err
	}
	if u.Config, err = output.Replace(j.Path, rewritten); err != nil {
		return nil, err
	}
	affectsCode := slices.ContainsFunc(u.Findings, func(f *compat.Finding) bool { return len(f.Symbols) > 0 })
	if len(u.SDK.Changes) > 0 && (!u.Compared || affectsCode) {
		u.Uses = j.findUses(ctx, u)
	}
	return u, ctx.Err()
}

func sourceToReplace(sources []string, from, to string) (int, error) {
	if to == "-" {
		return 0, errStdinInConfig
	}
	index := slices.IndexFunc(sources, func(s string) bool {
		return filepath.Clean(s) == filepath.Clean(cmp.Or(from, to))
	})
	if index < 0 && from == "" && len(sources) == 1 {
		index = 0
	} else if index < 0 && from == "" && source.IsRelease(to) {
		index = slices.IndexFunc(sources, source.IsRelease)
	}
	if index >= 0 {
		return index, nil
	}
	shown := make([]string, len(sources))
	for i, s := range sources {
		shown[i] = source.Shown(s)
	}
	return 0, fmt.Errorf("say which source to replace with --from; the config has: %s",
		cmp.Or(strings.Join(shown, ", "), "none"))
}

// baseline returns the packages that the SDK on disk was generated from.
func (j *Job) baseline(ctx context.Context, index int, to string) ([]*golang.Package, error) {
	lock, err := config.ReadLock(j.Output)
	if err != nil {
		return nil, err
	}
	quiet := *j
	quiet.Warn, quiet.Refresh = func(string) {}, false
	sources := slices.Clone(j.Sources)
	// The config may have been edited already. The lock still knows a release.
	if pinned := source.PinnedRelease(lock.Sources); pinned != "" && source.IsRelease(sources[index]) {
		sources[index] = pinned
	} else if filepath.Clean(sources[index]) == filepath.Clean(to) &&
		(source.IsLocal(to) || source.IsCluster(to) || !j.Refresh) {
		return nil, fmt.Errorf("%s is the source already", source.Shown(to))
	}
	in, err := quiet.load(ctx, sources, lock)
	if err != nil {
		return nil, err
	}
	resources, err := j.selection().Apply(in.Resources)
	if err != nil {
		return nil, err
	}
	types, err := j.types(resources, lock.Names)
	if err != nil {
		return nil, err
	}
	return types.packages, nil
}

// findUses warns instead of failing: the upgrade itself needs no Go toolchain.
func (j *Job) findUses(ctx context.Context, u *Upgrade) []uses.Use {
	dir := cmp.Or(gomod.EnclosingDir(filepath.Dir(j.Path)), j.Output)
	upgrade := uses.Upgrade{Root: u.Model.Root, Packages: u.Model.Packages, Findings: u.Findings}
	found, problems, err := uses.Find(ctx, dir, upgrade)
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
