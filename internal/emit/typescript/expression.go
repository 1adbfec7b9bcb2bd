package typescript

// expression is a type as it is written.
type expression struct {
	// name is a keyword, a literal or the name of a type, which may have arguments.
	name      string
	arguments []expression
	// elem is set for an array, and choices for a union.
	elem    *expression
	choices []expression
}

func named(name string, arguments ...expression) expression {
	return expression{name: name, arguments: arguments}
}

func stringLiteral(value string) expression { return named(quoted(value)) }

func arrayOf(elem expression) expression { return expression{elem: &elem} }

// union flattens the unions among its choices.
func union(choices ...expression) expression {
	var flat []expression
	for _, choice := range choices {
		if choice.name == "unknown" {
			return choice
		} else if choice.choices != nil {
			flat = append(flat, choice.choices...)
		} else {
			flat = append(flat, choice)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return expression{choices: flat}
}

func (e expression) String() string { return e.layout().String() }

// isNullableReference reports whether the type is a declared one or null. Such a union does not break.
func (e expression) isNullableReference() bool {
	return len(e.choices) == 2 && e.choices[1].name == "null" && e.choices[0].isReference()
}

func (e expression) isReference() bool {
	switch e.name {
	case "", "boolean", "number", "string", "true", "false":
		return false
	}
	first := e.name[0]
	return first != '"' && first != '\'' && first != '-' && (first < '0' || first > '9')
}

// canBreakAtBars reports whether the type is a union that goes one choice to a line if it is long.
func (e expression) canBreakAtBars() bool { return e.choices != nil && !e.isNullableReference() }

func (e expression) layout() layout {
	switch {
	case e.canBreakAtBars():
		return group(e.bars())
	case e.choices != nil:
		return sequence(e.choices[0].layout(), text(" | null"))
	case e.elem != nil && e.elem.canBreakAtBars():
		return sequence(text("("), group(indent(soft, e.elem.layout()), soft), text(")[]"))
	case e.elem != nil && e.elem.choices != nil:
		return sequence(text("("), e.elem.layout(), text(")[]"))
	case e.elem != nil:
		return sequence(e.elem.layout(), text("[]"))
	case e.arguments != nil:
		return sequence(text(e.name), e.argumentList())
	}
	return text(e.name)
}

func (e expression) bars() layout {
	choices := make([]layout, len(e.choices))
	for i, choice := range e.choices {
		choices[i] = indent(choice.layout())
	}
	return sequence(ifBroken("| "), join(sequence(space, text("| ")), choices))
}

func (e expression) argumentList() layout {
	first := e.arguments[0]
	if len(e.arguments) == 1 && (first.name != "" && first.arguments == nil || first.isNullableReference()) {
		return sequence(text("<"), first.layout(), text(">"))
	}
	arguments := make([]layout, len(e.arguments))
	for i, argument := range e.arguments {
		arguments[i] = argument.layout()
	}
	return group(text("<"), indent(soft, join(sequence(text(","), space), arguments)), soft, text(">"))
}

// annotates returns a name with this type.
func (e expression) annotates(name string) layout {
	if e.canBreakAtBars() {
		return sequence(text(name+":"), hanging(e.layout()))
	}
	return sequence(text(name+": "), e.layout())
}

// aliasedAs returns the declaration of an alias. start is all that comes before the equals sign.
func (e expression) aliasedAs(start string) layout {
	if e.arguments != nil && columns(start+" = "+e.name+"<") <= lineWidth && e.argumentList().sort == groupSort {
		return statement(text(start+" = "), e.layout())
	}
	return statement(text(start+" ="), hanging(e.layout()))
}
