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

func cachePath(digest string) (path string, ok bool) {
	dir := os.Getenv("CRDGEN_CACHE")
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return "", false
		}
		dir = filepath.Join(userDir, "crdgen")
	}
	return filepath.Join(dir, strings.Replace(digest, ":", "-", 1)), wellFormedDigest.MatchString(digest)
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
