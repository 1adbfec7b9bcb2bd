package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
)

func upgradeCommand() *cobra.Command {
	var f flags
	var from string
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "upgrade [SOURCE | ./...]",
		Short: "Regenerate, report what changed, and find the lines of your code that it affects",
		Long: "Regenerate the SDK, report how the CRDs have changed since the last time, and list the\n" +
			"lines of your own code that it affects. A SOURCE first replaces one in crdgen.yaml. Exit\n" +
			"with 1 if anything breaks; the upgrade is then done all the same. After an error, nothing\n" +
			"has changed.\n\n" + patternHelp + sourceHelp,
		Example: `  crdgen upgrade argocd@v3.5.1
  crdgen upgrade ./... --dry-run --format markdown
  crdgen upgrade crds/v2 --from crds/v1`,
		Args: withUsage(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			var results []report.Result
			var outcomes string
			err := f.eachJob(cmd, args, func(job *generate.Job, name string, args []string) error {
				defer takeTurn(job)()
				u, err := job.Upgrade(cmd.Context(), from, cmp.Or(args...))
				if err != nil {
					return err
				}
				if dryRun {
					outcomes = "This was a dry run: nothing was written.\n"
				} else if err := output.Apply(u.Plans...); err != nil {
					return err
				} else {
					outcomes += summary(u.Model, u.Plans[0])
				}
				changes := report.Changes{Findings: u.Findings, Uses: u.Uses, NotCompared: !u.Compared}
				results = append(results, report.Result{Config: name, Changes: changes})
				return nil
			})
			err = printResults(cmd, results, f.format, err)
			fmt.Fprint(cmd.ErrOrStderr(), outcomes)
			return err
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "the `SOURCE` to replace, if the config has several")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "report, and write nothing")
	f.addConfig(cmd)
	f.addLanguage(cmd)
	f.addRefresh(cmd)
	f.addFormat(cmd)
	return cmd
}
