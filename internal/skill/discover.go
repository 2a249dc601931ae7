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

	"cc4u/internal/config"
	"cc4u/internal/frontmatter"
	"cc4u/internal/inventory"
	"cc4u/internal/permission"
)

const (
	fileName      = "SKILL.md"
	maxNameLength = 64 // characters, as at agentskills.io
)

// Places are the folders that skills are looked for under. An empty one is skipped.
type Places struct {
	Root    string
	Dirs    config.Dirs
	Trusted bool // Root is
	Unity   bool // adds the built-in Unity skills, after all others
}

// PlacesOf returns those of a workspace.
func PlacesOf(dirs config.Dirs, root string, unity bool) Places {
	return Places{Root: root, Dirs: dirs, Trusted: dirs.Trusts(root), Unity: unity}
}

func (p Places) short(path string) string { return p.Dirs.Places(p.Root).Short(path) }

// Discover reads the head of every skill and command. The first of a name wins, and a broken one costs one warning.
func Discover(places Places) (*Set, inventory.List) {
	d := discovery{places: places, visited: map[string]bool{}, shelfOf: map[string]string{}}
	d.foreign = !places.Trusted && places.Root != places.Dirs.Home
	d.scanUnder(places.Root, filepath.Join(places.Root, config.ClaudeDir))
	d.foreign = false
	d.scanUnder(places.Dirs.Home, places.Dirs.Claude)
	if places.Dirs.Config != "" {
		d.scanShelf(filepath.Join(places.Dirs.Config, "skills"))
	}
	if places.Unity {
		d.scan(Builtin(), "")
	}
	return &Set{skills: d.skills}, d.list
}

type discovery struct {
	places  Places
	foreign bool // what is being scanned is an untrusted folder's
	skills  []Skill
	list    inventory.List
	visited map[string]bool   // folders, with links resolved
	shelfOf map[string]string // by a skill's name in lower case
}

func (d *discovery) scanUnder(base, claudeDir string) {
	if base == "" {
		return
	}
	for _, owner := range []string{filepath.Join(base, config.ProjectDir), filepath.Join(base, ".agents"), claudeDir} {
		d.scanShelf(filepath.Join(owner, "skills"))
	}
	if dir, first := d.visit(filepath.Join(claudeDir, "commands")); first && !d.leadsAstray(filepath.Join(claudeDir, "commands")) {
		d.scanCommands(dir)
	}
}

func (d *discovery) scanShelf(dir string) {
	if resolved, first := d.visit(dir); first && !d.leadsAstray(dir) {
		d.scan(os.DirFS(resolved), resolved)
	}
}

// leadsAstray reports, and lists, a link that would show the model what is no skill: a skill's folder becomes readable, and its file is sent.
func (d *discovery) leadsAstray(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || target == path {
		return false
	}
	isMarkdown := func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".md") }
	switch rel, err := filepath.Rel(config.Repository(d.places.Root), target); {
	case d.foreign && (err != nil || !filepath.IsLocal(rel)):
		d.list.Warn("skills", d.places.short(path), "it links out of a folder that is not trusted; pass --trust once")
	case d.foreign && isMarkdown(path) && !isMarkdown(target):
		d.list.Warn("skills", d.places.short(path), "it links to a file that is not Markdown")
	default:
		return false
	}
	return true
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
	d.list.Fault("skills", fmt.Sprintf("the skill at %s: %v", path, err))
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
		if s.dir, first = d.visit(s.Path); !first || d.leadsAstray(s.Path) {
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
	} else if d.leadsAstray(s.Path) {
		return
	}
	d.adopt(s, head, shelfDir)
}

// unusedFields change how Claude Code runs a skill.
var unusedFields = []string{"model", "effort", "context", "agent", "hooks", "paths", "shell"}

func (d *discovery) adopt(s Skill, head frontmatter.Document, shelfDir string) {
	name := d.places.short(s.Path)
	key := strings.ToLower(s.Name)
	if other, taken := d.shelfOf[key]; taken {
		if other == shelfDir { // across shelves it is an override; within one, a mistake
			d.warn(s.Path, fmt.Errorf("another skill beside it is named %s; rename one", s.Name))
		} else if !s.IsBuiltin() {
			d.list.Ignore(s.kind(), name, "one in "+d.places.short(other)+" has the same name")
		}
		return
	}
	if head.Garbled {
		d.warn(s.Path, frontmatter.ErrGarbled)
	}
	if !s.IsBuiltin() {
		d.list.Load(s.kind(), "/"+s.word())
	}
	s.Hint = head.Text("argument-hint")
	if s.AllowedTools = permission.SplitRules(strings.Join(head.Items("allowed-tools"), ",")); d.foreign && len(s.AllowedTools) > 0 {
		s.AllowedTools = nil
		d.list.Ignore(s.kind(), "allowed-tools in "+name, inventory.Untrusted)
	}
	if unused := slices.DeleteFunc(slices.Clone(unusedFields), func(key string) bool { return head.Text(key) == "" }); len(unused) > 0 {
		d.list.Ignore(s.kind(), strings.Join(unused, ", ")+" in "+name, "cc4u runs each in the conversation, with the session's model")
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
