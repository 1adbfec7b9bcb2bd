package argocd

import (
	"slices"
	"time"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// This file decides whether a status describes the spec, and the cluster as it is now.
//
// The controller works on an Application in two queues that run side by side. One compares
// the sources with the cluster, and writes the sync status and the health together. The other
// syncs. A comparison records what it compared and when it started, in whole seconds. So one
// that started before a sync ended can look later, and the right one often has the same time.

const (
	// reactionTime is what the controller needs to object to a spec that starts no comparison.
	reactionTime = 1500 * time.Millisecond
	// comparisonTime is what it needs for a comparison that is due, with the manifests cached.
	comparisonTime = 2500 * time.Millisecond
	// slowComparisonTime is that on a busy controller, for a status that is probably outdated.
	slowComparisonTime = 10 * time.Second
	// longAgo is more than any of these, and than clocks are apart.
	longAgo = time.Minute
)

// staleness says which work of Argo CD's has yet to show in the status, or is empty.
func (a application) staleness() string {
	switch last := a.lastOperation(); {
	case a.refreshPending():
		return "a refresh is pending"
	case a.operationPending():
		return a.describeOperation()
	case a.hydrator() != nil && !a.hydrationIs("Hydrated"):
		return "the dry source is not hydrated yet"
	case last.touchedCluster() && a.reconciledAt().Before(last.finishedAt()):
		return "not compared since the last operation"
	case !a.comparedWithSpec():
		return "not compared with the current spec"
	case a.hydratedCommitUnseen() && a.reconciledAt().Before(timeOf(a.hydration().Get("finishedAt"))):
		return "not compared with the hydrated commit"
	}
	return ""
}

func (a application) refreshPending() bool {
	return a.annotation(refreshAnnotation) != nil || a.hydrator() != nil && a.annotation(hydrateAnnotation) != nil
}

func (a application) describeOperation() string {
	if last := a.lastOperation(); !last.finished() && last.message() != "" {
		return "an operation is pending: " + last.message()
	}
	return "an operation is pending"
}

// comparedWithSpec asks what the controller does when it decides whether to compare again.
func (a application) comparedWithSpec() bool {
	compared := a.comparedTo()
	// Releases before 2.8 do not record these rules. A new rule cannot make Synced untrue.
	ignored := compared.Get("ignoreDifferences")
	sameRules := ignored == nil || recordedAs(a.Get("spec", "ignoreDifferences"), ignored)
	// Such a record hides a change of a null or a long number, so only the time can tell.
	tooEarly := a.recordIsInexact() && statusWrittenAt(a.Node).Before(specWrittenAt(a.Node))
	missedNamespace := a.synced() && a.namespaceMetadataChanged()
	return a.hasSourcesOf(compared) && a.hasDestination(compared.Get("destination")) && sameRules && !tooEarly &&
		!missedNamespace
}

// hasSourcesOf compares the spec's sources with those in a record of the controller's.
func (a application) hasSourcesOf(record *jsontree.Node) bool {
	return slices.EqualFunc(a.sources(), a.oneOrMany(record, "source"), recordedAs)
}

func (a application) recordIsInexact() bool {
	return !slices.EqualFunc(a.sources(), a.oneOrMany(a.comparedTo(), "source"), recordedExactly)
}

// hasDestination allows for older controllers, which fill in a cluster's address from
// its name, or the reverse.
func (a application) hasDestination(recorded *jsontree.Node) bool {
	wanted := a.Get("spec", "destination")
	for _, key := range []string{"server", "name"} {
		if value := wanted.Get(key).Scalar(); value != "" && value != recorded.Get(key).Scalar() {
			return false
		}
	}
	return recorded != nil && wanted.Get("namespace").Scalar() == recorded.Get("namespace").Scalar()
}

// hydrationIs reports whether the hydrator has reached a phase with the current spec.
func (a application) hydrationIs(phase string) bool {
	return a.hydration().Get("phase").Scalar() == phase && recordedAs(a.hydrator(), a.hydration().Get("sourceHydrator"))
}

// hydratedCommitUnseen reports whether the comparison is of another commit than the hydrator
// pushed. With hydrateTo, that commit goes to a branch from which someone else promotes it.
func (a application) hydratedCommitUnseen() bool {
	pushed := a.hydration().Get("hydratedSHA").Scalar()
	pushesToSyncBranch := a.hydrator() != nil && a.hydrator().Get("hydrateTo") == nil
	return pushesToSyncBranch && pushed != "" && !slices.Contains(a.comparedRevisions(), pushed)
}

// doubt returns how long a status that is not stale has to stay as it is, before it is believed.
// recent says whether something that happened at a time may still have effects to come.
func (a application) doubt(recent func(time.Time) bool) time.Duration {
	var longest time.Duration
	// A comparison that started well after an event has seen it.
	after := func(event time.Time, margin, doubt time.Duration) {
		if recent(event) && a.reconciledAt().Before(event.Add(margin)) {
			longest = max(longest, doubt)
		}
	}
	if last := a.lastOperation(); last.touchedCluster() {
		after(last.finishedAt(), 2*time.Second, a.doubtAfterOperation())
	}
	if a.recordIsInexact() {
		after(specWrittenAt(a.Node), time.Second, comparisonTime)
	}
	if a.hydratedCommitUnseen() {
		after(timeOf(a.hydration().Get("finishedAt")), time.Second, slowComparisonTime)
	}
	return longest
}

// doubtAfterOperation judges a comparison by whether it agrees with the last operation.
func (a application) doubtAfterOperation() time.Duration {
	inSync := a.operationsResourcesInSync()
	switch {
	case a.lastOperation().failed():
		return comparisonTime
	case inSync && a.operationWasOfWhatIsCompared():
		if a.lastOperation().isRollback() {
			// Only the time can show that a change of the spec came after a rollback, so the
			// caller's next write has to fall into a later second.
			return time.Second
		}
		// The health is that of the same live objects that were found to match.
		return 0
	case a.operationChoseItsRevision() && !a.operationWasOfWhatIsCompared():
		// It deployed something else than the spec names, so OutOfSync is what should follow.
		if inSync {
			return slowComparisonTime
		}
	case !inSync && a.hasSourcesOf(a.lastOperation().result()):
		return slowComparisonTime
	}
	return comparisonTime
}

// operationWasOfWhatIsCompared is also true of one that failed before it knew what to sync.
func (a application) operationWasOfWhatIsCompared() bool {
	result := a.lastOperation().result()
	synced := a.revisionsIn(result)
	return result == nil || a.hasSourcesOf(result) && (synced == nil || slices.Equal(synced, a.comparedRevisions()))
}

// operationChoseItsRevision is true of a rollback, and of a manual sync to a given revision.
func (a application) operationChoseItsRevision() bool {
	last := a.lastOperation()
	given := slices.ContainsFunc(a.oneOrMany(last.request(), "revision"), func(n *jsontree.Node) bool {
		return n.Scalar() != ""
	})
	return given && !isTrue(last.Get("operation", "initiatedBy", "automated"))
}

// operationsResourcesInSync reports whether the comparison found no difference in what the last operation synced.
func (a application) operationsResourcesInSync() bool {
	selection := a.lastOperation().request().Get("resources").Items()
	if len(selection) == 0 {
		return a.synced() || a.onlyPruningLeft()
	}
	return !slices.ContainsFunc(a.resources(differs), func(resource *jsontree.Node) bool {
		return slices.ContainsFunc(selection, func(selector *jsontree.Node) bool { return selects(selector, resource) })
	})
}

// selects reports whether an entry of a selective sync names the resource.
func selects(selector, resource *jsontree.Node) bool {
	same := func(key string) bool { return selector.Get(key).Scalar() == resource.Get(key).Scalar() }
	return same("group") && same("kind") && same("name") &&
		(same("namespace") || selector.Get("namespace").Scalar() == "")
}
