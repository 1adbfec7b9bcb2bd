package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
)

func generateCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "generate [SOURCE...]",
		Short: "Write the SDK",
		Long: "Write the SDK for the CRDs in the sources, or in those of crdgen.yaml. Files of your\n" +
			"own in the folder are left alone, and bad input leaves all of it as it was.\n\n" + sourceHelp,
		Example: `  crdgen generate argocd@v3.5.1 -o sdk
  crdgen generate 'config/crd/**/*.yaml' --kind Certificate -o sdk
  helm template ./chart --include-crds | crdgen generate - -o sdk`,
		RunE: func(cmd *cobra.Command, sources []string) error {
			model, plan, err := f.plan(cmd, sources)
			if err != nil {
				return err
			}
			if err := output.Apply(plan); err != nil {
				return err
			}
			return printResult(cmd, summary(model, plan), false)
		},
	}
	f.addConfig(cmd)
	f.addSelectors(cmd)
	f.addOutput(cmd)
	f.addRefresh(cmd)
	return cmd
}

// plan is all that generate and check have in common.
func (f *flags) plan(cmd *cobra.Command, sources []string) (*generate.Model, *output.Plan, error) {
	job, err := f.job(cmd, sources)
	if err != nil {
		return nil, nil, err
	}
	model, err := job.Model(cmd.Context())
	if err != nil {
		return nil, nil, err
	}
	plan, err := job.Plan(model)
	return model, plan, err
}

func summary(model *generate.Model, plan *output.Plan) string {
	kinds, removed := 0, 0
	for _, pkg := range model.Packages {
		kinds += len(pkg.Kinds)
	}
	for _, change := range plan.Changes {
		if change.Status == output.Stale {
			removed++
		}
	}
	content := report.Count(kinds, "kind") + " in " + report.Count(len(model.Packages), "package")
	if len(plan.Changes) == 0 {
		return report.Printable(fmt.Sprintf("%s is up to date (%s).\n", plan.Dir, content))
	}
	done, next := "Wrote "+report.Count(len(plan.Changes)-removed, "file"), "go build ./..."
	if removed > 0 {
		done += fmt.Sprintf(" and removed %d", removed)
	}
	if slices.ContainsFunc(plan.Changes, func(c output.Change) bool { return c.Path == "go.mod" }) {
		next = "go -C " + shellQuote(plan.Dir) + " mod tidy"
	} else if len(model.Missing) > 0 {
		next = "go get"
		for _, module := range model.Missing {
			next += " " + module.String()
		}
		next += " && go mod tidy"
	} else if slices.ContainsFunc(plan.Changes, func(c output.Change) bool { return c.Status == output.Missing }) {
		next = "go mod tidy"
	}
	return report.Printable(fmt.Sprintf("%s in %s (%s). Next: %s\n", done, plan.Dir, content, next))
}
