package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// program is a call of git, helm or go. The user's own copy brings their credentials and mirrors.
type program struct {
	name  string
	args  []string
	dir   string
	env   []string
	stdin []byte
}

// run returns the program's standard output, with an error too.
func (p program) run(ctx context.Context) ([]byte, error) {
	ctx, cancel, err := withTimeout(ctx)
	if err != nil {
		return nil, err
	}
	defer cancel()
	var stdout limitedBuffer
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, p.name, p.args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.dir, bytes.NewReader(p.stdin), &stdout, &stderr
	cmd.Env = append(cmd.Environ(), p.env...)
	// A child of the program, such as ssh, may hold the pipes open.
	cmd.WaitDelay = time.Second
	switch err := cmd.Run(); {
	case err == nil:
		return stdout.content, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("this source needs %s, which is not on the PATH", p.name)
	case stdout.isFull:
		return nil, errTooLarge
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s: %w", p.name, context.Cause(ctx))
	case stderr.Len() == 0:
		return stdout.content, fmt.Errorf("%s: %w", p.name, err)
	}
	return stdout.content, fmt.Errorf("%s: %.2000s", p.name, scrubbed(strings.TrimSpace(stderr.String())))
}

type limitedBuffer struct {
	content []byte
	isFull  bool
}

func (b *limitedBuffer) Write(more []byte) (int, error) {
	if b.isFull = len(b.content)+len(more) > MaxSize; b.isFull {
		return 0, errTooLarge
	}
	b.content = append(b.content, more...)
	return len(more), nil
}

// inScratchFolder calls use with a folder that is gone afterwards.
func inScratchFolder(use func(dir string) ([]byte, error)) ([]byte, error) {
	dir, err := os.MkdirTemp("", "crdgen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	return use(dir)
}
