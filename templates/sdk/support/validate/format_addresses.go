package validate

import (
	"net"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

func init() {
	formats["uri"] = func(text string) bool { return parses(url.ParseRequestURI(text)) }
	formats["email"] = func(text string) bool { return parses(mail.ParseAddress(text)) }
	formats["mac"] = func(text string) bool { return parses(net.ParseMAC(text)) }
	formats["hostname"] = isHostname
	formats["ipv4"] = isIPv4
	formats["ipv6"] = isIPv6
	formats["cidr"] = isCIDR
}

func isHostname(text string) bool {
	const letter = `[0-9\pL\pS]`
	labels := strings.Split(text, ".")
	if len(text) > 255 || slices.ContainsFunc(labels, func(label string) bool { return len(label) > 63 }) {
		return false
	}
	if len(labels) == 1 {
		return matches(`^`+letter+`-?`+letter+`*$`, text)
	}
	return matches(`^(`+letter+`+(-+`+letter+`+)*\.)+\pL{2,}$`, text)
}

func isIPv4(text string) bool {
	return strings.Contains(text, ".") && net.ParseIP(withoutLeadingZeros(text)) != nil
}

func isIPv6(text string) bool { return strings.Contains(text, ":") && net.ParseIP(text) != nil }

func isCIDR(text string) bool {
	_, _, err := net.ParseCIDR(withoutLeadingZeros(text))
	return err == nil
}

var leadingZeros = regexp.MustCompile(`\b0+([[:xdigit:]])`)

// withoutLeadingZeros rewrites the addresses that Kubernetes takes and Go no longer does.
func withoutLeadingZeros(address string) string { return leadingZeros.ReplaceAllString(address, "$1") }
