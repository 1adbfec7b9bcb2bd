package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/source"
)

// lockVersion is the lock's format. Format 1 differs in two ways, and opens as it is: it has no
// baseline, and [Lock.PinsAreShared] holds for it.
const lockVersion = 2

// Lock is the content of crdgen.lock.
type Lock struct {
	Version int `json:"version"`
	// Language is empty for Go.
	Language ir.Language `json:"language,omitempty"`
	// Sources holds the digests of remote content.
	Sources map[string]string `json:"sources,omitempty"`
	Files   []string          `json:"files"`
	Names   ir.Pins           `json:"names"`
	// Baseline holds the CRDs that the SDK was generated from.
	Baseline jsontext.Value `json:"baseline,omitzero"`
}

// PinsAreShared reports whether URLs that differ in a secret-looking parameter have one entry in Sources.
func (l *Lock) PinsAreShared() bool { return l.Version == 1 }

// ReadLock reads the lock in an SDK's folder. Without one, it returns an empty lock.
func ReadLock(dir string) (*Lock, error) {
	path := filepath.Join(dir, ir.LockName)
	file, err := source.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Lock{}, nil
	} else if err != nil {
		return nil, err
	}
	text, err := source.Text(file.Content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	lock := new(Lock)
	if err = json.Unmarshal(text, lock, json.RejectUnknownMembers(true)); lock.Version > lockVersion {
		return nil, fmt.Errorf("%s has format version %d, from a newer crdgen; upgrade crdgen", path, lock.Version)
	}
	if err == nil {
		err = lock.check()
	}
	switch {
	case err == nil:
		return lock, nil
	case bytes.Contains(text, []byte("\n=======")):
		const advice = `keep the entries of both sides, or take one side, then run "crdgen generate"`
		return nil, fmt.Errorf("%s has merge-conflict marks; %s", path, advice)
	}
	return nil, fmt.Errorf("%s is damaged: %w; restore it from version control, since without it types may be renamed",
		path, err)
}

// check refuses what would otherwise become code or a path.
func (l *Lock) check() error {
	if l.Version < 1 || l.Names == nil {
		return errors.New("it lacks its version or its names")
	}
	for _, file := range l.Files {
		if !filepath.IsLocal(file) {
			return fmt.Errorf("the file %q is outside the folder", file)
		}
	}
	for _, pins := range l.Names {
		for name, pin := range pins {
			if pin == nil {
				return fmt.Errorf("the entry %q is empty", name)
			}
			names := slices.AppendSeq([]string{name}, maps.Values(pin.Derived))
			names = slices.AppendSeq(names, maps.Values(pin.Constants))
			for _, field := range pin.Fields {
				names = slices.AppendSeq(names, strings.SplitSeq(field, " "))
			}
			if i := slices.IndexFunc(names, func(name string) bool { return !isExported(name) }); i >= 0 {
				return fmt.Errorf("%q is not an exported Go name", names[i])
			}
		}
	}
	return nil
}

// File returns the lock as a file of the SDK.
func (l *Lock) File() (ir.File, error) {
	head := *l
	head.Version, head.Baseline = lockVersion, nil
	content, err := json.Marshal(head, json.Deterministic(true), jsontext.WithIndent("  "))
	// The baseline has a layout of its own, with far fewer lines.
	content = fmt.Appendf(bytes.TrimSuffix(content, []byte("\n}")), ",\n  \"baseline\": %s\n}\n", []byte(l.Baseline))
	return ir.File{Path: ir.LockName, Content: content}, err
}
