package animation

import (
	"context"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// Holders returns the scenes and prefabs that have something of these files: a prefab as an instance, and a controller,
// clip or mask in an Animator. It follows nested prefabs, variants and override controllers. The error is the context's.
func Holders(ctx context.Context, snapshot *model.Snapshot, files ...string) ([]string, error) {
	var guids []string
	for _, path := range files {
		if guid, ok := snapshot.GUIDOf(path); ok && !project.IsScene(path) {
			guids = append(guids, guid)
		}
	}
	if len(guids) == 0 {
		return nil, nil
	}
	index, err := snapshot.Index(ctx)
	reached := index.Reach(guids, project.Prefab, project.Controller, project.OverrideController, project.Timeline)
	return slices.DeleteFunc(reached, func(path string) bool { return !project.IsScene(path) && !project.IsPrefab(path) }), err
}

// Animating is Holders without the files in which every Animator is as its prefab has it.
func Animating(ctx context.Context, snapshot *model.Snapshot, files ...string) ([]string, error) {
	holders, err := Holders(ctx, snapshot, files...)
	return slices.DeleteFunc(holders, func(path string) bool {
		index, _ := snapshot.Index(ctx) // Holders has built it
		return !index.Shape(path).Animates
	}), err
}

// Players returns an asset's Animators and Animations.
func Players(asset *scene.Asset) (players []*scene.Element) {
	for o := range asset.Objects() {
		for _, c := range o.Components {
			if IsPlayer(c) {
				players = append(players, c)
			}
		}
	}
	return players
}

// PlayersOf returns the Animators and Animations that play a clip or mask. It leaves out
// the files in which all are as their prefabs have them. The error is the context's.
func (l *Library) PlayersOf(ctx context.Context, file string, id int64) (players []*scene.Element, err error) {
	holders, err := Animating(ctx, l.snapshot, file)
	for _, path := range holders {
		asset, unreadable := l.reader.Load(path)
		if unreadable != nil {
			continue
		}
		for _, player := range Players(asset) {
			if slices.ContainsFunc(l.Sources(player), func(s *Source) bool { return s.File == file && s.ID == id }) {
				players = append(players, player)
			}
		}
	}
	return players, err
}

// Played is a clip or mask whose paths reach an object, or what is below it.
type Played struct {
	*Source
	Player *scene.Element
	Path   string // of the object, from the player's
}

// Reaching returns what the players above an object play on it, and on its descendants.
func (l *Library) Reaching(o *scene.Object) (played []Played) {
	for top := o.Parent; top != nil; top = top.Parent {
		path, _ := o.PathFrom(top)
		for _, player := range top.Components {
			if !IsPlayer(player) {
				continue
			}
			for _, source := range l.Sources(player) {
				if slices.ContainsFunc(source.Paths, func(p string) bool { return Passes(top, p, o) }) {
					played = append(played, Played{source, player, path})
				}
			}
		}
	}
	return played
}

// ModelsPlayedOn returns the models whose clips or avatar a player above an object uses.
func (l *Library) ModelsPlayedOn(o *scene.Object) (files []string) {
	for top := o.Parent; top != nil; top = top.Parent {
		for _, player := range slices.DeleteFunc(slices.Clone(top.Components), func(c *scene.Element) bool { return !IsPlayer(c) }) {
			for _, source := range l.withSource(l.Sources(player), refAt(player.Properties().Get("m_Avatar"))) {
				if source.IsOpaque {
					files = append(files, source.File)
				}
			}
		}
	}
	return files
}

// Passes reports whether a path from top leads to an object or through it, and not through a namesake.
func Passes(top *scene.Object, path string, o *scene.Object) bool {
	last, _ := top.Descend(path)
	return last.IsWithin(o)
}
