package uses

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// compileErrors returns the errors that the user's code has with the new SDK, and not with the present one.
func (j *judge) compileErrors(config packages.Config, patterns []string, present []*packages.Package) ([]Use, error) {
	config.Fset, config.Overlay = token.NewFileSet(), map[string][]byte{}
	for path, content := range j.Files {
		if content == nil {
			// An overlay cannot remove a file.
			content = []byte("//go:build ignore\n\npackage removed\n")
		}
		config.Overlay[path] = content
	}
	upgraded, err := packages.Load(&config, patterns...)
	if err != nil {
		return nil, err
	}
	known := j.typeErrors(present)
	return slices.DeleteFunc(j.typeErrors(upgraded), func(use Use) bool {
		return slices.ContainsFunc(known, func(old Use) bool { return old.sameLine(use) && old.Column == use.Column })
	}), nil
}

func (j *judge) typeErrors(loaded []*packages.Package) (found []Use) {
	for _, pkg := range loaded {
		for _, fault := range pkg.TypeErrors {
			at := fault.Fset.Position(fault.Pos)
			// An indented one only goes on from the one before.
			message, _, _ := strings.Cut(fault.Msg, "\n")
			if _, isSDKs := j.Files[at.Filename]; !isSDKs && j.isHandWritten(at.Filename) && message[0] != '\t' {
				found = append(found, Use{at.Filename, at.Line, at.Column, "stops compiling: " + message, true})
			}
		}
	}
	return found
}

func (u Use) sameLine(other Use) bool { return u.File == other.File && u.Line == other.Line }
