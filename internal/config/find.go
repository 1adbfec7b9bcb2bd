package config

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// FindAll returns the configs in a folder and below it. It skips the folders that the go command's "..." does.
func FindAll(dir string) (paths []string, err error) {
	// The separator makes the walk enter a folder that is a symbolic link.
	start := dir + string(filepath.Separator)
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == start:
			return err
		case entry.IsDir() && isSkipped(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name() == FileName:
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("there is no %s in or below %s", FileName, dir)
	}
	return paths, err
}

func isSkipped(folder string) bool {
	isHidden := strings.ContainsAny(folder[:1], "._")
	return isHidden || slices.Contains([]string{"node_modules", "testdata", "vendor"}, folder)
}
