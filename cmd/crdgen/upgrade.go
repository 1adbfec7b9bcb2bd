package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
)

func upgradeCommand() *cobra.Command {
	var f flags
	var from string
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "upgrade SOURCE",
		Short: "Move the config to a new release, regenerate, and report what breaks",
		Long: "Replace a source in crdgen.yaml, regenerate the SDK, report what changed, and list the\n" +
			"lines of your own code that it affects. Exit with 1 if anything breaks; the upgrade is\n" +
			"then done all the same. After an error, nothing has changed.\n\n" + sourceHelp,
		Example: `  crdgen upgrade argocd@v3.5.1
  crdgen upgrade argocd@v3.5.1 --dry-run --format markdown
  crdgen upgrade crds/v2 --from crds/v1`,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			job, err := f.job(cmd, nil)
			if err != nil {
				return err
			}
			u, err := job.Upgrade(cmd.Context(), from, args[0])
			if err != nil {
				return err
			}
			outcome := "This was a dry run: nothing was written.\n"
			if !dryRun {
				if err := output.Apply(u.SDK, u.Config); err != nil {
					return err
				}
				outcome = summary(u.Model, u.SDK)
			}
			err = printChanges(cmd, report.Changes{
				Findings:    u.Findings,
				Uses:        u.Uses,
				NotCompared: !u.Compared,
			}, f.format)
			fmt.Fprint(cmd.ErrOrStderr(), outcome)
			return err
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "the `SOURCE` to replace, if the config has several")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "report, and write nothing")
	f.addConfig(cmd)
	f.addRefresh(cmd)
	f.addFormat(cmd)
	return cmd
}
