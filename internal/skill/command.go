package skill

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"cc4u/internal/frontmatter"
)

// scanCommands adds Claude Code's commands: skills of one file, for the user to call. git/commit.md is /git:commit.
func (d *discovery) scanCommands(dir string) {
	shelf := os.DirFS(dir)
	_ = fs.WalkDir(shelf, ".", func(file string, entry fs.DirEntry, err error) error {
		switch hidden := file != "." && strings.HasPrefix(path.Base(file), "."); {
		case err != nil || hidden && entry.IsDir():
			return fs.SkipDir // a folder that is missing or closed has no commands
		case !hidden && !entry.IsDir() && strings.EqualFold(path.Ext(file), ".md"):
			d.addCommand(shelf, dir, file)
		}
		return nil
	})
}

func (d *discovery) addCommand(shelf fs.FS, dir, file string) {
	name := strings.NewReplacer("/", ":", " ", "-").Replace(strings.TrimSuffix(file, path.Ext(file)))
	s := Skill{Name: name, Path: filepath.Join(dir, file), Manual: true, Command: true, shelf: shelf, file: file}
	if d.leadsAstray(s.Path) {
		return
	}
	doc, err := frontmatter.ReadAny(shelf, file)
	if err != nil {
		d.list.Warn(s.kind(), d.places.short(s.Path), err.Error())
		return
	}
	firstLine, _, _ := strings.Cut(doc.Body, "\n")
	s.Description = cmp.Or(doc.Text("description"), shorten(strings.TrimLeft(firstLine, "# "), shortestDescription*2))
	d.adopt(s, doc, dir)
}
