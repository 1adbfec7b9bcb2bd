package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
)

// secretParameter matches the query parameters that are taken for credentials, which change while the content stays.
var secretParameter = regexp.MustCompile(`(?i)token|sig|secret|pass|auth|cred|key|expires|^x-(amz|goog)-`)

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
