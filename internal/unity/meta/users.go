package meta

import (
	"context"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/refs"
)

// users finds the references that the plan would break.
func (p *Plan) users(ctx context.Context) (*refs.Result, error) {
	if p.lost == "" || !isWithin(p.lost, "Assets", "Packages") {
		return &refs.Result{}, nil
	}
	snapshot, err := p.site.scan()
	if err != nil {
		return nil, err
	}
	asset := project.AssetOf(p.lost)
	if _, known := snapshot.Entry(asset); !known && project.NeedsMeta(asset) {
		return &refs.Result{}, nil // such as a link that leads nowhere
	}
	result, err := refs.Find(ctx, model.New(snapshot), refs.Query{Target: asset, Dir: snapshot.Project.Root})
	if err != nil {
		return nil, err
	}
	if len(result.References) > 0 {
		kept := keptElsewhere(snapshot, asset)
		result.References = slices.DeleteFunc(result.References, func(r refs.Reference) bool {
			// A name finds the file with no .meta file too, and no copy of it.
			return !r.ByName && kept[r.GUID] || r.ByName && asset != p.lost || isWithin(r.File, asset, asset+project.MetaExt)
		})
	}
	return result, nil
}

// keptElsewhere returns the GUIDs that a copy outside top has too.
func keptElsewhere(snapshot *project.Snapshot, top string) map[string]bool {
	kept := map[string]bool{}
	for _, duplicate := range snapshot.DuplicateGUIDs() {
		kept[duplicate.GUID] = slices.ContainsFunc(duplicate.Paths, func(name string) bool { return !isWithin(name, top) })
	}
	return kept
}
