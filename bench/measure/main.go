//go:build linux

// Command measure runs a command, and prints its exit status, its wall and CPU seconds
// and its peak MiB. It is a small program of its own, since a child's peak starts at
// its parent's size.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func main() {
	cmd := exec.CommandContext(context.Background(), os.Args[1], os.Args[2:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatal(err)
	}
	wall, state := time.Since(start), cmd.ProcessState
	cpu := state.UserTime() + state.SystemTime()
	peakMiB := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	fmt.Println(state.ExitCode(), wall.Seconds(), cpu.Seconds(), peakMiB)
}
