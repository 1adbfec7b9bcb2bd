package generate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/load"
	"github.com/crdgen/crdgen/internal/source"
)

// Diff compares two sources. Types are named as in the config's SDK, if there is one.
func (j *Job) Diff(ctx context.Context, oldSource, newSource string) ([]*compat.Finding, error) {
	if oldSource == "-" && newSource == "-" {
		return nil, errors.New("only one side can be standard input")
	}
	if err := j.CheckLanguage(); err != nil {
		return nil, err
	}
	lock := &config.Lock{}
	if j.Output != "" {
		var err error
		if lock, err = config.ReadLock(j.Output); err != nil {
			return nil, err
		}
	}
	sources := [2]string{oldSource, newSource}
	var sides [2][]*ir.Resource
	var faults [2]error
	var loading sync.WaitGroup
	for i := range sides {
		loading.Go(func() {
			var in *load.Input
			if in, faults[i] = j.load(ctx, j.asInConfig(sources[i]), load.Selection{}, lock); faults[i] == nil {
				sides[i] = in.Resources
			}
		})
	}
	loading.Wait()
	if err := errors.Join(faults[:]...); err != nil {
		return nil, err
	}
	// A selector has to match on one side only: the kind may be new, or gone.
	chosen, err := j.selection().Apply(slices.Concat(sides[:]...))
	if err != nil {
		return nil, err
	}
	for i := range sides {
		other := sides[1-i]
		sides[i] = slices.DeleteFunc(sides[i], func(r *ir.Resource) bool {
			// A cluster holds many projects, and the question is about the other side's.
			foreign := source.IsCluster(sources[i]) && !source.IsCluster(sources[1-i]) &&
				!slices.ContainsFunc(other, func(o *ir.Resource) bool { return o.Group == r.Group })
			return foreign || !slices.Contains(chosen, r)
		})
	}
	before, err := j.types(sides[0], lock.Names)
	if err != nil {
		return nil, err
	}
	after, err := j.types(sides[1], before.pins)
	if err != nil {
		return nil, err
	}
	return j.compare(before.packages, after.packages), nil
}

// asInConfig gives another version of one of the config's charts that chart's values.
func (j *Job) asInConfig(name string) []config.Source {
	for _, entry := range j.Sources {
		if source.Unversioned(entry.Source) == source.Unversioned(name) {
			return []config.Source{{Source: name, Values: entry.Values}}
		}
	}
	return config.Sources(name)
}
