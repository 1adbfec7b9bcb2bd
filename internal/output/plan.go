// Package output compares generated files with a folder, and brings the folder up
// to date. It never touches a file that crdgen did not write, nor one outside the folder.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
)

// Status says how a file differs from what crdgen would write.
type Status string

// The ways to differ.
const (
	Missing Status = "missing"
	Changed Status = "changed"
	Stale   Status = "stale"
)

// Change is a file to write or, if it is stale, to remove.
type Change struct {
	// Path is slash-separated, and relative to the plan's folder.
	Path     string
	Status   Status
	Old, New []byte
}

// Plan is what it takes to bring a folder up to date.
type Plan struct {
	Dir     string
	Changes []Change
	// leftovers are the temporary files of a run that was killed.
	leftovers []string
}

// Compare makes the plan for an SDK's folder. owned lists what the last run wrote.
func Compare(dir string, files []ir.File, owned []string) (*Plan, error) {
	plan := &Plan{Dir: dir}
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		for _, file := range files {
			plan.Changes = append(plan.Changes, Change{Path: file.Path, Status: Missing, New: file.Content})
		}
		return plan, nil
	} else if err != nil {
		return nil, err
	}
	defer root.Close()
	var faults []error
	for _, file := range files {
		if err := plan.compare(root, file, file.Path == ir.LockName || slices.Contains(owned, file.Path)); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", plan.Name(file.Path), err))
		}
	}
	return plan, errors.Join(append(faults, plan.findStale(root, files, owned))...)
}

// Name returns a change's path as the user would write it.
func (p *Plan) Name(path string) string { return filepath.Join(p.Dir, filepath.FromSlash(path)) }

func (p *Plan) compare(root *os.Root, file ir.File, owned bool) error {
	info, err := root.Lstat(file.Path)
	if errors.Is(err, fs.ErrNotExist) {
		p.Changes = append(p.Changes, Change{Path: file.Path, Status: Missing, New: file.Content})
		return nil
	} else if err != nil {
		return err
	} else if !info.Mode().IsRegular() && file.GivesWay {
		return nil
	} else if !info.Mode().IsRegular() {
		return errors.New("crdgen needs this path for a file, and it is a link or a folder; move it")
	}
	old, err := root.ReadFile(file.Path)
	switch {
	case err != nil:
		return err
	case bytes.Equal(old, file.Content) || bytes.Equal(withLF(old), file.Content):
	case file.GivesWay && !ir.IsGenerated(old):
	case !owned && !ir.IsGenerated(old):
		return errors.New("crdgen needs this path, and did not write the file that is there; move or rename it")
	default:
		p.Changes = append(p.Changes, Change{Path: file.Path, Status: Changed, Old: old, New: file.Content})
	}
	return nil
}

// withLF undoes what a Windows checkout does to line ends.
func withLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// findStale finds the files that the last run wrote and this one does not, and what a killed run has
// left. Any other file is the user's, even one that started as a copy of a generated one.
func (p *Plan) findStale(root *os.Root, files []ir.File, owned []string) error {
	wanted, dirs := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		wanted[file.Path], dirs[path.Dir(file.Path)] = true, true
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(owned))) {
		if info, err := root.Lstat(name); wanted[name] || err != nil || !info.Mode().IsRegular() {
			continue
		}
		content, err := root.ReadFile(name)
		if err != nil {
			return err
		}
		if dirs[path.Dir(name)] = true; ir.IsGenerated(content) {
			p.Changes = append(p.Changes, Change{Path: name, Status: Stale, Old: content})
		}
	}
	for dir := range dirs {
		// A folder that cannot be listed is one that is yet to be made.
		entries, _ := fs.ReadDir(root.FS(), dir)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), temporaryPrefix) {
				p.leftovers = append(p.leftovers, path.Join(dir, entry.Name()))
			}
		}
	}
	return nil
}
