package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/vet"
)

func vetCommand() *cobra.Command {
	var fix bool
	cmd := &cobra.Command{
		Use:   "vet [PACKAGES]",
		Short: "Find code that compiles against an SDK and then goes wrong",
		Long: "Find optional fields that are compared or printed as pointers, reads through fields that\n" +
			"may be nil, and structs that lose their fields to an embedded type. The default is ./...",
		Example: "  crdgen vet\n  crdgen vet --fix ./internal/...",
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if len(patterns) == 0 {
				patterns = []string{"./..."}
			}
			findings, err := vet.Check(cmd.Context(), ".", patterns)
			if err != nil {
				return err
			}
			var result strings.Builder
			left := slices.DeleteFunc(slices.Clone(findings), vet.Finding.CanBeMended)
			mendable := report.Count(len(findings)-len(left), "finding")
			var summary string
			switch {
			case len(left) == len(findings):
			case !fix:
				summary = fmt.Sprintf("\"crdgen vet --fix\" mends %s.\n", mendable)
			default:
				if err := writeMends(findings); err != nil {
					return err
				}
				findings, summary = left, fmt.Sprintf("Mended %s.\n", mendable)
			}
			for _, finding := range findings {
				fmt.Fprintln(&result, finding)
			}
			return printResult(cmd, report.Printable(result.String()+summary), len(findings) > 0)
		},
	}
	cmd.Flags().BoolVar(&fix, "fix", false, "rewrite what has one safe mend, and report the rest")
	return cmd
}

// writeMends changes all the files or none.
func writeMends(findings []vet.Finding) error {
	mended, err := vet.Mend(".", findings)
	if err != nil {
		return err
	}
	var plans []*output.Plan
	for _, name := range slices.Sorted(maps.Keys(mended)) {
		plan, err := output.Replace(name, mended[name])
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	return output.Apply(plans...)
}
