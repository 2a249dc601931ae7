package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/watch"
	"cc4u/internal/workspace"
)

// repair is what to do about the .meta files that a command neglected.
type repair struct {
	changes       []workspace.Change
	done, unclear []string
}

// stray is an asset that came with no .meta file, or went and left its own behind.
type stray struct {
	abs, path string
	kind      string // its extension, or a slash for a folder
	content   string // the same after a move; empty if nothing tells
}

const folderKind = "/"

func planRepair(before *project.Snapshot, changes []watch.Change) (r repair) {
	came, went := strays(before, changes)
	for _, identify := range []func(stray) string{byContentAndName, byContent, byName} {
		came, went = r.followMoves(came, went, identify)
	}
	leftBehind := map[string][]string{}
	for _, s := range went {
		leftBehind[s.kind] = append(leftBehind[s.kind], s.path)
	}
	var given []string
	for _, s := range came {
		switch origins := leftBehind[s.kind]; {
		case len(origins) > 0: // a new GUID would hide the question
			r.unclear = append(r.unclear, fmt.Sprintf("%s is new and has none; if it was %s, move that one's .meta file to it", s.path, prose.Few(origins, maxNames)))
		case s.kind == folderKind || project.IsScript(s.path):
			r.changes, given = append(r.changes, workspace.Change{Path: s.abs + ".meta", Data: meta.New(s.kind == folderKind)}), append(given, s.path)
		}
	}
	if len(given) > 0 {
		r.done = append(r.done, "made one for "+prose.Few(given, maxNames))
	}
	return r
}

func strays(before *project.Snapshot, changes []watch.Change) (came, went []stray) {
	children := map[string]string{} // the names that came to a folder or left it, in order
	for _, c := range changes {
		children[filepath.Dir(c.Path)] += "/" + filepath.Base(c.Path)
	}
	for _, c := range changes {
		name, _ := before.Rel(c.Path)
		if c.Old != nil && c.New != nil || project.IsMeta(name) || !project.NeedsMeta(name) {
			continue
		}
		s := stray{abs: c.Path, path: name, kind: project.Ext(name)}
		stamp := c.New
		if stamp == nil {
			stamp = c.Old
		}
		if c.IsDir() {
			s.kind, s.content = folderKind, children[c.Path]
		} else {
			s.content = fmt.Sprint(s.kind, " ", stamp.Size, " ", stamp.Modified)
		}
		switch _, err := os.Lstat(c.Path + ".meta"); {
		case c.New != nil && os.IsNotExist(err):
			came = append(came, s)
		case c.New == nil && err == nil && !exists(c.Path): // it still does if only its name's case changed
			went = append(went, s)
		}
	}
	return came, went
}

func exists(abs string) bool {
	_, err := os.Lstat(abs)
	return err == nil
}

func byContent(s stray) string { return s.content }
func byName(s stray) string    { return s.kind + filepath.Base(s.abs) }

func byContentAndName(s stray) string { return byName(s) + " " + s.content }

// followMoves pairs off the strays that are alike and like no other, and returns the rest.
func (r *repair) followMoves(came, went []stray, identify func(stray) string) (restCame, restWent []stray) {
	group := func(list []stray) map[string][]stray {
		groups := map[string][]stray{}
		for _, s := range list {
			groups[identify(s)] = append(groups[identify(s)], s)
		}
		return groups
	}
	targets, origins := group(came), group(went)
	isPaired := func(s stray) bool {
		id := identify(s)
		return id != "" && len(targets[id]) == 1 && len(origins[id]) == 1
	}
	for _, to := range came {
		if isPaired(to) {
			from := origins[identify(to)][0]
			r.changes = append(r.changes, workspace.Change{Path: to.abs + ".meta", From: from.abs + ".meta"})
			r.done = append(r.done, fmt.Sprintf("moved %s.meta to %s.meta, after its asset", from.path, to.path))
		}
	}
	return slices.DeleteFunc(came, isPaired), slices.DeleteFunc(went, isPaired)
}

// apply returns the notes for a report.
func (r repair) apply(write func(...workspace.Change) error) []string {
	if len(r.changes) == 0 {
		return r.unclear
	}
	if err := write(r.changes...); err != nil {
		return append(r.unclear, fmt.Sprintf("some are missing or were left behind, and could not be put right: %v", err))
	}
	return append(r.unclear, r.done...)
}

func (r repair) paths() (paths []string) {
	for _, c := range r.changes {
		if paths = append(paths, c.Path); c.From != "" {
			paths = append(paths, c.From)
		}
	}
	return paths
}
