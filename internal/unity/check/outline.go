package check

import (
	"math"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// outline is the little that other files need to know of a text asset, so that its text need not be kept.
type outline struct {
	ids       []int64 // sorted, and without their sign, which a derived fileID loses
	instances []placement
}

// placement is a prefab instance.
type placement struct {
	id     int64
	source string // a GUID
}

// outlines answers questions about the inside of other assets. It reads each at most once.
type outlines struct {
	files scene.Files
	cache sync.Map // GUID -> func() *outline
}

// of returns nil for an asset whose inside can't be known, such as a model.
func (o *outlines) of(guid string) *outline {
	load, ok := o.cache.Load(guid)
	if !ok {
		load, _ = o.cache.LoadOrStore(guid, sync.OnceValue(func() *outline { return o.read(guid) }))
	}
	return load.(func() *outline)()
}

func (o *outlines) read(guid string) *outline {
	name, _ := o.files.PathOf(guid)
	if !project.KindOf(name).ExposesDocuments() {
		return nil
	}
	file, err := o.files.Parse(name)
	if err != nil {
		return nil
	}
	result := &outline{ids: make([]int64, len(file.Docs))}
	for i := range file.Docs {
		doc := &file.Docs[i]
		result.ids[i] = doc.ID & math.MaxInt64
		if source := sourceOf(doc); source != "" {
			result.instances = append(result.instances, placement{doc.ID, strings.Clone(source)})
		}
	}
	slices.Sort(result.ids)
	return result
}

// sourceOf returns the GUID of an instance's prefab, and "" for any other document.
func sourceOf(doc *yaml.Document) string {
	if doc.Class != scene.ClassPrefabInstance {
		return ""
	}
	return scene.SourceOf(doc).GUID
}

// lacks reports whether the asset is sure to have no object with that fileID, in its nested prefabs either.
func (o *outlines) lacks(guid string, id int64) bool {
	budget := 20_000 // ends cycles, and prefabs that each place ten of the next
	var lacks func(string, int64) bool
	lacks = func(guid string, id int64) bool {
		asset := o.of(guid)
		if budget--; asset == nil || budget < 0 {
			return false
		}
		if _, found := slices.BinarySearch(asset.ids, id); found {
			return false
		}
		// Deriving a fileID is its own inverse.
		return !slices.ContainsFunc(asset.instances, func(in placement) bool { return !lacks(in.source, scene.DerivedID(in.id, id)) })
	}
	return lacks(guid, id&math.MaxInt64)
}

// contains reports whether a prefab is another, or has it nested at any depth. It skips those that are seen.
func (o *outlines) contains(outer, inner string, seen map[string]bool) bool {
	if outer == inner || seen[outer] {
		return outer == inner
	}
	seen[outer] = true
	asset := o.of(outer)
	return asset != nil && slices.ContainsFunc(asset.instances, func(in placement) bool { return o.contains(in.source, inner, seen) })
}
