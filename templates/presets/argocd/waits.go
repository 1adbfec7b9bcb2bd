package argocd

import (
	"cmp"
	"context"
)

// WaitHealthy waits until the current spec is healthy.
func (o Operations[T]) WaitHealthy(ctx context.Context, name string) (T, error) {
	return o.wait(ctx, name, onceCurrent(isHealthy))
}

// WaitSynced waits until the cluster matches the current spec.
func (o Operations[T]) WaitSynced(ctx context.Context, name string) (T, error) {
	return o.wait(ctx, name, onceCurrent(isSynced))
}

// WaitOperation waits until the requested or last operation has finished.
func (o Operations[T]) WaitOperation(ctx context.Context, name string) (T, error) {
	return o.wait(ctx, name, operationIsOver)
}

// onceCurrent asks judge only about a status that describes the spec, and that no failure explains.
func onceCurrent(judge goal) goal {
	return func(t *tracker) verdict {
		a, last := t.app, t.app.lastOperation()
		if a.deleting() {
			return endNow(ErrDeleting)
		}
		failed := last.failed() && last.touchedCluster() && !a.operationPending()
		if failed && t.sawOperationEnd() && !a.autoSyncs() {
			return endNow(last.failure())
		}
		if v, found := a.obstacle(); found {
			return v
		}
		if reason := a.staleness(); reason != "" {
			return a.controllersTurn(reason)
		}
		// Auto-sync goes on to a newer commit, and a failure from before the wait may have been mended.
		if failed && a.operationWasOfWhatIsCompared() && (t.sawOperationEnd() || !a.synced()) {
			return t.believed(last.failure())
		}
		return judge(t)
	}
}

func isSynced(t *tracker) verdict {
	switch {
	case t.app.synced():
		return t.believed(nil)
	case t.app.outOfSync():
		return t.app.staysOutOfSync()
	}
	return pending("Argo CD does not know whether it is in sync")
}

// isDeployed reports whether the cluster has all that the compared revision declares.
func (a application) isDeployed() bool {
	// Where auto-sync prunes, it has to have had its turn.
	prunesLater := a.autoSyncs() && isTrue(a.automated().Get("prune")) && !a.operationWasOfWhatIsCompared()
	return a.synced() || a.onlyPruningLeft() && !prunesLater
}

func isHealthy(t *tracker) verdict {
	// Without auto-sync, the health counts for whatever was deployed, such as a rollback.
	if a := t.app; a.isDeployed() || a.outOfSync() && !a.autoSyncs() && a.health() != "Missing" {
		return healthOf(t)
	}
	return isSynced(t)
}

// healthOf judges an Application that has the right resources.
func healthOf(t *tracker) verdict {
	switch t.app.health() {
	case "Healthy":
		return t.believed(nil)
	case "Degraded":
		return stuck("degraded", t.app.degradation())
	}
	return pending("waiting for its resources to become Healthy")
}

func operationIsOver(t *tracker) verdict {
	a, last := t.app, t.app.lastOperation()
	if v, found := a.heldOperation(); found {
		return v
	}
	switch {
	case a.deleting():
		return endNow(ErrDeleting)
	case a.operationPending():
		return a.controllersTurn(a.describeOperation())
	case last.Node == nil:
		return endNow(ErrNoOperation)
	case !last.finished():
		phase := cmp.Or(last.phase(), "starting")
		return stuck("abandoned", blocked("the request was removed while the operation was %s", phase))
	case last.failed():
		return endNow(last.failure())
	case !last.touchedCluster():
		return endNow(nil)
	case !a.reconciledAt().Before(last.finishedAt()):
		return t.believed(nil)
	}
	if v, found := a.obstacle(); found {
		return v
	}
	return pending("not compared since the last operation")
}
