package compat

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/shapes"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// limits are a schema's, less the keywords that a server ignores for the values in question.
type limits struct {
	ir.Limits
	// checkedFormat is the format, if the server checks it.
	checkedFormat string
}

// limitsOn returns the limits of a schema that apply to the values of one type.
func limitsOn(s *ir.Schema, t ir.JSONType) limits {
	l := limits{Limits: *s.Limits}
	if s.Limits == ir.NoLimits {
		return l
	}
	can := func(types ...ir.JSONType) bool { return t == ir.AnyType || slices.Contains(types, t) }
	if !can(ir.StringType, ir.IntOrStringType) {
		l.Pattern, l.MinLength, l.MaxLength = "", 0, nil
	} else if validate.ChecksFormat(l.Format) {
		l.checkedFormat = strings.ReplaceAll(l.Format, "-", "")
	} else if l.Format == "password" && t != ir.StringType {
		// Any string is a password, but a number or an object is not.
		l.checkedFormat = l.Format
	}
	if !can(ir.IntegerType, ir.NumberType, ir.IntOrStringType) {
		l.Minimum, l.Maximum, l.MultipleOf = nil, nil, nil
	} else if s.Type == ir.IntegerType && l.Format == "int32" || s.Type == ir.NumberType && l.Format == "float" {
		l.checkedFormat = l.Format
	}
	if !can(ir.ArrayType) {
		l.MinItems, l.MaxItems = 0, nil
	}
	if !can(ir.ObjectType) {
		l.MinProperties, l.MaxProperties = 0, nil
	}
	if t == ir.IntegerType {
		includeBound(&l.Minimum, &l.ExclusiveMinimum, 1)
		includeBound(&l.Maximum, &l.ExclusiveMaximum, -1)
	}
	return l
}

// includeBound respells an exclusive bound on integers as the inclusive one that says the same.
func includeBound(bound **float64, exclusive *bool, step float64) {
	if *bound != nil && *exclusive && **bound == math.Trunc(**bound) && math.Abs(**bound) < 1<<53 {
		*bound, *exclusive = new(**bound+step), false
	}
}

func (o objectPass) limitChanges(old, next limits) (changes []change) {
	if old.Format != next.Format || old.checkedFormat != next.checkedFormat {
		// A rule sees a string of some formats as a time, a duration or bytes.
		narrows := next.checkedFormat != "" || len(next.Rules) > 0
		changes = append(changes, change{
			rule:          FormatChanged,
			message:       transition("format", quoted(old.Format), quoted(next.Format)),
			breaksObjects: old.checkedFormat != next.checkedFormat && narrows,
		})
	}
	if old.Pattern != next.Pattern {
		changes = append(changes, change{
			rule:          PatternChanged,
			message:       transition("pattern", quoted(old.Pattern), quoted(next.Pattern)),
			breaksObjects: next.Pattern != "",
		})
	}
	return slices.Concat(
		changes,
		enumChanges(old.Enum, next.Enum),
		boundsChanges(&old.Limits, &next.Limits),
		ruleChanges(old.Rules, next.Rules),
		o.branchChanges(&old.Limits, &next.Limits),
	)
}

// branchChanges does not mind the order of branches. It does not look inside one.
func (o objectPass) branchChanges(old, next *ir.Limits) (changes []change) {
	compare := func(keyword string, old, next []*ir.Schema, widens func(was, is sets.Set[shapes.Shape]) bool) {
		if was, is := o.shapes.OfAll(old), o.shapes.OfAll(next); !slices.Equal(was, is) {
			narrows := len(is) > 0 && !widens(sets.New(was...), sets.New(is...))
			changes = append(changes, change{rule: OtherChanged, message: keyword + " changed", breaksObjects: narrows})
		}
	}
	never := func(_, _ sets.Set[shapes.Shape]) bool { return false }
	compare("allOf", old.AllOf, next.AllOf, sets.Set[shapes.Shape].IsSuperset)
	compare("anyOf", old.AnyOf, next.AnyOf, func(was, is sets.Set[shapes.Shape]) bool {
		return len(was) > 0 && is.IsSuperset(was)
	})
	compare("oneOf", old.OneOf, next.OneOf, never)
	if old.Not != nil || next.Not != nil {
		compare("not", []*ir.Schema{old.Not}, []*ir.Schema{next.Not}, never)
	}
	if old.Other != next.Other {
		const message = "a keyword that CRDs do not support changed"
		changes = append(changes, change{rule: OtherChanged, message: message, breaksObjects: next.Other != ""})
	}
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

// ruleChanges goes by what decides whether a rule holds. Its other attributes only word a refusal.
func ruleChanges(old, next []ir.Rule) (changes []change) {
	lacking := func(rules, others []ir.Rule) []ir.Rule {
		return slices.DeleteFunc(slices.Clone(rules), func(rule ir.Rule) bool {
			return slices.ContainsFunc(others, func(other ir.Rule) bool { return sameRule(rule, other) })
		})
	}
	for _, added := range lacking(next, old) {
		message := transition("CEL rule", "", spellRule(added))
		changes = append(changes, change{rule: CELRuleChanged, message: message, breaksObjects: true})
	}
	for _, removed := range lacking(old, next) {
		changes = append(changes, change{rule: CELRuleChanged, message: transition("CEL rule", spellRule(removed), "")})
	}
	return changes
}

func spellRule(rule ir.Rule) string {
	if rule.OptionalOldSelf {
		return "with optionalOldSelf " + quoted(strings.TrimSpace(rule.Expression))
	}
	return quoted(strings.TrimSpace(rule.Expression))
}

// celToken matches a string, a comment, a word or any other character but a space.
var celToken = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//[^\n]*|\w+|\S`)

// sameRule does not mind how a rule is wrapped or spaced.
func sameRule(a, b ir.Rule) bool {
	return a.OptionalOldSelf == b.OptionalOldSelf && (a.Expression == b.Expression ||
		slices.Equal(celToken.FindAllString(a.Expression, -1), celToken.FindAllString(b.Expression, -1)))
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
