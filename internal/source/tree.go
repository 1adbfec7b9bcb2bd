package source

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"

	"github.com/crdgen/crdgen/internal/ir"
)

// This file holds what the sources in a Git repository and in a Go module share.

// inTree is a source of the form PLACE//PATH@VERSION.
type inTree struct{ place, path, version string }

// plainVersion cannot be taken for an option, a range or a refspec.
var plainVersion = regexp.MustCompile(`^\w[\w./+-]*$`)

// splitVersion cuts a source at the "@" that follows its path.
func splitVersion(source string) (name, version string) {
	at := strings.LastIndexByte(source, '@')
	u := splitURL(source)
	if at < len(u.scheme)+len(u.user)+1 {
		return source, ""
	}
	return source[:at], source[at+1:]
}

func parseInTree(source string) (t inTree, _ error) {
	name, version := splitVersion(source)
	scheme := splitURL(name).scheme
	place, inside, _ := strings.Cut(name[len(scheme):], "//")
	t = inTree{place: scheme + place, path: path.Clean(inside), version: version}
	switch {
	case version != "" && !plainVersion.MatchString(version):
		return t, fmt.Errorf("%q is not a tag, a branch, a commit or a version", version)
	case !fs.ValidPath(t.path) || !doublestar.ValidatePattern(t.path):
		return t, fmt.Errorf("%q is not a path inside the source", inside)
	}
	return t, nil
}

// selects reports whether the path names a file, a folder above it, or a pattern for either.
func (t inTree) selects(file string) bool {
	for above := file; ; above = path.Dir(above) {
		if above == t.path || doublestar.MatchUnvalidated(t.path, above) {
			return above == file || isManifestName(strings.TrimPrefix(file, above+"/"))
		}
		if above == "." {
			return false
		}
	}
}

// bundle holds files by path, so that the cache and the lock can take them as one.
type bundle map[string][]byte

func (b bundle) encode(inside string) ([]byte, error) {
	if len(b) == 0 {
		return nil, fmt.Errorf("it has no YAML or JSON file at %s", inside)
	}
	return json.Marshal(b, json.Deterministic(true))
}

func unbundle(whole File, err error) ([]File, error) {
	if err != nil {
		return nil, err
	}
	var b bundle
	if err := json.Unmarshal(whole.Content, &b); err != nil {
		return nil, fmt.Errorf("%s: the lock pins other content: %w", whole.Name, err)
	}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(b)) {
		if !ir.IsGenerated(b[name]) {
			file := File{Name: whole.Name + ": " + name, Content: b[name], Pin: whole.Pin, Digest: whole.Digest}
			files = append(files, file)
		}
	}
	return files, nil
}
