package edit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

func (ed *editor) duplicate(op Op) error {
	o, err := ed.findObject(op.Object)
	if err != nil {
		return err
	}
	to, err := ed.placeOf(op, parentID(o))
	if err = cmp.Or(ed.requireOwn(o), err); err != nil {
		return err
	}
	docs := ed.documentsOf(partsBelow(o.Element))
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
		copied.WriteString(ed.draft.Copy(doc, ids))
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
	ed.noteMade(root)
	if ed.link(id, to); ed.err != nil {
		return ed.err
	}
	err = ed.change(ed.asset.Element(id), false, func(properties *scene.Value) (string, error) {
		if properties.Get("m_Name") == nil {
			return "", errors.New("the object has no name to change")
		}
		properties.Get("m_Name").Text = name
		return "", nil
	})
	if err != nil {
		return err
	}
	return ed.setStartingValues(root, "", op.Value)
}

// freeName numbers a copy as the Editor does: Enemy (1), Enemy (2).
func freeName(name string, siblings []*scene.Object) string {
	if open := strings.LastIndex(name, " ("); open >= 0 && strings.HasSuffix(name, ")") && inspector.IsNumber(name[open+2:len(name)-1]) {
		name = name[:open]
	}
	taken := map[string]bool{}
	for _, o := range siblings {
		if strings.HasPrefix(o.Name, name) {
			taken[o.Name] = true
		}
	}
	for n := 1; ; n++ {
		if free := fmt.Sprintf("%s (%d)", name, n); !taken[free] {
			return free
		}
	}
}
