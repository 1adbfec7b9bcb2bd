package validate

import (
	"strings"
)

func init() {
	formats["isbn"] = func(text string) bool { return isISBN10(text) || isISBN13(text) }
	formats["isbn10"] = isISBN10
	formats["isbn13"] = isISBN13
	formats["creditcard"] = isCardNumber
	formats["ssn"] = func(text string) bool { return matches(`^\d{3}[- ]\d{2}[- ]\d{4}$`, text) }
}

func isISBN10(text string) bool {
	digits := keep(text, func(r rune) bool { return !isSeparator(r) })
	return matches(`^\d{9}[\dX]$`, digits) &&
		checksum(digits, func(i, digit int) int { return (i + 1) * min(digit, 10) })%11 == 0
}

func isISBN13(text string) bool {
	digits := keep(text, func(r rune) bool { return !isSeparator(r) })
	return matches(`^\d{13}$`, digits) &&
		checksum(digits, func(i, digit int) int { return (1 + i%2*2) * digit })%10 == 0
}

func isCardNumber(text string) bool {
	const issuers = `^(4\d{12}|4\d{15}|5[1-5]\d{14}|6011\d{12}|65\d{14}|3[47]\d{13}|` +
		`30[0-5]\d{11}|3[68]\d{12}|(2131|1800)\d{11}|35\d{14})$`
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
