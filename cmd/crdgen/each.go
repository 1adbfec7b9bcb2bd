package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
)

func isPattern(argument string) bool { return strings.HasSuffix(filepath.ToSlash(argument), "/...") }

// eachJob calls run with the job of each config that the patterns among the arguments match. Without
// a pattern, it calls run once, with the other arguments and no name. One job's error does not stop the rest.
func (f *flags) eachJob(
	cmd *cobra.Command,
	args []string,
	run func(job *generate.Job, name string, args []string) error,
) error {
	if !slices.ContainsFunc(args, isPattern) {
		job, err := f.job(cmd, f.configPath)
		if err != nil {
			return err
		}
		return run(job, "", args)
	}
	if f.configPath != "" || f.Output != "" || slices.ContainsFunc(args, func(a string) bool { return !isPattern(a) }) {
		const fault = "./... stands for whole configs, and cannot go with a source, --config or -o"
		return usageError(cmd, errors.New(fault))
	}
	var paths []string
	for _, pattern := range args {
		found, err := config.FindAll(filepath.Dir(pattern))
		if err != nil {
			return err
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	var faults []error
	for _, path := range slices.Compact(paths) {
		job, err := f.job(cmd, path)
		if err == nil {
			err = run(job, path, nil)
		}
		if err != nil && !strings.HasPrefix(err.Error(), path) {
			err = fmt.Errorf("%s: %w", path, err)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}
