package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/source"
)

const sourceHelp = `A SOURCE is one of:
  a file, a folder or a glob              YAML or JSON; other kinds of object are skipped
  -                                       standard input
  https://...                             cached, and pinned in crdgen.lock
  argocd@v3.5.1                           an Argo CD release, likewise
  git+https://HOST/REPO//PATH@REF         likewise; also ssh and file
  helm+https://HOST/REPO/CHART@VERSION    likewise; also oci
  CHART.tgz, helm+FOLDER                  a Helm chart on this machine
  go+MODULE//PATH[@VERSION]               a Go module, by default as in your go.mod
  cluster, cluster:CONTEXT                the CRDs of a live cluster`

const patternHelp = "./... in place of a source stands for every crdgen.yaml in and below the folder.\n\n"

// flags holds what the command line says. Each command declares the ones it takes.
type flags struct {
	config.Config
	configPath string
	refresh    bool
	format     report.Format
}

func (f *flags) addConfig(cmd *cobra.Command) {
	usage := "read the config from `FILE` (default " + config.FileName + ", if there is one)"
	cmd.Flags().StringVarP(&f.configPath, "config", "c", "", usage)
}

func (f *flags) addSelectors(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.Groups, "group", nil, "only this API `GROUP` (repeatable)")
	cmd.Flags().StringSliceVar(&f.Kinds, "kind", nil, "only this `KIND` (repeatable)")
	cmd.Flags().StringSliceVar(&f.Versions, "version", nil, "only this API `VERSION` (repeatable)")
	cmd.Flags().BoolVar(&f.NoPreset, "no-preset", false, "treat Argo CD's CRDs like any others")
	usage := "use the types of k8s.io/api where the CRDs have copies of them"
	cmd.Flags().BoolVar(&f.KubernetesTypes, "kubernetes-types", false, usage)
}

func (f *flags) addLanguage(cmd *cobra.Command) {
	usage := "the SDK's `LANGUAGE`: go (default), typescript or pulumi"
	cmd.Flags().StringVar((*string)(&f.Language), "lang", "", usage)
	var languages []string
	for _, language := range ir.Languages {
		languages = append(languages, language.String())
	}
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(languages, cobra.ShellCompDirectiveNoFileComp))
}

func (f *flags) addOutput(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.Output, "output", "o", "", "the SDK's `DIR`")
	cmd.Flags().StringVar(&f.Module, "module", "", "make the SDK a module with this `PATH`")
	cmd.Flags().BoolVar(&f.NoClient, "no-client", false, "leave out the client, and with it client-go")
	cmd.Flags().BoolVar(&f.EmbedCRDs, "embed-crds", false, "add a package that returns the CRDs")
	cmd.Flags().BoolVar(&f.TestServer, "test-server", false, "add the package crdtest, a real API server for tests")
	_ = cmd.MarkFlagDirname("output")
}

func (f *flags) addRefresh(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.refresh, "refresh", false, "download remote sources again, and accept what they now hold")
}

func (f *flags) addFormat(cmd *cobra.Command) {
	f.format = report.Text
	cmd.Flags().Var(&f.format, "format", "text, json, markdown or github")
	completions := cobra.FixedCompletions(report.Formats, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("format", completions)
}

// job reads the config, and lets the command line win over it.
func (f *flags) job(cmd *cobra.Command, configPath string) (*generate.Job, error) {
	c, err := config.Load(configPath)
	if err != nil {
		return nil, err
	}
	override(cmd, "output", &c.Output, f.Output)
	override(cmd, "lang", &c.Language, f.Language)
	override(cmd, "module", &c.Module, f.Module)
	override(cmd, "group", &c.Groups, f.Groups)
	override(cmd, "kind", &c.Kinds, f.Kinds)
	override(cmd, "version", &c.Versions, f.Versions)
	override(cmd, "no-client", &c.NoClient, f.NoClient)
	override(cmd, "no-preset", &c.NoPreset, f.NoPreset)
	override(cmd, "embed-crds", &c.EmbedCRDs, f.EmbedCRDs)
	override(cmd, "test-server", &c.TestServer, f.TestServer)
	override(cmd, "kubernetes-types", &c.KubernetesTypes, f.KubernetesTypes)

	var printing sync.Mutex
	say := func(message string) {
		printing.Lock()
		defer printing.Unlock()
		fmt.Fprintf(cmd.ErrOrStderr(), "crdgen: %s\n", report.Printable(message))
	}
	job := &generate.Job{Config: c, Reader: source.Reader{Stdin: cmd.InOrStdin()}, Refresh: f.refresh}
	job.Warn = func(warning string) { say("warning: " + warning) }
	if isTerminal(cmd.ErrOrStderr()) {
		job.Reader.Progress = say
	}
	return job, nil
}

func override[T any](cmd *cobra.Command, flag string, setting *T, value T) {
	if cmd.Flags().Changed(flag) {
		*setting = value
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printResult writes to standard output, and then ends the command as found says.
func printResult(cmd *cobra.Command, result string, found bool) error {
	if _, err := io.WriteString(cmd.OutOrStdout(), result); err != nil || !found {
		return err
	}
	return errFinding
}

// printResults prints what there is, even after an error with one of several configs.
func printResults(cmd *cobra.Command, results []report.Result, format report.Format, err error) error {
	if len(results) == 0 {
		return err
	}
	colour := isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == ""
	fails := slices.ContainsFunc(results, report.Result.Fails)
	return cmp.Or(err, printResult(cmd, report.Render(results, format, colour), fails))
}
