package openapi

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

const digits = "-0123456789"

// firstBytes holds what the JSON of each type can start with.
var firstBytes = map[ir.JSONType]string{
	ir.BooleanType: "tf", ir.IntegerType: digits, ir.NumberType: digits, ir.StringType: `"`,
	ir.IntOrStringType: digits + `"`, ir.ArrayType: "[", ir.ObjectType: "{",
}

func knownType(t ir.JSONType) bool { return firstBytes[t] != "" }

func fitsType(json string, t ir.JSONType) bool {
	return !knownType(t) || strings.Contains(firstBytes[t], json[:1])
}

// assignForm says what sort of data a schema describes. It leaves the zero Form, free-form,
// where the schema does not settle that.
func (w *walker) assignForm(p *props, s *ir.Schema) {
	switch s.Type {
	case ir.BooleanType:
		s.Form = ir.Bool
	case ir.IntegerType:
		s.Form = integerForm(s)
	case ir.NumberType:
		s.Form = ir.Float
	case ir.StringType:
		s.Form = stringForm(s)
	case ir.IntOrStringType:
		s.Form = ir.IntOrString
		if strings.Contains(s.Pattern, "[KMGTPE]i") {
			s.Form = ir.Quantity
		}
	case ir.ArrayType:
		if s.Form = ir.List; s.Elem == nil {
			w.path.Steps = append(w.path.Steps, ir.Step{From: ir.List})
			w.fallBack("the list has no single schema for its items")
			w.path.Steps = w.path.Steps[:len(w.path.Steps)-1]
			s.Elem = anyValue()
		}
	case ir.ObjectType:
		w.assignObjectForm(p, s)
	case ir.AnyType:
		w.assignUntypedForm(p, s)
	default:
		w.fallBack(fmt.Sprintf("type %q is unknown", s.Type))
		s.Type, s.Open = ir.AnyType, true
	}
}

// integerForm distrusts a format of int32 that the schema's own numbers contradict.
func integerForm(s *ir.Schema) ir.Form {
	if s.Format != "int32" {
		return ir.Int64
	}
	beyond := func(bound *float64) bool { return bound != nil && (*bound < math.MinInt32 || *bound > math.MaxInt32) }
	spelledBeyond := func(text string) bool {
		value, _ := strconv.ParseFloat(text, 64)
		return beyond(&value)
	}
	if beyond(s.Minimum) || beyond(s.Maximum) || spelledBeyond(s.Default) ||
		slices.ContainsFunc(s.Enum, spelledBeyond) {
		s.Format = "int64"
		return ir.Int64
	}
	return ir.Int32
}

func stringForm(s *ir.Schema) ir.Form {
	switch {
	case len(s.Enum) > 0:
	case s.Format == "date-time" || s.Format == "datetime":
		return ir.Time
	case s.Format == "byte":
		return ir.Bytes
	}
	return ir.String
}

func (w *walker) assignObjectForm(p *props, s *ir.Schema) {
	hasOwn := slices.ContainsFunc(s.Properties, func(p ir.Property) bool { return !s.Resource || !ir.IsHeader(p.Name) })
	switch {
	case hasOwn:
		s.Form = ir.Object
		if s.Resource {
			addHeader(s)
		}
	case s.Resource:
	case s.Elem != nil:
		s.Form = ir.Map
	case len(p.PatternProperties) > 0:
		w.fallBack("CRDs do not support patternProperties")
		s.Open = true
	case !s.Open:
		// An empty struct, so that gaining a field is not a change of type.
		s.Form = ir.Object
	}
}

// addHeader declares what an embedded resource has without saying so.
func addHeader(s *ir.Schema) {
	metadata := s.Property("metadata")
	var missing []ir.Property
	for _, name := range []string{"apiVersion", "kind"} {
		if s.Property(name) == nil {
			missing = append(missing, ir.Property{
				Name:   name,
				Schema: &ir.Schema{Form: ir.String, Type: ir.StringType, Limits: ir.NoLimits},
			})
		}
	}
	if metadata == nil {
		missing = append(missing, ir.Property{
			Name:   "metadata",
			Schema: &ir.Schema{Type: ir.ObjectType, Open: true, Limits: ir.NoLimits},
		})
	} else if len(metadata.Properties) == 0 {
		metadata.Form, metadata.Open = ir.FreeForm, true
	}
	s.Properties = append(s.Properties, missing...)
	sortProperties(s)
}

func (w *walker) assignUntypedForm(p *props, s *ir.Schema) {
	switch {
	case len(s.Properties) > 0:
		s.Form = ir.Object
	case p.Items != nil && p.Items.Schema != nil && !s.Open:
		s.Form = ir.List
	case p.AdditionalProperties != nil && s.Elem != nil && !s.Open:
		s.Form = ir.Map
	case isIntOrString(p.AnyOf) || isIntOrString(p.OneOf):
		s.Form, s.Type = ir.IntOrString, ir.IntOrStringType
	case p.Ref != nil:
		w.fallBack("CRDs do not support $ref")
		s.Open = true
	case !s.Open:
		w.fallBack("the schema has no type")
		s.Open = true
	}
}

// isIntOrString recognizes the idiom that spells out x-kubernetes-int-or-string.
func isIntOrString(branches []props) bool {
	return len(branches) == 2 && (branches[0].Type == "integer" && branches[1].Type == "string" ||
		branches[0].Type == "string" && branches[1].Type == "integer")
}
