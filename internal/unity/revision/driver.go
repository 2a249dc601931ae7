package revision

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/atomicfile"
)

// MergeDriver is a program that git runs for the files that both sides changed.
type MergeDriver struct {
	Name, Description string
	Command           string // for sh, with git's placeholders
	Patterns          []string
}

// Install sets the driver up in this clone alone, and returns the file that has its patterns. That file wins over
// .gitattributes, so teammates keep whatever they use.
func (d MergeDriver) Install(ctx context.Context, dir string) (attributes string, err error) {
	repo, err := open(ctx, dir)
	if err != nil {
		return "", err
	}
	if attributes, err = repo.gitPath(ctx, "info/attributes"); err != nil {
		return "", err
	}
	// Git merges several common ancestors first. Our side of their conflicts would hide those, so then their own base stands in.
	inner := d.Name + "-ancestors"
	for _, setting := range [][2]string{
		{d.Name + ".name", d.Description}, {d.Name + ".driver", d.Command}, {d.Name + ".recursive", inner},
		{inner + ".name", d.Description}, {inner + ".driver", d.Command + " >/dev/null 2>&1 || cat %O >%A"},
	} {
		if _, err := repo.output(ctx, "config", "--local", "merge."+setting[0], setting[1]); err != nil {
			return "", err
		}
	}
	old, err := os.ReadFile(attributes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	text := string(old)
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, pattern := range d.Patterns {
		if line := pattern + " merge=" + d.Name; !slices.Contains(lines, line) {
			text += line + "\n"
		}
	}
	if err := os.MkdirAll(filepath.Dir(attributes), 0o777); err != nil {
		return "", err
	}
	return attributes, atomicfile.Write(attributes, []byte(text), 0o644)
}
