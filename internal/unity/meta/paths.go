package meta

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/refs"
)

// move is an asset or a folder that stays in the project, by Unity's paths.
type move struct{ from, to string }

func (m move) follow(path string) string {
	if isWithin(path, m.from) {
		return m.to + path[len(m.from):]
	}
	return path
}

// noteNewResourceName warns of what no search can rule out.
func (p *Plan) noteNewResourceName() {
	name := func(path string) (string, bool) {
		if isDir(p.source) {
			path += "/*"
		}
		return model.ResourceName(path)
	}
	was, isResource := name(p.move.from)
	if is, _ := name(p.move.to); isResource && !strings.EqualFold(was, is) {
		p.notes = append(p.notes, fmt.Sprintf(`Resources.Load no longer finds "%s". Code that builds the name as it runs was not checked.`, was))
	}
}

// breakage is what a move does to the uses by path, name or folder.
type breakage struct {
	references []refs.Reference
	lines      []string // each says what to change, by the paths after the move
}

func (b breakage) String() string {
	const most = 20
	return "  " + strings.Join(prose.Abridge(b.lines, most), "\n  ")
}

// breakage finds the uses of what moves, and those in it, that lead to their assets now and wouldn't then.
func (p *Plan) breakage(ctx context.Context) (b breakage, err error) {
	m := p.move
	if !project.NeedsMeta(m.from) {
		return b, nil
	}
	files, err := p.site.scan()
	if err != nil {
		return b, err
	}
	before, moved := model.New(files), files.Below(m.from)
	inward, err := before.NewPathSearch(append(project.Paths(moved.OwnEntries()), m.from), func(file string) bool { return !isWithin(file, m.from) }).Run(ctx)
	if err != nil {
		return b, err
	}
	outward, err := before.PathUsesIn(ctx, m.from)
	if err != nil {
		return b, err
	}
	after := before.With(m.changes(moved))
	for _, use := range slices.Concat(inward, outward) {
		ref, asset := use.PathRef, m.follow(use.Asset)
		ref.File = m.follow(ref.File)
		isFollowed := ref.File == project.BuildSettings && ref.Line > 0
		if isFollowed || ref.Lookup == model.ByFolder && asset == use.Asset || after.Leads(ref, asset) {
			continue
		}
		b.references = append(b.references, refs.PathReference(before, use))
		b.lines = append(b.lines, ref.Place()+": "+ref.String()+"; "+ref.Remedy(asset))
	}
	b.lines = append(slices.Compact(b.lines), newAssemblyFaults(before, after)...)
	err = b.addClassUses(ctx, m, before, after)
	return b, err
}

// changes is the move as Snapshot.With takes it. Only the files that declare or use names need their contents.
func (m move) changes(moved *project.Snapshot) map[string][]byte {
	changes := map[string][]byte{}
	for _, e := range moved.OwnEntries() {
		to := m.follow(e.Path)
		if e.HasMeta {
			changes[e.Meta] = nil
			changes[to+project.MetaExt], _ = moved.ReadFile(e.Meta)
		}
		if e.IsDir {
			continue
		}
		changes[e.Path], changes[to] = nil, []byte{}
		if model.DeclaresNames(e.Path) || project.IsScript(e.Path) {
			changes[to], _ = moved.ReadFile(e.Path)
		}
	}
	return changes
}

// newAssemblyFaults finds a definition that is moved into another one's folder.
func newAssemblyFaults(before, after *model.Snapshot) (lines []string) {
	had := asmdef.SharedFolders(before.OwnEntries())
	if has := asmdef.SharedFolders(after.OwnEntries()); len(has) > len(had) {
		for _, fault := range has {
			lines = append(lines, fmt.Sprintf("%s: %s", fault.File, fault.Text))
		}
	}
	return lines
}
