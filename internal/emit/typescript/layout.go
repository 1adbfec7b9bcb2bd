package typescript

import (
	"bytes"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// lineWidth is prettier's default. A user's formatter then leaves the files alone, and so does not make them drift.
const lineWidth = 80

// layout is code together with the places where it may break. This is the method of Philip Wadler's
// "A prettier printer": a group stays on one line if it fits, and otherwise all its own breaks are taken.
type layout = *piece

type piece struct {
	sort layoutSort
	// text is what a gap prints if it does not break.
	text  string
	parts []layout
	// mustBreak is set if there is a forced line break inside.
	mustBreak bool
}

type layoutSort uint8

const (
	textSort layoutSort = iota
	gapSort
	// brokenTextSort prints only in a group that breaks.
	brokenTextSort
	sequenceSort
	indentSort
	groupSort
)

// The places where a line may break, and the one where it must.
var (
	space   = &piece{sort: gapSort, text: " "}
	soft    = &piece{sort: gapSort}
	newline = &piece{sort: gapSort, mustBreak: true}
)

func text(s string) layout { return &piece{text: s, mustBreak: strings.Contains(s, "\n")} }

func ifBroken(s string) layout { return &piece{sort: brokenTextSort, text: s} }

func sequence(parts ...layout) layout { return compound(sequenceSort, parts) }

func indent(parts ...layout) layout { return compound(indentSort, parts) }

func group(parts ...layout) layout { return compound(groupSort, parts) }

func compound(sort layoutSort, parts []layout) layout {
	l := &piece{sort: sort, parts: parts}
	for i := range parts {
		l.mustBreak = l.mustBreak || parts[i].mustBreak
	}
	return l
}

func join(separator layout, items []layout) layout {
	parts := make([]layout, 0, 2*len(items))
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	return sequence(parts...)
}

// String returns the code on one line, for a message.
func (l layout) String() string {
	if l.sort == textSort || l.sort == gapSort {
		return l.text
	}
	var flat strings.Builder
	for _, part := range l.parts {
		flat.WriteString(part.String())
	}
	return flat.String()
}

// task is a layout that is still to print.
type task struct {
	layout
	depth  int
	broken bool
}

// pushParts adds a task's parts to a stack, so that the first is on top.
func (t task) pushParts(stack []task) []task {
	if t.sort == indentSort {
		t.depth++
	}
	for i := len(t.parts) - 1; i >= 0; i-- {
		stack = append(stack, task{t.parts[i], t.depth, t.broken})
	}
	return stack
}

// appendTo prints the layout, starting on a new line.
func (l layout) appendTo(out []byte) []byte {
	column := 0
	for stack := []task{{layout: l, broken: true}}; len(stack) > 0; {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case t.sort == gapSort && t.broken:
			out = append(bytes.TrimRight(out, " "), '\n')
			out = append(out, strings.Repeat("  ", t.depth)...)
			column = 2 * t.depth
		case t.sort == groupSort && t.broken:
			t.broken = t.mustBreak || !fits(t.layout, stack, lineWidth-column)
			stack = t.pushParts(stack)
		case t.parts != nil:
			stack = t.pushParts(stack)
		case t.mustBreak:
			out = append(out, t.text...)
			column = columns(t.text[strings.LastIndexByte(t.text, '\n')+1:])
		case t.sort != brokenTextSort || t.broken:
			out = append(out, t.text...)
			column += columns(t.text)
		}
	}
	return out
}

// fits reports whether there is room for a group on one line, and for what follows up to the next break.
func fits(l layout, following []task, room int) bool {
	room, _ = l.measure(room, false)
	for i, ended := len(following)-1, false; i >= 0 && !ended && room >= 0; i-- {
		room, ended = following[i].measure(room, following[i].broken)
	}
	return room >= 0
}

// measure returns the room that is left after the layout, or at its first break.
func (l layout) measure(room int, broken bool) (left int, ended bool) {
	switch {
	case l.sort == gapSort && broken:
		return room, true
	case l.sort == brokenTextSort && !broken:
		return room, false
	}
	firstLine, _, ended := strings.Cut(l.text, "\n")
	room -= columns(firstLine)
	for i := 0; i < len(l.parts) && !ended && room >= 0; i++ {
		room, ended = l.parts[i].measure(room, broken)
	}
	return room, ended
}

// columns returns how wide text is in a terminal.
func columns(s string) (count int) {
	for _, r := range s {
		if r <= unicode.MaxASCII {
			count++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			count += 2
		} else if !unicode.Is(unicode.Mn, r) {
			count++
		}
	}
	return count
}
