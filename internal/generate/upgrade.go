package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/source"
	"github.com/crdgen/crdgen/internal/uses"
)

// Upgrade is a move to other CRDs, worked out but not yet written.
type Upgrade struct {
	Model    *Model
	Findings []*compat.Finding
	// Compared is false if the earlier CRDs were not to be had, so that there are no findings.
	Compared bool
	Uses     []uses.Use
	// Plans holds the SDK's, and then the config's if that changes.
	Plans []*output.Plan
}

// Upgrade plans to generate from the config as it is or, if to is set, with that in the place
// of one of its sources: from or, if that is empty, the obvious one.
func (j *Job) Upgrade(ctx context.Context, from, to string) (_ *Upgrade, err error) {
	if j.Path == "" {
		return nil, fmt.Errorf(`there is no %s to upgrade; run "crdgen init" first`, config.FileName)
	}
	next, u := j, new(Upgrade)
	if to != "" {
		if next, u.Plans, err = j.withSource(from, to); err != nil {
			return nil, err
		}
	} else if from != "" {
		return nil, errors.New("--from needs a source to put in its place")
	}
	if u.Model, err = next.Model(ctx); err != nil {
		return nil, err
	}
	if u.Compared = true; len(u.Model.oldLock.Baseline) > 0 {
		u.Findings, err = next.Findings(u.Model)
	} else if before, unavailable := j.earlierTypes(ctx, u.Model.oldLock, next); unavailable == nil {
		u.Findings = j.compare(before.packages, u.Model.Packages)
	} else {
		const notice = "only your Go code is checked, since the CRDs behind the current SDK are not available: "
		u.Compared = false
		j.Warn(notice + unavailable.Error())
	}
	if err != nil {
		return nil, err
	}
	plan, err := next.Plan(u.Model)
	if err != nil {
		return nil, err
	}
	u.Plans, u.Uses = slices.Insert(u.Plans, 0, plan), next.Uses(ctx, u.Model, plan, u.Findings)
	return u, ctx.Err()
}

// withSource returns the job with one source replaced, and the plan that writes that into the config.
func (j *Job) withSource(from, to string) (*Job, []*output.Plan, error) {
	index, err := sourceToReplace(j.Sources, from, to)
	if err != nil {
		return nil, nil, err
	}
	replaced := j.Sources[index].Source
	rewritten, err := j.WithSource(index, j.withoutSecrets(to, replaced))
	if err != nil {
		return nil, nil, err
	}
	next := *j
	next.Config, next.changesQuery = new(*j.Config), replaced != to && source.Shown(replaced) == source.Shown(to)
	next.Sources = slices.Clone(j.Sources)
	next.Sources[index].Source = to
	plan, err := output.Replace(j.Path, rewritten)
	return &next, []*output.Plan{plan}, err
}

func (j *Job) withoutSecrets(name, replaced string) string {
	safe, variables := source.WithoutSecrets(name, replaced)
	if len(variables) > 0 {
		j.Warn(fmt.Sprintf("%s does not hold the credentials of %s; set %s in the environment",
			config.FileName, source.Shown(name), strings.Join(variables, " and ")))
	}
	return safe
}

func sourceToReplace(sources []config.Source, from, to string) (int, error) {
	if to == "-" {
		return 0, errStdinInConfig
	}
	wanted := cmp.Or(from, to)
	// Each of these is tried if the one before has not found exactly one.
	for _, spell := range []func(string) string{filepath.Clean, source.Shown, source.Unversioned} {
		matches := func(s config.Source) bool { return spell(s.Source) == spell(wanted) }
		if i := slices.IndexFunc(sources, matches); i >= 0 && !slices.ContainsFunc(sources[i+1:], matches) {
			return i, nil
		}
	}
	if from == "" && len(sources) == 1 {
		return 0, nil
	}
	shown := make([]string, len(sources))
	for i, s := range sources {
		shown[i] = source.Shown(s.Source)
	}
	return 0, fmt.Errorf("say which source to replace with --from; the config has: %s",
		cmp.Or(strings.Join(shown, ", "), "none"))
}

// earlierTypes reads the old sources again, for a lock of format 1, which has no baseline.
func (j *Job) earlierTypes(ctx context.Context, lock *config.Lock, next *Job) (*namedTypes, error) {
	sources := slices.Clone(j.Sources)
	// The config may have been edited already. The lock still knows a release.
	release := slices.IndexFunc(sources, func(s config.Source) bool { return source.IsRelease(s.Source) })
	if pinned := source.PinnedRelease(lock.Sources); pinned != "" && release >= 0 {
		sources[release].Source = pinned
	}
	isSame := func(a, b config.Source) bool {
		return filepath.Clean(a.Source) == filepath.Clean(b.Source) && (!j.Refresh || source.IsLocal(a.Source))
	}
	if slices.EqualFunc(sources, next.Sources, isSame) {
		return nil, errors.New("its lock has no baseline, and the sources are the same")
	}
	quiet := *j
	quiet.Warn, quiet.Refresh = func(string) {}, false
	in, err := quiet.load(ctx, sources, j.selection(), lock)
	if err != nil {
		return nil, err
	}
	return j.types(in.Resources, lock.Names)
}
