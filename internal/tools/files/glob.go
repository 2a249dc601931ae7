package files

import (
	"cmp"
	"context"
	_ "embed" // for the description
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/filename"
	"cc4u/internal/nearest"
	"cc4u/internal/search"
	"cc4u/internal/tool"
)

//go:embed glob.md
var globDescription string

const globSchema = `{"type": "object", "required": ["pattern"], "properties": {
	"pattern": {"type": "string"},
	"path":    {"type": "string"}}}`

type globInput struct {
	Pattern string `json:"pattern"`
	Path    string `json:"path"`
}

const maxGlobFiles = 300

func (c Config) prepareGlob(_ tool.Call, in globInput) (tool.Action, error) {
	dir, pattern := splitGlob(in)
	glob, err := search.ParseGlob(pattern)
	if err != nil {
		return tool.Action{}, err
	}
	abs, err := c.Workspace.ResolveRead(dir)
	if err == nil && dir != in.Path {
		abs, err = c.Workspace.ResolveRead(matchCase(abs))
	}
	if err != nil {
		return tool.Action{}, err
	}
	return tool.Action{
		Title: searchTitle(in.Pattern, in.Path), Effect: tool.Read, Paths: []string{abs}, Concurrent: true,
		Run: func(ctx context.Context) (tool.Result, error) {
			paths, err := c.list(ctx, abs, &glob)
			if err != nil {
				return tool.Result{}, err
			}
			if len(paths) == 0 {
				return tool.Result{Text: withNotes("No files match"+c.offerForGlob(ctx, pattern), skippedNote)}, nil
			}
			return tool.Result{Text: c.formatPaths(paths)}, nil
		},
	}, nil
}

// splitGlob takes the folders that a pattern starts with for its path, unless one was given.
// That shortens the walk, and makes Library/**/*.cs look inside Library.
func splitGlob(in globInput) (dir, pattern string) {
	pattern = filepath.ToSlash(in.Pattern)
	base, rest := doublestar.SplitPattern(pattern)
	hasPath := filepath.Clean(in.Path) != "."
	if base == "." || strings.HasPrefix(base, "!") || hasPath && !filepath.IsAbs(base) {
		return in.Path, pattern
	}
	return base + "/", "./" + cmp.Or(rest, "*")
}

func globFolder(in globInput) string {
	dir, _ := splitGlob(in)
	return dir
}

// matchCase spells a path as the disk does: a glob ignores case in its leading folders too.
func matchCase(abs string) string {
	parent := filepath.Dir(abs)
	if exists(abs) || parent == abs {
		return abs
	}
	parent, name := matchCase(parent), filepath.Base(abs)
	entries, _ := os.ReadDir(parent) // the search reports what is missing
	for _, entry := range entries {
		if filename.EqualFold(entry.Name(), name) && !exists(filepath.Join(parent, name)) {
			name = entry.Name()
		}
	}
	return filepath.Join(parent, name)
}

// offerForGlob ends the sentence that nothing matched, with the paths like a pattern that names one file.
func (c Config) offerForGlob(ctx context.Context, pattern string) string {
	if strings.ContainsAny(path.Base(pattern), "*?[{!") {
		return "."
	}
	return cmp.Or(nearest.Offer(c.Workspace.Nearest(ctx, path.Base(pattern), c.Hides)), ".")
}

func exists(abs string) bool {
	_, err := os.Lstat(abs)
	return err == nil
}

func searchTitle(pattern, path string) string {
	if path == "" {
		return pattern
	}
	return pattern + " in " + path
}

func (c Config) formatPaths(paths []string) string {
	var out strings.Builder
	for i, abs := range paths {
		name := c.Workspace.Rel(abs)
		if i == maxGlobFiles || out.Len()+len(name) > maxResultChars {
			return withNotes(out.String(), fmt.Sprintf("the first %d of %d files; narrow the pattern or path", i, len(paths)))
		}
		out.WriteString(name + "\n")
	}
	return out.String()
}
