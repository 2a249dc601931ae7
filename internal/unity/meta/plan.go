package meta

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
	"cc4u/internal/workspace"
)

// Plan is a move, a copy or a deletion, with all that goes along. Making one changes nothing.
type Plan struct {
	workspace *workspace.Workspace
	site      site
	source    string // absolute
	lost      string // Unity's path of the asset or folder that the project would lose, if any
	move      move   // within the project, if any
	copy      string // the absolute path of a copy
	harm      string // what a copy would break
	changes   []workspace.Change
	notes     []string
}

// ErrInUse is wrapped by the error for a plan that needs force.
var ErrInUse = errors.New("still used")

// PlanDelete plans to delete a file or folder, with its .meta file.
func PlanDelete(ctx context.Context, w *workspace.Workspace, path string) (*Plan, error) {
	p, err := newPlan(ctx, w, path)
	if err != nil {
		return nil, err
	}
	p.lost = p.site.name(p.source)
	if project.IsMeta(p.source) && !exists(project.AssetOf(p.source)) {
		p.lost = "" // it is lost already
	}
	p.changes = []workspace.Change{{Path: p.source, Remove: true}}
	if meta := p.companion(); meta != "" {
		p.changes = append(p.changes, workspace.Change{Path: meta, Remove: true})
	}
	return p, nil
}

func newPlan(ctx context.Context, w *workspace.Workspace, path string) (*Plan, error) {
	source, err := resolve(w, path)
	if err != nil {
		return nil, err
	}
	if !exists(source) {
		return nil, &workspace.MissingError{Path: w.Rel(source), Advice: "name one file or folder, with no wildcards"}
	}
	source = spell(w.Root(), source)
	return &Plan{workspace: w, site: siteOf(ctx, w.Root(), source), source: source}, nil
}

func resolve(w *workspace.Workspace, path string) (string, error) {
	if strings.TrimSpace(path) == "" {
		return "", errors.New("a path is empty; name a file or folder")
	}
	return w.ResolveEntry(path)
}

// companion returns the source's .meta file, or "". Where Unity doesn't look, as in
// a package's Samples~ or its own repository, only the content tells that it is one.
func (p *Plan) companion() string {
	meta := metaOf(p.source)
	if meta == "" || p.site.name(p.source) != "" {
		return meta
	}
	if data, _ := readRegular(meta); len(declaredGUIDs(data)) > 0 {
		return meta
	}
	return ""
}

func readRegular(abs string) ([]byte, error) {
	if info, err := os.Stat(abs); err == nil && (!info.Mode().IsRegular() || info.Size() > yaml.MaxSize) {
		return nil, fs.ErrInvalid
	}
	return os.ReadFile(abs)
}

// Paths returns every file and folder that the plan changes, all that is inside
// a folder too, but for the .meta files that it makes.
func (p *Plan) Paths() (paths []string) {
	for _, change := range p.changes {
		if change.From == "" && !change.Remove {
			paths = append(paths, change.Path)
			continue
		}
		top := cmp.Or(change.From, change.Path)
		_ = filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error { // an unreadable folder counts as a whole
			if paths = append(paths, path); change.From != "" {
				paths = append(paths, change.Path+path[len(top):])
			}
			return nil
		})
	}
	return paths
}

// Apply carries the plan out: all of it, or nothing. Unless forced, it refuses to break a reference.
func (p *Plan) Apply(ctx context.Context, force bool) (Report, error) {
	if p.harm != "" && !force {
		return Report{}, fmt.Errorf("%s; add --force to copy it all the same, and then rename what it declares", p.harm)
	}
	users, err := p.users(ctx)
	if err != nil {
		return Report{}, err
	}
	report := Report{References: users.References, Notes: slices.Concat(p.notes, users.Notes)}
	if len(users.References) > 0 && !force {
		const limit = 4000
		return report, fmt.Errorf("%s is %w, and Unity would lose it:\n%s", p.lost, ErrInUse,
			strings.TrimSpace(users.Text(limit, "The refs command and tool list them all.")))
	}
	broken, err := p.breakage(ctx)
	switch report.References = append(report.References, broken.references...); {
	case err != nil:
		return Report{}, err
	case len(broken.lines) > 0 && !force:
		return report, fmt.Errorf("the path of %s is %w, and at %s these would break:\n%s", p.move.from, ErrInUse, p.move.to, broken)
	case len(broken.lines) > 0:
		report.Notes = append(report.Notes, "Change these:\n"+broken.String())
	}

	if p.copy != "" {
		report.Copied = []Moved{{p.workspace.Rel(p.source), p.workspace.Rel(p.copy)}}
	}
	if p.harm != "" {
		report.Notes = append(report.Notes, "Rename what the copy declares, since as it is "+p.harm+".")
	}
	changes := Complete(p.workspace.Root(), p.changes)
	for _, change := range changes {
		report.add(p.workspace, change)
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	if err := p.workspace.Apply(changes...); err != nil {
		return Report{}, err
	}
	return report, nil
}
