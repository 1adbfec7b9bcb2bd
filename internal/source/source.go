// Package source turns what a user names, be it files, URLs, a project's release
// or a cluster, into CRDs.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	// Progress, if set, is told about slow steps.
	Progress func(string)
}

// IsLocal reports whether a source is a file, a folder or a glob.
func IsLocal(source string) bool {
	return source != "-" && !IsCluster(source) && !IsRelease(source) && !isURL(source)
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
	case isURL(source):
		return r.url(ctx, source)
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
