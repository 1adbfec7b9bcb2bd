package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/source"
)

var defaultSource = source.DefaultRelease()

func initCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "init [SOURCE...]",
		Short: "Write crdgen.yaml and the go:generate line",
		Long: "Write crdgen.yaml and, for Go, a file with the go:generate line, after which a bare\n" +
			"\"crdgen generate\" works. The source is " + defaultSource + " and the folder is sdk, unless given.\n\n" +
			sourceHelp,
		Example: `  crdgen init argocd@v3.5.1 -o sdk
  crdgen init config/crd --no-client -o internal/api`,
		RunE: func(cmd *cobra.Command, sources []string) error {
			if len(sources) == 0 {
				sources = []string{defaultSource}
			}
			job, err := f.job(cmd, "")
			if err != nil {
				return err
			}
			job.Sources, job.Output = config.Sources(sources...), cmp.Or(job.Output, "sdk")
			plans, err := job.Init(cmd.Context())
			if err != nil {
				return err
			}
			if err := output.Apply(plans...); err != nil {
				return err
			}
			var written []string
			for _, plan := range plans {
				written = append(written, plan.Changes[0].Path)
			}
			return printResult(cmd, "Wrote "+strings.Join(written, " and ")+". Next: crdgen generate\n", false)
		},
	}
	f.addLanguage(cmd)
	f.addSelectors(cmd)
	f.addOutput(cmd)
	return cmd
}
