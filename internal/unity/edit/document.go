package edit

import (
	"fmt"
	"slices"
	"strings"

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
		if id := limit/16 + ed.ids.Int64N(limit-limit/16); ed.asset.Element(id) == nil && ed.document(id) == nil {
			return id
		}
	}
}

func (ed *editor) document(id int64) *yaml.Document {
	docs := ed.asset.File.Docs
	if i := slices.IndexFunc(docs, func(d yaml.Document) bool { return d.ID == id }); i >= 0 {
		return &docs[i]
	}
	return nil
}

// documentText writes a document whose class's name is body's Key.
func (ed *editor) documentText(class int, id int64, suffix string, body *scene.Value) string {
	w := &writer{style: ed.style}
	w.write(fmt.Sprintf("--- !u!%d &%d%s", class, id, suffix))
	w.line(0)
	w.entry(body, 0)
	w.line(0)
	return w.out.String()
}

// insertAt puts documents at an offset, which may be the end of a file with no last line break.
func (ed *editor) insertAt(offset int, text string) splice {
	if !strings.HasSuffix(ed.asset.File.Text[:offset], "\n") {
		text = ed.style.newline + text
	}
	return at(offset, text)
}

// insertGroup puts an object's documents, or an instance's, where Unity would: a scene is sorted by fileID,
// and a prefab has its instances last.
func (ed *editor) insertGroup(id int64, isInstance bool, text string) splice {
	for _, doc := range ed.asset.File.Docs {
		startsGroup := doc.Class == scene.ClassPrefabInstance || doc.Class == scene.ClassSceneRoots || (doc.Class == scene.ClassGameObject && !doc.Stripped)
		if project.IsPrefab(ed.asset.Path) && !isInstance && doc.Class == scene.ClassPrefabInstance {
			return ed.insertAt(doc.Span.Start, text)
		}
		if startsGroup && doc.ID > id && (!project.IsPrefab(ed.asset.Path) || doc.Class == scene.ClassPrefabInstance) {
			return ed.insertAt(doc.Span.Start, text)
		}
	}
	return ed.insertAt(len(ed.asset.File.Text), text)
}
