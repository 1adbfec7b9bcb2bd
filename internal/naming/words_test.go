package naming

import "testing"

func TestWords(t *testing.T) {
	for _, c := range []struct {
		name  func(string) string
		cases map[string]string
	}{
		{Exported, map[string]string{
			"repoUrl": "RepoURL", "jsonPointers": "JSONPointers", "scmProvider": "SCMProvider", "apiVersions": "APIVersions",
			"externalIPs": "ExternalIPs", "ids": "IDs", "dns01": "DNS01", "ipv6": "IPv6", "max-size": "MaxSize", "$ref": "Ref", "42": "X42", "名前": "X名前", "*": "Star", "€": "U20AC", "": "Empty",
		}},
		{valueName, map[string]string{"IN_PROGRESS": "InProgress", "RSA": "RSA", "1.1": "1_1", "-1": "Minus1", "!=": "NotEqual", "create-only": "CreateOnly"}},
		{folder, map[string]string{"argoproj.io": "argoproj.io", "aux.example.com": "aux_.example.com", "internal": "internal_", "go.mod": "go_.mod"}},
		{packageName, map[string]string{"v1-preview": "v1preview", "type": "vtype", "main": "vmain", "1": "v1"}},
		{func(plural string) string { return pluralName("NetworkPolicy", plural) }, map[string]string{"networkpolicies": "NetworkPolicies", "3rules": "X3rules"}},
	} {
		for text, want := range c.cases {
			if got := c.name(text); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}
