package pathname

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Network paths are never looked at here: Windows would log in to the host before anyone had approved.

const (
	maxLinks   = 40   // as in Linux; beyond it the path cannot be opened anyway
	maxGitFile = 8192 // bytes; it holds one path
	maxEntries = 2000 // folder entries that one wildcard may cost
)

// Exists reports whether something may be at the absolute path.
func (s System) Exists(name string) bool {
	if s.isNetwork(name) {
		return strings.Contains(name[2:], "/") // a share, not "// TODO"
	}
	_, err := os.Lstat(name)
	return err == nil
}

// NamedGitDir returns the repository that dir's .git names, or "" unless that is such a file.
func (s System) NamedGitDir(dir string) string {
	dotGit := s.Join(s.Slash(dir), ".git")
	if info, err := os.Stat(dotGit); err != nil || !info.Mode().IsRegular() || info.Size() > maxGitFile {
		return ""
	}
	text, _ := os.ReadFile(dotGit) // what can't be read names nothing
	named, ok := strings.CutPrefix(string(text), "gitdir:")
	if named = s.Join(s.Slash(dir), s.Slash(strings.TrimSpace(named))); !ok || !s.Exists(named+"/config") {
		return ""
	}
	return named
}

// Resolve follows the links in an absolute path. Unlike filepath.EvalSymlinks, it also
// follows junctions and dangling links, and accepts a file that is yet to be made.
func (s System) Resolve(name string) string {
	resolved, pending := s.splitRoot(s.Slash(name))
	for links := 0; pending != ""; {
		var element string
		element, pending, _ = strings.Cut(pending, "/")
		next := s.Clean(s.Join(resolved, "./"+element))
		target, err := s.readLink(next)
		if errors.Is(err, fs.ErrNotExist) && !strings.Contains(pending, "..") {
			return s.Clean(next + "/./" + pending)
		}
		if err != nil || links == maxLinks {
			resolved = s.longName(next)
			continue
		}
		links++
		resolved, pending = s.splitRoot(s.Join(resolved, target) + "/" + pending)
	}
	return resolved
}

func (s System) readLink(name string) (string, error) {
	if s.isNetwork(name) {
		return "", errors.ErrUnsupported
	}
	return os.Readlink(name)
}

// longName turns a Windows short name such as GIT~1 into .git.
func (s System) longName(name string) string {
	if s.Windows && !s.isNetwork(name) && strings.Contains(path.Base(name), "~") {
		if long, err := filepath.EvalSymlinks(name); err == nil {
			return s.Slash(long)
		}
	}
	return name
}

// Glob returns at least the paths that a shell in dir would expand pattern to,
// or, with complete false, some of them.
func (s System) Glob(dir, pattern string) (matches []string, complete bool) {
	root, rest := s.splitRoot(s.Slash(pattern))
	if root != "" {
		dir = root
	}
	if s.isNetwork(dir) {
		return nil, false
	}
	matches, complete = []string{dir}, true
	budget := maxEntries
	for element := range strings.SplitSeq(rest, "/") {
		var next []string
		for _, parent := range matches {
			names := []string{element}
			if strings.ContainsAny(element, "*?[") {
				names = list(parent, budget)
				budget -= len(names)
				// Older shells let ".*" match the parent folder.
				complete = complete && budget > 0 && !s.matches(element, "..")
			}
			for _, name := range names {
				if name == element || s.matches(element, name) {
					next = append(next, strings.TrimSuffix(parent, "/")+"/"+name)
				}
			}
		}
		matches = next
	}
	return matches, complete
}

// EveryBelow reports whether ok holds for all that is in the absolute path. What cannot be listed fails.
func (s System) EveryBelow(name string, ok func(path string, entry fs.DirEntry) bool) bool {
	name = s.Resolve(name)
	return !s.isNetwork(name) && filepath.WalkDir(name, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err == nil && !ok(path, entry):
			return fs.ErrInvalid
		}
		return err
	}) == nil
}

// matches takes brackets for "*": shells disagree about them, and too many matches are safe.
func (s System) matches(pattern, name string) bool {
	if strings.HasPrefix(name, ".") && !strings.HasPrefix(pattern, ".") {
		return false
	}
	if open := strings.Index(pattern, "["); open >= 0 {
		pattern = pattern[:open] + "*" + pattern[max(open, strings.LastIndex(pattern, "]"))+1:]
	}
	ok, _ := path.Match(s.Fold(strings.ReplaceAll(pattern, `\`, "?")), s.Fold(name))
	return ok
}

// list returns up to limit names. What cannot be listed has none, for the shell too.
func list(dir string, limit int) []string {
	if limit <= 0 {
		return nil
	}
	folder, err := os.Open(dir + "/.") // fails on a named pipe instead of waiting for a writer
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(limit)
	return names
}
