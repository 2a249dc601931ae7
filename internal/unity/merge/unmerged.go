package merge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/revision"
	"cc4u/internal/unity/yaml"
	"cc4u/internal/workspace"
)

// Request asks about the files that git has left unmerged.
type Request struct {
	Dir     string // absolute; paths start here
	Only    string // a file or folder; empty for all
	Force   bool   // overwrite a file that has been edited since
	Project func() *model.Snapshot
	Hides   func(abs string) bool // files not to read or name; may be nil
}

// Pending is one unmerged asset.
type Pending struct {
	Input
	Result  Result
	Refusal string // why it must be merged by other means

	abs     string
	current []byte // the working file
	open    Result // with no choices
}

// IsResolved reports whether nothing is left to decide.
func (p *Pending) IsResolved() bool { return p.Refusal == "" && len(p.Result.Open()) == 0 }

// Resolution is the unmerged files of a repository, merged in memory.
type Resolution struct {
	Files    []*Pending
	Others   []string // unmerged files that are no Unity assets
	Reversed bool

	dir   string
	saved bool
}

// Unmerged merges each file with no choices, and writes nothing.
func Unmerged(ctx context.Context, request Request) (*Resolution, error) {
	isAsked := func(path string) bool {
		abs := filepath.Join(request.Dir, filepath.FromSlash(path))
		return (request.Hides == nil || !request.Hides(abs)) &&
			(request.Only == "" || request.Only == "." || project.IsWithin(strings.ToLower(path), strings.ToLower(request.Only)))
	}
	state, err := revision.UnmergedIn(ctx, request.Dir, func(path string) bool { return isAsked(path) && isMergeable(path) && filepath.IsLocal(path) })
	if err != nil {
		return nil, err
	}
	r := &Resolution{Reversed: state.Reversed, dir: request.Dir}
	for _, file := range state.Files {
		switch {
		case !isAsked(file.Path):
		case !isMergeable(file.Path):
			r.Others = append(r.Others, file.Path)
		case !filepath.IsLocal(file.Path):
			r.Files = append(r.Files, &Pending{Refusal: file.Path + " is outside this folder. Run cc4u merge in its own"})
		default:
			p := &Pending{Input: Input{file.Path, file.Stages, request.Project, state.Reversed}, abs: filepath.Join(request.Dir, filepath.FromSlash(file.Path))}
			if err := p.load(ctx, file, request.Force); err != nil {
				p.Refusal = err.Error()
			}
			r.Files = append(r.Files, p)
		}
	}
	if request.Only != "" && len(r.Files)+len(r.Others) == 0 {
		return nil, fmt.Errorf("git has nothing unmerged at %s", request.Only)
	}
	return r, ctx.Err()
}

func (p *Pending) load(ctx context.Context, file revision.Unmerged, force bool) (err error) {
	for side, stage := range file.Stages {
		switch {
		case stage == nil && Side(side) != Base:
			return fmt.Errorf("%s was deleted or moved in %s, and changed in %s. To keep it, git add it and see that its .meta file is there; else git rm it",
				p.Path, Side(side), Side(side).other())
		case stage != nil && len(stage) == 0:
			return fmt.Errorf("%s is binary or empty in %s. Take a side with git checkout --ours or --theirs", p.Path, Side(side))
		}
	}
	if p.open, err = File(ctx, p.Input, Choices{}); err != nil {
		return err
	}
	p.Result = p.open
	if p.current, err = os.ReadFile(p.abs); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	untouched := []string{project.Text(file.Left), project.Text(file.Stages[Ours]), p.open.Text}
	current := gist(project.Text(p.current))
	if !force && !slices.ContainsFunc(untouched, func(text string) bool { return gist(text) == current }) {
		p.Result = Result{}
		return fmt.Errorf("%s has been edited since git left it. If it is as it should be, git add it; cc4u merge --force starts again from the two sides", p.Path)
	}
	return nil
}

var markerLabel = regexp.MustCompile(`\n(<{7}|\|{7}|>{7}) .*`)

// gist leaves out line ends and the labels of markers, which git checkout -m writes differently.
func gist(text string) string {
	return markerLabel.ReplaceAllString(yaml.WithNewline(text, "\n"), "\n$1")
}

// Choose merges again the files that have conflicts.
func (r *Resolution) Choose(ctx context.Context, choices Choices) (err error) {
	var conflicts []Conflict
	for _, p := range r.Files {
		if p.Refusal != "" || len(p.open.Conflicts) == 0 {
			continue
		}
		if len(choices.ByID) > 0 || choices.Suggested || choices.Rest != Undecided {
			if p.Result, err = File(ctx, p.Input, choices); err != nil {
				return err
			}
		}
		conflicts = slices.Concat(conflicts, p.open.Conflicts, p.Result.Conflicts)
	}
	return choices.RequireAmong(conflicts)
}

// RequireAmong refuses a pick for no conflict, which would otherwise pass for done.
func (c Choices) RequireAmong(conflicts []Conflict) error {
	for _, id := range slices.Sorted(maps.Keys(c.ByID)) {
		if !slices.ContainsFunc(conflicts, func(conflict Conflict) bool { return conflict.ID == id }) {
			return fmt.Errorf("there is no conflict %s; list them again, with no picks", id)
		}
	}
	return nil
}

// Changes returns the files to write: each resolved one, and of the others the version that holds our side, which Unity can open.
func (r *Resolution) Changes() (changes []workspace.Change) {
	for _, p := range r.Files {
		text := p.open.Text
		if p.IsResolved() {
			text = p.Result.Text
		}
		// Git keeps LF, and gives the working file CRLF where core.autocrlf says so.
		if newline := yaml.NewlineOf(project.Text(p.current)); len(p.current) > 0 && newline != yaml.NewlineOf(text) {
			text = yaml.WithNewline(text, newline)
		}
		if p.Refusal == "" && text != project.Text(p.current) {
			changes = append(changes, workspace.Change{Path: p.abs, Data: []byte(text)})
		}
	}
	return changes
}

// Paths returns the absolute paths of the files that Save would write, or mark as resolved.
func (r *Resolution) Paths() (paths []string) {
	for _, change := range r.Changes() {
		paths = append(paths, change.Path)
	}
	for _, p := range r.Files {
		if p.IsResolved() && !slices.Contains(paths, p.abs) {
			paths = append(paths, p.abs)
		}
	}
	return paths
}

// Save writes the changes, all or none, and tells git which files are resolved.
func (r *Resolution) Save(ctx context.Context, w *workspace.Workspace) error {
	var resolved []string
	for _, p := range r.Files {
		if now, _ := os.ReadFile(p.abs); p.Refusal == "" && !slices.Equal(now, p.current) { // one that is gone differs too
			return fmt.Errorf("%s has changed meanwhile, so nothing was written", p.Path)
		}
		if p.IsResolved() {
			resolved = append(resolved, p.Path)
		}
	}
	changes := r.Changes()
	for i := range changes {
		path, err := w.ResolveWrite(changes[i].Path)
		if err != nil {
			return err
		}
		changes[i].Path = path
	}
	if len(changes) > 0 {
		if err := w.Apply(changes...); err != nil {
			return err
		}
	}
	err := revision.MarkResolved(ctx, r.dir, resolved)
	r.saved = err == nil
	return err
}
