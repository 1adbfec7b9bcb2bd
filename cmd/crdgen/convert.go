package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
)

func convertCommand() *cobra.Command {
	var f flags
	var place generate.Placement
	cmd := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Turn manifests into code for the generated SDK",
		Long: `Print one source file for the SDK in crdgen.yaml. For each manifest it has a Go function that
returns an Input, a TypeScript Input or a Pulumi resource. Status and server-owned metadata
are dropped. A FILE may also be a folder, a glob, or - for standard input.`,
		Example: `  crdgen convert apps/ --package apps > apps/apps.go
  crdgen convert apps/ --import ../sdk > src/apps.ts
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
			code, err := job.Convert(cmd.Context(), files, place)
			if err != nil {
				return err
			}
			return printResult(cmd, string(code), false)
		},
	}
	cmd.Flags().StringVar(&place.Package, "package", "", "the `NAME` of a Go file's package (default manifests)")
	usage := "the `PATH` by which a TypeScript file imports the SDK's folder (default: from the working folder)"
	cmd.Flags().StringVar(&place.Import, "import", "", usage)
	f.addConfig(cmd)
	f.addLanguage(cmd)
	return cmd
}
