package edit

import (
	"context"
	"math"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// An instance may override something inside a model that its prefab nests. If the prefab itself never names that part,
// the fileID tells neither which model it is in nor, since deriving loses it, the sign of its fileID there.

// targetFinder finds what the fileIDs of a prefab stand for.
type targetFinder struct {
	ctx      context.Context
	snapshot *model.Snapshot
	prefab   *scene.Asset
	named    map[string]map[int64]bool // by a model's GUID, the parts that some instance of it names
}

func (ed *editor) targetsIn(prefab *scene.Asset) targetFinder {
	return targetFinder{ed.ctx, ed.snapshot, prefab, map[string]map[int64]bool{}}
}

func (f targetFinder) partsOf(guid string) map[int64]bool {
	if parts, isKnown := f.named[guid]; isKnown {
		return parts
	}
	parts := map[int64]bool{}
	index, _ := f.snapshot.Index(f.ctx) // its only error is the context's, which apply reports
	for _, path := range index.Users(guid) {
		if !project.IsPrefab(path) && !project.IsScene(path) {
			continue
		}
		file, err := f.snapshot.Parse(path)
		if err != nil {
			continue
		}
		for i := range file.Docs {
			if doc := &file.Docs[i]; doc.Stripped || (doc.Class == scene.ClassPrefabInstance && scene.SourceOf(doc).GUID == guid) {
				for _, ref := range doc.Body.Refs() {
					if ref.GUID == guid {
						parts[ref.ID] = true
					}
				}
			}
		}
	}
	f.named[guid] = parts
	return parts
}

// certain returns the one target that a fileID is known to stand for.
func (f targetFinder) certain(id int64) (target, bool) {
	if found, isCertain := f.candidates(f.prefab, id); isCertain {
		return found[0], true
	}
	return target{}, false
}

// candidates returns all that a fileID may stand for, which is nothing for that of a stale override.
func (f targetFinder) candidates(asset *scene.Asset, id int64) (found []target, isCertain bool) {
	if e := asset.Element(id); e != nil {
		return []target{targetOf(e)}, true
	}
	for _, in := range asset.Instances {
		inner := scene.DerivedID(in.Doc.ID, id)
		plus, minus := target{in.Doc.ID, inner}, target{in.Doc.ID, inner | math.MinInt64}
		if in.Source != nil {
			if below, isCertain := f.candidates(in.Source, inner); isCertain {
				return []target{plus}, true
			} else if len(below) > 0 {
				found = append(found, plus)
			}
			continue
		}
		isNamed := func(t target) bool { return f.partsOf(in.GUID)[t.id] }
		switch {
		case inner <= math.MaxUint32 && id > math.MaxUint32: // as in a model from before 2019, and too small to be chance
			return []target{plus}, true
		case isNamed(plus) && !isNamed(minus):
			return []target{plus}, true
		case isNamed(minus) && !isNamed(plus):
			return []target{minus}, true
		}
		found = append(found, plus, minus)
	}
	return found, false
}
