package meta

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/filename"
	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/refs"
)

// move is an asset or a folder that stays in the project, by Unity's paths.
type move struct{ from, to string }

// moves happen together. None is inside another.
type moves []move

func (m moves) follow(path string) string {
	for _, one := range m {
		if isWithin(path, one.from) {
			return one.to + path[len(one.from):]
		} else if composed := filename.Compose(one.from); isWithin(path, composed) { // as the build's list spells it
			return one.to + path[len(composed):]
		}
	}
	return path
}

func (m moves) covers(path string) bool { return m.follow(path) != path }

func (m moves) sources() (paths []string) {
	for _, one := range m {
		paths = append(paths, one.from)
	}
	return paths
}

// entries returns all that moves.
func (m moves) entries(files *project.Snapshot) (entries []project.Entry) {
	for _, one := range m {
		entries = append(entries, files.Below(one.from).OwnEntries()...)
	}
	return entries
}

func (m moves) refusal(broken breakage) error {
	if len(m) == 1 {
		return fmt.Errorf("the path of %s is %w, and at %s these would break:\n%s", m[0].from, ErrInUse, m[0].to, broken)
	}
	return fmt.Errorf("some of the paths are %w, and in %s these would break:\n%s", ErrInUse, path.Dir(m[0].to), broken)
}

// noteNewResourceName warns of what no search can rule out.
func (p item) noteNewResourceName(from, to string) {
	name := func(path string) (string, bool) {
		if isDir(p.source) {
			path += "/*"
		}
		return model.ResourceName(path)
	}
	was, isResource := name(from)
	if is, _ := name(to); isResource && !strings.EqualFold(was, is) {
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
	m := slices.DeleteFunc(slices.Clone(p.moves), func(one move) bool { return !project.NeedsMeta(one.from) })
	if len(m) == 0 {
		return b, nil
	}
	files, err := p.site.scan()
	if err != nil {
		return b, err
	}
	before := model.New(files)
	uses, err := before.NewPathSearch(append(project.Paths(m.entries(files)), m.sources()...), func(file string) bool { return !m.covers(file) }).Run(ctx)
	if err != nil {
		return b, err
	}
	for _, one := range m {
		outward, err := before.PathUsesIn(ctx, one.from)
		if err != nil {
			return b, err
		}
		uses = append(uses, outward...)
	}
	after := before.With(m.changes(files))
	for _, use := range uses {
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
func (m moves) changes(files *project.Snapshot) map[string][]byte {
	changes := map[string][]byte{}
	for _, e := range m.entries(files) {
		to := m.follow(e.Path)
		if e.HasMeta {
			changes[e.Meta] = nil
			changes[to+project.MetaExt], _ = files.ReadFile(e.Meta)
		}
		if e.IsDir {
			continue
		}
		changes[e.Path], changes[to] = nil, []byte{}
		if model.DeclaresNames(e.Path) || project.IsScript(e.Path) {
			changes[to], _ = files.ReadFile(e.Path)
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
