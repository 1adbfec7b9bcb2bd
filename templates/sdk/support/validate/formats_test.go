package validate

import "testing"

// TestEveryFormatChecks has a valid and an invalid text for each format, so that none is left unregistered.
func TestEveryFormatChecks(t *testing.T) {
	cases := map[string][2]string{
		"date":           {"2030-01-31", "2030-02-31"},
		"date-time":      {"2030-01-31T10:00:00Z", "2030-01-31"},
		"duration":       {"3 days", "soon"},
		"byte":           {"YQ==", "YQ"},
		"uri":            {"https://example.com/a", "a b"},
		"email":          {"a@example.com", "a"},
		"hostname":       {"a.example.com", "a_b"},
		"ipv4":           {"010.0.0.1", "::1"},
		"ipv6":           {"::1", "10.0.0.1"},
		"cidr":           {"10.0.0.0/8", "10.0.0.0"},
		"mac":            {"02:00:00:00:00:01", "02:00"},
		"uuid":           {"00000000-0000-0000-0000-000000000000", "0"},
		"uuid3":          {"00000000-0000-3000-0000-000000000000", "00000000-0000-4000-8000-000000000000"},
		"uuid4":          {"00000000-0000-4000-8000-000000000000", "00000000-0000-4000-0000-000000000000"},
		"uuid5":          {"00000000-0000-5000-8000-000000000000", "00000000-0000-4000-8000-000000000000"},
		"bsonobjectid":   {"0123456789abcdef01234567", "0"},
		"k8s-short-name": {"a-b", "a.b"},
		"k8s-long-name":  {"a.b", "A"},
		"hexcolor":       {"#0a0", "#0a"},
		"rgbcolor":       {"rgb(0, 1, 255)", "rgb(0, 1, 256)"},
		"isbn":           {"0-306-40615-2", "0"},
		"isbn10":         {"0-306-40615-2", "0-306-40615-3"},
		"isbn13":         {"978-0-306-40615-7", "978-0-306-40615-8"},
		"creditcard":     {"4111 1111 1111 1111", "4111 1111 1111 1112"},
		"ssn":            {"000-00-0000", "0"},
	}
	for format, texts := range cases {
		if !hasFormat(format, texts[0]) || hasFormat(format, texts[1]) {
			t.Errorf("%s does not tell %q from %q", format, texts[0], texts[1])
		}
	}
	if len(formats) != len(cases) || !hasFormat("password", "") {
		t.Errorf("there are %d checks, and %d cases", len(formats), len(cases))
	}
}
