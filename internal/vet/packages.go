package vet

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/format"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// Finding is one place that goes wrong.
type Finding struct {
	token.Position
	Message string
	// edits mend it, in the same file. There are none if no mend is safe.
	edits []edit
}

type edit struct {
	start, end int
	text       string
}

// CanBeMended reports whether [Mend] would.
func (f Finding) CanBeMended() bool { return len(f.edits) > 0 }

func (f Finding) String() string { return fmt.Sprintf("%s: %s", f.Position, f.Message) }

// Check runs the analyzer on the packages that the patterns match in dir, tests included. They have to compile.
func Check(ctx context.Context, dir string, patterns []string) ([]Finding, error) {
	fset := token.NewFileSet()
	config := &packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadSyntax, Fset: fset, Tests: true}
	loaded, err := packages.Load(config, patterns...)
	if err = cmp.Or(err, loadError(loaded, patterns)); err != nil {
		return nil, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{Analyzer}, loaded, nil)
	if err != nil {
		return nil, err
	}
	here, _ := filepath.Abs(dir)
	var findings []Finding
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, action.Err
		}
		for _, diagnostic := range action.Diagnostics {
			findings = append(findings, newFinding(fset, diagnostic, here))
		}
	}
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Filename, b.Filename), a.Offset-b.Offset, cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(findings, order)
	// A package is loaded again with its tests.
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 }), nil
}

func loadError(loaded []*packages.Package, patterns []string) error {
	if len(loaded) == 0 {
		return fmt.Errorf("no Go package matches %q", patterns)
	}
	for pkg := range packages.Postorder(loaded) {
		if len(pkg.Errors) > 0 {
			return fmt.Errorf("the code has to compile first: %w", pkg.Errors[0])
		}
	}
	return nil
}

func newFinding(fset *token.FileSet, diagnostic analysis.Diagnostic, here string) Finding {
	// A line directive may name any file, and a mend must go to the real one.
	f := Finding{Position: fset.PositionFor(diagnostic.Pos, false), Message: diagnostic.Message}
	if relative, err := filepath.Rel(here, f.Filename); err == nil {
		f.Filename = relative
	}
	file := fset.File(diagnostic.Pos)
	for _, fix := range diagnostic.SuggestedFixes {
		for _, e := range fix.TextEdits {
			f.edits = append(f.edits, edit{file.Offset(e.Pos), file.Offset(e.End), string(e.NewText)})
		}
	}
	return f
}

// Mend returns the new content of each file that has a finding with a mend, by its path from dir. It writes nothing.
func Mend(dir string, findings []Finding) (map[string][]byte, error) {
	byFile := map[string][]edit{}
	for _, f := range findings {
		if f.CanBeMended() {
			byFile[f.Filename] = append(byFile[f.Filename], f.edits...)
		}
	}
	mended := map[string][]byte{}
	for name, edits := range byFile {
		source, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		mended[name] = applyEdits(source, edits)
	}
	return mended, nil
}

// applyEdits takes edits that are equal or apart. It leaves the layout of a file alone unless that was gofmt's.
func applyEdits(source []byte, edits []edit) []byte {
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var edited []byte
	copied := 0
	for _, e := range slices.Compact(edits) {
		edited, copied = append(append(edited, source[copied:e.start]...), e.text...), e.end
	}
	edited = append(edited, source[copied:]...)
	if before, _ := format.Source(source); bytes.Equal(before, source) {
		if after, err := format.Source(edited); err == nil {
			return after
		}
	}
	return edited
}
