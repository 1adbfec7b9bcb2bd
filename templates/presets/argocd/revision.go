package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// WaitRevision waits until the revisions, one for each source, are deployed and healthy.
func (o Operations[T]) WaitRevision(ctx context.Context, name string, revisions ...string) (none T, _ error) {
	if len(revisions) == 0 || slices.Contains(revisions, "") {
		return none, errors.New("WaitRevision needs a commit or a chart version for each source")
	}
	w := revisionWait{wanted: revisions, refresh: func() error {
		_, err := o.Refresh(ctx, name, RefreshOptions{})
		return err
	}}
	return o.wait(ctx, name, w.judge)
}

// refreshInterval is how often Argo CD is asked to look for a revision that it has not found.
const refreshInterval = 2 * time.Second

type revisionWait struct {
	wanted  []string
	refresh func() error

	// refreshes counts the requests so far. The times are those of the first and the last.
	refreshes                 int
	firstRefresh, lastRefresh time.Time
	refreshErr                error
}

func (w *revisionWait) judge(t *tracker) verdict {
	a, last := t.app, t.app.lastOperation()
	if count := len(a.sources()); count != len(w.wanted) {
		return endNow(wrongRevisionCount(count, len(w.wanted)))
	}
	// A rollback, or a sync to a given revision, deploys what the comparison knows nothing of.
	syncedTo := last.touchedCluster() && !a.operationPending() && w.isWanted(a, a.revisionsIn(last.result()))
	chosen := syncedTo && !a.autoSyncs() && a.operationChoseItsRevision() &&
		len(last.request().Get("resources").Items()) == 0 && a.operationWasUnderSpec()
	compared := w.isWanted(a, a.comparedRevisions()) && a.comparedWithSpec()
	if !chosen && !compared && !a.deleting() {
		return w.lookFor(t)
	}
	return onceCurrent(func(t *tracker) verdict {
		switch {
		case syncedTo && last.failed() && (chosen || a.operationWasOfWhatIsCompared()):
			return t.believed(last.failure())
		case chosen || a.isDeployed():
			return healthOf(t)
		}
		return isSynced(t)
	})(t)
}

// operationWasUnderSpec reports whether the spec is still what it was for the last operation.
//
// The times alone cannot tell. They are whole seconds, and an update that only removes a field
// leaves none. So what the operation recorded has to agree with the spec too.
func (a application) operationWasUnderSpec() bool {
	last := a.lastOperation()
	switch {
	case timeOf(last.Get("startedAt")).Before(specWrittenAt(a.Node)), a.namespaceMetadataChanged():
		return false
	case a.operationWasOfWhatIsCompared():
		// The destination is not recorded, but another one has other resources.
		return !slices.ContainsFunc(a.resources(differs), last.leftOut)
	}
	// A rollback takes its sources from the history, so they say nothing about the spec.
	return last.isRollback() || a.hasSourcesOf(last.result())
}

// leftOut reports whether the operation has no result for an entry of status.resources.
func (o operation) leftOut(resource *jsontree.Node) bool {
	// The entry is the selector, since a result can give a namespace to a resource that has none.
	return !slices.ContainsFunc(o.result().Get("resources").Items(), func(result *jsontree.Node) bool {
		return selects(resource, result)
	})
}

// lookFor makes Argo CD look at the sources again, until it finds the revisions or clearly will not.
func (w *revisionWait) lookFor(t *tracker) verdict {
	a := t.app
	open := fmt.Sprintf("Argo CD is at %q, and not at %q", a.comparedRevisions(), w.wanted)
	if failed := a.condition("InvalidSpecError", "ComparisonError"); failed != nil {
		open += "; " + oneLine(failed.Get("message"))
	}
	if w.refreshErr != nil {
		open += "; asking for a refresh failed: " + w.refreshErr.Error()
	}
	obstacle, hasObstacle := a.obstacle()
	// Argo CD is about to look anyway, or at least it can be asked only afterwards.
	looking := a.refreshPending() || !a.comparedWithSpec() || a.hydrationIs("Hydrating")
	switch {
	case hasObstacle && apierrors.IsForbidden(w.refreshErr) && obstacle.subject != "comparison":
		return obstacle
	case looking && !hasObstacle || apierrors.IsForbidden(w.refreshErr):
		return a.controllersTurn(open)
	case w.refreshes > 1 && time.Since(w.firstRefresh) >= patience && hasObstacle:
		return endNow(obstacle.err)
	case w.refreshes > 1 && time.Since(w.firstRefresh) >= patience && !a.operationPending():
		return endNow(blocked("%s; a later commit has replaced it, or targetRevision does not lead to it", open))
	}
	if time.Since(w.lastRefresh) >= refreshInterval && !a.refreshPending() {
		w.lastRefresh = time.Now()
		// The controller can overlook this request just as it did an earlier one.
		clear(t.reminders)
		if w.refreshErr = w.refresh(); w.refreshErr == nil {
			if w.refreshes++; w.refreshes == 1 {
				w.firstRefresh = w.lastRefresh
			}
		}
	}
	return verdict{open: open, after: max(refreshInterval-time.Since(w.lastRefresh), refreshInterval/10)}
}

var (
	wholeCommit = regexp.MustCompile(`^[0-9a-f]{40,}$`)
	shortCommit = regexp.MustCompile(`^[0-9a-f]{7,}$`)
)

// isWanted reports whether revisions that the controller recorded are the wanted ones.
func (w *revisionWait) isWanted(a application, recorded []string) bool {
	if len(recorded) != len(w.wanted) {
		return false
	}
	for i, wanted := range w.wanted {
		// The hydrator makes a commit of its own from the one that a user pushes.
		hydrated := a.hydrator() != nil && a.hydration().Get("hydratedSHA").Scalar() == recorded[i] &&
			names(wanted, a.hydration().Get("drySHA").Scalar())
		// A tag or a branch stands for what Argo CD finds there, once it was asked to look.
		resolved := w.refreshes > 0 && wanted == cmp.Or(a.sources()[i].Get("targetRevision").Scalar(), "HEAD") &&
			slices.Equal(recorded, a.comparedRevisions())
		unresolvedName := w.refreshes == 0 && a.condition("ComparisonError") != nil
		if unresolvedName || !names(wanted, recorded[i]) && !hydrated && !resolved {
			return false
		}
	}
	return true
}

func names(wanted, revision string) bool {
	abbreviates := shortCommit.MatchString(wanted) && wholeCommit.MatchString(revision) &&
		strings.HasPrefix(revision, wanted)
	return wanted == revision || abbreviates
}
