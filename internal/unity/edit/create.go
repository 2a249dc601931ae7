package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) create(op Op) error {
	to, err := ed.placeOf(op, 0)
	if err != nil {
		return err
	}
	kind, layer := "Transform", "0"
	if to.parent != 0 { // as in the Editor, a child takes after its parent
		parent := ed.object(to.parent)
		kind = parent.Transform().Type
		layer = cmp.Or(parent.Properties().Get("m_Layer").String(), layer)
	}
	shape, known := templateOf(cmp.Or(op.Component, kind))
	if op.Name == "" || !known || (shape.class != scene.ClassTransform && shape.class != scene.ClassRectTransform) {
		return errors.New(`give the "name", and as "component" at most Transform or RectTransform; add_component adds others`)
	}
	gameObject, _ := templateOf("GameObject")
	id, transformID := ed.newID(), ed.newID()
	body, transform := ed.fill(gameObject), ed.fill(shape)
	body.Get("m_Name").Text, body.Get("m_Layer").Text = op.Name, layer
	body.Get("m_Component").Children = []*scene.Value{fields("", local("component", transformID))}
	transform.Get("m_GameObject").Ref.ID = id
	ed.commit(ed.insertGroup(id, false, ed.documentText(gameObject.class, id, "", body)+ed.documentText(shape.class, transformID, "", transform)))
	if ed.err == nil {
		ed.link(id, to)
	}
	return nil
}

func (ed *editor) instantiate(op Op) error {
	to, err := ed.placeOf(op, 0)
	if err != nil {
		return err
	}
	file := strings.ReplaceAll(op.Prefab, `\`, "/")
	guid, known := ed.snapshot.GUIDOf(file)
	if !known {
		return fmt.Errorf(`give the "prefab" as its path; there is no asset %q with a .meta file`, file)
	}
	if !project.IsPrefab(file) {
		return fmt.Errorf("%s is no prefab, and only the Editor can read the inside of a model file", file)
	}
	source, err := ed.loader.Load(file)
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
	ed.commit(ed.insertGroup(id, true, ed.documentText(scene.ClassPrefabInstance, id, "", ed.instanceBody(source.Roots[0], guid, name))))
	if ed.err == nil {
		ed.link(ed.object(id).ID, to)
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
func (ed *editor) instanceBody(root *scene.Object, guid, name string) *scene.Value {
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
		fallback := map[bool]string{true: "1", false: "0"}[path == "m_LocalRotation.w"]
		overrides.Children = append(overrides.Children, overrideEntry(target(transform.ID), leaf{path, text("", cmp.Or(leafAt(properties, path).String(), fallback))}))
	}
	position := map[bool]int{true: 0, false: len(paths)}[root.ID < transform.ID]
	overrides.Children = slices.Insert(overrides.Children, position, overrideEntry(target(root.ID), leaf{"m_Name", text("", name)}))

	list := func(key string) *scene.Value { return &scene.Value{Key: key, Kind: scene.Array} }
	modification := fields("m_Modification", local("m_TransformParent", 0), overrides, list("m_RemovedComponents"))
	if ed.recordsAdditions() {
		modification.Children = slices.Concat([]*scene.Value{text("serializedVersion", "3")}, modification.Children,
			[]*scene.Value{list("m_RemovedGameObjects"), list("m_AddedGameObjects"), list("m_AddedComponents")})
	}
	return fields("PrefabInstance", text("m_ObjectHideFlags", "0"), text("serializedVersion", "2"), modification, reference("m_SourcePrefab", target(scene.PrefabID)))
}

// recordsAdditions is true from 2022.2 on, when an instance began to list what is added to it.
func (ed *editor) recordsAdditions() bool {
	if len(ed.asset.Instances) > 0 {
		return scene.Modification(ed.asset.Instances[0].Doc, "m_AddedGameObjects").Exists()
	}
	return ed.style.version >= 202202 && !ed.usesRootOrder()
}

func (ed *editor) duplicate(op Op) error {
	o, err := ed.findObject(op.Object)
	if err != nil {
		return err
	}
	to, err := ed.placeOf(op, parentID(o))
	if err = cmp.Or(ed.requireOwn(o), err); err != nil {
		return err
	}
	docs := ed.documentsOf(o)
	ids := map[int64]int64{}
	for _, doc := range docs {
		if !doc.Stripped {
			ids[doc.ID] = ed.newID()
		}
	}
	var copied strings.Builder
	for _, doc := range docs {
		if doc.Stripped {
			ids[doc.ID] = scene.DerivedID(ids[scene.InstanceOf(doc).ID], scene.CorrespondentOf(doc).ID)
		}
	}
	for _, doc := range docs {
		copied.WriteString(ed.renumbered(doc, ids))
	}
	root := ids[o.ID]
	if o.Instance != nil {
		root = ids[o.Instance.Doc.ID]
	}
	name := cmp.Or(op.Name, freeName(o.Name, ed.children(to.parent)))
	if ed.commit(ed.insertGroup(root, o.Instance != nil, copied.String())); ed.err != nil {
		return ed.err
	}
	id := ed.object(root).ID
	ed.link(id, to)
	return ed.change(ed.asset.Element(id), false, func(properties *scene.Value) (string, error) {
		if properties.Get("m_Name") == nil {
			return "", errors.New("the object has no name to change")
		}
		properties.Get("m_Name").Text = name
		return "", nil
	})
}

// documentsOf returns this file's documents for an object and all below it, in the file's order.
func (ed *editor) documentsOf(root *scene.Object) (docs []*yaml.Document) {
	inside := map[*scene.Object]bool{}
	for o := range root.Walk() {
		inside[o] = true
	}
	for i := range ed.asset.File.Docs {
		if doc := &ed.asset.File.Docs[i]; ed.asset.Element(doc.ID) != nil && inside[ed.asset.Element(doc.ID).Owner] {
			docs = append(docs, doc)
		}
	}
	return docs
}

// renumbered copies a document's bytes, with other fileIDs.
func (ed *editor) renumbered(doc *yaml.Document, ids map[int64]int64) string {
	var out strings.Builder
	source, pos := ed.asset.File.Text, doc.Span.Start
	for node, ref := range doc.Body.Refs() {
		if id, ok := ids[ref.ID]; ok && ref.IsLocal() {
			span := node.Get("fileID").Span()
			out.WriteString(source[pos:span.Start] + strconv.FormatInt(id, 10))
			pos = span.End
		}
	}
	text := strings.TrimRight(out.String()+source[pos:doc.Span.End], "\r\n") + ed.style.newline
	return strings.Replace(text, fmt.Sprint("&", doc.ID), fmt.Sprint("&", ids[doc.ID]), 1)
}

// freeName numbers a copy as the Editor does: Enemy (1), Enemy (2).
func freeName(name string, siblings []*scene.Object) string {
	if open := strings.LastIndex(name, " ("); open >= 0 && strings.HasSuffix(name, ")") && number.MatchString(name[open+2:len(name)-1]) {
		name = name[:open]
	}
	for n := 1; ; n++ {
		if free := fmt.Sprintf("%s (%d)", name, n); !slices.ContainsFunc(siblings, func(o *scene.Object) bool { return o.Name == free }) {
			return free
		}
	}
}
