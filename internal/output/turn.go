package output

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// TakeTurn waits until no other run is at work on the SDK in dir. The system ends a turn when its process
// dies. The file to lock is in the first of the places that can be written, so the SDK gains none.
func TakeTurn(dir string, places ...string) (end func()) {
	name := fmt.Sprintf("crdgen-turn-%.8x", sha256.Sum256([]byte(resolved(dir))))
	for _, place := range places {
		if place == "" || os.MkdirAll(place, 0o700) != nil {
			continue
		}
		if end, err := lockedfile.MutexAt(filepath.Join(place, name)).Lock(); err == nil {
			return end
		}
	}
	return func() {}
}

// resolved returns the same path for all spellings of a folder, whether or not it exists yet.
func resolved(dir string) string {
	dir, _ = filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	} else if filepath.Dir(dir) == dir {
		return dir
	}
	return filepath.Join(resolved(filepath.Dir(dir)), filepath.Base(dir))
}
