package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crdgen/crdgen/internal/gomod"
)

const commandPath = "github.com/crdgen/crdgen/cmd/crdgen"

// directive returns the line that makes go generate run crdgen, in the best way that works here.
func directive(warn func(string)) string { return "//go:generate " + command(warn) + " generate" }

func command(warn func(string)) string {
	if gomod.HasTool(".", commandPath) {
		return "go tool crdgen"
	}
	if _, err := exec.LookPath("crdgen"); err == nil {
		return "crdgen"
	}
	// A build from a checkout may have a version that no proxy serves.
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Sum != "" && module.Check(info.Main.Path, info.Main.Version) == nil {
		return "go run " + commandPath + "@" + info.Main.Version
	}
	const advice = "crdgen is neither a tool of your module nor on the PATH"
	executable, err := os.Executable()
	// The go command removes what "go run" has built.
	if err != nil || strings.Contains(executable, "go-build") {
		warn(advice + "; make it one of those before you run go generate")
		return "crdgen"
	}
	warn(advice + ", so the go:generate line has its path on this machine")
	return strconv.Quote(filepath.ToSlash(executable))
}
