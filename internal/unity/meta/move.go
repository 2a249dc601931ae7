package meta

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/filename"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// PlanMove plans to move a file or folder, with its .meta file. As with mv,
// to may be a folder to move it into. Nothing is ever overwritten.
func PlanMove(ctx context.Context, w *workspace.Workspace, from, to string) (*Plan, error) {
	plan, items, err := newPlan(ctx, w, from)
	if err != nil {
		return nil, err
	}
	target, err := items[0].target(to)
	if err != nil {
		return nil, err
	}
	if err := items[0].moveTo(target); err != nil {
		return nil, err
	}
	plan.followInBuildSettings()
	return plan, nil
}

// PlanMoveInto is PlanMove for several files and folders, which keep their names. The folder need not exist.
func PlanMoveInto(ctx context.Context, w *workspace.Workspace, sources []string, folder string) (*Plan, error) {
	plan, items, err := newPlan(ctx, w, sources...)
	if err != nil {
		return nil, err
	}
	dir, err := w.ResolveWrite(folder)
	isNamedLikeASource := slices.ContainsFunc(items, func(p item) bool { return project.Ext(dir) != "" && project.Ext(dir) == project.Ext(p.source) })
	switch {
	case err != nil:
		return nil, err
	case strings.TrimSpace(folder) == "":
		return nil, errEmptyPath
	case !isDir(dir) && (exists(dir) || isNamedLikeASource && !endsInSlash(folder)):
		return nil, fmt.Errorf("%s is not a folder; after several paths, name the folder to move them into", w.Rel(dir))
	}
	dir = spell(w.Root(), dir)
	byName := map[string]string{}
	for _, p := range items {
		name := filepath.Base(p.source)
		if other := byName[filename.Fold(name)]; other != "" {
			return nil, fmt.Errorf("%s and %s have one name, so they can't share a folder", w.Rel(other), w.Rel(p.source))
		}
		byName[filename.Fold(name)] = p.source
		if err := p.moveTo(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	plan.followInBuildSettings()
	return plan, nil
}

func (p item) moveTo(target string) error {
	if err := cmp.Or(p.checkMove(target), p.workspace.CheckNewName(target, p.source)); err != nil {
		return err
	}
	p.changes = append(p.changes, workspace.Change{Path: target, From: p.source})
	if err := p.moveCompanion(target); err != nil {
		return err
	}
	switch oldName, newName := p.site.name(p.source), p.site.name(target); {
	case oldName == "" || project.IsMeta(oldName) || p.renamesPackage(target):
	case !project.NeedsMeta(newName):
		p.lost, p.whyLost = append(p.lost, oldName), ", since it imports nothing at "+p.workspace.Rel(target)
	case changesKind(p.source, target):
		p.lost, p.whyLost = append(p.lost, oldName), fmt.Sprintf(", since %s is no %s file", filepath.Base(target), filepath.Ext(p.source))
	default:
		p.moves = append(p.moves, move{oldName, newName})
		p.noteNewResourceName(oldName, newName)
		p.followInName(oldName, newName, target)
	}
	return nil
}

func endsInSlash(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/") }

// target returns the source's new path.
func (p item) target(to string) (string, error) {
	dir, err := p.workspace.ResolveWrite(to)
	isNewFolder := endsInSlash(to) && !isDir(p.source)
	if err == nil && strings.TrimSpace(to) != "" && (isNewFolder || isDir(dir) && !sameEntry(p.source, dir)) {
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

func (p item) checkMove(target string) error {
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
	case p.site.name(target) != "" && meansFolder(p.source, target):
		return fmt.Errorf("there is no folder %s, so %s would become a file of that name, with no extension; write %s/ to make the folder and move it there, or %s%s to rename it",
			to, from, to, to, filepath.Ext(from))
	}
	return nil
}

// meansFolder finds a file's new path that has no extension, and isn't merely the old one without it.
func meansFolder(from, to string) bool {
	ext := filepath.Ext(from)
	return ext != "" && filepath.Ext(to) == "" && !isDir(from) && to+ext != from
}

func (p item) moveCompanion(target string) error {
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
func (p item) renamesPackage(target string) bool {
	packages := filepath.Join(p.site.project.Root, "Packages")
	return filepath.Dir(p.source) == packages && filepath.Dir(target) == packages && !project.Ignored(filepath.Base(target))
}

// changesKind finds a rename such as Tank.cs.bak, after which the GUID leads to something of no use.
func changesKind(from, to string) bool {
	was, is := filepath.Base(from), filepath.Base(to)
	return !isDir(from) && project.Ext(was) != project.Ext(is) && (project.IsScript(was) || project.KindOf(was).IsNative())
}
