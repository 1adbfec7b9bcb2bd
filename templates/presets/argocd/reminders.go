package argocd

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// After each write of its own, the controller puts the result into its cache. If someone else has
// written in the meantime, that hides their request until the next poll, or until any other write.

// remind makes the controller look at an Application again. That takes more than read access.
func remind(ctx context.Context, at remote.Endpoint, name string) error {
	_, err := at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		a := application{stored}
		// Setting the annotation again would change nothing, and so wake nobody.
		if a.annotation(refreshAnnotation) != nil {
			a.forgetComparison()
		}
		a.annotateForRefresh(RefreshOptions{})
		return nil
	})
	return err
}

// mayBeOverlooked is the verdict on a request that shows no sign of the controller's work yet.
func mayBeOverlooked(request, open string) verdict {
	return verdict{open: open, subject: request, remindAfter: slowComparisonTime}
}

// controllersTurn is the verdict on an Application whose status the controller has yet to bring up to date.
func (a application) controllersTurn(open string) verdict {
	switch {
	case a.refreshPending():
		return mayBeOverlooked("refresh", open)
	case a.operationPending() && !a.operationRunning():
		return mayBeOverlooked("operation", open)
	case !a.operationPending() && !a.comparedWithSpec():
		return mayBeOverlooked("spec", open)
	}
	return pending(open)
}
