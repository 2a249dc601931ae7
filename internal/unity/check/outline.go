package check

import (
	"math"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// outline is the little that other files need to know of a text asset, so that its text need not be kept.
type outline struct {
	ids       []int64 // sorted, and without their sign, which a derived fileID loses
	instances []placement
	// parsed is for making sure of a fault, since skimming can miss objects and sees no damage. It is nil if the file doesn't parse.
	parsed func() *outline
}

func (o *outline) has(id int64) bool {
	_, found := slices.BinarySearch(o.ids, id)
	return found
}

// placement is a prefab instance.
type placement struct {
	id     int64
	source string // a GUID
}

// outlines answers questions about the inside of other assets. It skims each at most once.
type outlines struct {
	snapshot *model.Snapshot
	reader   *model.Reader
	cache    sync.Map // GUID -> func() *outline
}

// of returns nil for an asset whose inside can't be known, such as a model.
func (o *outlines) of(guid string) *outline {
	load, ok := o.cache.Load(guid)
	if !ok {
		guid := strings.Clone(guid) // or the key would keep the whole of the file that asks
		load, _ = o.cache.LoadOrStore(guid, sync.OnceValue(func() *outline { return o.skim(guid) }))
	}
	return load.(func() *outline)()
}

func (o *outlines) skim(guid string) *outline {
	name, _ := o.snapshot.PathOf(guid)
	if !project.KindOf(name).ExposesDocuments() {
		return nil
	}
	borrow := o.snapshot.Borrow
	if project.KindOf(name) == project.Clip { // megabytes of keys, and nearly always one object
		borrow = o.snapshot.BorrowHead
	}
	result := &outline{parsed: sync.OnceValue(func() *outline { return o.parse(name) })}
	borrow(name, func(data []byte) {
		for header, text := range yaml.Skim(project.Text(data)) {
			result.ids = append(result.ids, header.ID&math.MaxInt64)
			if header.Class != scene.ClassPrefabInstance {
				continue
			}
			if instance, err := yaml.Parse(name, text); err == nil && sourceOf(&instance.Docs[0]) != "" {
				result.instances = append(result.instances, placement{header.ID, strings.Clone(sourceOf(&instance.Docs[0]))})
			}
		}
	})
	slices.Sort(result.ids)
	return result
}

// parse returns an outline of fileIDs alone.
func (o *outlines) parse(name string) *outline {
	file, err := o.reader.Parse(name)
	if err != nil {
		return nil
	}
	result := &outline{ids: make([]int64, len(file.Docs))}
	for i := range file.Docs {
		result.ids[i] = file.Docs[i].ID & math.MaxInt64
	}
	slices.Sort(result.ids)
	return result
}

// isDamaged reports whether a GUID is that of a prefab which can't be parsed.
func (o *outlines) isDamaged(guid string) bool {
	name, _ := o.snapshot.PathOf(guid)
	return project.IsPrefab(name) && o.of(guid).parsed() == nil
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
	type sought struct {
		in *outline
		id int64
	}
	var missed []sought
	var lacks func(string, int64) bool
	lacks = func(guid string, id int64) bool {
		asset := o.of(guid)
		if budget--; asset == nil || budget < 0 || asset.has(id) {
			return false
		}
		missed = append(missed, sought{asset, id})
		// Deriving a fileID is its own inverse.
		return !slices.ContainsFunc(asset.instances, func(in placement) bool { return !lacks(in.source, scene.DerivedID(in.id, id)) })
	}
	mayBeThere := func(s sought) bool { return s.in.parsed() == nil || s.in.parsed().has(s.id) }
	return lacks(guid, id&math.MaxInt64) && !slices.ContainsFunc(missed, mayBeThere)
}

// contains reports whether a prefab is another, or has it nested at any depth. It skips those that are seen.
func (o *outlines) contains(outer, inner string, seen map[string]bool) bool {
	if outer == inner || seen[outer] {
		return outer == inner
	}
	seen[outer] = true
	asset := o.of(outer)
	return asset != nil && slices.ContainsFunc(asset.instances, func(in placement) bool { return o.contains(in.source, inner, seen) }) && asset.parsed() != nil
}
