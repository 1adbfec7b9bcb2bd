package compat

import "slices"

// Rule identifies a kind of change. The IDs are stable, for scripts to match on.
type Rule string

// The rules.
const (
	KindAdded             Rule = "KIND_ADDED"
	KindRemoved           Rule = "KIND_REMOVED"
	VersionAdded          Rule = "VERSION_ADDED"
	VersionRemoved        Rule = "VERSION_REMOVED"
	FieldAdded            Rule = "FIELD_ADDED"
	FieldRemoved          Rule = "FIELD_REMOVED"
	ScopeChanged          Rule = "SCOPE_CHANGED"
	SubresourceChanged    Rule = "SUBRESOURCE_CHANGED"
	StorageChanged        Rule = "STORAGE_CHANGED"
	TypeChanged           Rule = "TYPE_CHANGED"
	FormatChanged         Rule = "FORMAT_CHANGED"
	RequiredChanged       Rule = "REQUIRED_CHANGED"
	NullableChanged       Rule = "NULLABLE_CHANGED"
	DefaultChanged        Rule = "DEFAULT_CHANGED"
	EnumChanged           Rule = "ENUM_CHANGED"
	PatternChanged        Rule = "PATTERN_CHANGED"
	BoundsChanged         Rule = "BOUNDS_CHANGED"
	ListTypeChanged       Rule = "LIST_TYPE_CHANGED"
	CELRuleChanged        Rule = "CEL_RULE_CHANGED"
	DeprecationChanged    Rule = "DEPRECATION_CHANGED"
	GoTypeChanged         Rule = "GO_TYPE_CHANGED"
	TypeScriptTypeChanged Rule = "TYPESCRIPT_TYPE_CHANGED"
	OtherChanged          Rule = "OTHER_CHANGED"
)

// Rules lists them all.
var Rules = []Rule{
	KindAdded, KindRemoved, VersionAdded, VersionRemoved, FieldAdded, FieldRemoved, ScopeChanged,
	SubresourceChanged, StorageChanged, TypeChanged, FormatChanged, RequiredChanged, NullableChanged,
	DefaultChanged, EnumChanged, PatternChanged, BoundsChanged, ListTypeChanged, CELRuleChanged,
	DeprecationChanged, GoTypeChanged, TypeScriptTypeChanged, OtherChanged,
}

// Acceptance is a break that the user knows of.
type Acceptance struct {
	Rule Rule `json:"rule"`
	// Path is any of the finding's.
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Accept marks the findings that break something, and that one of the entries is for.
func Accept(findings []*Finding, accepted []Acceptance) {
	for _, f := range findings {
		for _, a := range accepted {
			if f.Breaks() && a.Rule == f.Rule && slices.Contains(f.allPaths, a.Path) {
				f.Accepted = a.Reason
			}
		}
	}
}

// Finding is one change.
type Finding struct {
	Rule       Rule   `json:"rule"`
	APIVersion string `json:"apiVersion"`
	// Path is the shallowest of the Paths that share the change through one type.
	Path    string `json:"path"`
	Paths   int    `json:"paths"`
	Message string `json:"message"`
	// BreaksObjects is set if an object that was valid may be refused, pruned or
	// read differently. One of the other two is set if code that compiled may no longer.
	BreaksObjects    bool `json:"breaksObjects"`
	BreaksGo         bool `json:"breaksGo"`
	BreaksTypeScript bool `json:"breaksTypeScript,omitempty"`
	// Accepted is the user's reason for putting up with the break, if they do.
	Accepted string `json:"accepted,omitempty"`

	// Symbols are what a programmer should look at, in the old package's names.
	Symbols []Symbol `json:"-"`
	// NewlyRequired is set if a literal of the symbol's struct now has to set it.
	NewlyRequired bool `json:"-"`

	allPaths []string
}

// Symbol is a field of a struct or, without a Field, a whole type.
type Symbol struct{ Type, Field string }

// Breaks reports whether the change breaks anything.
func (f *Finding) Breaks() bool { return f.BreaksObjects || f.BreaksGo || f.BreaksTypeScript }

// IsOpen reports whether the change breaks something, and is not accepted.
func (f *Finding) IsOpen() bool { return f.Breaks() && f.Accepted == "" }

// change is what a check knows of a finding.
type change struct {
	rule          Rule
	message       string
	breaksObjects bool
	breaksSource  bool
	newlyRequired bool
	// removesSubresource is set if clients lose the calls for status or scale.
	removesSubresource bool
	// altersStored is set if the server now prunes or defaults otherwise, which it does in a storage version too.
	altersStored bool
	// isUnseen is set for a change to a version that has no generated types.
	isUnseen bool
	// deprecates asks for a look at the uses, although nothing breaks.
	deprecates bool
}
