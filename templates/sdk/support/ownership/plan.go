package ownership

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Plan is what an apply would do to one version of a stored object.
type Plan struct {
	// Conflicts lists the fields of others that it would change, without being forced.
	Conflicts []Conflict
	// Overrides is set if it changes what the program's other calls wrote, which the
	// server takes for a conflict unless it is forced.
	Overrides bool
	// Rewrites is set if the server's merge would not give [Plan.Result].
	Rewrites bool
	// Removes is set if a stored value goes.
	Removes bool

	merged *jsontree.Node
	// claims are those that the others keep, followed by the writer's new one.
	claims claims
	// unreadable holds, by name, the fields of the foreign records of other API versions.
	unreadable map[string]*jsontree.Node
}

// Conflict is a field that someone else holds.
type Conflict struct{ Owner, Path string }

// Plan merges a configuration into a stored object. Where a [Rewriter] has only respelled a
// value, the configuration takes on that spelling.
func (w Writer) Plan(stored, configuration *jsontree.Node) *Plan {
	apiVersion := configuration.Get("apiVersion").Scalar()
	all, takesOver := w.claimsOn(stored, configuration)
	if len(all) == 0 {
		// The server gives an object without records to this manager.
		unknown := newRecord("before-first-apply", metav1.ManagedFieldsOperationUpdate, apiVersion)
		_, everything := w.merge(new(Plan), nil, nil, stored)
		all = claims{{unknown, foreign, everything}}
	}

	plan := &Plan{Rewrites: takesOver, unreadable: map[string]*jsontree.Node{}}
	var held *fields
	plan.merged, held = w.merge(plan, all, stored, configuration)
	own := newRecord(w.Manager, metav1.ManagedFieldsOperationApply, apiVersion)
	own.Set("time", jsontree.NewString(time.Now().UTC().Format(time.RFC3339)))
	plan.claims = append(all.of(foreign, sibling, respelled, outputOnly), claim{own, applied, held})
	for _, c := range all.of(foreign) {
		if c.record.apiVersion() != apiVersion && !w.Force {
			plan.unreadable[c.record.String()] = c.record.Get("fieldsV1")
		}
	}
	return plan
}

// unrecorded is the metadata that the server leaves out of every record.
var unrecorded = []string{
	"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields",
}

func (w Writer) merge(plan *Plan, all claims, stored, configuration *jsontree.Node) (*jsontree.Node, *fields) {
	m := merger{plan: plan, writer: w}
	merged, held := m.merge(&place{schema: w.Schema, claims: all}, stored, configuration)
	plan.Removes = m.removals > 0
	held.take("apiVersion")
	held.take("kind")
	if metadata := held.child(memberStep + "metadata"); metadata != nil {
		for _, name := range unrecorded {
			metadata.take(name)
		}
	}
	return merged, held
}

// Result returns the object as the apply should leave it, records included.
func (p *Plan) Result() *jsontree.Node {
	var records []record
	fieldsOf := map[string]*fields{}
	// From the end, so that the writer's new record replaces its old one.
	for _, c := range slices.Backward(p.claims) {
		name := c.record.String()
		if fieldsOf[name] == nil {
			records, fieldsOf[name] = append(records, c.record), new(fields)
		}
		fieldsOf[name].addAll(c.fields)
	}
	entries := &jsontree.Node{Kind: jsontree.Array}
	for _, r := range records {
		if held := fieldsOf[r.String()]; !held.empty() {
			entries.Children = append(entries.Children, r.with(held))
		}
	}
	p.merged.Get("metadata").Set("managedFields", entries)
	return p.merged
}

// NeedsRehearsal reports whether the plan may have missed a conflict that the server
// will not catch. A record of another API version may know a field by another path.
func (p *Plan) NeedsRehearsal() bool {
	return len(p.unreadable) > 0 && (p.Overrides || p.Rewrites)
}

// ConflictsIn returns the conflicts that the result of a dry run shows. The server has
// converted the object for each record, and taken the changed fields out of it.
func (p *Plan) ConflictsIn(rehearsed *jsontree.Node) []Conflict {
	after := map[string]*jsontree.Node{}
	for _, r := range recordsOf(rehearsed) {
		after[r.String()] = r.Get("fieldsV1")
	}
	var conflicts []Conflict
	for name, before := range p.unreadable {
		for _, path := range lostPaths(new(place), parseFields(before), parseFields(after[name])) {
			conflicts = append(conflicts, Conflict{Owner: name, Path: path})
		}
	}
	return conflicts
}

func lostPaths(at *place, before, after *fields) (paths []string) {
	if before.itself && (after == nil || !after.itself) {
		return []string{at.String()}
	}
	for step, child := range before.children {
		paths = append(paths, lostPaths(&place{parent: at, step: step}, child, after.child(step))...)
	}
	return paths
}
