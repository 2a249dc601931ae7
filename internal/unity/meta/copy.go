package meta

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// MaxCopyBytes bounds one copy, which is held in memory until all of it can be written.
const MaxCopyBytes = 1 << 30

// FolderCopyNote says what a copy of a folder doesn't do.
const FolderCopyNote = "references between the folder's assets still lead to the originals, as in the Editor"

// WithNewGUID returns a copy's .meta file, which keeps the importer's settings.
func WithNewGUID(path string, data []byte) ([]byte, error) {
	guids := declaredGUIDs(data)
	if len(guids) != 1 {
		return nil, fmt.Errorf("%s must have one guid, and has %d; mend it first", path, len(guids))
	}
	return []byte(guidLine.ReplaceAllLiteralString(textfile.String(data), "guid: "+declaredGUIDs(New(false))[0])), nil
}

// WhyNotCopy says what a second copy of a file in the project would break, or is "".
func WhyNotCopy(path string) string {
	switch project.Ext(path) {
	case ".cs":
		return fmt.Sprintf("a copy of %s would declare its classes twice, and the project would not compile", path)
	case ".asmdef", ".dll":
		return fmt.Sprintf("a copy of %s would give two assemblies one name, and the project would not compile", path)
	}
	return ""
}

// RequireSameKind refuses a copy that another importer would read.
func RequireSameKind(from, to string) error {
	if project.IsMeta(from) {
		return fmt.Errorf("%s is no asset; copy %s, and the copy gets a .meta file", from, project.AssetOf(from))
	}
	if project.Ext(from) != project.Ext(to) {
		return fmt.Errorf("a copy of %s must keep its extension, as in %s", from, project.Stem(to)+filepath.Ext(from))
	}
	return nil
}

// PlanCopy plans to copy a file or folder. Each asset gets a new GUID. As with cp, to may be a folder to copy it into.
func PlanCopy(ctx context.Context, w *workspace.Workspace, from, to string) (*Plan, error) {
	plan, items, err := newPlan(ctx, w, from)
	if err != nil {
		return nil, err
	}
	p := items[0]
	target, err := p.target(to)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkCopy(target), w.CheckNewName(target, "")); err != nil {
		return nil, err
	}
	p.copied = []Moved{{w.Rel(p.source), w.Rel(target)}}
	sources, err := p.filesToCopy()
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if err := cmp.Or(ctx.Err(), p.copyFile(source, target+source[len(p.source):])); err != nil {
			return nil, err
		}
	}
	if companion := p.companion(); companion != "" {
		if err := p.copyFile(companion, target+project.MetaExt); err != nil {
			return nil, err
		}
	}
	if isDir(p.source) && p.site.name(target) != "" {
		p.notes = append(p.notes, "The "+FolderCopyNote+".")
	}
	return plan, nil
}

func (p item) checkCopy(target string) error {
	from, to := p.workspace.Rel(p.source), p.workspace.Rel(target)
	switch {
	case strings.HasPrefix(target, p.source+string(filepath.Separator)):
		return fmt.Errorf("%s can't be copied into itself", from)
	case exists(target):
		return fmt.Errorf("%s already exists; choose another name, or delete it first", to)
	case metaOf(target) != "":
		return fmt.Errorf("%s.meta is in the way, and holds another asset's GUID; choose another name, or delete it first", to)
	case !isDir(p.source) && p.site.name(target) != "":
		return RequireSameKind(from, to)
	}
	return nil
}

// filesToCopy leaves out empty folders, as git does, and the .meta files that would then have no asset.
func (p item) filesToCopy() (files []string, err error) {
	var size int64
	kept := map[string]bool{}
	err = filepath.WalkDir(p.source, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is a link or a special file, which can't be copied", p.workspace.Rel(path))
		case size+info.Size() > MaxCopyBytes:
			return fmt.Errorf("%s is larger than %d MiB; copy it in parts", p.workspace.Rel(p.source), MaxCopyBytes>>20)
		}
		size, files = size+info.Size(), append(files, path)
		for ; !project.IsMeta(path) && len(path) > len(p.source); path = filepath.Dir(path) {
			kept[strings.ToLower(path)] = true
		}
		return nil
	})
	files = slices.DeleteFunc(files, func(path string) bool { return path != p.source && !kept[strings.ToLower(project.AssetOf(path))] })
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no file", p.workspace.Rel(p.source))
	}
	return files, err
}

func (p *Plan) copyFile(source, target string) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	from, to := p.site.name(source), p.site.name(target)
	switch {
	case project.IsMeta(source) && (to != "" || len(declaredGUIDs(data)) > 0):
		if data, err = WithNewGUID(p.workspace.Rel(source), data); err != nil {
			return err
		}
	case from == "" || to == "":
	case WhyNotCopy(from) != "":
		p.harm = cmp.Or(p.harm, WhyNotCopy(from))
	case repeatsName(from, to):
		files, err := p.site.scan()
		if err != nil {
			return err
		}
		if data, err = Renamed(model.New(files), from, to, data); err != nil {
			p.noteOldName(target, err)
		}
	}
	p.changes = append(p.changes, workspace.Change{Path: target, Data: data})
	return nil
}
