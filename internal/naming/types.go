package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// decl is a declared type: a struct or an enum.
type decl struct {
	name string
	// site is the first one that uses the type.
	site *site
	typ  *ir.Type
	// former is the pin of the type that this one is, or split from. It is never nil.
	former *ir.Pin
	// renamed is set unless former is the type's own, so that the names which are
	// made from the type's name do not carry over.
	renamed bool
	pin     *ir.Pin
	// spare is a name that was claimed along with the type's, for its Patch.
	spare  string
	values []string
}

// typeAt returns the Go type of a site, without what makes it optional. former is
// the name that the lock has for the declared type inside it.
func (n *namer) typeAt(s *site, former string) (t *ir.Type, loose bool) {
	if r, found := n.ruleAt(s, func(r rule) bool { return r.GoType != nil }); found {
		return &ir.Type{Form: ir.External, External: r.GoType}, s.reshaped
	}
	switch form := s.schema.Form; {
	case form == ir.List || form == ir.Map:
		inner := n.child(s, ir.Step{From: form})
		elem, loose := n.typeAt(inner, former)
		if inner.schema.Nullable && elem.Form != ir.FreeForm {
			elem = &ir.Type{Form: ir.Pointer, Elem: elem}
		}
		return &ir.Type{Form: form, Elem: elem}, loose || s.reshaped || s.schema.Type == ir.AnyType
	case form == ir.Object:
		return n.declAt(s, former, nil).typ, s.reshaped || s.schema.Type == ir.AnyType
	case canBeEnum(s.schema):
		r, marked := n.ruleAt(s, func(r rule) bool { return len(r.Values) > 0 })
		if marked {
			return n.declAt(s, former, r.Values).typ, s.reshaped
		}
		if _, named := n.ruleAt(s, func(r rule) bool { return r.TypeName != "" }); named || isTyped(s.schema) {
			return n.declAt(s, former, nil).typ, s.reshaped
		}
	}
	return &ir.Type{Form: s.schema.Form}, s.reshaped
}

// declAt finds or declares the type of a site.
func (n *namer) declAt(s *site, former string, values []string) *decl {
	c, split := n.class(s), class{former, n.shapes.of(s.schema)}
	c.label += strings.Join(values, "\x00")
	var d *decl
	for _, name := range []string{n.givenName(s, false), former, n.givenName(s, true), n.pinnedClasses[c]} {
		if n.keeps(name, s) {
			if d = n.byName[name]; d == nil {
				d = n.declare(name, s, former)
			}
			break
		}
	}
	if d == nil {
		d = cmp.Or(n.bySplit[split], n.byClass[c])
	}
	if d == nil {
		d = n.declareNew(s, former)
	}
	if n.byClass[c] == nil {
		n.byClass[c] = d
	}
	if former != "" && n.bySplit[split] == nil {
		n.bySplit[split] = d
	}
	for _, value := range values {
		if !slices.Contains(d.values, value) {
			d.values = append(d.values, value)
		}
	}
	return d
}

// declareNew names a type after its kind and its property, and adds parent
// properties while that name is taken.
func (n *namer) declareNew(s *site, former string) *decl {
	kind := n.kindDecl(s.resource).name
	var candidates []string
	name := ""
	for at := s; at.parent != nil; at = at.field().parent {
		name = at.label + name
		candidates = append(candidates, kind+name)
	}
	if s.field() != s {
		candidates = append(candidates, kind+name+"Item")
	}
	if s.schema.Form != ir.Object {
		return n.declare(n.scope.claim(candidates...), s, former)
	}
	d := n.declare(n.scope.claimWith(patchName, candidates...), s, former)
	d.spare = patchName(d.name)
	return d
}

func patchName(name string) string { return name + "Patch" }

func (n *namer) declare(name string, s *site, former string) *decl {
	d := &decl{name: name, site: s, pin: &ir.Pin{Path: s.path()}}
	if own := n.oldPins[name]; own != nil && n.promised[name] != nil {
		d.former = own
		// The first path stays first while it lasts, since it keeps the name in a split.
		if first := n.resolveText(own.Path); first != nil && n.keeps(name, first) && cmp.Or(n.givenName(first, false), name) == name {
			d.pin.Path = own.Path
		}
	} else {
		d.former, d.renamed = cmp.Or(n.oldPins[former], &ir.Pin{}), true
	}
	if s.schema.Form == ir.Object {
		strukt := &ir.Struct{Name: name, Path: d.pin.Path, Description: s.schema.Description, Schema: s.schema}
		d.typ, n.declOf[strukt] = &ir.Type{Form: ir.Object, Struct: strukt}, d
		if s.inStatus {
			n.statusQueue = append(n.statusQueue, d)
		} else {
			n.queue = append(n.queue, d)
		}
		if s.parent != nil {
			n.pkg.Structs = append(n.pkg.Structs, strukt)
		}
	} else {
		d.typ = &ir.Type{Form: s.schema.Form, Enum: &ir.Enum{Name: name, Form: s.schema.Form, Path: d.pin.Path}}
		n.pkg.Enums = append(n.pkg.Enums, d.typ.Enum)
	}
	n.byName[name], n.newPins[name], n.decls = d, d.pin, append(n.decls, d)
	return d
}

// derive returns the name that a type has in a role, and pins it.
func (n *namer) derive(d *decl, role, preferred string) string {
	name := d.pin.Derived[role]
	if name == "" && !d.renamed {
		name = d.former.Derived[role]
	}
	if name == "" && preferred == d.spare {
		name, d.spare = preferred, ""
	}
	if name == "" {
		name = n.scope.claim(preferred)
	}
	d.record(role, name)
	return name
}

func (d *decl) record(role, name string) {
	if d.pin.Derived == nil {
		d.pin.Derived = map[string]string{}
	}
	d.pin.Derived[role] = name
}
