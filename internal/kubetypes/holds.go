package kubetypes

import (
	"slices"

	"github.com/crdgen/crdgen/internal/ir"
)

// Loss says what the real type could not carry of a copy, as the end of a sentence about the type.
// It is empty if the type can stand in for the copy. What a CRD leaves free-form declares nothing to lose.
func (t *Type) Loss(s *ir.Schema) string { return t.lossAt("", s) }

func (t *Type) lossAt(prefix string, s *ir.Schema) string {
	for _, p := range s.Properties {
		f, known := t.fields[p.Name]
		if !known {
			return "has no field for " + prefix + p.Name
		}
		if loss := f.loss(prefix+p.Name, p.Schema); loss != "" {
			return loss
		}
		// A plain field with omitempty cannot send its zero, and the server would put the default there.
		isZeroLost := !f.required && slices.Contains([]string{"bool", "int32", "int64"}, f.scalar)
		hasOtherDefault := p.Default != "" && p.Default != "0" && p.Default != "false"
		if isZeroLost && len(f.collections) == 0 && (hasOtherDefault || s.Requires(p.Name)) {
			return "cannot send a zero for " + prefix + p.Name
		}
	}
	return ""
}

func (f field) loss(path string, s *ir.Schema) string {
	collections := f.collections
	for len(collections) > 0 && s.Form == collections[0] {
		s, collections = s.Elem, collections[1:]
	}
	switch {
	case s.Form == ir.FreeForm:
		return ""
	case len(collections) > 0:
	case f.elem != nil && s.Form == ir.Object && s.Elem == nil:
		return f.elem.lossAt(path+".", s)
	case f.elem == nil && holdsScalar(f.scalar, s):
		return ""
	}
	return "has another type for " + path
}

// scalarForms holds the forms that each of the table's scalars can read and write.
var scalarForms = map[string][]ir.Form{
	"bool":        {ir.Bool},
	"int32":       {ir.Int32, ir.Int64},
	"int64":       {ir.Int32, ir.Int64},
	"string":      {ir.String, ir.Time, ir.Bytes},
	"duration":    {ir.String},
	"time":        {ir.Time},
	"intorstring": {ir.IntOrString, ir.Quantity, ir.String, ir.Int32},
	"quantity":    {ir.IntOrString, ir.Quantity, ir.String},
}

func holdsScalar(scalar string, s *ir.Schema) bool {
	if scalar[0] == '*' {
		scalar = scalar[1:]
	}
	// Some tools write no format for a copy of an int32.
	return slices.Contains(scalarForms[scalar], s.Form) && (scalar != "int32" || s.Format != "int64")
}
