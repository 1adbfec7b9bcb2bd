package words

import "testing"

func TestName(t *testing.T) {
	for text, want := range map[string]string{
		"repo-url": "RepoURL", "externalIPs": "ExternalIPs", "ipv6": "IPv6", "1.1": "1_1", "42": "42", "*": "Star", "": "Empty",
	} {
		if got := Name(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSingular(t *testing.T) {
	for plural, want := range map[string]string{
		"Sources": "Source", "Policies": "Policy", "Addresses": "Address", "Status": "Status", "Statuses": "Status",
		"Data": "Data", "TLS": "TLS", "IPs": "IP", "Patches": "Patch", "Children": "Child", "Aliases": "Alias", "S": "S",
	} {
		if got := Singular(plural); got != want {
			t.Errorf("%q: got %s, want %s", plural, got, want)
		}
	}
}
