// Package source turns what a user names, be it files, URLs, a project's release, a Git
// repository, a Helm chart, a Go module or a cluster, into CRDs.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// MaxSize is the most that one file, download or stream may hold.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("it is larger than %d MiB, which is crdgen's limit for one source", MaxSize>>20)

// File is the content of a source, or of one of its files.
type File struct {
	// Name is for messages, and holds no credentials.
	Name    string
	Content []byte
	// Pin and Digest identify remote content, for the lock.
	Pin, Digest string
}

// Reader reads sources.
type Reader struct {
	Stdin io.Reader
	// Pinned holds the digests that remote content must have, by [File.Pin].
	Pinned map[string]string
	// PinsAreShared is set for a lock of format 1, where URLs that differ in a secret-looking parameter have one pin.
	PinsAreShared bool
	// Dir is where the user's go.mod is looked for, and empty for the working folder.
	Dir string
	// Values are those for a chart, as JSON.
	Values []byte
	// Progress, if set, is told about slow steps.
	Progress func(string)
}

// IsLocal reports whether a source is a file, a folder or a glob.
func IsLocal(source string) bool {
	hasPrefix := slices.ContainsFunc([]string{gitPrefix, goPrefix, helmPrefix}, func(prefix string) bool {
		return strings.HasPrefix(source, prefix)
	})
	return source != "-" && !IsCluster(source) && !IsRelease(source) && !isURL(source) && !hasPrefix
}

// WithPath returns a source with its path on this machine changed, if it has one.
func WithPath(source string, change func(string) string) string {
	if folder, isChart := strings.CutPrefix(source, helmPrefix); isChart && !isURL(folder) {
		return helmPrefix + change(folder)
	}
	if source == "" || !IsLocal(source) {
		return source
	}
	// This keeps a folder called "cluster" from being taken for one.
	if source = change(source); !IsLocal(source) {
		return "./" + source
	}
	return source
}

// Unversioned returns what all the versions of a source have in common.
func Unversioned(source string) string {
	if IsLocal(source) {
		return filepath.Clean(source)
	}
	name, _ := splitVersion(Shown(source))
	return name
}

// IsCluster reports whether a source is a live cluster.
func IsCluster(source string) bool {
	return source == "cluster" || strings.HasPrefix(source, "cluster:")
}

func isURL(source string) bool { return strings.Contains(source, "://") }

// Read returns the files of one source.
func (r *Reader) Read(ctx context.Context, source string) ([]File, error) {
	switch {
	case source == "":
		return nil, errors.New("a source is an empty string")
	case source == "-":
		content, err := readLimited(r.Stdin)
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		return []File{{Name: "standard input", Content: content}}, nil
	case IsCluster(source):
		return r.cluster(ctx, source)
	case IsRelease(source):
		return r.release(ctx, source)
	case strings.HasPrefix(source, gitPrefix):
		return r.git(ctx, source)
	case strings.HasPrefix(source, goPrefix):
		return r.goModule(ctx, source)
	case IsChart(source):
		return r.chart(ctx, source)
	case isURL(source):
		file, err := r.url(ctx, source)
		return []File{file}, err
	}
	return local(source)
}

func (r *Reader) report(step string) {
	if r.Progress != nil {
		r.Progress(step)
	}
}

func readLimited(r io.Reader) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
			return nil, errTooLarge
		}
	}
	content, err := io.ReadAll(io.LimitReader(r, MaxSize))
	if len(content) == MaxSize {
		if n, _ := io.CopyN(io.Discard, r, 1); n > 0 {
			return nil, errTooLarge
		}
	}
	return content, err
}
