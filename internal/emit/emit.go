// Package emit holds what the emitters of all languages share. Each language has a
// package below this one, which spells the named type graph and decides no names.
package emit

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crdgen/crdgen/internal/ir"
)

// Job renders one file. It returns no content if the file is not needed.
type Job struct {
	Path   string
	Render func() ([]byte, error)
}

// Run renders the files side by side, starting them in order, and returns them sorted by path.
func Run(jobs []Job) ([]ir.File, error) {
	files := make([]ir.File, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, job := range jobs {
		group.Go(func() error {
			content, err := job.Render()
			if err != nil {
				return fmt.Errorf("rendering %s: %.2000w", job.Path, err)
			}
			files[i] = ir.File{Path: job.Path, Content: content}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file ir.File) bool { return file.Content == nil })
	slices.SortFunc(files, func(a, b ir.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// YAML returns the job for a generated file of YAML documents.
func YAML(path string, documents [][]byte) Job {
	header := []byte("# " + ir.Marker + "\n")
	return Job{Path: path, Render: func() ([]byte, error) {
		return bytes.Join(append([][]byte{header}, documents...), []byte("---\n")), nil
	}}
}
