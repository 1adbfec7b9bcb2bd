package ownership

import (
	"slices"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// merger lays a configuration over a stored object, and notes what it finds in the plan.
type merger struct {
	plan   *Plan
	writer Writer
	// removals counts the values that were removed so far.
	removals int
}

// merge returns what becomes of a value that the configuration has, and the fields
// that applying it holds. stored is nil for a new value.
func (m *merger) merge(at *place, stored, wanted *jsontree.Node) (*jsontree.Node, *fields) {
	if stored != nil && stored.Kind != wanted.Kind {
		// The server does not see a conflict with the children of a value that changes type.
		m.plan.Rewrites = m.plan.Rewrites || len(stored.Children) > 0
		m.overwrite(at)
		stored, at.claims = nil, nil
	}
	// The server drops empty labels, but not the record of them, which is nothing to conflict over.
	m.plan.Overrides = m.plan.Overrides || stored == nil && at.claims.has(foreign, sibling, adopted)
	example := wanted
	if stored != nil {
		example = stored
	}
	l := at.layoutOf(example)
	if l == nil {
		if m.isRespelling(at, wanted, stored) {
			*wanted = *stored
		} else if stored != nil && !stored.Equal(wanted) {
			m.overwrite(at)
		}
		return wanted, &fields{itself: true}
	}

	removalsBefore := m.removals
	merged, held := m.mergeChildren(at, l, stored, wanted)
	held.itself = at.entry || wanted.Kind == jsontree.Object && len(wanted.Children) == 0
	// Where no child is held, the server turns the value into null or removes it.
	emptied := m.removals > removalsBefore || !held.itself && at.claims.has(applied)
	if emptied && len(held.children) == 0 {
		m.plan.Rewrites = true
	}
	return merged, held
}

// mergeChildren puts the wanted children in their own order, and leaves the others
// where they are, as the server does.
func (m *merger) mergeChildren(at *place, l *layout, stored, wanted *jsontree.Node) (*jsontree.Node, *fields) {
	storedSteps := make([]string, len(stored.Items()))
	storedByStep := make(map[string]*jsontree.Node, len(storedSteps))
	for i, child := range stored.Items() {
		storedSteps[i] = l.stepTo(stored, child)
		storedByStep[storedSteps[i]] = child
	}

	held := new(fields)
	results := make([]*jsontree.Node, len(wanted.Children))
	position := make(map[string]int, len(results))
	var shared []int // the positions of the wanted children that are stored too
	for i, child := range wanted.Children {
		step := l.stepTo(wanted, child)
		var childFields *fields
		results[i], childFields = m.merge(at.child(l, step), storedByStep[step], child)
		held.add(step, childFields)
		position[step] = i
		if storedByStep[step] != nil {
			shared = append(shared, i)
		}
	}

	merged := &jsontree.Node{Kind: wanted.Kind, Name: wanted.Name}
	placed := 0
	for i, child := range stored.Items() {
		if wantedAt, isWanted := position[storedSteps[i]]; !isWanted {
			kept := child
			if childAt := at.child(l, storedSteps[i]); !m.isRespelling(childAt, nil, child) {
				kept = m.trim(childAt, child)
			}
			if kept != nil {
				merged.Children = append(merged.Children, kept)
			}
		} else if len(shared) > 0 && shared[0] == wantedAt {
			merged.Children = append(merged.Children, results[placed:wantedAt+1]...)
			placed, shared = wantedAt+1, shared[1:]
		}
	}
	merged.Children = append(merged.Children, results[placed:]...)
	return merged, held
}

// isRespelling reports whether the stored value is only the rewriter's spelling of the wanted one.
// Writing it again would change the object on every apply.
func (m *merger) isRespelling(at *place, wanted, stored *jsontree.Node) bool {
	return stored != nil && at.claims.has(respelled) && m.writer.Rewriter.Respells(wanted, stored)
}

// overwrite notes that a value is replaced or removed, whoever holds it.
func (m *merger) overwrite(at *place) {
	if !m.writer.Force {
		for _, c := range at.claims.of(foreign) {
			if !c.empty() {
				m.plan.Conflicts = append(m.plan.Conflicts, Conflict{Owner: c.record.String(), Path: at.String()})
			}
		}
	}
	m.plan.Overrides = m.plan.Overrides || at.claims.has(sibling, adopted, respelled)
	at.claims.release()
}

// trim returns what is left of a value that the configuration lacks, or nil. The
// writer's own part of it goes, and what others hold stays.
func (m *merger) trim(at *place, stored *jsontree.Node) *jsontree.Node {
	ours, others := at.claims.of(applied, adopted), at.claims.of(foreign, sibling)
	// A respelled value may have come from whoever made the object that holds it.
	if m.writer.Whole && !at.parent.claims.of(foreign).holdItself() {
		ours = append(ours, at.claims.of(respelled)...)
	} else {
		others = append(others, at.claims.of(respelled)...)
	}
	if len(ours) == 0 {
		return stored
	}
	if len(others) == 0 {
		// The server takes any record but the manager's own for a reason to keep the value.
		m.plan.Rewrites = m.plan.Rewrites || at.claims.has(adopted, respelled, outputOnly)
		return m.remove(at)
	}
	l := at.layoutOf(stored)
	if l == nil {
		return stored
	}

	removalsBefore := m.removals
	left, standsAlone := m.trimChildren(at, l, stored)
	// The server might keep too little of such a value, or leave null in its place.
	m.plan.Rewrites = m.plan.Rewrites || m.removals > removalsBefore || at.claims.has(applied)
	stillHeld := slices.ContainsFunc(others, func(c claim) bool { return !c.empty() })
	if standsAlone && stillHeld {
		return left
	}
	if len(left.Children) == 0 {
		// Nothing that anyone wrote is left in it, so there is nothing to conflict over.
		at.claims.release()
	}
	m.plan.Rewrites = true
	return m.remove(at)
}

// trimChildren also reports whether what is left makes sense by itself. It does not if a
// required member has gone, or if it is a list item that only the writer asked for.
func (m *merger) trimChildren(at *place, l *layout, stored *jsontree.Node) (left *jsontree.Node, standsAlone bool) {
	isItem := strings.HasPrefix(at.step, keysStep)
	standsAlone = !isItem || at.claims.of(foreign, sibling).holdItself() || !at.claims.of(applied, adopted).holdItself()
	var keys []string
	if isItem {
		keys = at.parent.layoutOf(&jsontree.Node{Kind: jsontree.Array}).keys
	}
	left = &jsontree.Node{Kind: stored.Kind, Name: stored.Name}
	for _, child := range stored.Children {
		kept := child
		if !slices.Contains(keys, child.Name) {
			kept = m.trim(at.child(l, l.stepTo(stored, child)), child)
		}
		if kept != nil {
			left.Children = append(left.Children, kept)
		} else if l.requires(child.Name) {
			standsAlone = false
		}
	}
	return left, standsAlone
}

func (m *merger) remove(at *place) *jsontree.Node {
	m.removals++
	m.overwrite(at)
	return nil
}
