package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
)

// layout is what one command may do, in terms that each system can enforce. Its paths have no links.
// Each list overrides those before it.
type layout struct {
	writable  []string
	pinned    []string // folders that can't be renamed or removed, since that would free a protected path
	protected []string // can't be changed, or made if they are missing
	forbidden []string // must stay missing, and Git would stumble over a placeholder
	reopened  []string // writable folders in protected ones
	hidden    []string
	shown     []string // readable folders in hidden ones
	network   bool
}

// protectedNames are those that grant permissions or start programs, in any folder that is opened as a workspace.
var protectedNames = []string{".git", ".mcp.json", ".cc4u", ".claude"}

// layout looks at the disk for each command, since the user may have made a repository or a submodule meanwhile.
func (s *Sandbox) layout(access Access) (layout, error) {
	p := planner{repositories: map[string]bool{}}
	private := resolveAll(s.config.Private)
	p.writable, p.hidden = []string{s.temp}, outermost(private)
	for _, dir := range s.config.Readable {
		holdsSecrets := slices.ContainsFunc(private, func(secret string) bool { return within(secret, dir) })
		if within(dir, p.hidden...) && !holdsSecrets && isFolder(dir) {
			p.shown = append(p.shown, dir)
		}
	}
	if runtime.GOOS == "darwin" {
		p.protect(programsDir(s.temp)) // or a command that only reads could plant a program for one that writes
	}
	if access == ReadOnly {
		return p.layout, nil
	}

	s.survey.Do(func() { s.nested = findNested(s.config.Dirs) })
	p.writable, p.network = outermost(append(p.writable, s.roots...)), s.config.Network
	p.pin(filepath.Join(s.temp, "any")) // a link in its place would make any folder writable
	for _, dir := range s.config.Dirs {
		for _, name := range protectedNames {
			p.named = append(p.named, filepath.Join(dir, name))
		}
	}
	for _, path := range s.nested {
		if p.isPresent(path) {
			p.named = append(p.named, path)
		}
	}
	for _, path := range p.named {
		p.protectNamed(path)
	}
	for _, gitDir := range s.roots[len(s.config.Dirs):] {
		p.protectRepository(commonDirOf(gitDir))
	}
	for _, dir := range s.config.Private {
		p.protect(dir)
	}
	if self, err := os.Executable(); err == nil { // the janitor runs it
		p.protectIfPresent(self)
	}
	p.protected, p.pinned = slices.Compact(slices.Sorted(slices.Values(p.protected))), slices.Compact(slices.Sorted(slices.Values(p.pinned)))
	return p.layout, p.err
}

// planner builds a layout, and keeps the first reason why it would not hold.
type planner struct {
	layout
	named        []string        // the paths with one of protectedNames
	repositories map[string]bool // already protected
	err          error
}

func (p *planner) fail(err error) {
	if err != nil && p.err == nil {
		p.err = err
	}
}

// protectNamed takes a path that ends in one of protectedNames.
func (p *planner) protectNamed(path string) {
	switch filepath.Base(path) {
	case ".git":
		p.isPresent(filepath.Join(path, "config")) // a locked folder must not pass for no repository
		gitDir := gitDirOf(path)
		if gitDir == "" || !isFolder(path) && resolve(path) != gitDir {
			p.protect(path)
		} else {
			p.reach(path)
		}
		if gitDir != "" {
			p.protectRepository(commonDirOf(gitDir))
		}
	case ".cc4u", ".claude": // the whole folder, so that missing settings need no placeholder
		p.protect(path)
		p.protectIfPresent(filepath.Join(path, "settings.json"))
		p.protectIfPresent(filepath.Join(path, "settings.local.json"))
		for _, name := range []string{"tasks", "skills", "agents", "rules", "worktrees"} {
			if sub := filepath.Join(resolve(path), name); isFolder(sub) && within(sub, p.writable...) {
				p.reopened = append(p.reopened, sub)
			}
		}
	default:
		p.protect(path)
	}
}

// reach resolves a path, and sees that it leads to the same place when the command has ended.
func (p *planner) reach(path string) string {
	resolved, links := follow(path)
	for _, link := range links {
		if within(link, p.writable...) && !within(filepath.Dir(link), p.protected...) {
			p.fail(fmt.Errorf("%s is a symbolic link, which a command could replace to get at a protected file; put what it leads to in its place", link))
		}
	}
	return resolved
}

func (p *planner) protect(path string) {
	if path = p.reach(path); !within(path, p.writable...) {
		return
	}
	for !p.isPresent(filepath.Dir(path)) && p.err == nil {
		path = filepath.Dir(path)
	}
	p.protected = append(p.protected, path)
	p.pin(path)
}

func (p *planner) protectIfPresent(path string) (isPresent bool) {
	if isPresent = p.isPresent(path); isPresent {
		p.protect(path)
	}
	return isPresent
}

func (p *planner) forbid(path string) {
	if within(path, p.writable...) {
		p.forbidden = append(p.forbidden, path)
		p.pin(path)
	}
}

// pin holds the folders above path in place.
func (p *planner) pin(path string) {
	for dir := filepath.Dir(path); within(dir, p.writable...) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		p.pinned = append(p.pinned, dir)
	}
}

// isPresent fails the plan where it can't tell.
func (p *planner) isPresent(path string) bool {
	_, err := os.Lstat(path)
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		p.fail(err)
	}
	return err == nil
}

// maxSurveyed bounds the search for nested projects, in folders.
const maxSurveyed = 20_000

// generated folders are large, and what is in them is made again.
var generated = []string{"Library", "Temp", "Logs", "obj", "node_modules"}

// findNested lists what has one of protectedNames below the folders, the nearest first.
func findNested(dirs []string) (found []string) {
	queue := outermost(dirs)
	for i := 0; i < len(queue) && i < maxSurveyed; i++ {
		entries, _ := os.ReadDir(queue[i]) // what can't be listed before any command has run is not the user's
		for _, entry := range entries {
			switch name := entry.Name(); {
			case slices.Contains(protectedNames, name):
				if !slices.Contains(dirs, queue[i]) {
					found = append(found, filepath.Join(queue[i], name))
				}
			case entry.IsDir() && !slices.Contains(generated, name):
				queue = append(queue, filepath.Join(queue[i], name))
			}
		}
	}
	return found
}
