package argocd

import (
	"context"
	"errors"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// RefreshOptions says how to refresh.
type RefreshOptions struct {
	// Hard also discards the manifests that Argo CD has cached.
	Hard bool
}

var errEarlierRefresh = errors.New("an earlier refresh is still pending")

// Refresh requests a comparison with the sources that starts after this call.
func (o Operations[T]) Refresh(ctx context.Context, name string, opts RefreshOptions) (T, error) {
	return o.editWhenReady(ctx, name, errEarlierRefresh, func(a application) error {
		if !a.requestRefresh(opts) {
			return errEarlierRefresh
		}
		return nil
	})
}

// requestRefresh reports whether the controller can tell this request from one that is pending.
func (a application) requestRefresh(opts RefreshOptions) bool {
	isNew := a.annotation(refreshAnnotation) == nil || a.forgetComparison()
	a.annotateForRefresh(opts)
	return isNew
}

func (a application) annotateForRefresh(opts RefreshOptions) {
	annotations, mode := a.Ensure("metadata").Ensure("annotations"), "normal"
	if opts.Hard || a.annotation(refreshAnnotation).Scalar() == "hard" {
		mode = "hard"
	}
	annotations.Set(refreshAnnotation, jsontree.NewString(mode))
	if a.hydrator() != nil && a.annotation(hydrateAnnotation) == nil {
		annotations.Set(hydrateAnnotation, jsontree.NewString("normal"))
	}
}

// forgetComparison asks for a refresh while another is pending, and reports whether it could.
//
// The controller may be in the middle of that one, at an older commit, and will clear the
// annotation for both. But it writes only what it found changed. So a part of comparedTo that
// is up to date stays away if it is removed now, and the controller then compares again.
func (a application) forgetComparison() bool {
	switch compared := a.comparedTo(); {
	case a.hasSourcesOf(compared) && compared != nil:
		compared.Delete("source")
		compared.Delete("sources")
	case a.hasDestination(compared.Get("destination")):
		a.Get("status", "sync").Delete("comparedTo")
	default:
		return false
	}
	return true
}
