package ir

// Language is what an SDK is written in. The zero value stands for Go.
type Language string

// The languages.
const (
	Go         Language = "go"
	TypeScript Language = "typescript"
	// Pulumi is TypeScript with resource classes.
	Pulumi Language = "pulumi"
)

// Languages lists them all.
var Languages = []Language{Go, TypeScript, Pulumi}

// IsTypeScript reports whether the SDK's files are TypeScript.
func (l Language) IsTypeScript() bool { return l == TypeScript || l == Pulumi }

func (l Language) String() string {
	if l == "" {
		return string(Go)
	}
	return string(l)
}
