package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
)

const goPrefix = "go+"

// goModule is what the go command says of a module.
type goModule struct {
	Path, Version, Dir string
	Replace            *goModule
}

func (r *Reader) goModule(ctx context.Context, source string) ([]File, error) {
	t, err := parseInTree(strings.TrimPrefix(source, goPrefix))
	if err == nil && module.CheckImportPath(t.place) != nil {
		err = errors.New("write go+MODULE//PATH, with @VERSION unless your go.mod has the module")
	}
	m := &goModule{Path: t.place, Version: t.version}
	if err == nil && t.version == "" {
		m, err = r.required(ctx, t.place)
	}
	if err != nil {
		return nil, inSource(Shown(source), err)
	}
	if m.Version == "" {
		// It is a folder of the user's, which changes as their other files do.
		content, err := bundleOf(m.Dir, t)
		return unbundle(File{Name: source, Content: content}, inSource(source, err))
	}
	return unbundle(r.pinned(goPrefix+m.Path+"//"+t.path+"@"+m.Version, func() ([]byte, error) {
		if m.Dir != "" {
			return bundleOf(m.Dir, t)
		}
		return inScratchFolder(func(outside string) ([]byte, error) {
			if err := m.download(ctx, outside); err != nil {
				return nil, err
			}
			return bundleOf(m.Dir, t)
		})
	}))
}

// required returns the module that the user's build has for a path.
func (r *Reader) required(ctx context.Context, modulePath string) (*goModule, error) {
	// A vendor folder has only Go packages, and the flag also keeps go.mod as it is.
	args := []string{"list", "-mod=readonly", "-m", "-json", modulePath}
	described, err := program{name: "go", args: args, dir: r.Dir}.run(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w; require the module in go.mod, or add @VERSION", err)
	}
	m := new(goModule)
	err = json.Unmarshal(described, m)
	return cmp.Or(m.Replace, m), err
}

// download runs outside the user's module, whose go.sum it would otherwise edit.
func (m *goModule) download(ctx context.Context, outside string) error {
	args := []string{"mod", "download", "-json", m.Path + "@" + m.Version}
	described, err := program{name: "go", args: args, dir: outside, env: []string{"GOWORK=off"}}.run(ctx)
	var result struct{ Dir, Error string }
	if json.Unmarshal(described, &result) == nil && result.Error != "" {
		return errors.New(scrubbed(result.Error))
	}
	m.Dir = result.Dir
	return err
}

func bundleOf(dir string, t inTree) ([]byte, error) {
	files := bundle{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !t.selects(name) {
			return err
		}
		file, err := ReadFile(filepath.Join(dir, name))
		files[name] = file.Content
		return err
	})
	if err != nil {
		return nil, err
	}
	return files.encode(t.path)
}
