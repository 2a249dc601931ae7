package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// home is an absolute folder that stands in for the user's, so that their instructions, skills and
// git settings can't change a result, and their list of sessions stays clean.
type home string

func withTemporaryHome(use func(home) error) error {
	dir, err := os.MkdirTemp("", "cc4u-evals")
	if err != nil {
		return err
	}
	return errors.Join(use(home(dir)), os.RemoveAll(dir))
}

func (h home) cc4uDir() string { return filepath.Join(string(h), "cc4u") }

// command keeps the rest of the environment, which holds the keys.
func (h home) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") || strings.HasPrefix(entry, "XDG_")
	})
	cmd.Env = append(cmd.Env, "HOME="+string(h), "USERPROFILE="+string(h), "CC4U_HOME="+h.cc4uDir(), "GIT_CONFIG_NOSYSTEM=1")
	return cmd
}

// binary returns the path of the named cc4u or, with no name, builds one into the home.
func (h home) binary(ctx context.Context, name string) (string, error) {
	if name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("--binary: %w", err)
		}
		return filepath.Abs(path)
	}
	path := filepath.Join(string(h), "bin", "cc4u")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	// Without the commit in it, a binary differs from the last only if its code does.
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", path, "cc4u/cmd/cc4u")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building cc4u: %w\n%s", err, out)
	}
	return path, nil
}
