package naming

import (
	"errors"
	"fmt"
	"maps"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
)

// Rename edits the pins that [Name] returned for the packages, as the overrides by type ask. It reports
// whether any changed. The packages then have to be built and named again, under those pins.
func Rename(packages []*graph.Package, pins ir.Pins, overrides []ir.TypeOverride) (changed bool, _ error) {
	var faults []error
	for _, pkg := range packages {
		for _, o := range overrides {
			d := pkg.Find(o)
			if d == nil || o.NewName == "" || d.Name() == o.NewName {
				continue
			}
			if isTaken(pkg, pins[pkg.APIVersion()], o.NewName) {
				faults = append(faults, fmt.Errorf("the override of the type %s: %s has another use for the name %s",
					o.Type, pkg.APIVersion(), o.NewName))
				continue
			}
			changed = renamePin(pins[pkg.APIVersion()], o.Type, o.NewName) || changed
		}
	}
	return changed, errors.Join(faults...)
}

func isTaken(pkg *graph.Package, pins map[string]*ir.Pin, name string) bool {
	n := newNamer(pkg)
	n.grantLocked(pins)
	return n.scope[name]
}

// renamePin drops the names that were made from the old one, so that they follow the new.
func renamePin(pins map[string]*ir.Pin, old, next string) (found bool) {
	pin := pins[old]
	if pin == nil {
		return false
	}
	delete(pins, old)
	pins[next], pin.Constants = pin, nil
	maps.DeleteFunc(pin.Derived, func(key, _ string) bool { return key != ir.DerivedAccessor })
	for _, holder := range pins {
		for key := range holder.Fields {
			if name, typeName, _ := holder.Field(key); typeName == old {
				holder.SetField(key, name, next)
			}
		}
	}
	return true
}
