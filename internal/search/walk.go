// Package search lists and greps a project's files in parallel, leaving out what Git ignores and what Unity generates.
package search

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"
)

const separator = string(filepath.Separator)

// generated are the folders that Unity makes beside ProjectSettings. Elsewhere the names mean nothing.
var generated = [...]string{"Library", "Temp", "Logs", "obj", "UserSettings"}

// Files returns the regular files below dir, depth first and sorted by name. Links are not followed.
// The .gitignore files above dir count up to the repository's root, or without one up to project.
// Both folders are absolute.
func Files(ctx context.Context, dir, project string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	w := walker{slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	files := w.walk(ctx, dir, entries, inheritedRules(dir, project))
	return files, ctx.Err()
}

type walker struct {
	slots chan struct{} // one for each extra goroutine
}

func (w walker) walk(ctx context.Context, dir string, entries []fs.DirEntry, rules *ignoreRules) []string {
	if ctx.Err() != nil {
		return nil
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if has(".git") {
		rules = repositoryRules(dir)
	}
	if has(".gitignore") {
		rules = rules.with(dir, ".gitignore")
	}
	isProject := has("ProjectSettings")

	var wg conc.WaitGroup
	found := make([][]string, len(entries)) // a place for each entry keeps the order
	for i, entry := range entries {
		name := entry.Name()
		path := strings.TrimSuffix(dir, separator) + separator + name
		switch {
		case name == ".git" || rules.ignores(path, entry.IsDir()):
		case entry.Type().IsRegular():
			found[i] = []string{path}
		case entry.IsDir() && (!isProject || !isGenerated(name)):
			w.run(&wg, func() {
				children, _ := os.ReadDir(path) // one unreadable folder should not end the search
				found[i] = w.walk(ctx, path, children, rules)
			})
		}
	}
	wg.Wait()
	return slices.Concat(found...)
}

// run never waits for a slot: the goroutines that hold them may be waiting for this one.
func (w walker) run(wg *conc.WaitGroup, work func()) {
	select {
	case w.slots <- struct{}{}:
		wg.Go(func() {
			work()
			<-w.slots
		})
	default:
		work()
	}
}

func isGenerated(name string) bool {
	return slices.ContainsFunc(generated[:], func(g string) bool { return strings.EqualFold(g, name) })
}

// inheritedRules returns the rules that reach dir from above. A folder that a walk would have
// skipped was asked for on purpose, so the rules above it are dropped.
func inheritedRules(dir, project string) *ignoreRules {
	top := project
	for up := dir; up != filepath.Dir(up); up = filepath.Dir(up) {
		if exists(up, ".git") {
			top = up
			break
		}
	}
	rel, err := filepath.Rel(top, dir)
	if err != nil || rel == "." || !filepath.IsLocal(rel) {
		return nil
	}
	parent, rules := top, repositoryRules(top)
	for name := range strings.SplitSeq(rel, separator) {
		rules = rules.with(parent, ".gitignore")
		child := filepath.Join(parent, name)
		if rules.ignores(child, true) || isGenerated(name) && exists(parent, "ProjectSettings") {
			rules = nil
		}
		parent = child
	}
	return rules
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
