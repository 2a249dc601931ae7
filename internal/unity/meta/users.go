package meta

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/refs"
)

// users finds the references that the plan would break.
func (p *Plan) users(ctx context.Context) (*refs.Result, error) {
	var assets, gone []string
	for _, lost := range p.lost {
		gone = append(gone, lost, lost+project.MetaExt)
		if isWithin(lost, "Assets", "Packages") {
			assets = append(assets, project.AssetOf(lost))
		}
	}
	if assets == nil {
		return &refs.Result{}, nil
	}
	snapshot, err := p.site.scan()
	if err != nil {
		return nil, err
	}
	assets = slices.DeleteFunc(assets, func(asset string) bool {
		_, known := snapshot.Entry(asset)
		return !known && project.NeedsMeta(asset) // such as a link that leads nowhere
	})
	result, err := refs.UsersOfAny(ctx, model.New(snapshot), assets)
	if err != nil || len(result.References) == 0 {
		return result, err
	}
	kept := keptElsewhere(snapshot, assets)
	result.References = slices.DeleteFunc(result.References, func(r refs.Reference) bool {
		// A name finds the file with no .meta file too, and no copy of it.
		losesOnlyMeta := slices.Contains(p.lost, r.Asset+project.MetaExt)
		return !r.ByName && kept[r.GUID] || losesOnlyMeta && (r.ByName || r.File == r.Asset) || isWithin(r.File, gone...)
	})
	return result, nil
}

// keptElsewhere returns the GUIDs that a copy outside the tops has too.
func keptElsewhere(snapshot *project.Snapshot, tops []string) map[string]bool {
	kept := map[string]bool{}
	for _, duplicate := range snapshot.DuplicateGUIDs() {
		kept[duplicate.GUID] = slices.ContainsFunc(duplicate.Paths, func(name string) bool { return !isWithin(name, tops...) })
	}
	return kept
}

// refusalToLose names only those of the plan's paths that are used.
func (p *Plan) refusalToLose(users *refs.Result) error {
	used := slices.DeleteFunc(slices.Clone(p.lost), func(lost string) bool {
		return !slices.ContainsFunc(users.References, func(r refs.Reference) bool { return r.Asset == "" || isWithin(r.Asset, project.AssetOf(lost)) })
	})
	if len(used) == 0 { // they go by the path of another file with their GUID
		used = p.lost
	}
	names, verb, object := prose.List(used, 3), "is", "it"
	if len(used) > 1 {
		verb, object = "are", "them"
	}
	if len(p.lost) > 1 {
		users.Target = object
	}
	const limit = 4000
	return fmt.Errorf("%s %s %w, and Unity would lose %s%s:\n%s", names, verb, ErrInUse, object, p.whyLost,
		strings.TrimSpace(users.Text(limit, "The refs command and tool list them all.")))
}
