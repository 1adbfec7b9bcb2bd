package argocd

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

const (
	refreshAnnotation    = "argocd.argoproj.io/refresh"
	hydrateAnnotation    = "argocd.argoproj.io/hydrate"
	skipAnnotation       = "argocd.argoproj.io/skip-reconcile"
	approvalAnnotation   = "argocd.argoproj.io/deletion-approved"
	setRefreshAnnotation = "argocd.argoproj.io/application-set-refresh"

	applicationController = "argocd-application-controller"
)

// application reads a stored Application by the controller's rules.
type application struct{ *jsontree.Node }

func (a application) name() string { return a.Get("metadata", "name").Scalar() }

func (a application) annotation(name string) *jsontree.Node {
	return a.Get("metadata", "annotations", name)
}

func (a application) deleting() bool { return a.Get("metadata", "deletionTimestamp") != nil }

func (a application) health() string { return a.Get("status", "health", "status").Scalar() }

func (a application) syncStatus() string { return a.Get("status", "sync", "status").Scalar() }

func (a application) synced() bool { return a.syncStatus() == "Synced" }

func (a application) outOfSync() bool { return a.syncStatus() == "OutOfSync" }

func (a application) comparedTo() *jsontree.Node { return a.Get("status", "sync", "comparedTo") }

func (a application) reconciledAt() time.Time { return timeOf(a.Get("status", "reconciledAt")) }

func (a application) automated() *jsontree.Node { return a.Get("spec", "syncPolicy", "automated") }

func (a application) autoSyncs() bool {
	return a.automated().Is(jsontree.Object) && a.automated().Get("enabled").Scalar() != "false"
}

// condition returns the first condition that has one of the types, or nil.
func (a application) condition(types ...string) *jsontree.Node {
	return find(a.Get("status", "conditions").Items(), func(condition *jsontree.Node) bool {
		return slices.Contains(types, condition.Get("type").Scalar())
	})
}

func (a application) hydrator() *jsontree.Node { return a.Get("spec", "sourceHydrator") }

func (a application) hydration() *jsontree.Node {
	return a.Get("status", "sourceHydrator", "currentOperation")
}

func (a application) hasSourceList() bool {
	return len(a.Get("spec", "sources").Items()) > 0 && a.hydrator() == nil
}

// sources returns the sources that count.
func (a application) sources() []*jsontree.Node {
	if a.hydrator() == nil {
		return a.oneOrMany(a.Get("spec"), "source")
	}
	from := a.hydrator().Get("syncSource")
	repoURL := cmp.Or(from.Get("repoURL").Scalar(), a.hydrator().Get("drySource", "repoURL").Scalar())
	source := &jsontree.Node{Kind: jsontree.Object}
	source.Set("repoURL", jsontree.NewString(repoURL))
	source.Set("path", jsontree.NewString(from.Get("path").Scalar()))
	source.Set("targetRevision", jsontree.NewString(from.Get("targetBranch").Scalar()))
	return []*jsontree.Node{source}
}

// oneOrMany reads a member such as "revision" or, if the Application has a list of
// sources, its plural.
func (a application) oneOrMany(holder *jsontree.Node, singular string) []*jsontree.Node {
	if a.hasSourceList() {
		return holder.Get(singular + "s").Items()
	}
	return []*jsontree.Node{holder.Get(singular)}
}

// revisionsIn returns the revisions in a record of the controller's, or none if it has not resolved them.
func (a application) revisionsIn(record *jsontree.Node) []string {
	var revisions []string
	for _, revision := range a.oneOrMany(record, "revision") {
		if revision.Scalar() == "" {
			return nil
		}
		revisions = append(revisions, revision.Scalar())
	}
	return revisions
}

func (a application) comparedRevisions() []string { return a.revisionsIn(a.Get("status", "sync")) }

// resources returns the entries of status.resources that match.
func (a application) resources(match func(*jsontree.Node) bool) []*jsontree.Node {
	var matching []*jsontree.Node
	for _, resource := range a.Get("status", "resources").Items() {
		if match(resource) {
			matching = append(matching, resource)
		}
	}
	return matching
}

func needsPruning(resource *jsontree.Node) bool { return isTrue(resource.Get("requiresPruning")) }

// differs reports whether a resource is missing, or is not what the sources say.
func differs(resource *jsontree.Node) bool {
	status := resource.Get("status").Scalar()
	return status != "" && status != "Synced" && !needsPruning(resource)
}

// onlyPruningLeft reports whether all that the sources declare is in the cluster, and more.
func (a application) onlyPruningLeft() bool {
	hasExtras := len(a.resources(needsPruning)) > 0
	return a.outOfSync() && hasExtras && len(a.resources(differs)) == 0 && !a.namespaceMetadataChanged()
}

// namespaceMetadataChanged reports whether the last sync gave the namespace other labels or
// annotations than the spec has. The controller then calls the Application OutOfSync.
func (a application) namespaceMetadataChanged() bool {
	wanted, result := a.Get("spec", "syncPolicy", "managedNamespaceMetadata"), a.lastOperation().result()
	return wanted != nil && result != nil && !recordedAs(wanted, result.Get("managedNamespaceMetadata"))
}

func (a application) summary() string {
	health, sync := oneLine(a.Get("status", "health", "status")), oneLine(a.Get("status", "sync", "status"))
	return fmt.Sprintf("Application %q is %s and %s",
		a.name(), cmp.Or(health, "of unknown health"), cmp.Or(sync, "not compared"))
}

// operation is the state of the running operation, or of the last one. It may be nil.
type operation struct{ *jsontree.Node }

func (a application) lastOperation() operation { return operation{a.Get("status", "operationState")} }

// operationPending is true from the request until the end, through all retries.
func (a application) operationPending() bool { return a.Get("operation") != nil }

// operationRunning is true once the controller has started on the request.
func (a application) operationRunning() bool {
	return a.operationPending() && a.lastOperation().Node != nil && !a.lastOperation().finished()
}

func (o operation) phase() string { return o.Get("phase").Scalar() }

func (o operation) failed() bool { return o.phase() == "Failed" || o.phase() == "Error" }

func (o operation) finished() bool { return o.failed() || o.phase() == "Succeeded" }

func (o operation) finishedAt() time.Time { return timeOf(o.Get("finishedAt")) }

func (o operation) message() string { return oneLine(o.Get("message")) }

func (o operation) request() *jsontree.Node { return o.Get("operation", "sync") }

func (o operation) result() *jsontree.Node { return o.Get("syncResult") }

// isRollback needs the strategy too, since Argo CD's own syncs also bring their sources.
func (o operation) isRollback() bool {
	bringsSources := o.request().Get("source") != nil || o.request().Get("sources") != nil
	return bringsSources && o.request().Get("syncStrategy", "apply") != nil
}

// touchedCluster is false for a dry run, which the controller does not follow with a comparison.
func (o operation) touchedCluster() bool { return o.finished() && !isTrue(o.request().Get("dryRun")) }

func (o operation) failure() error { return fmt.Errorf("%w: %s", ErrOperationFailed, o.message()) }

// specWrittenAt returns when anyone but Argo CD's controller last wrote to an object's spec.
func specWrittenAt(object *jsontree.Node) time.Time {
	return lastWrite(object, func(record *jsontree.Node) bool {
		return record.Get("fieldsV1", "f:spec") != nil && record.Get("manager").Scalar() != applicationController
	})
}

func statusWrittenAt(object *jsontree.Node) time.Time {
	return lastWrite(object, func(record *jsontree.Node) bool { return record.Get("fieldsV1", "f:status") != nil })
}

// lastWrite returns the latest time among the entries of managedFields that match.
func lastWrite(object *jsontree.Node, match func(record *jsontree.Node) bool) (latest time.Time) {
	for _, record := range object.Get("metadata", "managedFields").Items() {
		if at := timeOf(record.Get("time")); match(record) && at.After(latest) {
			latest = at
		}
	}
	return latest
}

// timeOf returns the zero time for a value that is absent, or no time.
func timeOf(n *jsontree.Node) time.Time {
	parsed, _ := crd.Time(n.Scalar()).Time()
	return parsed
}

func isTrue(n *jsontree.Node) bool { return n.Scalar() == "true" }

func find(items []*jsontree.Node, match func(*jsontree.Node) bool) *jsontree.Node {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}
