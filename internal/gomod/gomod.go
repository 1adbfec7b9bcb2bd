// Package gomod finds an SDK's place among Go's modules, and what that module has to require.
package gomod

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// Home is the SDK's place among Go's modules.
type Home struct {
	// Root is the SDK's import path.
	Root string
	// Missing lists the modules that the enclosing one has yet to require, or has too old. Left to
	// itself, go mod tidy would take their newest releases, which may need a newer Go.
	Missing []module.Version
	// GoMod is set if the SDK is to be a module of its own, and is none yet.
	GoMod []byte
}

// EnclosingDir returns the root of the module that a folder is in, or nothing.
func EnclosingDir(dir string) string {
	enclosing, _ := findModule(dir)
	return enclosing.dir
}

// Locate places an SDK that is in dir. modulePath is empty to take the enclosing module's.
func Locate(dir, modulePath string, needs Needs) (Home, error) {
	enclosing, err := findModule(dir)
	if err != nil {
		return Home{}, err
	}
	var home Home
	switch root := path.Join(enclosing.path, enclosing.inside); {
	case enclosing.dir != "" && (modulePath == "" || modulePath == root):
		home.Root, home.Missing = root, enclosing.missing(needs)
	case modulePath == "":
		return home, fmt.Errorf(`%s is not inside a Go module; run "go mod init", or pass --module PATH to make it one`,
			dir)
	case enclosing.inside == ".":
		return home, fmt.Errorf("%s is already the module %s, not %s", dir, enclosing.path, modulePath)
	default:
		home.Root, home.GoMod = modulePath, fmt.Appendf(nil, "module %s\n\ngo %s\n\nrequire (\n", modulePath, goVersion)
		for _, required := range (goModule{}).missing(needs) {
			home.GoMod = fmt.Appendf(home.GoMod, "\t%s %s\n", required.Path, required.Version)
		}
		home.GoMod = append(home.GoMod, ")\n"...)
	}
	if err := module.CheckImportPath(home.Root); err != nil {
		return home, fmt.Errorf("an SDK in %s could not be imported: %w", dir, err)
	}
	return home, nil
}

// goModule is the module around a folder. It is the zero value if there is none.
type goModule struct {
	dir, path string
	// inside is the folder's path in the module.
	inside   string
	required map[string]string
}

func findModule(folder string) (goModule, error) {
	dir, err := filepath.Abs(folder)
	if err != nil {
		return goModule{}, err
	}
	for inside := "."; ; dir, inside = filepath.Dir(dir), path.Join(filepath.Base(dir), inside) {
		name := filepath.Join(dir, "go.mod")
		content, err := os.ReadFile(name)
		if err != nil && filepath.Dir(dir) == dir {
			return goModule{}, nil
		} else if err != nil {
			continue
		}
		file, err := modfile.ParseLax(name, content, nil)
		if err != nil || file.Module == nil {
			return goModule{}, cmp.Or(err, fmt.Errorf("%s has no module line", name))
		}
		found := goModule{dir, file.Module.Mod.Path, inside, map[string]string{}}
		for _, requirement := range file.Require {
			found.required[requirement.Mod.Path] = requirement.Mod.Version
		}
		return found, nil
	}
}
