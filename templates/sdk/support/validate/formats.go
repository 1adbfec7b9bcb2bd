package validate

import (
	"encoding/base64"
	"net"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
)

// hasFormat reports whether the API server takes text for a string of the given
// format. It ignores the formats that it does not know.
func hasFormat(format, text string) bool {
	switch format = strings.ReplaceAll(format, "-", ""); format {
	case "datetime":
		return isDateTime(text)
	case "date":
		return parses(time.Parse(time.DateOnly, text))
	case "duration":
		return parses(time.ParseDuration(text)) || matches(countedUnit, text)
	case "byte":
		return text != "" && !strings.ContainsAny(text, "\r\n") && parses(base64.StdEncoding.DecodeString(text))
	case "uri":
		return parses(url.ParseRequestURI(text))
	case "email":
		return parses(mail.ParseAddress(text))
	case "hostname":
		return isHostname(text)
	case "ipv4":
		return strings.Contains(text, ".") && net.ParseIP(withoutLeadingZeros(text)) != nil
	case "ipv6":
		return strings.Contains(text, ":") && net.ParseIP(text) != nil
	case "cidr":
		_, _, err := net.ParseCIDR(withoutLeadingZeros(text))
		return err == nil
	case "mac":
		return parses(net.ParseMAC(text))
	case "uuid", "uuid3", "uuid4", "uuid5":
		return isUUID(text, strings.TrimPrefix(format, "uuid"))
	case "bsonobjectid":
		return matches(`^[[:xdigit:]]{24}$`, text)
	case "isbn":
		return isISBN10(text) || isISBN13(text)
	case "isbn10":
		return isISBN10(text)
	case "isbn13":
		return isISBN13(text)
	case "creditcard":
		return isCardNumber(text)
	case "ssn":
		return matches(`^\d{3}[- ]\d{2}[- ]\d{4}$`, text)
	case "hexcolor":
		return matches(`^#?([[:xdigit:]]{3}){1,2}$`, text)
	case "rgbcolor":
		return matches(`^rgb\(`+channel+`,`+channel+`,`+channel+`\)$`, text)
	case "k8sshortname":
		return len(validation.IsDNS1123Label(text)) == 0
	case "k8slongname":
		return len(validation.IsDNS1123Subdomain(text)) == 0
	}
	return true
}

const (
	channel = `\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*`
	// One count with a unit, anywhere in the text, is enough for the server.
	countedUnit = `(?i)\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)($|[^a-zµ])|nano|micro|milli|sec|min|hour|day|week)`
)

func parses[T any](_ T, err error) bool { return err == nil }

func isDateTime(text string) bool {
	parts := strings.Split(strings.ToLower(text), "t")
	return len(parts) > 1 && hasFormat("date", parts[0]) &&
		matches(`^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)$`, parts[1])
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

var leadingZeros = regexp.MustCompile(`\b0+([[:xdigit:]])`)

// withoutLeadingZeros rewrites the addresses that Kubernetes takes and Go no longer does.
func withoutLeadingZeros(address string) string { return leadingZeros.ReplaceAllString(address, "$1") }

func isUUID(text, version string) bool {
	const hex = `[[:xdigit:]]`
	variant := hex
	switch version {
	case "4", "5":
		variant = `[89abAB]`
	case "":
		version = hex
	}
	return matches(`^`+hex+`{8}-?`+hex+`{4}-?`+version+hex+`{3}-?`+variant+hex+`{3}-?`+hex+`{12}$`, text)
}

func isISBN10(text string) bool {
	digits := keep(text, func(r rune) bool { return !isSeparator(r) })
	return matches(`^\d{9}[\dX]$`, digits) && checksum(digits, func(i, digit int) int { return (i + 1) * min(digit, 10) })%11 == 0
}

func isISBN13(text string) bool {
	digits := keep(text, func(r rune) bool { return !isSeparator(r) })
	return matches(`^\d{13}$`, digits) && checksum(digits, func(i, digit int) int { return (1 + i%2*2) * digit })%10 == 0
}

func isCardNumber(text string) bool {
	const issuers = `^(4\d{12}|4\d{15}|5[1-5]\d{14}|6011\d{12}|65\d{14}|3[47]\d{13}|30[0-5]\d{11}|3[68]\d{12}|(2131|1800)\d{11}|35\d{14})$`
	digits := keep(text, func(r rune) bool { return '0' <= r && r <= '9' })
	luhn := func(i, digit int) int {
		if (len(digits)-i)%2 == 0 {
			return digit*2%10 + digit/5
		}
		return digit
	}
	return matches(issuers, digits) && checksum(digits, luhn)%10 == 0
}

func isSeparator(r rune) bool { return strings.ContainsRune("- \t\n\f\r", r) }

func keep(text string, wanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !wanted(r) }), "")
}

func checksum(digits string, weigh func(position, digit int) int) (sum int) {
	for i := range len(digits) {
		sum += weigh(i, int(digits[i]-'0'))
	}
	return sum
}
