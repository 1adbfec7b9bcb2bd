package naming

import (
	"strconv"
	"strings"
)

// scope is a set of identifiers that are taken.
type scope map[string]bool

func scopeOf(names string) scope {
	s := scope{}
	for name := range strings.FieldsSeq(names) {
		s[name] = true
	}
	return s
}

// claim takes the first free candidate or, failing that, the last with a number.
func (s scope) claim(candidates ...string) string {
	return s.claimWith(func(string) string { return "" }, candidates...)
}

// claimWith is claim for a name that brings a second one along, as a field does its getter.
func (s scope) claimWith(companion func(string) string, candidates ...string) string {
	last := candidates[len(candidates)-1]
	if end := last[len(last)-1]; '0' <= end && end <= '9' {
		last += "_"
	}
	for i := 0; ; i++ {
		name := last + strconv.Itoa(i-len(candidates)+2)
		if i < len(candidates) {
			name = candidates[i]
		}
		if s.take(name, companion(name)) {
			return name
		}
	}
}

// take claims both names or neither. The companion may be empty.
func (s scope) take(name, companion string) bool {
	if name == "" || s[name] || s[companion] {
		return false
	}
	s[name] = true
	if companion != "" {
		s[companion] = true
	}
	return true
}

func getter(field string) string { return "Get" + field }

const (
	// packageMembers are declared by every package.
	packageMembers = `AddToScheme GroupName ReadManifests SchemeBuilder SchemeGroupVersion WriteManifests`
	// structMembers are declared by every struct.
	structMembers = `DeepCopy DeepCopyInto MarshalJSON Unknown UnmarshalJSON`
	// rootMembers are declared or promoted by a kind's four types, and needed there.
	rootMembers = `APIVersion DeepCopyObject FieldPaths GroupVersionKind Input IsApplyConfiguration Kind
		ListMeta Metadata Object ObjectMeta SetGroupVersionKind TypeMeta Validate WithNamespace
		GetAPIVersion GetKind GetMetadata GetObjectKind GetObjectMeta`
	// metadataFields have a getter and a setter in metav1.Object.
	metadataFields = `Annotations CreationTimestamp DeletionGracePeriodSeconds DeletionTimestamp Finalizers GenerateName
		Generation Labels ManagedFields Name Namespace OwnerReferences ResourceVersion SelfLink UID`
)

func memberScope(isRoot bool) scope {
	members := scopeOf(structMembers)
	if isRoot {
		for name := range strings.FieldsSeq(rootMembers) {
			members[name] = true
		}
		for name := range strings.FieldsSeq(metadataFields) {
			members[name], members[getter(name)], members["Set"+name] = true, true, true
		}
	}
	return members
}
