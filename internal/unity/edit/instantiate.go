package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) instantiate(op Op) error {
	to, err := ed.placeOf(op, 0)
	if err != nil {
		return err
	}
	file := strings.ReplaceAll(op.Prefab, `\`, "/")
	if found, rest := ed.labelled(file); found.file != "" && rest == "" {
		file = found.file
	}
	guid, known := ed.snapshot.GUIDOf(file)
	if !known {
		return fmt.Errorf(`give the "prefab" as its path; there is no asset %q with a .meta file%s`, file, ed.snapshot.Offer(file, ".prefab"))
	}
	if !project.IsPrefab(file) {
		return fmt.Errorf("%s is no prefab, and only the Editor can read the inside of a model file", file)
	}
	source, err := ed.snapshot.Load(file)
	if err != nil {
		return err
	}
	if len(source.Roots) != 1 || source.Roots[0].Transform() == nil {
		return fmt.Errorf("%s doesn't have exactly one root; see what check says", file)
	}
	if contains(source, ed.asset.Path, map[*scene.Asset]bool{}) {
		return fmt.Errorf("%s is or holds this prefab, which can't contain itself", file)
	}
	id := ed.newID()
	name := cmp.Or(op.Name, project.Stem(file))
	body := ed.instanceBody(source.Roots[0], guid, name, ed.fatherAt(to))
	ed.commit(ed.insertGroup(id, true, ed.draft.Write(scene.ClassPrefabInstance, id, body)))
	if ed.err == nil {
		ed.link(ed.object(id).ID, to)
		ed.noteMade(id)
	}
	return nil
}

func contains(asset *scene.Asset, file string, seen map[*scene.Asset]bool) bool {
	if asset == nil || seen[asset] {
		return false
	}
	seen[asset] = true
	return asset.Path == file || slices.ContainsFunc(asset.Instances, func(in *scene.Instance) bool { return contains(in.Source, file, seen) })
}

// instanceBody has the overrides that every instance starts with: its root's name and place.
func (ed *editor) instanceBody(root *scene.Object, guid, name string, father int64) *scene.Value {
	target := func(id int64) yaml.Ref { return yaml.Ref{ID: id, GUID: guid, Type: 3} }
	transform, paths := root.Transform(), slices.Clone(placement)
	if ed.usesRootOrder() {
		paths = slices.Insert(paths, 0, "m_RootOrder")
	}
	if transform.Class == scene.ClassRectTransform {
		paths = slices.Insert(paths, len(paths)-3, rectPlacement[8:]...)
		paths = slices.Insert(paths, slices.Index(paths, placement[0]), rectPlacement[2:8]...)
		paths = slices.Insert(paths, 0, rectPlacement[:2]...)
	}
	overrides, properties := &scene.Value{Key: "m_Modifications", Kind: scene.Array}, transform.Properties()
	for _, path := range paths {
		fallback := "0"
		if path == "m_LocalRotation.w" {
			fallback = "1"
		}
		overrides.Children = append(overrides.Children, overrideEntry(target(transform.ID), leaf{path, text("", cmp.Or(leafAt(properties, path).String(), fallback))}))
	}
	position := len(paths)
	if root.ID < transform.ID { // the list is sorted by target
		position = 0
	}
	overrides.Children = slices.Insert(overrides.Children, position, overrideEntry(target(root.ID), leaf{"m_Name", text("", name)}))

	list := func(key string) *scene.Value { return &scene.Value{Key: key, Kind: scene.Array} }
	modification := fields("m_Modification", local("m_TransformParent", father), overrides, list("m_RemovedComponents"))
	if ed.recordsAdditions() {
		modification.Children = slices.Concat([]*scene.Value{text("serializedVersion", "3")}, modification.Children,
			[]*scene.Value{list("m_RemovedGameObjects"), list("m_AddedGameObjects"), list("m_AddedComponents")})
	}
	return fields("PrefabInstance", text("m_ObjectHideFlags", "0"), text("serializedVersion", "2"), modification, reference("m_SourcePrefab", target(scene.PrefabID)))
}

// recordsAdditions is true from 2022.2 on, when an instance began to list what is added to it.
func (ed *editor) recordsAdditions() bool {
	isInstance := func(doc *yaml.Document) bool {
		return doc.Class == scene.ClassPrefabInstance && ed.asset.Element(doc.ID) != nil
	}
	if first := ed.firstDocument(isInstance); first != nil {
		return scene.Modification(first, "m_AddedGameObjects").Exists()
	}
	return ed.version >= 202202 && !ed.usesRootOrder()
}
