package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) delete(op Op) error {
	if ed.graph() != nil {
		return ed.deleteInGraph(op)
	}
	o, err := ed.findObject(op.Object)
	if err != nil {
		return err
	}
	if op.Object == "" {
		return errors.New(`give the "object"`)
	}
	switch {
	case o.IsInherited() && !scene.Modification(o.Instance.Doc, "m_RemovedGameObjects").Exists():
		return fmt.Errorf("before Unity 2022.2 an instance can't leave out an object; set m_IsActive of %s to false, or delete it in %s", o.Path(), o.Instance.Path)
	case o.IsInherited():
		err = ed.requireModern()
	default:
		err = ed.requireOwn(o)
	}
	if err == nil {
		err = ed.releaseReferences(partsBelow(o.Element), op.Force)
	}
	if err != nil {
		return err
	}
	if !o.IsInherited() {
		ed.unlink(o.ID)
	}
	ed.remove(partsBelow(ed.asset.Element(o.ID)), "m_RemovedGameObjects")
	return nil
}

func (ed *editor) removeComponent(op Op) error {
	c, err := ed.find(op.Object, op.Component)
	if err == nil {
		err = ed.requireModern()
	}
	switch {
	case err != nil:
		return err
	case c.Owner == nil || c.IsObject():
		return errors.New(`give the "component"`)
	case c.IsTransform():
		return errors.New("an object can't be without its Transform; delete the object instead")
	case c.Doc == nil:
		return errOpaque(c.Owner)
	}
	if err := ed.requireUnneeded(c); err != nil {
		return err
	}
	if err := ed.releaseReferences(partsBelow(c), op.Force); err != nil {
		return err
	}
	ed.remove(partsBelow(ed.asset.Element(c.ID)), "m_RemovedComponents")
	return nil
}

// isLink is true of the properties that hold the hierarchy together, which a removal mends itself.
func isLink(e *scene.Element, property string) bool {
	field, _, _ := strings.Cut(property, ".")
	return e.Class != scene.ClassMonoBehaviour && slices.Contains([]string{"m_Component", "m_Children", "m_Roots", "m_Modification"}, field)
}

const maxUsersNamed = 8

func useBy(e *scene.Element, property string) string {
	object, component := e.Place()
	return strings.TrimPrefix(object+"/"+component, "/") + " " + property
}

// inheritedUsers returns the uses that stand in an instance's prefab, and not in this file.
func (ed *editor) inheritedUsers(doomed parts) (users []string) {
	in := doomed.top.Instance // any other goes as a whole, and no prefab knows what is added to it
	if in == nil {
		return nil
	}
	for o := range in.Root.Walk() {
		for _, c := range o.Components {
			if c.Instance != in || doomed.has(c) {
				continue
			}
			for _, l := range differences(nil, c.Properties(), "", "") {
				if l.Ref.IsLocal() && !l.Overridden && doomed.has(ed.asset.Element(l.Ref.ID)) && !isLink(c, l.path) {
					users = append(users, useBy(c, l.path))
				}
			}
		}
	}
	return users
}

// releaseReferences refuses to remove what the rest of the file uses, or with force sets those uses to None.
func (ed *editor) releaseReferences(doomed parts, force bool) error {
	var users []string
	var edits []patch.Edit
	for _, doc := range ed.draft.MayUse(doomed.ids()) {
		for node, ref := range doc.Body.Refs() {
			if !ref.IsLocal() || !doomed.has(ed.asset.Element(ref.ID)) || doc.Stripped {
				continue
			}
			user, property := ed.asset.SiteIn(doc, node.Span().Start)
			if user == nil || doomed.has(user) || isLink(user, property) {
				continue
			}
			users = append(users, useBy(user, property))
			edits = append(edits, ed.draft.Replace(node, local("", 0)))
		}
	}
	if !force {
		users = append(users, ed.inheritedUsers(doomed)...)
	}
	if len(users) > 0 && !force {
		return fmt.Errorf(`it is still used by %s; change those first, or add "force": true to set them to None`, strings.Join(users[:min(len(users), maxUsersNamed)], ", "))
	}
	ed.commit(edits...)
	return nil
}

// remove takes out the documents of the doomed elements and every list's entry for them.
// What comes from a prefab can't be taken out, so its instance lists it as removed.
func (ed *editor) remove(doomed parts, removedList string) {
	top := doomed.top
	var edits []patch.Edit
	isDoomed := func(n yaml.Node) bool { return n.Ref().IsLocal() && doomed.has(ed.asset.Element(n.Ref().ID)) }
	for _, doc := range ed.documentsOf(doomed) {
		edits = append(edits, patch.Remove(doc))
	}
	if o := top.Owner; top != o.Element && o.Instance == nil {
		edits = append(edits, ed.draft.RemoveItems(o.Doc.Body.Get("m_Component"), func(_ int, item yaml.Node) bool { return isDoomed(item.At(0)) })...)
	}
	if in := top.Owner.Instance; in != nil && !doomed.has(in.Root.Element) {
		for _, list := range []string{"m_Modifications", "m_AddedGameObjects", "m_AddedComponents"} {
			edits = append(edits, ed.draft.RemoveItems(scene.Modification(in.Doc, list), func(_ int, item yaml.Node) bool {
				return doomed.has(in.Element(item.At(0).Ref().ID)) || isDoomed(item.Get("addedObject"))
			})...)
		}
		if list := scene.Modification(in.Doc, removedList); top.Instance != nil && list.Exists() {
			edits = append(edits, ed.draft.InsertItems(list, list.Len(), reference("", sourceRef(top))))
		}
	}
	ed.commit(edits...)
}
