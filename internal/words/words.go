// Package words turns any text from a CRD into a name of capitalized words, such as RepoURL
// for "repo-url", and knows enough English to name one item of a list.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

var initialisms = set(`acl acme ami api arn ascii aws ca cel cidr cors cpu css csi db dns eof fqdn gcp gcs gid gpg gpu
	grpc guid hpa html http https iam id ip jks jq json jwks jwt kms ldap lhs mtu nfs oci oidc os
	pem pkcs pvc qps ram rbac rfc rhs rpc sasl scm
	sha sla smtp sni sql ssh ssl sso tcp tla tls ttl udp ui uid uri url utf8 uuid vm vpc xml xmpp xsrf xss yaml`)

func set(text string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		members[word] = true
	}
	return members
}

// split cuts text at punctuation and before each run of capitals, and drops the punctuation.
func split(text string) []string {
	var found []string
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, run := range strings.FieldsFunc(text, isPunctuation) {
		start, afterCapital := 0, true
		for i, r := range run {
			if unicode.IsUpper(r) && !afterCapital {
				found, start = append(found, run[start:i]), i
			}
			afterCapital = unicode.IsUpper(r)
		}
		found = append(found, run[start:])
	}
	return found
}

// pascal joins the words of any text with initialisms in capitals. The result may be empty, or
// start with a digit.
func pascal(text string) string {
	var name strings.Builder
	afterDigit := false
	for _, word := range split(text) {
		first, _ := utf8.DecodeRuneInString(word)
		if afterDigit && unicode.IsDigit(first) {
			name.WriteByte('_') // "1.1" is not "11"
		}
		name.WriteString(capitalize(word))
		last, _ := utf8.DecodeLastRuneInString(word)
		afterDigit = unicode.IsDigit(last)
	}
	return name.String()
}

func capitalize(word string) string {
	lower := strings.ToLower(word)
	if initialisms[lower] || initialisms[strings.TrimRight(lower, "0123456789")] {
		return strings.ToUpper(word)
	}
	if lower == "ipv4" || lower == "ipv6" {
		return "IP" + lower[len("ip"):]
	}
	if stem, plural := strings.CutSuffix(lower, "s"); plural && initialisms[stem] && strings.HasSuffix(word, "s") {
		return strings.ToUpper(stem) + "s"
	}
	return UpperFirst(word)
}

// UpperFirst capitalizes the first letter alone.
func UpperFirst(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

var symbols = map[string]string{
	"": "Empty", "*": "Star", "=": "Equal", "==": "DoubleEqual", "!=": "NotEqual", "=~": "Match", "!~": "NotMatch",
	"<": "Less", "<=": "LessOrEqual", ">": "Greater", ">=": "GreaterOrEqual", "!": "Not", "~": "Tilde", "-": "Dash",
	"+": "Plus", "/": "Slash", ".": "Dot", ",": "Comma", ":": "Colon", "_": "Underscore", "%": "Percent", " ": "Space",
}

// Name returns the text as the end of a name. It is never empty, but may start with a digit.
func Name(text string) string {
	if name := pascal(text); name != "" {
		return name
	}
	if name, known := symbols[text]; known {
		return name
	}
	var name strings.Builder
	for _, r := range text {
		if known := symbols[string(r)]; known != "" {
			name.WriteString(known)
		} else {
			fmt.Fprintf(&name, "U%04X", r)
		}
	}
	return name.String()
}

// plurals are tried in order. The inflection libraries are no use here: they turn
// "data" into "datum", or read more rules from the working folder.
var plurals = []struct{ plural, singular string }{
	{"series", "series"}, {"cookies", "cookie"}, {"caches", "cache"}, {"indices", "index"}, {"aliases", "alias"},
	{"statuses", "status"}, {"analyses", "analysis"}, {"children", "child"}, {"alias", "alias"}, {"redis", "redis"},
	{"kubernetes", "kubernetes"}, {"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"},
	{"ss", "ss"}, {"us", "us"}, {"sis", "sis"}, {"s", ""},
}

// Singular returns the name of one element of a collection, from the name that
// [Name] gave the collection.
func Singular(name string) string {
	lower := strings.ToLower(name)
	if !strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "n") || len(name) < 3 {
		return name
	}
	for _, rule := range plurals {
		if strings.HasSuffix(lower, rule.plural) && len(rule.plural) <= len(name) {
			shared := 0
			for shared < len(rule.singular) && rule.plural[shared] == rule.singular[shared] {
				shared++
			}
			if stem := name[:len(name)-len(rule.plural)+shared]; stem != "" {
				return stem + rule.singular[shared:]
			}
		}
	}
	return name
}
