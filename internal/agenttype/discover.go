package agenttype

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed builtin
var builtinFiles embed.FS

// Discover returns the built-in types, then the project's, then the user's. The first of a name wins.
// An empty folder name is skipped. Unless limit is empty, no link of the project's may lead out of that folder.
func Discover(root, home, config, limit string) (types []Type, warnings []string) {
	d := discovery{types: builtins()}
	for _, base := range slices.Compact([]string{root, home}) {
		if d.limit = limit; base == home {
			d.limit = ""
		}
		if base != "" {
			d.scan(filepath.Join(base, ".cc4u", "agents"))
			d.scan(filepath.Join(base, ".claude", "agents"))
		}
	}
	if config != "" {
		d.scan(filepath.Join(config, "agents"))
	}
	return d.types, d.warnings
}

func builtins() []Type {
	var types []Type
	for _, name := range []string{"explore", "plan", "code"} {
		t, err := load(builtinFiles, "builtin/"+name+".md")
		if err != nil {
			panic(fmt.Sprintf("the built-in sub-agent %s: %v", name, err))
		}
		t.Builtin = true
		types = append(types, t)
	}
	return types
}

type discovery struct {
	types    []Type
	warnings []string
	scanned  []fs.FileInfo
	limit    string // of the folder that is being scanned
}

// scan goes into subfolders, which collections use as categories, but not through links to them.
func (d *discovery) scan(dir string) {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() || slices.ContainsFunc(d.scanned, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	if d.linksOut(dir) {
		return
	}
	d.scanned = append(d.scanned, info)
	files := os.DirFS(dir)
	_ = fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		hidden := file != "." && strings.HasPrefix(path.Base(file), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !hidden && isDefinition(entry) && !d.linksOut(filepath.Join(dir, file)) {
			err = d.add(files, file)
		}
		if err != nil {
			d.warnings = append(d.warnings, fmt.Sprintf("the sub-agent at %s: %v", filepath.Join(dir, file), err))
		}
		return nil
	})
}

// linksOut reports, and warns of, a link by which a stranger's folder would send the model a file of the user's.
func (d *discovery) linksOut(name string) bool {
	target, err := filepath.EvalSymlinks(name)
	if d.limit == "" || err != nil {
		return false
	}
	if rel, err := filepath.Rel(d.limit, target); err == nil && filepath.IsLocal(rel) {
		return false
	}
	d.warnings = append(d.warnings, fmt.Sprintf("the sub-agent at %s: it links out of a folder that is not trusted; pass --trust once", name))
	return true
}

func isDefinition(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	return !entry.IsDir() && strings.HasSuffix(name, ".md") && !strings.HasPrefix(name, "readme")
}

func (d *discovery) add(files fs.FS, file string) error {
	t, err := load(files, file)
	if t.Name == "" {
		return err
	}
	switch i := slices.IndexFunc(d.types, func(other Type) bool { return strings.EqualFold(other.Name, t.Name) }); {
	case i < 0:
		d.types = append(d.types, t)
		return err
	case d.types[i].Builtin:
		return fmt.Errorf("%s is built in and can't be replaced; give this one another name", d.types[i].Name)
	}
	return nil
}
