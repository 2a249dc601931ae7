package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/project"
)

// givesOps tells edit's operations from its files. A .json file that has a .meta file is an asset, whose importer can be edited.
func givesOps(dir, arg string) bool {
	if arg == "-" || isOpsText(arg) {
		return true
	}
	path := opsPath(dir, arg)
	return project.Ext(arg) == ".json" && exists(path) && !exists(path+project.MetaExt)
}

// isOpsText doesn't ask for valid JSON, so that a fault in it is reported as one.
func isOpsText(arg string) bool {
	return strings.HasPrefix(strings.TrimLeft(arg, "[ \t\r\n"), "{") && strings.Contains(arg, ":")
}

// opsPath tries the folder of -C, and then the one in which the shell would look.
func opsPath(dir, name string) string {
	if path := anchor(dir, name); exists(path) {
		return path
	}
	return name
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readOps returns the text of the operations. Their source is that text, a file, or else standard input.
func readOps(ctx context.Context, dir, source string) (string, error) {
	switch {
	case isOpsText(source):
		return source, nil
	case source != "" && source != "-":
		return readOpsFile(opsPath(dir, source))
	case isTerminal(os.Stdin):
		return "", usageError{errors.New("name a .json file of operations, or pipe them in; docs/edit.md lists them")}
	}
	data, err := readStdin(ctx, edit.MaxOpsBytes)
	return textfile.String(data), err
}

func readOpsFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("reading the operations: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, edit.MaxOpsBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("reading the operations: %w", err)
	case len(data) > edit.MaxOpsBytes:
		return "", fmt.Errorf("%s is over %d MB; split the operations", path, edit.MaxOpsBytes>>20)
	}
	return textfile.String(data), nil
}
