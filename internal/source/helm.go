package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const helmPrefix = "helm+"

// IsChart reports whether a source is a Helm chart.
func IsChart(source string) bool {
	return strings.HasPrefix(source, helmPrefix) || strings.HasSuffix(Shown(source), ".tgz")
}

// chart renders a chart. The lock pins the archive, since what it renders depends on the values.
func (r *Reader) chart(ctx context.Context, source string) ([]File, error) {
	place := strings.TrimPrefix(source, helmPrefix)
	file := File{Name: Shown(source)}
	var err error
	switch {
	case !isURL(place):
		if _, err := os.Stat(place); err != nil {
			return nil, fmt.Errorf("%s: no such file or folder", place)
		}
		file.Content, err = r.render(ctx, place)
		return []File{file}, inSource(file.Name, err)
	case strings.HasSuffix(Shown(place), ".tgz"):
		file, err = r.url(ctx, place)
	default:
		file, err = r.pull(ctx, source)
	}
	if err != nil {
		return nil, err
	}
	file.Content, err = inScratchFolder(func(dir string) ([]byte, error) {
		archive := filepath.Join(dir, "chart.tgz")
		if err := os.WriteFile(archive, file.Content, 0o600); err != nil {
			return nil, err
		}
		return r.render(ctx, archive)
	})
	return []File{file}, inSource(file.Name, err)
}

func inSource(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (r *Reader) render(ctx context.Context, chart string) ([]byte, error) {
	// An absolute path is neither an option nor the name of a repository.
	chart, err := filepath.Abs(chart)
	if err != nil {
		return nil, err
	}
	// Helm would take the namespace from the kubeconfig, and the output must not depend on that.
	args := []string{"template", "crdgen", chart, "--include-crds", "--namespace=default", "--values=-"}
	return program{name: "helm", args: args, stdin: r.Values}.run(ctx)
}

var chartName = regexp.MustCompile(`^\w[\w.-]*$`)

func (r *Reader) pull(ctx context.Context, source string) (File, error) {
	name, version := splitVersion(strings.TrimPrefix(source, helmPrefix))
	spelled := splitURL(name)
	address, err := spelled.public()
	switch {
	case err != nil:
	case !plainVersion.MatchString(version) || !chartName.MatchString(path.Base(address.Path)) || spelled.query != "":
		err = errors.New("write helm+https://HOST/REPO/CHART@VERSION or helm+oci://HOST/PATH/CHART@VERSION")
	case address.Scheme != "oci":
		err = checkTransport(address)
	case spelled.user != "":
		err = errors.New(`a registry's credentials come from "helm registry login"`)
	}
	if err != nil {
		return File{}, inSource(Shown(source), err)
	}
	return r.pinned(Shown(source), func() ([]byte, error) {
		address, err := spelled.expanded()
		if err != nil {
			return nil, err
		}
		return inScratchFolder(func(dir string) ([]byte, error) { return pullInto(ctx, dir, address, version) })
	})
}

func pullInto(ctx context.Context, dir string, address *url.URL, version string) ([]byte, error) {
	pull := func(args ...string) error {
		args = append([]string{"pull", "--version=" + version, "--destination=" + dir}, args...)
		_, err := program{name: "helm", args: args}.run(ctx)
		return err
	}
	var err error
	if address.Scheme != "oci" {
		repository := *address
		repository.Path, repository.RawPath = path.Dir(address.Path), ""
		err = pull("--repo="+repository.String(), path.Base(address.Path))
	} else if !isThisMachine(address) || pull("--plain-http", address.String()) != nil {
		err = pull(address.String())
	}
	if err != nil {
		return nil, err
	}
	archives, err := os.ReadDir(dir)
	if err != nil || len(archives) != 1 {
		return nil, errors.New("helm pull did not give one archive")
	}
	archive, err := ReadFile(filepath.Join(dir, archives[0].Name()))
	return archive.Content, err
}
