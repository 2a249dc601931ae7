package skill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"cc4u/internal/frontmatter"
)

const (
	fileName      = "SKILL.md"
	maxNameLength = 64 // characters, as at agentskills.io
)

// Places are the folders that skills are looked for under. An empty one is skipped.
type Places struct {
	Root, Home, Config string
	Unity              bool // adds the built-in Unity skills, after all others
}

// shelves returns the folders that hold skills, in order of precedence.
func (p Places) shelves() []string {
	var dirs []string
	for _, base := range []string{p.Root, p.Home} {
		for _, owner := range []string{".cc4u", ".agents", ".claude"} {
			if base != "" {
				dirs = append(dirs, filepath.Join(base, owner, "skills"))
			}
		}
	}
	if p.Config != "" {
		dirs = append(dirs, filepath.Join(p.Config, "skills"))
	}
	return dirs
}

// Discover reads the head of every skill. The first of a name wins, and a broken one costs one warning.
func Discover(places Places) (_ *Set, warnings []string) {
	d := discovery{visited: map[string]bool{}, shelfOf: map[string]string{}}
	for _, dir := range places.shelves() {
		if dir, first := d.visit(dir); first {
			d.scan(os.DirFS(dir), dir)
		}
	}
	if places.Unity {
		d.scan(builtin(), "")
	}
	return &Set{skills: d.skills}, d.warnings
}

type discovery struct {
	skills   []Skill
	warnings []string
	visited  map[string]bool   // folders, with links resolved
	shelfOf  map[string]string // by a skill's name in lower case
}

// visit resolves a folder's links, and reports whether no other path has led to it.
func (d *discovery) visit(dir string) (resolved string, first bool) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		resolved = dir // it may still open: EvalSymlinks fails below a Windows junction
	}
	first = !d.visited[resolved]
	d.visited[resolved] = true
	return resolved, first
}

func (d *discovery) warn(path string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	d.warnings = append(d.warnings, fmt.Sprintf("the skill at %s: %v", path, err))
}

// scan adds the skills of a shelf, which is at dir unless it is not on disk.
func (d *discovery) scan(shelf fs.FS, dir string) {
	if info, err := fs.Stat(shelf, "."); err != nil || !info.IsDir() {
		return
	}
	entries, err := fs.ReadDir(shelf, ".")
	if err != nil {
		d.warn(dir, err)
	}
	for _, entry := range entries {
		folder := entry.Name()
		if strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "_") {
			continue
		}
		switch info, err := fs.Stat(shelf, folder); {
		case err != nil:
			d.warn(filepath.Join(dir, folder), err)
		case info.IsDir():
			d.add(shelf, dir, folder)
		case isSkillFile(entry):
			d.warn(filepath.Join(dir, folder), errors.New("it needs a folder of its own; move it into one"))
		}
	}
}

func (d *discovery) add(shelf fs.FS, shelfDir, folder string) {
	s := Skill{shelf: shelf, folder: folder, Path: filepath.Join(shelfDir, folder)}
	if shelfDir != "" {
		var first bool
		if s.dir, first = d.visit(s.Path); !first {
			return
		}
	}
	head, err := s.open()
	if err != nil {
		d.warn(s.Path, err)
		return
	}
	if shelfDir == "" {
		s.Path = builtinPath
	}
	key := strings.ToLower(s.Name)
	if other, taken := d.shelfOf[key]; taken {
		if other == shelfDir { // across shelves it is an override; within one, a mistake
			d.warn(s.Path, fmt.Errorf("another skill beside it is named %s; rename one", s.Name))
		}
		return
	}
	if head.Garbled {
		d.warn(s.Path, frontmatter.ErrGarbled)
	}
	d.shelfOf[key] = shelfDir
	d.skills = append(d.skills, s)
}

// open fills in a skill from its folder. Path becomes the file's as soon as there is one.
func (s *Skill) open() (head frontmatter.Document, err error) {
	entries, err := fs.ReadDir(s.shelf, s.folder)
	if err != nil {
		return head, err
	}
	i := slices.IndexFunc(entries, isSkillFile)
	if i < 0 {
		return head, fmt.Errorf("there is no %s directly in this folder", fileName)
	}
	s.file = s.folder + "/" + entries[i].Name()
	s.Path = filepath.Join(s.Path, entries[i].Name())
	if head, err = frontmatter.ReadHead(s.shelf, s.file); err != nil {
		return head, err
	}
	s.Name = cmp.Or(head.Text("name"), s.folder)
	s.Description = head.Text("description")
	s.Manual = head.IsTrue("disable-model-invocation")
	switch {
	case s.Description == "":
		return head, head.Missing("description", "add one that says when to use it")
	case utf8.RuneCountInString(s.Name) > maxNameLength:
		return head, fmt.Errorf("its name is over %d characters; shorten it", maxNameLength)
	}
	return head, nil
}

// isSkillFile takes any letter case, as Windows and macOS would.
func isSkillFile(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), fileName) }
