package ownership

import (
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// record is one entry of an object's managedFields.
type record struct{ *jsontree.Node }

func recordsOf(object *jsontree.Node) []record {
	var records []record
	for _, entry := range object.Get("metadata", "managedFields").Items() {
		records = append(records, record{entry})
	}
	return records
}

func newRecord(manager string, operation metav1.ManagedFieldsOperationType, apiVersion string) record {
	entry := &jsontree.Node{Kind: jsontree.Object}
	entry.Set("manager", jsontree.NewString(manager))
	entry.Set("operation", jsontree.NewString(string(operation)))
	entry.Set("apiVersion", jsontree.NewString(apiVersion))
	entry.Set("fieldsType", jsontree.NewString("FieldsV1"))
	return record{entry}
}

func (r record) manager() string { return r.Get("manager").Scalar() }

func (r record) apiVersion() string { return r.Get("apiVersion").Scalar() }

func (r record) subresource() string { return r.Get("subresource").Scalar() }

func (r record) isApply() bool {
	return r.Get("operation").Scalar() == string(metav1.ManagedFieldsOperationApply)
}

// isApplyBy reports whether this is the manager's record of applying the object itself.
func (r record) isApplyBy(manager string) bool {
	return r.manager() == manager && r.subresource() == "" && r.isApply()
}

// isUpdateBy reports whether this is the manager's record of any other write to the object itself.
func (r record) isUpdateBy(manager string) bool {
	return r.manager() == manager && r.subresource() == "" && !r.isApply()
}

// String names the record as the server's conflicts do. No two records have one name.
func (r record) String() string {
	name := strconv.Quote(r.manager())
	if r.subresource() != "" {
		name += " with subresource " + strconv.Quote(r.subresource())
	}
	if !r.isApply() {
		name += " using " + r.apiVersion()
	}
	return name
}

// with returns a copy of the entry that holds the given fields.
func (r record) with(held *fields) *jsontree.Node {
	entry := &jsontree.Node{Kind: jsontree.Object, Children: slices.Clone(r.Children)}
	entry.Set("fieldsV1", held.tree())
	return entry
}

// standing says what a write may do to the fields of a record.
type standing uint8

const (
	// foreign fields are someone else's. Changing them is a conflict.
	foreign standing = iota
	// sibling fields come from the program's other calls. They may be changed, and stay otherwise.
	sibling
	// adopted fields count as applied by this manager, although the server does not know that.
	adopted
	// applied fields are what this manager applied before.
	applied
	// respelled fields were written by this program, and then again by a [Rewriter].
	respelled
	// outputOnly fields are beyond an input's reach. They go only with the value that holds them.
	outputOnly
)

// claim is what a record holds of one value.
type claim struct {
	record   record
	standing standing
	*fields
}

// claims lists everyone who holds a value, or something inside it.
type claims []claim

// below returns the claims on a child.
func (all claims) below(step string) claims {
	var inner claims
	for _, c := range all {
		if c.fields = c.child(step); !c.empty() {
			inner = append(inner, c)
		}
	}
	return inner
}

// of returns the claims that have one of the standings.
func (all claims) of(standings ...standing) claims {
	var picked claims
	for _, c := range all {
		if slices.Contains(standings, c.standing) {
			picked = append(picked, c)
		}
	}
	return picked
}

func (all claims) has(standings ...standing) bool { return len(all.of(standings...)) > 0 }

func (all claims) holdItself() bool {
	return slices.ContainsFunc(all, func(c claim) bool { return c.itself })
}

func (all claims) holdChildren() bool {
	return slices.ContainsFunc(all, func(c claim) bool { return len(c.children) > 0 })
}

// release makes every record let go of the value.
func (all claims) release() {
	for _, c := range all {
		*c.fields = fields{}
	}
}
