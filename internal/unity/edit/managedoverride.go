package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

// overrideLeaves is differences, named as overrides name them. A [SerializeReference] field is overridden with
// its rid, managedReferences[rid] with its object's class, and the paths below that with the object's fields.
func overrideLeaves(before, after *scene.Value, pinned string) ([]leaf, error) {
	registry := after.Registry()
	if registry.Value == nil {
		return differences(before, after, "", pinned), nil
	}
	pinned = managedPath(after, pinned)
	own := fields("", slices.DeleteFunc(slices.Clone(after.Children), func(field *scene.Value) bool { return field == registry.Value })...)
	leaves := differences(before, own, "", pinned)
	var classes, data []leaf
	for _, entry := range registry.Entries() {
		id := registry.IDOf(entry)
		path, old := scene.Step{Kind: scene.Managed, Key: id}.String(), before.Registry().Entry(id)
		if old == nil || scene.ClassOf(old) != scene.ClassOf(entry) {
			classes = append(classes, leaf{path, text("", scene.ClassOf(entry).String())})
		}
		if fields := entry.Get("data"); fields != nil && fields.Kind == scene.Struct {
			data = append(data, differences(old.Get("data"), fields, path, pinned)...)
		}
	}
	leaves = slices.Concat(leaves, classes, data)
	refers := false
	for i, l := range leaves {
		if field, ok := strings.CutSuffix(l.path, "."+registry.IDKey()); ok && registry.Entry(registry.IDIn(after.Follow(scene.ParsePath(field)))) != nil {
			leaves[i].path, refers = field, true
		}
	}
	if registry.IsNumbered() && (refers || len(classes)+len(data) > 0) {
		return nil, errors.New("the prefab has its [SerializeReference] objects in the form from before Unity 2021.2, whose overrides only the Editor can write; change the prefab instead")
	}
	return leaves, nil
}

// managedPath names a place in the registry's own list as an override does.
func managedPath(properties *scene.Value, path string) string {
	item, rest, ok := strings.Cut(path, "].data.")
	if !ok || !strings.HasPrefix(path, "references.RefIds.") {
		return path
	}
	return fmt.Sprintf("managedReferences[%s].%s", properties.Follow(scene.ParsePath(item+"].rid")), rest)
}

// managedLeaf returns what an override at a path would hold, if that is a rid or a class, or else nil.
func managedLeaf(properties *scene.Value, steps []scene.Step) *scene.Value {
	registry := properties.Registry()
	if entry := registry.Entry(steps[0].Key); len(steps) == 1 && steps[0].Kind == scene.Managed && entry != nil {
		return text("", scene.ClassOf(entry).String())
	}
	if id := registry.IDIn(properties.Follow(steps)); id != "" {
		return text("", id)
	}
	return nil
}

// revertManaged removes the overrides of the objects that a property referred to before its own were removed,
// but for those that the instance has made and still uses elsewhere. It returns how many there were.
func (ed *editor) revertManaged(id int64, objects map[string]bool) int {
	if len(objects) == 0 {
		return 0
	}
	e := ed.asset.Element(id)
	now, inherited := ed.propertiesOf(e), e.Inherited().Registry()
	used := now.Registry().Reached(now.Value)
	return ed.removeOverrides(e, func(path string) bool {
		first := scene.ParsePath(path)[0]
		return first.Kind == scene.Managed && objects[first.Key] && (!used[first.Key] || inherited.Entry(first.Key) != nil)
	})
}
