package source

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The cache holds downloads under their digest. Every read checks that digest, so
// a damaged entry, or a cache that cannot be written, only costs a download.

var wellFormedDigest = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

func digest(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }

// CacheDir returns the folder for what crdgen can make again, or nothing if the user has none.
func CacheDir() string {
	if dir := os.Getenv("CRDGEN_CACHE"); dir != "" {
		return dir
	}
	userDir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(userDir, "crdgen")
}

func cachePath(digest string) (path string, ok bool) {
	path = filepath.Join(CacheDir(), strings.Replace(digest, ":", "-", 1))
	return path, CacheDir() != "" && wellFormedDigest.MatchString(digest)
}

func cached(want string) []byte {
	if path, ok := cachePath(want); ok {
		if content, err := os.ReadFile(path); err == nil && digest(content) == want {
			return content
		}
	}
	return nil
}

func store(digest string, content []byte) {
	if path, ok := cachePath(digest); ok && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, content, 0o600)
	}
}

// remember notes which content a pin that the lock lacks has given, under the digest of the pin.
func remember(pin, contentDigest string) { store(digest([]byte(pin)), []byte(contentDigest)) }

func recall(pin string) (contentDigest string) {
	path, ok := cachePath(digest([]byte(pin)))
	if !ok {
		return ""
	}
	noted, _ := os.ReadFile(path)
	return string(noted)
}
