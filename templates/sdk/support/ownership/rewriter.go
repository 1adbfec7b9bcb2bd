package ownership

import (
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Rewriter is a controller that writes an object's spec back in a spelling of its own,
// such as without zero values. The server then records it as the owner of those fields,
// although it has decided nothing.
type Rewriter struct {
	// Managers lists the names that it may go by. The first that has a record is taken.
	Managers []string
	// Respells reports whether stored is sure to mean what wanted does. wanted is nil for
	// a member that only the stored object has.
	Respells func(wanted, stored *jsontree.Node) bool
}

// markIn gives the rewriter's part of the spec back to the program. The records do not say
// whom it took a field from, so that is done only if the program holds some of the spec.
func (r *Rewriter) markIn(all claims) claims {
	if r == nil || !all.below(memberStep+"spec").has(applied, adopted, sibling) {
		return all
	}
	for _, manager := range r.Managers {
		if !slices.ContainsFunc(all, func(c claim) bool { return c.record.manager() == manager }) {
			continue
		}
		for _, c := range all.of(foreign) {
			if c.record.isUpdateBy(manager) {
				all = append(all, claim{c.record, respelled, c.take("spec")})
			}
		}
		break
	}
	return all
}
