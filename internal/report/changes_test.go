package report_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/report"
)

func TestTextFromACRDStaysText(t *testing.T) {
	const hostile = "a\x1b[2J\n::error::b"
	changes := report.Changes{Findings: []*compat.Finding{
		{Rule: compat.FieldRemoved, Path: "W." + hostile, Paths: 1, Message: hostile, BreaksGo: true},
	}}
	for _, format := range report.Formats {
		text := changes.Render(report.Format(format), false)
		if strings.Contains(text, "\x1b") || strings.Contains(text, "\n::error::b") || !strings.Contains(text, "[2J") {
			t.Errorf("%s gives %q", format, text)
		}
	}
}

func TestOnlyBreakingFindingsBreak(t *testing.T) {
	finding := &compat.Finding{Rule: compat.FieldAdded}
	changes := report.Changes{Findings: []*compat.Finding{finding}}
	if changes.Breaks() {
		t.Error("a safe change breaks")
	}
	if finding.BreaksObjects = true; !changes.Breaks() {
		t.Error("a breaking change is safe")
	}
}
