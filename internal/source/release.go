package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/templates"
)

// project says where the CRDs of a project's releases are. Each preset may have one, in release.yaml.
type project struct {
	// name is the preset's, and comes before the "@" in a source.
	name  string
	Title string `json:"title"`
	URL   string `json:"url"`
	// MirrorVariable names the environment variable that replaces URL.
	MirrorVariable string `json:"mirrorVariable"`
	Folder         string `json:"folder"`
	Files          []struct {
		Name string `json:"name"`
		// Since is the first release that is sure to have the file, if not all do.
		Since string `json:"since"`
	} `json:"files"`
	Default string `json:"default"`
}

var projects = sync.OnceValue(func() (all []project) {
	names, _ := fs.Glob(templates.Files, "presets/*/release.yaml")
	for _, name := range names {
		p := project{name: path.Base(path.Dir(name))}
		content, err := templates.Files.ReadFile(name)
		if err = errors.Join(err, yaml.UnmarshalStrict(content, &p)); err != nil {
			panic(fmt.Errorf("the built-in %s is broken: %w", name, err))
		}
		all = append(all, p)
	}
	return all
})

// splitRelease returns the project and the tag of a source that names a release.
func splitRelease(source string) (p project, tag string, found bool) {
	for _, p := range projects() {
		if tag, found := strings.CutPrefix(source, p.name+"@"); found {
			return p, tag, true
		}
	}
	return project{}, "", false
}

// IsRelease reports whether a source is a release of a project that has a preset.
func IsRelease(source string) bool {
	_, _, found := splitRelease(source)
	return found
}

// DefaultRelease returns the source for a user who names none.
func DefaultRelease() string { return projects()[0].defaultRelease() }

func (p project) defaultRelease() string { return p.name + "@" + p.Default }

var releaseTag = regexp.MustCompile(`^\w[\w.+-]*$`)

func (r *Reader) release(ctx context.Context, source string) ([]File, error) {
	p, tag, _ := splitRelease(source)
	if !releaseTag.MatchString(tag) {
		return nil, fmt.Errorf("%q does not name a release; write %s", source, p.defaultRelease())
	}
	if semver.IsValid("v" + tag) {
		tag = "v" + tag
	}
	base, err := splitURL(cmp.Or(os.Getenv(p.MirrorVariable), p.URL)).expanded()
	if err == nil {
		err = checkTransport(base)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.MirrorVariable, err)
	}
	var files []File
	for _, wanted := range p.Files {
		// The pin leaves out the mirror, so that a lock holds wherever it is used.
		pin := p.name + "@" + tag + "/" + wanted.Name
		optional := semver.IsValid(tag) && semver.Compare(tag, wanted.Since) < 0 && r.Pinned[pin] == ""
		if optional && len(files) > 0 && r.Pinned[files[0].Pin] != "" {
			continue // The lock has this release, and shows that it lacks the file.
		}
		address := base.JoinPath(tag, p.Folder, wanted.Name)
		file, err := r.pinned(pin, func() ([]byte, error) {
			content, err := download(ctx, address)
			return content, inSource(shown(address), err)
		})
		switch missing := errors.Is(err, errNotFound); {
		case missing && optional:
		case missing:
			return nil, fmt.Errorf("%w; is %s a release of %s?", err, tag, p.Title)
		case err != nil:
			return nil, err
		default:
			files = append(files, file)
		}
	}
	return files, nil
}

// PinnedRelease returns the release that a lock's digests are for, if they are for exactly one.
func PinnedRelease(pinned map[string]string) (release string) {
	for pin := range pinned {
		name, _, _ := strings.Cut(pin, "/")
		if !IsRelease(name) {
			continue
		}
		if release != "" && release != name {
			return ""
		}
		release = name
	}
	return release
}
