package naming

import (
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/module"

	"github.com/crdgen/crdgen/internal/words"
)

// Exported returns an exported Go identifier for any text.
func Exported(text string) string { return exportedName(words.Name(text)) }

// exportedName mends a name that does not start with a capital.
func exportedName(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsUpper(first) {
		return "X" + name
	}
	return name
}

// kindName keeps a kind's own spelling, which its users know.
func kindName(kind string) string {
	var name strings.Builder
	for part := range strings.FieldsFuncSeq(kind, func(r rune) bool { return r == '-' }) {
		name.WriteString(words.UpperFirst(part))
	}
	return name.String()
}

// pluralName spells a resource's lower-case plural with its kind's capitals.
func pluralName(kind, plural string) string {
	kind, plural = kindName(kind), kindName(plural)
	shared := 0
	for shared < min(len(kind), len(plural)) && strings.EqualFold(kind[shared:shared+1], plural[shared:shared+1]) {
		shared++
	}
	if name := kind[:shared] + plural[shared:]; unicode.IsUpper(rune(name[0])) {
		return name
	}
	return Exported(plural)
}

// valueName returns the end of the name of an enum's constant.
func valueName(value string) string {
	if rest, negative := strings.CutPrefix(value, "-"); negative && rest != "" && unicode.IsDigit(rune(rest[0])) {
		return "Minus" + words.Name(rest)
	}
	if strings.Contains(value, "_") && value == strings.ToUpper(value) {
		value = strings.ToLower(value) // IN_PROGRESS reads better as InProgress
	}
	return words.Name(value)
}

// reservedFolders mean something to the go command or to the SDK's layout.
var reservedFolders = scopeOf(`crd crds internal testdata vendor
	go.mod go.sum go.work crdgen.lock crdgen.yaml generate.go`)

// folder returns the folder for a group or a version. An underscore, which neither
// can hold, marks one that Go or Windows would not take as it is.
func folder(name string) string {
	if !reservedFolders[name] && module.CheckImportPath("sdk/"+name) == nil {
		return name
	}
	label, _, _ := strings.Cut(name, ".")
	return label + "_" + name[len(label):]
}

func packageName(version string) string {
	name := strings.ReplaceAll(version, "-", "")
	if !token.IsIdentifier(name) || name == "main" || name == "init" || name == "documentation" {
		return "v" + name
	}
	return name
}
