package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/config"
)

func convertCommand() *cobra.Command {
	var f flags
	var packageName string
	cmd := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Turn manifests into Go code for the generated SDK",
		Long: `Print one Go file, with a function for each manifest that returns it as an Input of the
SDK in crdgen.yaml. Status and server-owned metadata are dropped. A FILE may also be a
folder, a glob, or - for standard input.`,
		Example: `  crdgen convert apps/ --package apps > apps/apps.go
  kubectl get applications -n argocd -o yaml | crdgen convert -`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, files []string) error {
			job, err := f.job(cmd, f.configPath)
			if err != nil {
				return err
			}
			if job.Path == "" {
				return fmt.Errorf(`convert takes the SDK from %s, and there is none; run "crdgen init" first`,
					config.FileName)
			}
			code, err := job.Convert(cmd.Context(), files, packageName)
			if err != nil {
				return err
			}
			return printResult(cmd, string(code), false)
		},
	}
	cmd.Flags().StringVar(&packageName, "package", "manifests", "the `NAME` of the file's package")
	f.addConfig(cmd)
	return cmd
}
