package argocd

import (
	"context"
	"fmt"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// WaitHealthy waits until the current spec is healthy.
func (o Operations[T]) WaitHealthy(ctx context.Context, name string) (T, error) {
	return o.waitForState(ctx, name, func(app application) bool {
		// Under auto-sync, a health that comes with OutOfSync is that of the old resources.
		return app.health() == "Healthy" && (app.synced() || !app.autoSyncs())
	})
}

// WaitSynced waits until the cluster matches the current spec.
func (o Operations[T]) WaitSynced(ctx context.Context, name string) (T, error) {
	return o.waitForState(ctx, name, application.synced)
}

func (o Operations[T]) waitForState(ctx context.Context, name string, reached func(application) bool) (T, error) {
	var first *application
	return o.wait(ctx, name, func(app application) (bool, error) {
		if first == nil {
			first = &app
		}
		if failure := app.failure(); failure != nil && !app.lastOperationWasDryRun() {
			// A failure from before the wait counts only if nothing has happened since to mend it.
			during := first.operationPending() || !first.operationState().Equal(app.operationState())
			if during || app.staleness() == "" && !app.synced() && !app.changedSinceOperation() {
				return false, failure
			}
		}
		return app.staleness() == "" && reached(app), nil
	})
}

// WaitOperation waits until the requested or last operation has finished.
func (o Operations[T]) WaitOperation(ctx context.Context, name string) (T, error) {
	return o.wait(ctx, name, func(app application) (bool, error) {
		if app.Get("operation") == nil && app.operationState() == nil {
			return false, ErrNoOperation
		}
		return !app.operationPending() && app.reconciledSinceOperation(), app.failure()
	})
}

func (o Operations[T]) wait(ctx context.Context, name string, done func(application) (bool, error)) (T, error) {
	var last application
	object, err := o.Client.WaitFor(ctx, name, func(object T) (_ bool, err error) {
		if last.Node, err = jsontree.From(object); err != nil {
			return false, err
		}
		if last.deleting() {
			return false, ErrDeleting
		}
		return done(last)
	})
	if err != nil && last.Node != nil {
		err = fmt.Errorf("%s: %w", last.summary(), err)
	}
	return object, err
}
