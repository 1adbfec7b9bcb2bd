package argocd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// application reads a stored Application by the controller's rules.
type application struct{ *jsontree.Node }

func (a application) deleting() bool { return a.Get("metadata", "deletionTimestamp") != nil }

func (a application) health() string { return a.Get("status", "health", "status").Scalar() }

func (a application) syncStatus() string { return a.Get("status", "sync", "status").Scalar() }

func (a application) synced() bool { return a.syncStatus() == "Synced" }

func (a application) autoSyncs() bool {
	automated := a.Get("spec", "syncPolicy", "automated")
	return automated.Is(jsontree.Object) && automated.Get("enabled").Scalar() != "false"
}

func (a application) operationState() *jsontree.Node { return a.Get("status", "operationState") }

func (a application) operationPending() bool {
	return a.Get("operation") != nil || a.operationState() != nil && a.operationState().Get("finishedAt") == nil
}

func (a application) lastOperationWasDryRun() bool {
	return a.operationState().Get("operation", "sync", "dryRun").Scalar() == "true"
}

// reconciledSinceOperation is also true after a dry run, which the controller does
// not follow with a comparison.
func (a application) reconciledSinceOperation() bool {
	finished, _ := crd.Time(a.operationState().Get("finishedAt").Scalar()).Time()
	reconciled, _ := crd.Time(a.Get("status", "reconciledAt").Scalar()).Time()
	return !reconciled.Before(finished) || a.lastOperationWasDryRun()
}

// failure returns the error of the last operation, unless another is pending.
func (a application) failure() error {
	state := a.operationState()
	if phase := state.Get("phase").Scalar(); a.Get("operation") != nil || phase != "Failed" && phase != "Error" {
		return nil
	}
	return fmt.Errorf("%w: %q", ErrOperationFailed, state.Get("message").Scalar())
}

// changedSinceOperation reports whether the last sync was of other sources or revisions.
func (a application) changedSinceOperation() bool {
	result := a.operationState().Get("syncResult")
	revision := "revision"
	if a.hasSourceList() {
		revision = "revisions"
	}
	synced := essence(result.Get(revision))
	return synced != nil && !synced.Equal(essence(a.Get("status", "sync", revision))) ||
		cmp.Or(essence(result.Get("source")), essence(result.Get("sources"))) != nil && !a.hasSourcesOf(result)
}

// staleness says why the status may not describe the spec, or is empty. There is
// no observed generation to go by.
func (a application) staleness() string {
	compared := a.Get("status", "sync", "comparedTo")
	switch {
	case a.Get("metadata", "annotations", refreshAnnotation) != nil:
		return "a refresh is pending"
	case a.operationPending():
		return "an operation is pending"
	case !a.reconciledSinceOperation():
		return "not compared since the last operation"
	case !a.hasSourcesOf(compared) || !a.hasDestination(compared.Get("destination")):
		return "not compared with the current spec"
	}
	return ""
}

func (a application) hasSourceList() bool {
	return len(a.Get("spec", "sources").Items()) > 0 && a.Get("spec", "sourceHydrator") == nil
}

// sources returns the sources that count.
func (a application) sources() []*jsontree.Node {
	if a.hasSourceList() {
		return a.Get("spec", "sources").Children
	}
	if hydrator := a.Get("spec", "sourceHydrator"); hydrator != nil {
		from, source := hydrator.Get("syncSource"), &jsontree.Node{Kind: jsontree.Object}
		source.Set("repoURL", jsontree.NewString(cmp.Or(from.Get("repoURL").Scalar(), hydrator.Get("drySource", "repoURL").Scalar())))
		source.Set("path", jsontree.NewString(from.Get("path").Scalar()))
		source.Set("targetRevision", jsontree.NewString(from.Get("targetBranch").Scalar()))
		return []*jsontree.Node{source}
	}
	return []*jsontree.Node{a.Get("spec", "source")}
}

// hasSourcesOf compares the spec's sources with those in a record of the controller's.
func (a application) hasSourcesOf(record *jsontree.Node) bool {
	recorded := record.Get("sources").Items()
	if len(recorded) == 0 {
		recorded = []*jsontree.Node{record.Get("source")}
	}
	return slices.EqualFunc(a.sources(), recorded, func(x, y *jsontree.Node) bool { return essence(x).Equal(essence(y)) })
}

// hasDestination allows for the controller's filling in a cluster's address from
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

// essence returns a value without the zero values that the controller drops when
// it records one, or nil if nothing is left. It keeps Helm values as they are.
func essence(n *jsontree.Node) *jsontree.Node {
	switch {
	case n == nil || n.Kind == jsontree.Null:
		return nil
	case n.Kind == jsontree.Object && n.Name != "valuesObject":
		kept := &jsontree.Node{Kind: jsontree.Object}
		for _, member := range n.Children {
			if value := essence(member); value != nil {
				kept.Set(member.Name, value)
			}
		}
		n = kept
	case n.Kind == jsontree.Array:
		kept := &jsontree.Node{Kind: jsontree.Array}
		for _, item := range n.Children {
			kept.Children = append(kept.Children, cmp.Or(essence(item), &jsontree.Node{Kind: jsontree.Null, Text: "null"}))
		}
		n = kept
	}
	if len(n.Children) == 0 && (n.Text == "" || n.Kind != jsontree.String && (n.Text == "0" || n.Text == "false")) {
		return nil
	}
	return n
}

func (a application) summary() string {
	text := fmt.Sprintf("Application %q is %s and %s", a.Get("metadata", "name").Scalar(),
		cmp.Or(a.health(), "of unknown health"), cmp.Or(a.syncStatus(), "not compared"))
	if reason := a.staleness(); reason != "" {
		text += " (" + reason + ")"
	}
	return text
}
