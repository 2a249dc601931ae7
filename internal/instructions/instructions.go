// Package instructions finds what the user and the project have written for the model: AGENTS.md, CLAUDE.md, rules and their imports.
package instructions

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"cc4u/internal/config"
	"cc4u/internal/inventory"
)

const kind = "instructions"

// Config says where to look, and what may be read.
type Config struct {
	Dirs    config.Dirs
	Root    string // the workspace
	Trusted bool
	Hides   func(abs string) bool // by the permission rules
}

// File is one file's instructions, followed by those that it imports.
type File struct {
	Path string
	Text string // as the model is told it
}

// Set is the instructions of one launch. It is safe for concurrent use.
type Set struct {
	config     Config
	repository string
	standing   []File

	mu     sync.Mutex
	rules  []pathRule
	nested map[string][]File // by each subfolder that has been looked in
	seen   map[string]bool   // texts, since one file is often a copy of another
	size   int
	list   inventory.List
}

// pathRule is a file that counts once a matching file is touched.
type pathRule struct {
	File
	dir   string // that the globs start from
	globs []string
}

// Load reads the user's files, and those of each folder from the top of the repository down to the workspace.
func Load(c Config) *Set {
	s := &Set{config: c, repository: config.Repository(c.Root), nested: map[string][]File{}, seen: map[string]bool{}}
	user := origin{dir: c.Root, own: true}
	s.standing = slices.Concat(
		s.files(user, named(c.Dirs.Claude, "CLAUDE.md")), s.ruleFiles(user, c.Dirs.Claude),
		s.files(user, named(c.Dirs.Config, "AGENTS.md", "CLAUDE.md")),
	)
	for _, dir := range append([]string{s.repository}, between(s.repository, c.Root)...) {
		s.standing = append(s.standing, s.folder(dir)...)
	}
	for dir := s.repository; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if path := filepath.Join(dir, "CLAUDE.md"); isFile(path) {
			s.list.Ignore(kind, s.short(path), "it is above the project; import it with @ to have it loaded")
		}
	}
	return s
}

// Text is what holds from the start. The nearest comes last.
func (s *Set) Text() string {
	var texts []string
	for _, file := range s.standing {
		texts = append(texts, file.Text)
	}
	return strings.Join(texts, "\n\n")
}

// For returns what holds besides for a file: the instructions of the subfolders that it is in, and the rules that name it.
// The warnings are about files that were read for the first time.
func (s *Set) For(path string) (files []File, warnings []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := len(s.list)
	for _, dir := range between(s.config.Root, filepath.Dir(path)) {
		if slices.Contains(downloaded, filepath.Base(dir)) {
			break
		}
		if _, ok := s.nested[dir]; !ok {
			s.nested[dir] = s.folder(dir)
		}
		files = append(files, s.nested[dir]...)
	}
	for _, rule := range s.rules {
		if rule.matches(path) {
			files = append(files, rule.File)
		}
	}
	return files, s.list[known:].Warnings()
}

// downloaded folders hold other people's packages, whose instructions are not the user's.
var downloaded = []string{"PackageCache", "node_modules"}

// Inventory lists the files that have been read so far, and those that were passed over.
func (s *Set) Inventory() inventory.List {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.list)
}

func (s *Set) folder(dir string) []File {
	from, claude := origin{dir: dir, own: s.config.Trusted}, filepath.Join(dir, config.ClaudeDir)
	return slices.Concat(
		s.files(from, named(dir, "AGENTS.md", "CLAUDE.md")), s.files(from, named(claude, "CLAUDE.md")),
		s.ruleFiles(from, claude), s.files(from, named(dir, "CLAUDE.local.md")),
	)
}

func (s *Set) files(from origin, paths []string) (files []File) {
	for _, path := range paths {
		if _, body := s.read(path, from, false); body != "" {
			if file := s.adopt(path, body, "", from); file.Text != "" {
				files = append(files, file)
			}
		}
	}
	return files
}

// ruleFiles returns the rules that always hold, and keeps those with paths for later.
func (s *Set) ruleFiles(from origin, claudeDir string) (files []File) {
	for _, path := range s.markdownBelow(filepath.Join(claudeDir, "rules"), from, map[string]bool{}) {
		fields, body := s.read(path, from, false)
		globs := fields.Items("paths")
		if len(globs) == 0 || slices.Contains(globs, "**") {
			if file := s.adopt(path, body, "", from); file.Text != "" {
				files = append(files, file)
			}
		} else if i := slices.IndexFunc(globs, func(glob string) bool { return !doublestar.ValidatePattern(gitignoreGlob(glob)) }); i >= 0 {
			s.list.Warn(kind, s.short(path), fmt.Sprintf("the pattern %q in its paths has an unbalanced [ ] or { }", globs[i]))
		} else if file := s.adopt(path, body, " (for "+strings.Join(globs, ", ")+")", from); file.Text != "" {
			s.rules = append(s.rules, pathRule{file, from.dir, globs})
		}
	}
	return files
}

// markdownBelow follows links, since teams share rules that way.
func (s *Set) markdownBelow(dir string, from origin, visited map[string]bool) (paths []string) {
	target, err := filepath.EvalSymlinks(dir)
	if err != nil || visited[target] {
		return nil
	}
	if visited[target] = true; !from.own && !within(s.repository, target) {
		s.list.Warn(kind, s.short(dir), linksOut)
		return nil
	}
	entries, _ := os.ReadDir(dir) // a file or a closed folder has no rules
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case strings.EqualFold(filepath.Ext(path), ".md"):
			paths = append(paths, path)
		case entry.IsDir() || entry.Type()&fs.ModeSymlink != 0:
			paths = append(paths, s.markdownBelow(path, from, visited)...)
		}
	}
	return paths
}

func (r pathRule) matches(path string) bool {
	rel, err := filepath.Rel(r.dir, path)
	if err != nil || !filepath.IsLocal(rel) {
		return false
	}
	rel = strings.ToLower(filepath.ToSlash(rel))
	matched := false
	for _, written := range r.globs {
		written, excepts := strings.CutPrefix(written, "!")
		if glob := gitignoreGlob(written); doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**", rel) {
			matched = !excepts
		}
	}
	return matched
}

// gitignoreGlob lets a name without a folder match at any depth.
func gitignoreGlob(written string) string {
	glob := strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(written, `\`, "/")), "/")
	if glob = strings.TrimSuffix(glob, "/**"); !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
}

func (s *Set) short(path string) string { return s.config.Dirs.Places(s.config.Root).Short(path) }

// named takes any letter case, as Windows and macOS would.
func named(dir string, names ...string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that is missing or closed has no instructions
	for _, name := range names {
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// between lists the folders below top that lead to dir, and dir itself. There are none unless dir is inside top.
func between(top, dir string) (dirs []string) {
	if !within(top, dir) {
		return nil
	}
	for ; len(dir) > len(top); dir = filepath.Dir(dir) {
		dirs = slices.Insert(dirs, 0, dir)
	}
	return dirs
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
