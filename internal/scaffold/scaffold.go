// Package scaffold plans the Go file that makes "go generate" run crdgen.
package scaffold

import (
	"fmt"
	"go/build"
	"os"
	"regexp"
	"slices"

	"github.com/crdgen/crdgen/internal/output"
)

// GoFile plans a file with the go:generate line in the working folder. It plans none if a file there
// has the line already, or if every name for a new one is taken, and then it warns.
func GoFile(warn func(string)) ([]*output.Plan, error) {
	clause, hasDirective := workingPackage()
	if hasDirective {
		return nil, nil
	}
	for _, name := range []string{"generate.go", "crdgen.go", "crdgen_generate.go"} {
		if _, err := os.Lstat(name); err != nil {
			plan, err := output.Replace(name, fmt.Appendf(nil, "%s\n\n%s\n", clause, directive(warn)))
			return []*output.Plan{plan}, err
		}
	}
	warn("add this line to a Go file here: " + directive(warn))
	return nil, nil
}

var anyDirective = regexp.MustCompile(`(?m)^//go:generate .*crdgen.* generate`)

// workingPackage returns how a Go file in the working folder has to start.
func workingPackage() (clause string, hasDirective bool) {
	tagged := build.Default
	tagged.BuildTags = []string{"generate"}
	pkg, _ := tagged.ImportDir(".", 0)
	if pkg.Name == "" {
		// Only go generate sees this file, so it suits whatever package comes later.
		return "//go:build generate\n\npackage main", false
	}
	return "package " + pkg.Name, slices.ContainsFunc(pkg.GoFiles, func(file string) bool {
		content, _ := os.ReadFile(file)
		return anyDirective.Match(content)
	})
}
