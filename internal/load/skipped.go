package load

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/source"
)

// judgeSkipped warns of the documents that look like CRDs and are none, or refuses them if they are all that there is.
func (o Options) judgeSkipped(documents []source.Document, results []parsed, found []located) error {
	var faults []error
	for i, result := range results {
		for _, patch := range result.patches {
			amends := func(r located) bool { return r.Plural+"."+r.Group == patch.Name }
			if !slices.ContainsFunc(found, amends) {
				// With no CRD to amend, it is one that lacks its names.
				_, _, err := openapi.Resources(patch.CustomResourceDefinition)
				faults = append(faults, fmt.Errorf("%s: %w", patch.Origin, err))
			} else if len(patch.Spec.Versions) > 0 {
				o.Warn(patch.Origin + `: this patch is not applied; for that, pass the output of "kustomize build"`)
			}
		}
		if !result.isComposite {
			continue
		}
		notice := fmt.Errorf(`%s:%d: a Crossplane CompositeResourceDefinition is not a CRD; `+
			`Crossplane makes CRDs from it, so install it and use the source "cluster"`,
			documents[i].File, documents[i].Line)
		if len(found) == 0 {
			faults = append(faults, notice)
		} else {
			o.Warn(notice.Error())
		}
	}
	return errors.Join(faults...)
}
