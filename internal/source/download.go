package source

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	attempts     = 4
	firstPause   = 200 * time.Millisecond
	longestPause = 10 * time.Second
)

// defaultTimeout is how long one source may take to answer, unless CRDGEN_TIMEOUT says otherwise.
const defaultTimeout = time.Minute

var errNotFound = errors.New("404 Not Found")

func timeout() (time.Duration, error) {
	text := os.Getenv("CRDGEN_TIMEOUT")
	if text == "" {
		return defaultTimeout, nil
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, fmt.Errorf("CRDGEN_TIMEOUT is %q; write a duration such as 90s", text)
	}
	return limit, nil
}

// withTimeout limits one download, or one call of another program.
func withTimeout(ctx context.Context) (context.Context, context.CancelFunc, error) {
	limit, err := timeout()
	if err != nil {
		return nil, nil, err
	}
	timedOut := fmt.Errorf("timed out after %s; CRDGEN_TIMEOUT sets the limit", limit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, timedOut)
	return ctx, cancel, nil
}

func isThisMachine(address *url.URL) bool {
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

// checkTransport refuses a URL whose content anyone on the way could change.
func checkTransport(address *url.URL) error {
	if address.Scheme == "https" || address.Scheme == "http" && isThisMachine(address) {
		return nil
	}
	// After a redirect, even the path may be a secret.
	return fmt.Errorf("%s://%s: use https; plain http is only for this machine", address.Scheme, address.Host)
}

var httpClient = &http.Client{CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= 10 {
		return errors.New("too many redirects")
	}
	// The referrer would hand the first URL's query to the next host.
	next.Header.Del("Referer")
	return checkTransport(next.URL)
}}

// download retries what may pass: broken connections, 5xx and 429.
func download(ctx context.Context, address *url.URL) ([]byte, error) {
	ctx, cancel, err := withTimeout(ctx)
	if err != nil {
		return nil, err
	}
	defer cancel()
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, 2*pause {
		content, retryAfter, err := get(ctx, address)
		switch {
		case err == nil:
			return content, nil
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case retryAfter == never:
			return nil, err
		case attempt == attempts:
			return nil, fmt.Errorf("%w, after %d attempts", err, attempts)
		}
		select {
		case <-time.After(min(max(pause, retryAfter), longestPause)):
		case <-ctx.Done():
		}
	}
}

const never time.Duration = -1

func get(ctx context.Context, address *url.URL) (content []byte, retryAfter time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, never, errors.Unwrap(err)
	}
	response, err := httpClient.Do(request)
	if err != nil && strings.Contains(err.Error(), "Location header") {
		return nil, never, errors.New("the server redirects to a malformed URL")
	} else if err != nil {
		// The outer error repeats the URL, query included.
		return nil, 0, errors.Unwrap(err)
	}
	defer response.Body.Close()
	status := fmt.Errorf("%d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch {
	case response.StatusCode == http.StatusNotFound:
		return nil, never, errNotFound
	case response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= 500:
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
		return nil, time.Duration(seconds) * time.Second, status
	case response.StatusCode != http.StatusOK:
		return nil, never, status
	case response.ContentLength > MaxSize:
		return nil, never, errTooLarge
	}
	if content, err = readLimited(response.Body); errors.Is(err, errTooLarge) {
		return nil, never, err
	} else if err != nil {
		return nil, 0, fmt.Errorf("the download was cut short: %w", err)
	}
	return content, 0, nil
}
