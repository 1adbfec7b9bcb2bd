// Command crdgen generates a typed Go SDK from CustomResourceDefinitions.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/report"
)

const (
	exitFinding = 1
	exitError   = 2
)

// errFinding ends a command that has reported drift, a breaking change or a fault in the user's code.
var errFinding = errors.New("finding")

func main() { os.Exit(run()) }

func run() int {
	defer runtime.KeepAlive(tuneCollector())
	switch err := rootCommand().Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFinding):
		return exitFinding
	default:
		fmt.Fprintf(os.Stderr, "crdgen: %s\n", report.Printable(err.Error()))
		return exitError
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "crdgen",
		Short: "Generate a typed Go SDK from CustomResourceDefinitions",
		Long: `crdgen generates a typed Go SDK from CustomResourceDefinitions: types that lose
nothing, validation, and a client.

Exit status: 0 fine, 1 drift, a breaking change or a finding, 2 an error.`,
		Example: `  crdgen init argocd@v3.5.1 -o sdk
  crdgen generate
  crdgen check
  crdgen upgrade argocd@v3.5.2`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		generateCommand(),
		checkCommand(),
		diffCommand(),
		upgradeCommand(),
		initCommand(),
		convertCommand(),
		vetCommand(),
		versionCommand(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(crdgen completion bash)\n  crdgen completion fish | source"
	}
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s; see %q", err, cmd.UseLine(), cmd.CommandPath()+" --help")
}

// withUsage adds the usage line to a complaint about arguments.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// tuneCollector spares a short run the many collections of a heap that starts tiny. The collector
// counts the ballast as in use, but nothing touches it, so it takes no real memory.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(150)
	return make([]byte, 24<<20)
}
