// Package load runs the first stages side by side for all documents: from bytes, by way of
// CRDs, to one schema for each served version of each kind.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/source"
)

// Options say how to load.
type Options struct {
	Reader source.Reader
	// Warn is told of each part of the input that could not be taken as it is.
	Warn            func(string)
	KeepDefinitions bool
	// Meanwhile, if set, runs on a core that would be idle while the largest document is parsed.
	Meanwhile func()
}

// Input is what a set of sources holds.
type Input struct {
	// Resources are sorted by group, version and kind.
	Resources []*ir.Resource
	// Digests identifies the remote files, for the lock.
	Digests map[string]string
	// Definitions are kept only on request, since they are large.
	Definitions []source.CRD
}

// parsed is what one document holds.
type parsed struct {
	resources   []located
	definitions []source.CRD
	warnings    []string
	err         error
}

type located struct {
	*ir.Resource
	origin string
}

// Sources reads and parses the sources. Its error lists every CRD that is at fault.
func Sources(ctx context.Context, sources []string, o Options) (*Input, error) {
	in := &Input{Digests: map[string]string{}}
	var documents []source.Document
	var shown []string
	for _, name := range sources {
		found, digests, err := readDocuments(ctx, &o.Reader, name)
		if err != nil {
			return nil, err
		}
		maps.Copy(in.Digests, digests)
		documents = append(documents, found...)
		shown = append(shown, cmp.Or(map[string]string{"-": "standard input"}[name], source.Shown(name)))
	}
	var all []located
	var faults []error
	for _, result := range o.parseAll(documents) {
		all, in.Definitions = append(all, result.resources...), append(in.Definitions, result.definitions...)
		faults = append(faults, result.err)
		for _, warning := range result.warnings {
			o.Warn(warning)
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("found no CustomResourceDefinition with a served version in %s",
			strings.Join(shown, ", "))
	}
	var err error
	in.Resources, err = distinct(all)
	return in, err
}

func readDocuments(
	ctx context.Context,
	reader *source.Reader,
	name string,
) ([]source.Document, map[string]string, error) {
	files, err := reader.Read(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	var documents []source.Document
	digests := map[string]string{}
	for _, file := range files {
		if file.Pin != "" {
			digests[file.Pin] = file.Digest
		}
		found, err := file.Documents()
		if err != nil {
			return nil, nil, err
		}
		documents = append(documents, found...)
	}
	return documents, digests, nil
}

// parseAll starts on the largest documents, and returns the results in the given order.
func (o Options) parseAll(documents []source.Document) []parsed {
	order := make([]int, len(documents))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return len(documents[b].Text) - len(documents[a].Text) })
	results := make([]parsed, len(documents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, i := range order {
		group.Go(func() error {
			results[i] = o.parse(documents[i])
			return nil
		})
	}
	if o.Meanwhile != nil {
		group.Go(func() error {
			o.Meanwhile()
			return nil
		})
	}
	_ = group.Wait()
	return results
}

func (o Options) parse(document source.Document) (result parsed) {
	crds, err := document.CRDs()
	faults := []error{err}
	for _, crd := range crds {
		resources, warnings, err := openapi.Resources(crd.CustomResourceDefinition)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", crd.Origin, err))
		}
		for _, r := range resources {
			result.resources = append(result.resources, located{r, crd.Origin})
		}
		for _, warning := range slices.Concat(crd.Warnings, warnings) {
			result.warnings = append(result.warnings, crd.Origin+": "+warning)
		}
	}
	if o.KeepDefinitions {
		result.definitions = crds
	}
	result.err = errors.Join(faults...)
	return result
}

// distinct sorts the resources and drops the repeats, which have to be equal.
func distinct(all []located) ([]*ir.Resource, error) {
	compare := func(a, b located) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Kind, b.Kind))
	}
	slices.SortStableFunc(all, compare)
	var resources []*ir.Resource
	for i, r := range all {
		if i == 0 || compare(all[i-1], r) != 0 {
			resources = append(resources, r.Resource)
		} else if !reflect.DeepEqual(all[i-1].Resource, r.Resource) {
			return nil, fmt.Errorf("%s %s is defined twice, in different ways; keep one of these:\n  %s\n  %s",
				r.APIVersion(), r.Kind, all[i-1].origin, r.origin)
		}
	}
	return resources, nil
}
