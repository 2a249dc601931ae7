package meta

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// PlanMove plans to move a file or folder, with its .meta file. As with mv,
// to may be a folder to move it into. Nothing is ever overwritten.
func PlanMove(ctx context.Context, w *workspace.Workspace, from, to string) (*Plan, error) {
	p, err := newPlan(ctx, w, from)
	if err != nil {
		return nil, err
	}
	target, err := p.target(to)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkMove(target), w.CheckNewName(target, p.source)); err != nil {
		return nil, err
	}
	p.changes = []workspace.Change{{Path: target, From: p.source}}
	if err := p.moveCompanion(target); err != nil {
		return nil, err
	}
	switch oldName, newName := p.site.name(p.source), p.site.name(target); {
	case oldName == "" || project.IsMeta(oldName) || p.renamesPackage(target):
	case !project.NeedsMeta(newName) || changesKind(p.source, target):
		p.lost = oldName
	default:
		p.move = move{oldName, newName}
		p.noteNewResourceName()
		p.followInBuildSettings(oldName, newName)
		p.followInName(oldName, newName, target)
	}
	return p, nil
}

// target returns the source's new path.
func (p *Plan) target(to string) (string, error) {
	dir, err := p.workspace.ResolveWrite(to)
	endsInSlash := strings.HasSuffix(filepath.ToSlash(to), "/") && !isDir(p.source)
	if err == nil && strings.TrimSpace(to) != "" && (endsInSlash || isDir(dir) && !sameEntry(p.source, dir)) {
		return filepath.Join(spell(p.workspace.Root(), dir), filepath.Base(p.source)), nil
	}
	target, err := resolve(p.workspace, to)
	if err != nil {
		return "", err
	}
	return filepath.Join(spell(p.workspace.Root(), filepath.Dir(target)), filepath.Base(target)), nil
}

// sameEntry reports whether two paths are one, which on most systems they can be in different letter case.
func sameEntry(a, b string) bool {
	first, errA := os.Lstat(a)
	second, errB := os.Lstat(b)
	return errA == nil && errB == nil && strings.EqualFold(a, b) && os.SameFile(first, second)
}

func (p *Plan) checkMove(target string) error {
	from, to := p.workspace.Rel(p.source), p.workspace.Rel(target)
	inUnity := p.site.name(p.source) != "" || p.site.name(target) != ""
	switch {
	case target == p.source:
		return fmt.Errorf("%s is there already", from)
	case strings.HasPrefix(target, p.source+string(filepath.Separator)):
		return fmt.Errorf("%s can't be moved into itself", from)
	case exists(target) && !sameEntry(p.source, target):
		return fmt.Errorf("%s already exists; choose another name, or delete it first", to)
	case !inUnity:
	case project.IsMeta(target) != project.IsMeta(p.source):
		return fmt.Errorf("%s can't become %s: a .meta file holds an asset's GUID, and no other file does", from, to)
	case project.IsMeta(p.source) && exists(project.AssetOf(p.source)) && !strings.EqualFold(p.source, target):
		return fmt.Errorf("%s belongs to %s; move that, and its .meta file follows", from, project.AssetOf(from))
	}
	return nil
}

func (p *Plan) moveCompanion(target string) error {
	meta := p.companion()
	if meta == "" || meta == target+project.MetaExt {
		return nil
	}
	if other := metaOf(target); other != "" && !sameEntry(other, meta) {
		return fmt.Errorf("%s is in the way, and holds another asset's GUID; choose another name, or delete it first", p.workspace.Rel(other))
	}
	p.changes = append(p.changes, workspace.Change{Path: target + project.MetaExt, From: meta})
	return nil
}

// renamesPackage reports whether an embedded package stays one. Its folder's name means nothing to Unity.
func (p *Plan) renamesPackage(target string) bool {
	packages := filepath.Join(p.site.project.Root, "Packages")
	return filepath.Dir(p.source) == packages && filepath.Dir(target) == packages && !project.Ignored(filepath.Base(target))
}

// changesKind finds a rename such as Tank.cs.bak, after which the GUID leads to something of no use.
func changesKind(from, to string) bool {
	was, is := filepath.Base(from), filepath.Base(to)
	return !isDir(from) && project.Ext(was) != project.Ext(is) && (project.IsScript(was) || project.KindOf(was).IsNative())
}
