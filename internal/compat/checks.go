package compat

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/crdgen/crdgen/internal/ir"
)

// valueChanges compares two schemas, without what is below them.
func valueChanges(old, next *ir.Schema) []change {
	if old.Type != next.Type {
		widened := next.Type == ir.AnyType && next.Limits == ir.NoLimits && len(next.Properties) == 0 ||
			old.Type == ir.IntegerType && next.Type == ir.NumberType ||
			next.Type == ir.IntOrStringType && (old.Type == ir.IntegerType || old.Type == ir.StringType)
		message := transition("type", cmp.Or(string(old.Type), "any"), cmp.Or(string(next.Type), "any"))
		retyped := change{rule: TypeChanged, message: message, breaksObjects: !widened}
		return append([]change{retyped}, limitChanges(old.Limits, next.Limits)...)
	}
	var changes []change
	if old.Nullable != next.Nullable {
		message := map[bool]string{true: "now nullable", false: "no longer nullable"}[next.Nullable]
		changes = append(changes, change{rule: NullableChanged, message: message, breaksObjects: old.Nullable})
	}
	if old.Default != next.Default {
		changes = append(changes, change{
			rule:          DefaultChanged,
			message:       transition("default", old.Default, next.Default),
			breaksObjects: old.Default != "",
		})
	}
	if old.Atomic != next.Atomic || old.Set != next.Set || !slices.Equal(old.Keys, next.Keys) {
		// Either way, an apply now replaces what it merged, or the reverse.
		changes = append(changes, change{
			rule:          ListTypeChanged,
			message:       transition("merging", merging(old), merging(next)),
			breaksObjects: true,
		})
	}
	if was, is := undeclared(old), undeclared(next); was != is {
		changes = append(changes, change{
			rule:          OtherChanged,
			message:       "undeclared members were " + was + ", and are " + is,
			breaksObjects: is != "kept" && (was != "refused" || is == "checked"),
		})
	}
	if old.Resource != next.Resource {
		changes = append(changes, change{
			rule:          OtherChanged,
			message:       "x-kubernetes-embedded-resource changed",
			breaksObjects: true,
		})
	}
	return append(changes, limitChanges(old.Limits, next.Limits)...)
}

func merging(s *ir.Schema) string {
	switch {
	case s.Set:
		return "set"
	case len(s.Keys) > 0:
		return fmt.Sprintf("map by %q", s.Keys)
	case s.Atomic || s.Type == ir.ArrayType:
		return "atomic"
	}
	return "granular"
}

// undeclared says what the server does with the members that a schema does not name.
func undeclared(s *ir.Schema) string {
	switch {
	case s.Closed:
		return "refused"
	case s.Elem != nil && s.Type != ir.ArrayType:
		return "checked"
	case s.Open:
		return "kept"
	}
	return "dropped"
}

func limitChanges(old, next *ir.Limits) (changes []change) {
	if old == next {
		return nil
	}
	if old.Format != next.Format {
		wider := next.Format == "" || next.Format == "int64" || next.Format == "double"
		changes = append(changes, change{
			rule:          FormatChanged,
			message:       transition("format", quoted(old.Format), quoted(next.Format)),
			breaksObjects: !wider,
		})
	}
	if old.Pattern != next.Pattern {
		changes = append(changes, change{
			rule:          PatternChanged,
			message:       transition("pattern", quoted(old.Pattern), quoted(next.Pattern)),
			breaksObjects: next.Pattern != "",
		})
	}
	changes = slices.Concat(
		changes,
		enumChanges(old.Enum, next.Enum),
		boundsChanges(old, next),
		ruleChanges(old.Rules, next.Rules),
	)
	other := func(keyword string, equal, gone bool) {
		if !equal {
			changes = append(changes, change{rule: OtherChanged, message: keyword + " changed", breaksObjects: !gone})
		}
	}
	other("allOf", reflect.DeepEqual(old.AllOf, next.AllOf), next.AllOf == nil)
	other("anyOf", reflect.DeepEqual(old.AnyOf, next.AnyOf), next.AnyOf == nil)
	other("oneOf", reflect.DeepEqual(old.OneOf, next.OneOf), next.OneOf == nil)
	other("not", reflect.DeepEqual(old.Not, next.Not), next.Not == nil)
	other("a keyword that CRDs do not support", old.Other == next.Other, next.Other == "")
	return changes
}

func enumChanges(old, next []string) []change {
	if (len(old) == 0) != (len(next) == 0) {
		message := transition("enum", strings.Join(old, ", "), strings.Join(next, ", "))
		return []change{{rule: EnumChanged, message: message, breaksObjects: len(next) > 0}}
	}
	var changes []change
	if removed := missingFrom(next, old); len(removed) > 0 {
		changes = append(changes, change{
			rule:          EnumChanged,
			message:       "values removed: " + brief(strings.Join(removed, ", ")),
			breaksObjects: true,
		})
	}
	if added := missingFrom(old, next); len(added) > 0 {
		changes = append(changes, change{
			rule:    EnumChanged,
			message: "values added: " + brief(strings.Join(added, ", ")),
		})
	}
	return changes
}

func missingFrom(list, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), sets.New(list...).Has)
}

func ruleChanges(old, next []ir.Rule) (changes []change) {
	expressions := func(rules []ir.Rule) (list []string) {
		for _, rule := range rules {
			list = append(list, quoted(strings.TrimSpace(rule.Expression)))
		}
		return list
	}
	was, is := expressions(old), expressions(next)
	for _, added := range missingFrom(was, is) {
		changes = append(changes, change{
			rule:          CELRuleChanged,
			message:       transition("CEL rule", "", added),
			breaksObjects: true,
		})
	}
	for _, removed := range missingFrom(is, was) {
		changes = append(changes, change{rule: CELRuleChanged, message: transition("CEL rule", removed, "")})
	}
	return changes
}

// bound is a limit, which is absent if its text is empty. A greater tightness allows fewer values.
type bound struct {
	text      string
	tightness float64
	exclusive bool
}

func boundsOf(l *ir.Limits) map[string]bound {
	bounds := map[string]bound{}
	number := func(keyword string, value *float64, sign float64, exclusive bool) {
		if value != nil {
			text := strconv.FormatFloat(*value, 'f', -1, 64) + map[bool]string{true: " (exclusive)"}[exclusive]
			bounds[keyword] = bound{text, sign * *value, exclusive}
		}
	}
	number("minimum", l.Minimum, 1, l.ExclusiveMinimum)
	number("maximum", l.Maximum, -1, l.ExclusiveMaximum)
	number("multipleOf", l.MultipleOf, 1, false)
	count := func(noun string, least int64, most *int64) {
		if least > 0 {
			number("min"+noun, new(float64(least)), 1, false)
		}
		if most != nil {
			number("max"+noun, new(float64(*most)), -1, false)
		}
	}
	count("Length", l.MinLength, l.MaxLength)
	count("Items", l.MinItems, l.MaxItems)
	count("Properties", l.MinProperties, l.MaxProperties)
	return bounds
}

func boundsChanges(oldLimits, nextLimits *ir.Limits) (changes []change) {
	was, is := boundsOf(oldLimits), boundsOf(nextLimits)
	const keywords = "minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties"
	for keyword := range strings.FieldsSeq(keywords) {
		old, next := was[keyword], is[keyword]
		if old == next {
			continue
		}
		tighter := next.tightness > old.tightness || next.tightness == old.tightness && next.exclusive
		if keyword == "multipleOf" {
			tighter = math.Mod(old.tightness, next.tightness) != 0
		}
		changes = append(changes, change{
			rule:          BoundsChanged,
			message:       transition(keyword, old.text, next.text),
			breaksObjects: next.text != "" && (old.text == "" || tighter),
		})
	}
	return changes
}

func deprecationChange(old, next string) []change {
	switch {
	case old == "" && next != "":
		notice := brief(strings.Join(strings.Fields(next), " "))
		return []change{{rule: DeprecationChanged, message: "deprecated: " + notice, deprecates: true}}
	case old != "" && next == "":
		return []change{{rule: DeprecationChanged, message: "no longer deprecated"}}
	}
	return nil
}

// transition describes a change of a setting that is absent when empty.
func transition(setting, old, next string) string {
	switch {
	case old == "":
		return fmt.Sprintf("%s %s added", setting, brief(next))
	case next == "":
		return fmt.Sprintf("%s %s removed", setting, brief(old))
	}
	return fmt.Sprintf("%s changed from %s to %s", setting, brief(old), brief(next))
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

func brief(text string) string {
	if cut := fmt.Sprintf("%.200s", text); cut != text {
		return cut + "..."
	}
	return text
}
