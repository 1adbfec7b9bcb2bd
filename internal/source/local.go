package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crdgen/crdgen/internal/ir"
)

func local(source string) ([]File, error) {
	paths := []string{source}
	if _, err := os.Stat(source); err != nil && strings.ContainsAny(source, "*?[{") {
		// go generate has no shell to do this.
		if paths, err = doublestar.FilepathGlob(source, doublestar.WithNoFollow()); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		} else if len(paths) == 0 {
			return nil, fmt.Errorf("%s: the pattern matches no file", source)
		}
	}
	var files []File
	for _, path := range paths {
		found, err := readPath(path)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

func readPath(path string) ([]File, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or folder", path)
	} else if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return readFolder(path)
	}
	file, err := ReadFile(path)
	return []File{file}, err
}

func readFolder(root string) ([]File, error) {
	var files []File
	// The separator makes the walk enter a root that is a symbolic link.
	start := root + string(filepath.Separator)
	err := filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == start {
			return err
		}
		// Hidden entries are editors' and archivers' leftovers, or version control.
		if strings.HasPrefix(entry.Name(), ".") && entry.IsDir() {
			return filepath.SkipDir
		} else if entry.IsDir() || !isManifestName(entry.Name()) {
			return nil
		}
		file, err := ReadFile(path)
		// An SDK's embedded CRDs are yesterday's output, not input.
		if !ir.IsGenerated(file.Content) {
			files = append(files, file)
		}
		return err
	})
	return files, err
}

// isManifestName reports whether a folder gives the file at a slash-separated path below it.
func isManifestName(name string) bool {
	isHidden := strings.Contains("/"+name, "/.")
	return !isHidden && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// ReadFile reads one file, within [MaxSize].
func ReadFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	content, err := readLimited(f)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return File{Name: path, Content: content}, nil
}
