package typescript

import (
	"fmt"
	"strings"
	"unicode"
)

// quoted returns a string literal, in the quotes that need fewer escapes.
func quoted(s string) string {
	quote := '"'
	if strings.Count(s, `"`) > strings.Count(s, "'") {
		quote = '\''
	}
	literal := []rune{quote}
	for _, r := range s {
		switch {
		case r == quote || r == '\\':
			literal = append(literal, '\\', r)
		case unicode.IsPrint(r):
			literal = append(literal, r)
		default:
			literal = append(literal, []rune(escaped(r))...)
		}
	}
	return string(append(literal, quote))
}

func escaped(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r > 0xFFFF:
		return fmt.Sprintf(`\u{%x}`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

// key returns a member's name, in quotes unless it is an identifier in every version of JavaScript.
func key(name string) string {
	for i, r := range name {
		isLetter := unicode.IsLetter(r) && r <= 0xFFFF && !unicode.Is(unicode.Pattern_Syntax, r)
		if !isLetter && r != '_' && r != '$' && (i == 0 || r < '0' || r > '9') {
			return quoted(name)
		}
	}
	if name == "" {
		return `""`
	}
	return name
}

// commaList returns items between brackets: on one line, or else one to a line.
func commaList(open string, items []layout, end string) layout {
	if len(items) == 0 {
		return text(open + end)
	}
	return bracketed(open, soft, items, end)
}

// bracketed is [commaList] with a choice of what stands just inside the brackets.
func bracketed(open string, padding layout, items []layout, end string) layout {
	separated := join(sequence(text(","), space), items)
	return group(text(open), indent(padding, separated, ifBroken(",")), padding, text(end))
}

func texts(all ...string) []layout {
	items := make([]layout, len(all))
	for i, s := range all {
		items[i] = text(s)
	}
	return items
}

func call(function string, arguments ...string) layout {
	return commaList(function+"(", texts(arguments...), ")")
}

// block returns lines between braces.
func block(lines ...layout) layout {
	return sequence(text("{"), indent(newline, join(newline, lines)), newline, text("}"))
}

// paragraphs returns items with a blank line between two.
func paragraphs(items ...layout) layout { return join(sequence(newline, newline), items) }

// statement ends some code with a semicolon.
func statement(parts ...layout) layout { return sequence(append(parts, text(";"))...) }

// method returns a method with its parameters and its body. result is empty for a constructor.
func method(name string, parameters []layout, result string, body ...layout) layout {
	if result != "" {
		result = ": " + result
	}
	return sequence(commaList(name+"(", parameters, ")"), text(result+" "), block(body...))
}

// hanging returns what follows a colon or an equals sign: on the same line if it fits, or else on the next.
func hanging(value layout) layout { return group(indent(space, value)) }

// stringMember returns a member of an object literal whose value is a string.
func stringMember(name, value string) layout {
	// Under a name this short, the next line would have hardly any more room.
	const shortName = 4
	if columns(name) <= shortName {
		return text(name + ": " + quoted(value))
	}
	return sequence(text(name+":"), hanging(text(quoted(value))))
}
