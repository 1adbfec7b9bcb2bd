package argocd

import (
	"slices"

	"github.com/crdgen/crdgen/templates/sdk/crd/typed"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/ownership"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// Argo CD's controllers write a whole object back through their Go structs. That drops zero
// values and adds empty structs, and makes the controller the owner of each list around them.

// ForApplications returns a connection whose applies allow for the application controller.
func ForApplications(connection *typed.Connection) *typed.Connection {
	return withRewriter(connection, applicationController)
}

// ForApplicationSets returns a connection whose applies allow for the ApplicationSet controller.
// That takes its name from its binary, which is plain "argocd" outside Argo CD's image.
func ForApplicationSets(connection *typed.Connection) *typed.Connection {
	return withRewriter(connection, "argocd-applicationset-controller", "argocd")
}

func withRewriter(connection *typed.Connection, managers ...string) *typed.Connection {
	rewriter := &ownership.Rewriter{Managers: managers, Respells: respells}
	return (*typed.Connection)((*remote.Connection)(connection).WithRewriter(rewriter))
}

// respells reports whether stored is sure to mean what wanted does. Either may be absent.
// When in doubt it says no, which only costs writing the value again.
func respells(wanted, stored *jsontree.Node) bool {
	switch {
	case wanted == nil:
		return isFiller(stored)
	case stored == nil:
		return wanted.Kind != jsontree.Object && isZero(wanted) && !slices.Contains(keepsItsZero, wanted.Name)
	case wanted.Name == "project" && wanted.Text == "" && stored.Text == "default":
		return true
	case wanted.Kind != stored.Kind || slices.Contains(opaque, wanted.Name) || wanted.Name == "input":
		return wanted.Equal(stored)
	case wanted.Kind == jsontree.Array:
		return slices.EqualFunc(wanted.Children, stored.Children, respells)
	case wanted.Kind != jsontree.Object:
		return wanted.Equal(stored)
	}
	for _, member := range slices.Concat(wanted.Children, stored.Children) {
		if !respells(wanted.Get(member.Name), stored.Get(member.Name)) {
			return false
		}
	}
	return true
}

// keepsItsZero lists the members for which Argo CD tells zero from absent.
var keepsItsZero = []string{
	"allowEmpty", "array", "count", "enabled", "factor", "prune", "requeueAfterSeconds",
	"revisionHistoryLimit", "selfHeal", "string",
}

// fillers lists the members that Argo CD's structs write even when they are empty.
var fillers = []string{
	"destination", "input", "jsonnet", "labelSelector", "metadata", "project", "selector", "spec", "template",
}

func isFiller(n *jsontree.Node) bool {
	holdsMore := slices.ContainsFunc(n.Children, func(child *jsontree.Node) bool { return !isFiller(child) })
	return slices.Contains(fillers, n.Name) && n.Text == "" && !holdsMore
}
