package naming

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// promise sets a name aside before any type is named.
type promise struct {
	// site decides which shape may have the name. It is nil for a pinned type whose
	// first path is gone: then the first field that asks decides.
	site *site
}

// promiseGiven sets aside the names in the user's overrides, or in the preset's.
func (n *namer) promiseGiven(preset bool) {
	for _, r := range n.rules.named {
		if r.Preset != preset || n.promised[r.TypeName] != nil {
			continue
		}
		if n.scope.take(r.TypeName, "") {
			n.promised[r.TypeName] = &promise{r.site}
		} else if !preset {
			n.faults = append(n.faults, r.fault(fmt.Errorf("every package declares %s; choose another name", r.TypeName)))
		}
		if root := n.roots[r.TypeName]; root != nil && r.site.parent != nil && !preset && !n.isRenamed(root) {
			n.faults = append(n.faults, r.fault(fmt.Errorf("%s is the name of a kind; choose another name", r.TypeName)))
		}
	}
}

func (n *namer) isRenamed(root *site) bool {
	return slices.ContainsFunc(n.rules.named, func(r rule) bool { return r.site == root })
}

// promisePinned sets aside every name in the lock. What a user's override has taken
// is dropped from the pins, so that whatever is left in them can be used as it is.
func (n *namer) promisePinned() {
	names := slices.Sorted(maps.Keys(n.oldPins))
	for _, name := range names {
		s := n.resolveText(n.oldPins[name].Path)
		if n.scope.take(name, "") {
			n.promised[name] = &promise{s}
		}
		if s != nil && s.parent != nil && isTyped(s.schema) && n.pinnedClasses[n.class(s)] == "" {
			n.pinnedClasses[n.class(s)] = name
		}
	}
	usable := make(map[string]*ir.Pin, len(names))
	for _, name := range names {
		pin := *n.oldPins[name]
		pin.Derived, pin.Constants = n.takeAll(pin.Derived), n.takeAll(pin.Constants)
		// This one names a method of the client, so it is not in the package's scope.
		if accessor := n.oldPins[name].Derived[accessorRole]; accessor != "" {
			pin.Derived[accessorRole] = accessor
		}
		usable[name] = &pin
	}
	n.oldPins = usable
}

func (n *namer) takeAll(names map[string]string) map[string]string {
	taken := make(map[string]string, len(names))
	for _, key := range slices.Sorted(maps.Keys(names)) {
		if key != accessorRole && n.scope.take(names[key], "") {
			taken[key] = names[key]
		}
	}
	return taken
}

// keeps reports whether a name that was set aside can be the name of a site's type.
func (n *namer) keeps(name string, s *site) bool {
	p := n.promised[name]
	if p == nil {
		return false
	}
	if p.site == nil {
		p.site = s
	}
	if s.parent == nil || p.site.parent == nil {
		return p.site == s
	}
	return n.shapes.of(p.site.schema) == n.shapes.of(s.schema)
}
