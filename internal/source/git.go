package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
)

const gitPrefix = "git+"

func (r *Reader) git(ctx context.Context, source string) ([]File, error) {
	t, err := parseInTree(strings.TrimPrefix(source, gitPrefix))
	if err == nil {
		err = checkRepository(t)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Shown(source), err)
	}
	return unbundle(r.pinned(Shown(source), func() ([]byte, error) {
		address, err := splitURL(t.place).expanded()
		if err != nil {
			return nil, err
		}
		return inScratchFolder(func(dir string) ([]byte, error) { return clone{dir, address}.read(ctx, t) })
	}))
}

func checkRepository(t inTree) error {
	spelled := splitURL(t.place)
	address, err := spelled.public()
	switch {
	case t.version == "" || spelled.scheme == "" || spelled.query != "":
		return errors.New("write git+URL//PATH@REF, such as git+https://example.com/org/repo//config/crd@v1.2.0")
	case err != nil:
		return err
	case strings.HasPrefix(address.Host, "-") || strings.HasPrefix(spelled.user, "-"):
		return errMalformed
	case address.Scheme == "ssh" || address.Scheme == "file":
		return nil
	}
	return checkTransport(address)
}

// clone is a bare repository. With no work tree, no hook, filter or link in the source can act.
type clone struct {
	dir     string
	address *url.URL
}

func (c clone) git(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
	// The address goes by the environment, where it cannot be an option and other users cannot read it.
	args = append([]string{"--git-dir", c.dir, "--config-env", "remote.origin.url=CRDGEN_REMOTE"}, args...)
	return program{
		name:  "git",
		args:  args,
		stdin: stdin,
		env: []string{
			"CRDGEN_REMOTE=" + c.address.String(),
			"GIT_ALLOW_PROTOCOL=https:http:ssh:file",
			"GIT_TERMINAL_PROMPT=0",
			// In one of the user's hooks, this would point to their own repository.
			"GIT_OBJECT_DIRECTORY=" + c.dir + "/objects",
		},
	}.run(ctx)
}

func (c clone) read(ctx context.Context, t inTree) ([]byte, error) {
	if _, err := c.git(ctx, nil, "init", "--quiet", "--bare", "--template="); err != nil {
		return nil, err
	}
	_, err := c.git(ctx, nil, "fetch", "--quiet", "--no-tags", "--no-auto-gc", "--depth=1", "origin", t.version)
	if err != nil {
		return nil, err
	}
	listing, err := c.git(ctx, nil, "ls-tree", "-r", "-z", "--name-only", "FETCH_HEAD")
	if err != nil {
		return nil, err
	}
	var names []string
	var requests []byte
	for name := range strings.SplitSeq(string(listing), "\x00") {
		if name != "" && !strings.Contains(name, "\n") && t.selects(name) {
			names, requests = append(names, name), fmt.Appendf(requests, "FETCH_HEAD:%s\n", name)
		}
	}
	replies, err := c.git(ctx, requests, "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	files, reader := bundle{}, bufio.NewReader(bytes.NewReader(replies))
	for _, name := range names {
		var object string
		var size int
		if _, err := fmt.Fscanf(reader, "%s blob %d\n", &object, &size); err != nil {
			return nil, fmt.Errorf("%s is not a file in the repository", name)
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(reader, content); err != nil {
			return nil, err
		}
		files[name] = content[:size]
	}
	return files.encode(t.path)
}
