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
	read := ed.modelSource
	if project.IsPrefab(file) {
		read = ed.prefabSource
	}
	source, err := read(file, guid)
	if err != nil {
		return err
	}
	id := ed.newID()
	body := ed.instanceBody(source, cmp.Or(op.Name, project.Stem(file)), ed.fatherAt(to))
	ed.commit(ed.insertGroup(id, true, ed.draft.Write(scene.ClassPrefabInstance, id, body)))
	if ed.err == nil {
		ed.link(ed.object(id).ID, to)
		ed.noteMade(id)
	}
	return ed.setStartingValues(id, "", op.Value)
}

func contains(asset *scene.Asset, file string, seen map[*scene.Asset]bool) bool {
	if asset == nil || seen[asset] {
		return false
	}
	seen[asset] = true
	return asset.Path == file || slices.ContainsFunc(asset.Instances, func(in *scene.Instance) bool { return contains(in.Source, file, seen) })
}

// instanceSource is what a new instance needs to know of its prefab or model.
type instanceSource struct {
	ref   yaml.Ref
	root  scene.RootIDs
	place []leaf // the overrides of the root's Transform, in Unity's order
}

func (ed *editor) prefabSource(file, guid string) (instanceSource, error) {
	prefab, err := ed.snapshot.Load(file)
	switch {
	case err != nil:
		return instanceSource{}, err
	case len(prefab.Roots) != 1 || prefab.Roots[0].Transform() == nil:
		return instanceSource{}, fmt.Errorf("%s doesn't have exactly one root; see what check says", file)
	case contains(prefab, ed.asset.Path, map[*scene.Asset]bool{}):
		return instanceSource{}, fmt.Errorf("%s is or holds this prefab, which can't contain itself", file)
	}
	return sourceWith(prefab.Roots[0], guid), nil
}

// sourceWith leaves the root where its prefab has it.
func sourceWith(root *scene.Object, guid string) instanceSource {
	transform, paths := root.Transform(), slices.Clone(scene.Placement)
	if transform.Class == scene.ClassRectTransform {
		paths = slices.Concat(scene.RectPlacement[:8], scene.Placement[:7], scene.RectPlacement[8:], scene.Placement[7:])
	}
	source := instanceSource{ref: yaml.Ref{ID: scene.PrefabID, GUID: guid, Type: 3}, root: scene.RootIDs{Object: root.ID, Transform: transform.ID}}
	properties := transform.Properties()
	for _, path := range paths {
		switch value := leafAt(properties, path).String(); {
		case value != "":
			source.place = append(source.place, leaf{path, text("", value)})
		case transform.Doc != nil: // an old file lacks the angles, whereas a model's own rotation is unknown
			source.place = append(source.place, leaf{path, text("", "0")})
		}
	}
	return source
}

// instanceBody has the overrides that every instance starts with: its root's name and place.
func (ed *editor) instanceBody(source instanceSource, name string, father int64) *scene.Value {
	target := func(id int64) yaml.Ref { return yaml.Ref{ID: id, GUID: source.ref.GUID, Type: 3} }
	place := source.place
	if ed.usesRootOrder() {
		afterPivot := slices.IndexFunc(place, func(l leaf) bool { return l.path == "m_Pivot.y" }) + 1
		place = slices.Insert(place, afterPivot, leaf{"m_RootOrder", text("", "0")})
	}
	overrides := &scene.Value{Key: "m_Modifications", Kind: scene.Array}
	for _, l := range place {
		overrides.Children = append(overrides.Children, overrideEntry(target(source.root.Transform), l))
	}
	position := len(place)
	if source.root.Object < source.root.Transform { // the list is sorted by target
		position = 0
	}
	overrides.Children = slices.Insert(overrides.Children, position, overrideEntry(target(source.root.Object), leaf{"m_Name", text("", name)}))

	list := func(key string) *scene.Value { return &scene.Value{Key: key, Kind: scene.Array} }
	modification := fields("m_Modification", local("m_TransformParent", father), overrides, list("m_RemovedComponents"))
	if ed.recordsAdditions() {
		modification.Children = slices.Concat([]*scene.Value{text("serializedVersion", "3")}, modification.Children,
			[]*scene.Value{list("m_RemovedGameObjects"), list("m_AddedGameObjects"), list("m_AddedComponents")})
	}
	return fields("PrefabInstance", text("m_ObjectHideFlags", "0"), text("serializedVersion", "2"), modification, reference("m_SourcePrefab", source.ref))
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
