package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/compat"
	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/gomod"
	"github.com/crdgen/crdgen/internal/output"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/source"
)

func generateCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "generate [SOURCE... | ./...]",
		Short: "Write the SDK",
		Long: "Write the SDK for the CRDs in the sources, or in those of crdgen.yaml. Files of your\n" +
			"own in the folder are left alone, and bad input leaves all of it as it was. Changes to\n" +
			"the CRDs that break something are listed, and do not stop it.\n\n" + patternHelp + sourceHelp,
		Example: `  crdgen generate argocd@v3.5.1 -o sdk
  crdgen generate argocd@v3.5.1 --lang pulumi -o sdk
  crdgen generate 'config/crd/**/*.yaml' --kind Certificate -o sdk
  helm template ./chart --include-crds | crdgen generate - -o sdk`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.eachJob(cmd, args, func(job *generate.Job, _ string, sources []string) error {
				defer takeTurn(job)()
				model, plan, findings, err := planFor(cmd.Context(), job, sources)
				if err != nil {
					return err
				}
				if err := output.Apply(plan); err != nil {
					return err
				}
				return printResult(cmd, report.Changes{Findings: findings}.Notice()+summary(model, plan), false)
			})
		},
	}
	f.addConfig(cmd)
	f.addLanguage(cmd)
	f.addSelectors(cmd)
	f.addOutput(cmd)
	f.addRefresh(cmd)
	return cmd
}

// takeTurn keeps two runs from undoing each other's work.
func takeTurn(job *generate.Job) (end func()) {
	return output.TakeTurn(job.Output, source.CacheDir(), os.TempDir())
}

// planFor is all that generate and check have in common.
func planFor(
	ctx context.Context,
	job *generate.Job,
	sources []string,
) (model *generate.Model, plan *output.Plan, findings []*compat.Finding, err error) {
	if len(sources) > 0 {
		job.Sources = config.Sources(sources...)
	}
	if model, err = job.Model(ctx); err != nil {
		return nil, nil, nil, err
	}
	if findings, err = job.Findings(model); err != nil {
		return nil, nil, nil, err
	}
	plan, err = job.Plan(model)
	return model, plan, findings, err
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
	done := fmt.Sprintf("Wrote %s in", report.Count(len(plan.Changes)-removed, "file"))
	if removed > 0 {
		done = fmt.Sprintf("Wrote %s and removed %d in", report.Count(len(plan.Changes)-removed, "file"), removed)
	}
	text := fmt.Sprintf("%s %s (%s).", done, plan.Dir, content)
	if len(plan.Changes) == 0 {
		text = fmt.Sprintf("%s is up to date (%s).", plan.Dir, content)
	}
	if len(plan.Changes)+len(model.TooOld) > 0 && !model.Language.IsTypeScript() {
		text += " Next: " + nextCommand(model, plan)
	}
	for _, notice := range model.TooOld {
		text += "\n  " + notice
	}
	return report.Printable(text + "\n")
}

// nextCommand returns what it takes for the SDK to build.
func nextCommand(model *generate.Model, plan *output.Plan) string {
	if slices.ContainsFunc(plan.Changes, func(c output.Change) bool { return c.Path == "go.mod" }) {
		return "go -C " + shellQuote(plan.Dir) + " mod tidy"
	}
	goCommand := "go"
	if here, _ := filepath.Abs("."); gomod.EnclosingDir(".") != model.Dir {
		dir, _ := filepath.Rel(here, model.Dir)
		goCommand += " -C " + shellQuote(cmp.Or(dir, model.Dir))
	}
	switch {
	case len(model.Missing) > 0:
		get := goCommand + " get"
		for _, module := range model.Missing {
			get += " " + module.String()
		}
		return get + " && " + goCommand + " mod tidy"
	case slices.ContainsFunc(plan.Changes, func(c output.Change) bool { return c.Status == output.Missing }):
		return goCommand + " mod tidy"
	}
	return goCommand + " build ./..."
}
