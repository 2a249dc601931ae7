package edit

import (
	"slices"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// newID is random, as Unity's are, so that two branches that each add an object still merge.
func (ed *editor) newID() int64 {
	limit := int64(1<<31 - 1)
	if project.IsPrefab(ed.asset.Path) {
		limit = 1<<63 - 1
	}
	for {
		if id := limit/16 + ed.ids.Int64N(limit-limit/16); ed.asset.Element(id) == nil && ed.asset.Document(id) == nil {
			return id
		}
	}
}

// insertGroup puts an object's documents, or an instance's, where Unity would: a scene is sorted by fileID,
// and a prefab has its instances last.
func (ed *editor) insertGroup(id int64, isInstance bool, text string) patch.Edit {
	if project.IsPrefab(ed.asset.Path) {
		return patch.Insert(ed.firstDocument(func(doc *yaml.Document) bool {
			return doc.Class == scene.ClassPrefabInstance && (!isInstance || doc.ID > id)
		}), text)
	}
	return patch.Insert(ed.draft.Search(id, startsGroup), text)
}

func startsGroup(doc *yaml.Document) bool {
	return doc.Class == scene.ClassPrefabInstance || doc.Class == scene.ClassSceneRoots || (doc.Class == scene.ClassGameObject && !doc.Stripped)
}

// firstDocument returns the first of the draft's that fits, or nil.
func (ed *editor) firstDocument(fits func(*yaml.Document) bool) *yaml.Document {
	for doc := range ed.draft.Documents() {
		if fits(doc) {
			return doc
		}
	}
	return nil
}

// firstAfter returns the first document after doc that is not to be passed over, or nil at the file's end.
func (ed *editor) firstAfter(doc *yaml.Document, passOver func(*yaml.Document) bool) *yaml.Document {
	for next := range ed.draft.After(doc) {
		if !passOver(next) {
			return next
		}
	}
	return nil
}

// documentsOf returns this file's documents for elements, in the file's order. An instance's goes with its root.
func (ed *editor) documentsOf(parts parts) (docs []*yaml.Document) {
	for _, id := range parts.ids() {
		if doc := ed.asset.Document(id); doc != nil {
			docs = append(docs, doc)
		}
	}
	slices.SortFunc(docs, ed.draft.Compare)
	return docs
}
