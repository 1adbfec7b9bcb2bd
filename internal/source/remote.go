package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"
)

const (
	releasePrefix = "argocd@"
	releaseURL    = "https://raw.githubusercontent.com/argoproj/argo-cd"
	// Earlier releases may have no ApplicationSet.
	firstWithApplicationSet = "v2.4.0"
)

var (
	releaseTag = regexp.MustCompile(`^\w[\w.+-]*$`)
	// These query parameters are taken for credentials, which change while the content stays.
	secretParameter = regexp.MustCompile(`(?i)token|sig|secret|pass|auth|cred|key|expires|^x-(amz|goog)-`)
)

func (r *Reader) release(ctx context.Context, tag string) ([]File, error) {
	if !releaseTag.MatchString(tag) {
		return nil, fmt.Errorf("%q does not name a release; write argocd@v3.5.1", releasePrefix+tag)
	}
	if semver.IsValid("v" + tag) {
		tag = "v" + tag
	}
	base, err := parseURL(cmp.Or(os.Getenv("CRDGEN_ARGOCD_URL"), releaseURL))
	if err != nil {
		return nil, fmt.Errorf("CRDGEN_ARGOCD_URL: %w", err)
	}
	var files []File
	for _, name := range []string{"application-crd.yaml", "appproject-crd.yaml", "applicationset-crd.yaml"} {
		// The pin leaves out the mirror, so that a lock holds wherever it is used.
		pin := releasePrefix + tag + "/" + name
		optional := len(files) == 2 && semver.IsValid(tag) && semver.Compare(tag, firstWithApplicationSet) < 0
		if optional && r.Pinned[pin] == "" && r.Pinned[files[0].Pin] != "" {
			break
		}
		file, err := r.remote(ctx, base.JoinPath(tag, "manifests", "crds", name), pin)
		switch missing := errors.Is(err, errNotFound); {
		case missing && optional && r.Pinned[pin] == "":
		case missing:
			return nil, fmt.Errorf("%w; is %s an Argo CD release?", err, tag)
		case err != nil:
			return nil, err
		default:
			files = append(files, file)
		}
	}
	return files, nil
}

func (r *Reader) url(ctx context.Context, source string) ([]File, error) {
	address, err := parseURL(source)
	if err != nil {
		return nil, err
	}
	pin, query := shown(address), address.Query()
	for name := range query {
		if secretParameter.MatchString(name) {
			query.Del(name)
		}
	}
	if len(query) > 0 {
		// The rest of the query may pick the content, and may still be secret.
		pin += "?" + digest([]byte(query.Encode()))[:len("sha256:")+12]
	}
	file, err := r.remote(ctx, address, pin)
	return []File{file}, err
}

// remote returns pinned content from the cache if it can, and downloads it otherwise.
func (r *Reader) remote(ctx context.Context, address *url.URL, pin string) (File, error) {
	file := File{Name: pin, Pin: pin, Digest: r.Pinned[pin]}
	if file.Content = cached(file.Digest); file.Content != nil {
		return file, nil
	}
	r.report("downloading " + shown(address))
	content, err := download(ctx, address)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", shown(address), err)
	}
	file.Content, file.Digest = content, digest(content)
	if want := r.Pinned[pin]; want != "" && want != file.Digest {
		return File{}, fmt.Errorf("%s: the content has changed: crdgen.lock pins %s, and the server sent %s; "+
			"to accept it, run \"crdgen generate --refresh\"", pin, want, file.Digest)
	}
	store(file.Digest, content)
	return file, nil
}

func parseURL(text string) (*url.URL, error) {
	address, err := url.Parse(text)
	// The parser's own message would repeat the credentials.
	if err != nil || address.Host == "" {
		return nil, errors.New("a URL is malformed; percent-encode any special characters in its credentials")
	}
	return address, checkTransport(address)
}

// shown returns a URL without the parts that can hold credentials.
func shown(address *url.URL) string {
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}

// Shown returns a source as messages may show it: without credentials.
func Shown(source string) string {
	if !isURL(source) {
		return source
	}
	address, err := url.Parse(source)
	if err != nil {
		return "a malformed URL"
	}
	return shown(address)
}

// PinnedRelease returns the Argo CD release that the pins are for, if they are for one.
func PinnedRelease(pinned map[string]string) (release string) {
	for pin := range pinned {
		if name, _, _ := strings.Cut(pin, "/"); IsRelease(name) && release != "" && release != name {
			return ""
		} else if IsRelease(name) {
			release = name
		}
	}
	return release
}
