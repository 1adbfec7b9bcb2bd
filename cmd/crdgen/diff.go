package main

import (
	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/report"
)

func diffCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what changed between two sets of CRDs, and what breaks",
		Long: "Show what changed between two sources, and whether each change breaks objects, breaks\n" +
			"source code, or is safe. Exit with 1 if anything breaks.\n\n" + sourceHelp,
		Example: `  crdgen diff argocd@v3.4.0 argocd@v3.5.1
  crdgen diff argocd@v3.5.1 cluster
  crdgen diff old/ new/ --format markdown`,
		Args: withUsage(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, sources []string) error {
			job, err := f.job(cmd, f.configPath)
			if err != nil {
				return err
			}
			// The config's selectors are for its own sources, which these need not be.
			job.Groups, job.Kinds, job.Versions = f.Groups, f.Kinds, f.Versions
			findings, err := job.Diff(cmd.Context(), sources[0], sources[1])
			if err != nil {
				return err
			}
			return printResults(cmd, []report.Result{{Changes: report.Changes{Findings: findings}}}, f.format, nil)
		},
	}
	f.addConfig(cmd)
	f.addLanguage(cmd)
	f.addSelectors(cmd)
	f.addRefresh(cmd)
	f.addFormat(cmd)
	return cmd
}
