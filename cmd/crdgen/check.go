package main

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/source"
)

func checkCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "check [SOURCE... | ./...]",
		Short: "Fail if generate would change anything",
		Long: "List the files that generate would change, add or remove, and write nothing. Exit with 1\n" +
			"if there are any. Line ends from a Windows checkout do not count. Above the list is what\n" +
			"upgrade would report.\n\n" + patternHelp + sourceHelp,
		Example: `  crdgen check
  crdgen check ./... --format github
  crdgen check argocd@v3.5.1 -o sdk`,
		RunE: func(cmd *cobra.Command, args []string) error {
			var results []report.Result
			err := f.eachJob(cmd, args, func(job *generate.Job, name string, sources []string) error {
				model, plan, findings, err := planFor(cmd.Context(), job, sources)
				if err != nil {
					return err
				}
				result := report.Result{Config: name, Drift: &report.Drift{Plan: plan, Mend: mendCommand(cmd, args)}}
				if result.Changes.Findings = findings; len(findings) > 0 {
					result.Changes.Uses = job.Uses(cmd.Context(), model, plan, findings)
				}
				results = append(results, result)
				return nil
			})
			return printResults(cmd, results, f.format, err)
		},
	}
	f.addConfig(cmd)
	f.addLanguage(cmd)
	f.addSelectors(cmd)
	f.addOutput(cmd)
	f.addFormat(cmd)
	return cmd
}

// mendCommand returns the generate command that goes with this check.
func mendCommand(cmd *cobra.Command, sources []string) string {
	words := []string{"crdgen", "generate"}
	for _, name := range sources {
		safe, _ := source.WithoutSecrets(name, "")
		words = append(words, shellQuote(safe))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		switch {
		case flag.Name == "format":
		case flag.Shorthand != "":
			words = append(words, "-"+flag.Shorthand, shellQuote(value))
		case value == flag.NoOptDefVal:
			words = append(words, "--"+flag.Name)
		default:
			words = append(words, "--"+flag.Name+"="+shellQuote(value))
		}
	})
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
