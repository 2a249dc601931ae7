package unused

import (
	"fmt"
	"maps"
	"slices"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

const maxNames = 3

// caution starts the notes that the text puts before the list.
const caution = "Some of these may be used: "

// notes say what may make the list wrong, the gravest first.
func (g *graph) notes(r *Result) (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if hidden := g.reachedOpaque(); len(hidden) > 0 && len(r.Assets) > 0 {
		note(caution+"what %s in use may refer to can't be seen: %s. Run git lfs pull, or mend them, before you delete anything.",
			prose.Count(len(hidden), "file"), prose.Few(hidden, maxNames))
	}
	for _, problem := range prose.Abridge(texts(g.Problems()), maxNames) {
		note(caution+"part of the project can't be read: %s.", problem)
	}
	if places := g.guessesAt(r.Assets); len(places) > 0 {
		note(caution+"code builds paths into folders with listed assets, and may load them: %s.", prose.Few(places, maxNames))
	}
	if !g.BuildsAny() {
		note("The build's list has no enabled scene, or can't be read, so every scene counts as used.")
	}
	var disabled []string
	for _, b := range g.BuildScenes() {
		if !b.Enabled && b.Scene != "" {
			disabled = append(disabled, b.Scene)
		}
	}
	if len(disabled) > 0 {
		note("Disabled scenes on the build's list count as used: %s.", prose.Few(disabled, maxNames))
	}
	if users := g.usersOutside(r); len(users) > 0 {
		note("Unused assets outside %s refer to some of these; delete them too: %s.", r.folder, prose.Few(users, maxNames))
	}
	if len(r.Assets) > 0 {
		note("Not seen: paths that code builds as it runs, what build scripts add, and settings that a tool finds by their type.")
	}
	return notes
}

func texts(errs []error) (texts []string) {
	for _, err := range errs {
		texts = append(texts, err.Error())
	}
	return texts
}

func (g *graph) reachedOpaque() (files []string) {
	all := slices.Sorted(maps.Keys(g.opaque))
	scenes := slices.DeleteFunc(slices.Clone(all), func(file string) bool { return !project.IsScene(file) }) // they hide the most
	for _, file := range append(scenes, slices.DeleteFunc(all, project.IsScene)...) {
		if g.reached[file] {
			files = append(files, fmt.Sprintf("%s (%s)", file, g.opaque[file]))
		}
	}
	return files
}

// guessesAt returns the places in code whose paths start like that of one of the assets.
func (g *graph) guessesAt(assets []Asset) (places []string) {
	for _, r := range g.guessed {
		if folder := g.AssetsNamed(r); len(folder) > 0 && slices.ContainsFunc(assets, func(a Asset) bool { return project.IsWithin(a.Path, folder[0]) }) {
			places = append(places, r.Place())
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// usersOutside returns the unused files that deleting the listed ones would break.
func (g *graph) usersOutside(r *Result) (users []string) {
	for user, uses := range g.uses {
		isListed := func(asset string) bool { return !g.reached[asset] && project.IsWithin(asset, r.folder) }
		if e, _ := g.Entry(user); e.Own && !project.IsWithin(user, r.folder) && slices.ContainsFunc(uses, isListed) {
			users = append(users, user)
		}
	}
	slices.Sort(users)
	return users
}
