package output

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns the start of a unified diff from the file on disk to the generated
// one, and the line on disk where they first differ.
func (c Change) Diff(maxLines int) (diff string, firstLine int) {
	old, generated := strings.SplitAfter(string(withLF(c.Old)), "\n"), strings.SplitAfter(string(c.New), "\n")
	same := 0
	for same < min(len(old), len(generated)) && old[same] == generated[same] {
		same++
	}
	// Only the start is shown, so only the start is compared.
	window := same + 20*maxLines
	cut := window < max(len(old), len(generated))
	before := strings.Join(old[:min(window, len(old))], "")
	after := strings.Join(generated[:min(window, len(generated))], "")
	unified, err := udiff.ToUnifiedDiff(c.Path+" (on disk)", c.Path+" (generated)",
		before, udiff.Lines(before, after), udiff.DefaultContextLines)
	if err != nil {
		return "", same + 1
	}
	if last := len(unified.Hunks) - 1; cut && last > 0 && unified.Hunks[last].FromLine > window-2*maxLines {
		unified.Hunks = unified.Hunks[:last] // it only shows where the window ends
	}
	lines := strings.SplitAfter(strings.TrimSuffix(unified.String(), "\n"), "\n")
	diff = strings.Join(lines[:min(maxLines, len(lines))], "")
	if len(lines) > maxLines {
		diff += fmt.Sprintf("... (cut at %d lines)", maxLines)
	}
	return diff + "\n", same + 1
}
