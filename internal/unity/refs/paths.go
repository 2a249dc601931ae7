package refs

import (
	"context"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// PathReference is a use by path, name or folder as a Reference.
func PathReference(snapshot *model.Snapshot, use model.PathUse) Reference {
	r := Reference{File: use.File, Line: use.Line, Object: use.Object, Component: use.Component, Asset: use.Asset, ByName: true, Detail: use.String()}
	r.GUID, _ = snapshot.GUIDOf(use.Asset)
	if use.IsSaved() {
		r.Property, r.Detail = use.Via, "= "+use.Text
	}
	if use.Prefix {
		r.Detail += " (perhaps)"
	}
	return r
}

// pathSearch is nil for a target that is no file or folder.
func (s *search) pathSearch(t target) *model.PathSearch {
	if t.path == "" {
		return nil
	}
	assets := []string{t.path}
	if t.isFolder {
		assets = append(assets, project.Paths(s.snapshot.Below(t.path).OwnEntries())...)
	}
	return s.snapshot.NewPathSearch(assets, t.In)
}

// addPathUses leaves out the files of a folder whose own GUID is listed, since that stands for them.
func (s *search) addPathUses(t target, uses []model.PathUse) {
	for _, use := range uses {
		if use.Lookup != model.ByFolder || !t.GUIDs(model.ParseGUID(use.GUID)) {
			s.found = append(s.found, PathReference(s.snapshot, use))
		}
	}
}

// pathDependencies adds what the target's files name.
func (s *search) pathDependencies(ctx context.Context, t target) error {
	uses, err := s.snapshot.PathUsesIn(ctx, t.path)
	for _, use := range slices.DeleteFunc(uses, func(use model.PathUse) bool { return within(t.path, use.Asset) || !s.inScope(use.Asset) }) {
		s.found = append(s.found, PathReference(s.snapshot, use))
	}
	return err
}
