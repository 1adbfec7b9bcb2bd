package source

import (
	"context"
	"crypto/pbkdf2"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// pinned returns content from the cache if the lock has its digest, and fetches it otherwise.
func (r *Reader) pinned(pin string, fetch func() ([]byte, error)) (File, error) {
	file := File{Name: pin, Pin: pin, Digest: r.Pinned[pin]}
	if file.Content = cached(file.Digest); file.Content != nil {
		return file, nil
	}
	return r.fetched(pin, file.Digest, fetch)
}

// fetched takes the digest that the content has to have, if there is one.
func (r *Reader) fetched(pin, want string, fetch func() ([]byte, error)) (File, error) {
	name, _, _ := strings.Cut(pin, "#")
	r.report("downloading " + name)
	content, err := fetch()
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	file := File{Name: name, Content: content, Pin: pin, Digest: digest(content)}
	if want != "" && want != file.Digest {
		return File{}, &changedError{name, want, file.Digest}
	}
	store(file.Digest, content)
	return file, nil
}

type changedError struct{ name, pinned, found string }

func (e *changedError) Error() string {
	const advice = `to accept it, run "crdgen generate --refresh"`
	return fmt.Sprintf("%s: the content has changed: crdgen.lock pins %s, and the server sent %s; %s",
		e.name, e.pinned, e.found, advice)
}

// maybeSecret matches the query parameters that may be credentials, which change while the content stays.
var maybeSecret = regexp.MustCompile(`(?i)token|sig|secret|pass|auth|cred|key|expires|^x-(amz|goog)-`)

func (r *Reader) url(ctx context.Context, source string) (File, error) {
	spelled := splitURL(source)
	address, err := spelled.public()
	if err == nil {
		err = checkTransport(address)
	}
	if err != nil {
		return File{}, err
	}
	fetch := func() ([]byte, error) {
		address, err := spelled.expanded()
		if err != nil {
			return nil, err
		}
		return download(ctx, address)
	}
	// A query that Go cannot parse still has to tell its URL from others.
	query, err := url.ParseQuery(spelled.query)
	count := len(query)
	maps.DeleteFunc(query, func(name string, values []string) bool {
		isCredential := maybeSecret.MatchString(name) || credentialName.MatchString(name)
		return isCredential || slices.ContainsFunc(values, variable.MatchString)
	})
	pin := shown(address)
	if len(query) > 0 {
		// The rest of the query picks the content, and may still be secret.
		pin += "?" + digest([]byte(query.Encode()))[:len("sha256:")+12]
	}
	if len(query) == count && err == nil {
		return r.pinned(pin, fetch)
	}
	return r.withSecretQuery(pin, spelled, fetch)
}

// withSecretQuery reads a URL whose query may be a credential, or may pick the content: only the server
// knows. So each query has a pin of its own, unless it proves to give what another is pinned to.
func (r *Reader) withSecretQuery(base string, spelled spelledURL, fetch func() ([]byte, error)) (File, error) {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(r.Pinned)), func(pin string) bool {
		return !strings.HasPrefix(pin, base+"#")
	})
	spelled.user = ""
	address, err := spelled.expanded()
	switch {
	case err != nil && len(others) == 1:
		// The cache spares a job that has no secrets.
		return r.pinned(others[0], fetch)
	case err != nil:
		return File{}, fmt.Errorf("%s: %w", base, err)
	}
	pin := base + "#" + fingerprint(base, address.RawQuery)
	if r.Pinned[pin] != "" {
		return r.pinned(pin, fetch)
	}
	if shared := r.Pinned[base]; r.PinsAreShared && shared != "" {
		return r.fromSharedPin(pin, shared, fetch)
	}
	pinnedTo := func(digest string) int {
		return slices.IndexFunc(others, func(other string) bool { return r.Pinned[other] == digest })
	}
	if i := pinnedTo(recall(pin)); i >= 0 {
		return r.pinned(others[i], fetch)
	}
	file, err := r.fetched(pin, "", fetch)
	if i := pinnedTo(file.Digest); err == nil && i >= 0 {
		remember(pin, file.Digest)
		file.Pin = others[i]
	}
	return file, err
}

// fromSharedPin asks the server if it can, since the cached content may be that of another URL.
func (r *Reader) fromSharedPin(pin, shared string, fetch func() ([]byte, error)) (File, error) {
	return r.fetched(pin, shared, func() ([]byte, error) {
		content, err := fetch()
		if old := cached(shared); err != nil && old != nil {
			return old, nil
		}
		return content, err
	})
}

// fingerprint tells queries apart. It is short and slow to compute, so that it gives no secret away.
func fingerprint(salt, query string) string {
	const rounds, length = 20_000, 4
	key, _ := pbkdf2.Key(sha256.New, query, []byte(salt), rounds, length) // It fails only under FIPS rules.
	return fmt.Sprintf("%x", key)
}

// shown returns a URL without the parts that can hold credentials.
func shown(address *url.URL) string {
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}
