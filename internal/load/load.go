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
	// Selection applies to all sources, after their own.
	Selection Selection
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

// Source is what to read, and what to keep of it.
type Source struct {
	Name      string
	Selection Selection
	// Values are those for a chart, as JSON.
	Values []byte
}

func (s Source) String() string {
	if s.Name == "-" {
		return "standard input"
	}
	return source.Shown(s.Name)
}

// parsed is what one document holds.
type parsed struct {
	resources []located
	// patches holds the objects that only amend a CRD.
	patches  []source.CRD
	warnings []string
	// isComposite is set for a document without CRDs that holds Crossplane's definition of a kind.
	isComposite bool
	err         error
}

// located is a resource, with the CRD that it is from. That keeps its schemas only on request.
type located struct {
	*ir.Resource
	crd         source.CRD
	sourceIndex int
}

// Sources reads and parses the sources. Its error lists every CRD that is at fault.
func Sources(ctx context.Context, sources []Source, o Options) (*Input, error) {
	in := &Input{Digests: map[string]string{}}
	var documents []source.Document
	var sourceIndexes []int
	for i, s := range sources {
		o.Reader.Values = s.Values
		found, digests, err := readDocuments(ctx, &o.Reader, s.Name)
		if err != nil {
			return nil, err
		}
		maps.Copy(in.Digests, digests)
		documents = append(documents, found...)
		sourceIndexes = append(sourceIndexes, slices.Repeat([]int{i}, len(found))...)
	}
	results := o.parseAll(documents)
	var all []located
	var faults []error
	for i, result := range results {
		for _, r := range result.resources {
			r.sourceIndex = sourceIndexes[i]
			all = append(all, r)
		}
		faults = append(faults, result.err)
		for _, warning := range result.warnings {
			o.Warn(warning)
		}
	}
	if err := errors.Join(append(faults, o.judgeSkipped(documents, results, all))...); err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("found no CustomResourceDefinition with a served version in %s", join(sources))
	}
	all, err := o.selected(sources, all)
	if err != nil {
		return nil, err
	}
	for i, r := range all {
		if o.KeepDefinitions && (i == 0 || all[i-1].crd.CustomResourceDefinition != r.crd.CustomResourceDefinition) {
			in.Definitions = append(in.Definitions, r.crd)
		}
	}
	in.Resources, err = distinct(all)
	return in, err
}

func join(sources []Source) string {
	shown := make([]string, len(sources))
	for i, s := range sources {
		shown[i] = s.String()
	}
	return strings.Join(shown, ", ")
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
	result.isComposite = len(crds) == 0 && document.IsComposite()
	for _, crd := range crds {
		if crd.IsPatch() {
			result.patches = append(result.patches, crd)
			continue
		}
		resources, warnings, err := openapi.Resources(crd.CustomResourceDefinition)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", crd.Origin, err))
		}
		if !o.KeepDefinitions {
			crd.Spec.Versions = nil
		}
		for _, r := range resources {
			result.resources = append(result.resources, located{Resource: r, crd: crd})
		}
		for _, warning := range slices.Concat(crd.Warnings, warnings) {
			result.warnings = append(result.warnings, crd.Origin+": "+warning)
		}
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
		} else if !sameResource(*all[i-1].Resource, *r.Resource) {
			return nil, fmt.Errorf("%s %s is defined twice, in different ways; keep one of these:\n  %s\n  %s",
				r.APIVersion(), r.Kind, all[i-1].crd.Origin, r.crd.Origin)
		}
	}
	return resources, nil
}

// sameResource does not mind which other versions each copy's CRD has.
func sameResource(a, b ir.Resource) bool {
	a.Definition, b.Definition = nil, nil
	return reflect.DeepEqual(a, b)
}
