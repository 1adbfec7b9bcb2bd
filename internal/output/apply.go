package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sort"

	"github.com/crdgen/crdgen/internal/ir"
)

// The go command ignores files whose names start with a dot.
const temporaryPrefix = ".crdgen-tmp-"

// Replace returns the plan that gives one file new content, whoever wrote it.
func Replace(file string, content []byte) (*Plan, error) {
	change := Change{Status: Missing, New: content}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file, change.Status = target, Changed
		if change.Old, err = os.ReadFile(file); err != nil {
			return nil, err
		}
	}
	change.Path = filepath.Base(file)
	return &Plan{Dir: filepath.Dir(file), Changes: []Change{change}}, nil
}

// Apply carries out all of the plans, or none. Every file is first written under a
// temporary name and then renamed, so a kill leaves each one either old or new.
func Apply(plans ...*Plan) (err error) {
	var t transaction
	defer func() {
		if err != nil {
			t.rollBack()
		}
		for _, root := range t.roots {
			_ = root.Close()
		}
	}()
	for _, plan := range plans {
		if err := t.stage(plan); err != nil {
			return err
		}
	}
	// Removals go before the lock, which lists their files until then. The lock goes before
	// the rest, so that no file ever has names that it lacks.
	sort.SliceStable(t.steps, func(i, j int) bool { return t.steps[i].rank() < t.steps[j].rank() })
	for _, s := range t.steps {
		if err := t.commit(s); err != nil {
			return fmt.Errorf("replacing %s: %w", filepath.Join(s.root.Name(), s.Path), err)
		}
	}
	for _, s := range t.steps {
		// Removing a folder fails, as it should, while anything is in it.
		for dir := path.Dir(s.Path); s.Status == Stale && dir != "." && s.root.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

type transaction struct {
	roots []*os.Root
	steps []step
	undo  []func() error
}

type step struct {
	Change
	root      *os.Root
	temporary string
}

func (s step) rank() int {
	switch {
	case s.Status == Stale:
		return 0
	case s.Path == ir.LockName:
		return 1
	}
	return 2
}

func (t *transaction) stage(plan *Plan) error {
	if len(plan.Changes)+len(plan.leftovers) == 0 {
		return nil
	}
	if err := t.makeDirs(plan.Dir, filepath.Dir, os.Mkdir, os.Remove); err != nil {
		return err
	}
	root, err := os.OpenRoot(plan.Dir)
	if err != nil {
		return err
	}
	t.roots = append(t.roots, root)
	for _, leftover := range plan.leftovers {
		_ = root.Remove(leftover)
	}
	made := map[string]bool{".": true}
	for _, change := range plan.Changes {
		s := step{Change: change, root: root}
		if dir := path.Dir(change.Path); change.Status == Missing && !made[dir] {
			made[dir], err = true, t.makeDirs(dir, path.Dir, root.Mkdir, root.Remove)
		}
		if err == nil && change.Status != Stale {
			s.temporary, err = t.writeBeside(s, change.New)
		}
		if err != nil {
			return fmt.Errorf("writing %s: %w", plan.Name(change.Path), cmp.Or(errors.Unwrap(err), err))
		}
		t.steps = append(t.steps, s)
	}
	return nil
}

// makeDirs is MkdirAll that can be undone.
func (t *transaction) makeDirs(
	dir string,
	parent func(string) string,
	mkdir func(string, fs.FileMode) error,
	remove func(string) error,
) error {
	err := mkdir(dir, 0o777)
	if errors.Is(err, fs.ErrNotExist) && parent(dir) != dir {
		if err = t.makeDirs(parent(dir), parent, mkdir, remove); err == nil {
			err = mkdir(dir, 0o777)
		}
	}
	if err == nil {
		t.undo = append(t.undo, func() error { return remove(dir) })
	} else if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// writeBeside writes a temporary file, with the permissions of the one it is to replace.
func (t *transaction) writeBeside(s step, content []byte) (temporary string, err error) {
	temporary = path.Join(path.Dir(s.Path), temporaryPrefix+rand.Text())
	t.undo = append(t.undo, func() error { return s.root.Remove(temporary) })
	mode := fs.FileMode(0o666)
	if s.Status == Changed {
		if info, err := s.root.Stat(s.Path); err == nil {
			mode = info.Mode().Perm()
		}
	}
	return temporary, s.root.WriteFile(temporary, content, mode)
}

func (t *transaction) commit(s step) (err error) {
	if s.Status == Stale {
		err = s.root.Remove(s.Path)
	} else {
		err = s.root.Rename(s.temporary, s.Path)
	}
	if err == nil {
		t.undo = append(t.undo, func() error { return t.restore(s) })
	}
	return err
}

func (t *transaction) restore(s step) error {
	if s.Status == Missing {
		return s.root.Remove(s.Path)
	}
	temporary, err := t.writeBeside(s, s.Old)
	if err != nil {
		return err
	}
	return s.root.Rename(temporary, s.Path)
}

// rollBack does what it can. The error that led here is the one to report.
func (t *transaction) rollBack() {
	for len(t.undo) > 0 {
		last := t.undo[len(t.undo)-1]
		t.undo = t.undo[:len(t.undo)-1]
		_ = last()
	}
}
