// Package gomod finds an SDK's place among Go's modules, and what that module has to require.
package gomod

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// Home is the SDK's place among Go's modules.
type Home struct {
	// Root is the SDK's import path.
	Root string
	// Dir is the root of the enclosing module.
	Dir string
	// Missing lists the modules that it has yet to require, or has too old, and so for Go itself.
	// Left to itself, go mod tidy would take their newest releases, which may need a newer Go.
	Missing []module.Version
	// TooOld says of each that is too old which version the SDK needs.
	TooOld []string
	// GoMod is set if the SDK is to be a module of its own, and is none yet.
	GoMod []byte
}

// EnclosingDir returns the root of the module that a folder is in, or nothing.
func EnclosingDir(dir string) string {
	enclosing, _ := findModule(dir)
	return enclosing.dir
}

// HasTool reports whether the module around a folder has a command as a tool.
func HasTool(dir, commandPath string) bool {
	enclosing, _ := findModule(dir)
	return slices.Contains(enclosing.tools, commandPath)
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
		home.Root, home.Dir = root, enclosing.dir
		home.Missing, home.TooOld = enclosing.missing(needs)
	case modulePath == "":
		return home, fmt.Errorf(`%s is not inside a Go module; run "go mod init", or pass --module PATH to make it one`,
			dir)
	case enclosing.inside == ".":
		return home, fmt.Errorf("%s is already the module %s, not %s", dir, enclosing.path, modulePath)
	default:
		home.Root, home.GoMod = modulePath, fmt.Appendf(nil, "module %s\n\ngo %s\n\nrequire (\n", modulePath, goVersion)
		missing, _ := goModule{required: map[string]string{"go": goVersion}}.missing(needs)
		for _, required := range missing {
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
	inside string
	// required holds versions by module path, and that of Go under "go".
	required map[string]string
	tools    []string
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
		// Only the strict parser reads tools, and only the other takes what a newer Go has added.
		file, err := modfile.Parse(name, content, nil)
		if err != nil {
			file, err = modfile.ParseLax(name, content, nil)
		}
		if err != nil || file.Module == nil {
			return goModule{}, cmp.Or(err, fmt.Errorf("%s has no module line", name))
		}
		found := goModule{dir: dir, path: file.Module.Mod.Path, inside: inside, required: map[string]string{}}
		if file.Go != nil {
			found.required["go"] = file.Go.Version
		}
		for _, tool := range file.Tool {
			found.tools = append(found.tools, tool.Path)
		}
		for _, requirement := range file.Require {
			found.required[requirement.Mod.Path] = requirement.Mod.Version
		}
		return found, nil
	}
}
