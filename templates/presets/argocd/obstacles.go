package argocd

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// This file explains why an Application is getting nowhere.

// obstacle returns what keeps the controller from working on the current spec, if anything does.
func (a application) obstacle() (verdict, bool) {
	// This comes without a comparison, so it counts whatever was compared last.
	if invalid := a.condition("InvalidSpecError", "UnknownError"); invalid != nil && !a.refreshPending() {
		return stuck("invalid spec", conditionError(invalid)), true
	}
	if failed := a.condition("ComparisonError"); failed != nil && !a.refreshPending() && a.comparedWithSpec() {
		return stuck("comparison", conditionError(failed)), true
	}
	if a.hydrator() != nil && a.hydrationIs("Failed") && !a.refreshPending() {
		return stuck("hydration", blocked("hydration failed: %s", oneLine(a.hydration().Get("message")))), true
	}
	if skipped, _ := strconv.ParseBool(a.annotation(skipAnnotation).Scalar()); skipped && a.staleness() != "" {
		return stuck("skipped", blocked("the annotation %s tells Argo CD to ignore it", skipAnnotation)), true
	}
	return a.heldOperation()
}

func conditionError(condition *jsontree.Node) error {
	return blocked("%s: %s", oneLine(condition.Get("type")), oneLine(condition.Get("message")))
}

// heldByWindow reads the message, since the controller has no field for that.
func (o operation) heldByWindow() bool {
	return !o.finished() && strings.Contains(o.message(), "blocked by sync window")
}

// heldOperation returns the verdict on an operation that waits for a person.
func (a application) heldOperation() (verdict, bool) {
	switch last := a.lastOperation(); {
	case !a.operationRunning():
	case last.heldByWindow():
		const advice = "it stays queued and deploys when the window opens; end it with Terminate"
		return stuck("window", blocked("%s; %s", last.message(), advice)), true
	case strings.Contains(strings.ToLower(last.message()), "waiting for pruning confirmation"):
		const advice = "set the annotation " + approvalAnnotation + ", or end the operation with Terminate"
		return stuck("confirmation", blocked("%s; %s", last.message(), advice)), true
	}
	return verdict{}, false
}

// staysOutOfSync is the verdict on a current status that is OutOfSync. The controller requests an
// automatic sync before it writes such a status, so by now it has decided against one.
func (a application) staysOutOfSync() verdict {
	last := a.lastOperation()
	attempted := last.finished() && a.operationWasOfWhatIsCompared()
	what := "the namespace's metadata"
	if different := slices.Concat(a.resources(differs), a.resources(needsPruning)); len(different) > 0 {
		what = listed(different)
	} else if !a.namespaceMetadataChanged() {
		what = "the Application"
	}
	because := func(reason string) verdict { return stuck("out of sync", blocked("%s; out of sync: %s", reason, what)) }
	switch {
	case a.onlyPruningLeft() && !isTrue(a.automated().Get("prune")):
		return because("only pruning is left, and it is off; call Sync with Prune")
	case !a.autoSyncs():
		return because("auto-sync is off; call Sync")
	case a.condition("SyncError") != nil:
		return stuck("out of sync", conditionError(a.condition("SyncError")))
	case !attempted:
		v := because("auto-sync has not started, which means that a sync window is closed; it deploys when that opens")
		if a.comparedAsOperationEnded() {
			v.remindAfter = comparisonTime
		}
		return v
	case isTrue(a.automated().Get("selfHeal")):
		v := because("selfHeal has not started another sync, which means that a sync window is closed")
		v.open, v.after = "waiting for selfHeal; out of sync: "+what, v.after+selfHealPause(last)
		if a.comparedAsOperationEnded() {
			v.remindAfter = comparisonTime
		}
		return v
	case !last.touchedCluster():
		return because("a dry run has used up auto-sync's one attempt at this revision; call Sync")
	}
	return because("auto-sync has synced this revision once, and selfHeal is off; call Sync")
}

// comparedAsOperationEnded reports whether the comparison may have used a copy of the Application
// in which the operation was still running. A busy controller then skips auto-sync, and does not
// come back to it before its next poll.
func (a application) comparedAsOperationEnded() bool {
	last := a.lastOperation()
	return last.finished() && a.reconciledAt().Before(last.finishedAt().Add(slowComparisonTime))
}

// selfHealPause returns the controller's default pause after an attempt to heal.
func selfHealPause(last operation) time.Duration {
	const first, factor, longest = 2 * time.Second, 3, 5 * time.Minute
	attempts, _ := strconv.Atoi(last.request().Get("autoHealAttemptsCount").Scalar())
	var pause time.Duration
	for i := 0; i < attempts && pause < longest; i++ {
		pause = max(first, pause*factor)
	}
	return min(pause, longest)
}

// neverDegraded lists common kinds that Argo CD has no such health for.
var neverDegraded = []string{
	"ClusterRole", "ClusterRoleBinding", "ConfigMap", "Ingress", "LimitRange", "Namespace", "NetworkPolicy",
	"ResourceQuota", "Role", "RoleBinding", "Secret", "Service", "ServiceAccount",
}

// degradation names the Degraded resources. From 3.0 on, Argo CD keeps their health out of the
// Application by default, and then this names the ones that it can be.
func (a application) degradation() error {
	known := a.resources(func(r *jsontree.Node) bool { return r.Get("health", "status").Scalar() == "Degraded" })
	if len(known) > 0 {
		return fmt.Errorf("%w: %s", ErrDegraded, listed(known))
	}
	possible := a.resources(func(r *jsontree.Node) bool {
		return r.Get("health") == nil && !isTrue(r.Get("hook")) &&
			!slices.Contains(neverDegraded, r.Get("kind").Scalar())
	})
	if len(possible) > 1 {
		return fmt.Errorf("%w: at least one of %s", ErrDegraded, listed(possible))
	}
	return fmt.Errorf("%w: %s", ErrDegraded, cmp.Or(listed(possible), "Argo CD does not say which resource"))
}
