// Command bash stands in for Git Bash under Wine 8, where the real one hangs when it forks.
// It has the shell's built-in commands, and none of Git's Unix tools.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || os.Args[1] != "-c" {
		log.Fatal("usage: bash -c SCRIPT")
	}
	err := run(os.Args[2])
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		log.Fatal("bash: ", err)
	}
}

func run(script string) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	runner, err := interp.New(interp.StdIO(os.Stdin, os.Stdout, os.Stderr), interp.OpenHandler(open))
	if err != nil {
		return err
	}
	return runner.Run(context.Background(), file)
}

// open reads a redirection's path as Git Bash does: /tmp is the user's temporary folder, and nul is no device.
func open(ctx context.Context, path string, flag int, perm os.FileMode) (io.ReadWriteCloser, error) {
	if rest, ok := strings.CutPrefix(path, "/tmp/"); ok {
		path = filepath.Join(os.TempDir(), rest)
	} else if strings.EqualFold(path, "nul") {
		return os.OpenFile(`\\?\`+interp.HandlerCtx(ctx).Dir+`\`+path, flag, perm)
	}
	return interp.DefaultOpenHandler()(ctx, path, flag, perm)
}
