package openapi

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// A notice starts a line or a sentence, and runs to the end of its paragraph.
var deprecation = regexp.MustCompile(
	`(?s)(?:^|\n|\. )[ \t]*((?:(?i:deprecated)(?::| -)|` +
		`(?:Deprecated|DEPRECATED)(?:[.,!;\n]|$| (in|since|as|and|use|please|field)\b))(.*?))(?:\n\s*\n|$)`)

// splitDeprecation takes the notice out of a description, since CRDs have no
// keyword for a deprecated field.
func splitDeprecation(description string) ir.Doc {
	description = strings.TrimSpace(description)
	if !strings.Contains(description, "eprecated") && !strings.Contains(description, "DEPRECATED") {
		return ir.Doc{Description: description}
	}
	match := deprecation.FindStringSubmatchIndex(description)
	if match == nil {
		return ir.Doc{Description: description}
	}
	notice := description[match[6]:match[7]]
	if continuesSentence := match[4] >= 0; continuesSentence {
		notice = description[match[2]:match[3]]
	}
	return ir.Doc{
		Description: strings.TrimSpace(strings.TrimSpace(description[:match[2]]) + description[match[3]:]),
		Deprecated:  cmp.Or(strings.TrimSpace(notice), "the CRD gives no reason."),
	}
}
