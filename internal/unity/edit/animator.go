package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

const controllerID = animation.ClassController * idsPerClass

func (ed *editor) newController(Op) error {
	ed.insertMain(animation.ClassController, ed.newEngineObject(animation.ClassController))
	if ed.err == nil {
		ed.appendLayer(ed.graph(), "Base Layer")
	}
	return nil
}

// graph reads the controller anew, as is needed after each commit. It is nil for any other file.
func (ed *editor) graph() *animation.Controller { return animation.ControllerOf(ed.asset) }

// requireGraph is graph for an operation that only a controller has. The layer is nil unless the operation names one.
func (ed *editor) requireGraph(op Op) (c *animation.Controller, layer *animation.Layer, err error) {
	switch c = ed.graph(); {
	case c == nil:
		return nil, nil, fmt.Errorf(`%s is no Animator controller; give a .controller as the "file"`, ed.path)
	case ed.hasOldPrefabs():
		return nil, nil, ed.requireModern()
	case op.Layer != "":
		layer, err = c.FindLayer(string(op.Layer))
	}
	return c, layer, err
}

func (ed *editor) newEngineObject(classID int) *scene.Value {
	body, _ := inspector.NewFields(ed.class(classID))
	body.Key = ed.class(classID).DocumentKey()
	return body
}

// newItem returns a new item for a list of an element, in the form of the release that saved the element.
func (ed *editor) newItem(e *scene.Element, list string) *scene.Value {
	return newItemOf(ed.snapshot.TypeOf(e), list)
}

func newItemOf(holder *schema.Type, list string) *scene.Value {
	item, _ := inspector.NewFields(holder.Field(list).Type.Elem)
	return item
}

// insertSubAsset writes a document where Unity would, in the order of fileIDs, and returns its new one.
func (ed *editor) insertSubAsset(classID int, body *scene.Value) (id int64) {
	for id == 0 || ed.asset.Element(id) != nil {
		id = int64(ed.ids.Uint64()) //nolint:gosec // Unity's have either sign
	}
	ed.commit(patch.Insert(ed.draft.Search(id, func(*yaml.Document) bool { return true }), ed.draft.Write(classID, id, body)))
	return id
}

// revise lets modify alter a document's fields, and writes the difference.
func (ed *editor) revise(id int64, modify func(body *scene.Value)) {
	if ed.err != nil {
		return
	}
	e := ed.asset.Element(id)
	body := e.Properties()
	modify(body)
	ed.commit(ed.draft.Merge(e.Doc.Body, body)...)
}

// listIn returns a struct's list, which it adds if a file that was written by hand lacks it.
func listIn(body *scene.Value, key string) *scene.Value {
	list := fieldIn(body, key)
	list.Kind = scene.Array
	return list
}

func fieldIn(body *scene.Value, key string) *scene.Value {
	if body.Get(key) == nil {
		body.Children = append(body.Children, text(key, ""))
	}
	return body.Get(key)
}

func appendTo(body *scene.Value, key string, item *scene.Value) {
	list := listIn(body, key)
	list.Children = append(list.Children, item)
}

// setAt sets a property below a path of an element, through the schema.
func (ed *editor) setAt(id int64, prefix, property string, in inspector.Input) error {
	if ed.err != nil {
		return ed.err
	}
	e := ed.asset.Element(id)
	return ed.change(e, false, func(properties *scene.Value) (string, error) {
		a := ed.assignmentTo(e, properties)
		if _, err := a.assignPath(scene.ParsePath(prefix+property), in); err != nil {
			return "", err
		}
		return "", a.finish()
	})
}

// isOneOf reports whether a typed name is a spelling of one of some names.
func isOneOf(typed string, names ...string) bool { return len(nearest.Same(typed, names)) > 0 }

// membersOf returns the fields in an operation's value, if it has one.
func membersOf(op Op, example string) ([]inspector.Input, error) {
	if op.Value == nil {
		return nil, nil
	}
	in, err := inspector.ParseJSON(op.Value)
	if err == nil && in.Kind != inspector.Object && in.Kind != inspector.Null {
		err = fmt.Errorf(`the "value" is an object of other fields, such as %s`, example)
	}
	return in.Children, err
}

func hasMember(members []inspector.Input, names ...string) bool {
	return slices.ContainsFunc(members, func(m inspector.Input) bool { return isOneOf(m.Key, names...) })
}

// requireFreeName refuses a name that another of its kind has, or that an address or Animator.Play could not hold.
func requireFreeName(kind, name string, taken []string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fmt.Errorf(`give the %s a "name"`, kind)
	case slices.Contains(taken, name):
		return fmt.Errorf("there is a %s %q already; change it with set, or choose another name", kind, name)
	case strings.TrimSpace(name) != name:
		return fmt.Errorf("the name %q starts or ends with a space; leave that out", name)
	case kind != animation.KindParameter && (strings.ContainsAny(name, "./") || strings.Contains(name, "->")):
		return fmt.Errorf(`the name of a %s can't hold ".", "/" or "->", which stand between names`, kind)
	}
	return nil
}

// findPart returns the part of a controller that an operation's object means, or nil for what else the file has.
// Its component tells a state from the parameter of the same name; prefer may do that too.
func (ed *editor) findPart(c *animation.Controller, op Op, prefer func(animation.Part) bool) (animation.Part, error) {
	parts := c.Parts(ed.unlabelled(op.Object))
	if op.Component != "" {
		parts = slices.DeleteFunc(parts, func(p animation.Part) bool { return !isOfKind(p, op.Component) })
	}
	if preferred := slices.DeleteFunc(slices.Clone(parts), func(p animation.Part) bool { return !prefer(p) }); len(preferred) > 0 {
		parts = preferred
	}
	switch {
	case len(parts) == 0:
		_, err := ed.findIn(ed.asset, op.Object)
		if err != nil && !strings.HasPrefix(op.Object, "$") && !strings.HasPrefix(op.Object, "#") && len(ed.asset.OthersCalled(op.Object)) == 0 {
			err = c.NoPart(op.Object)
		}
		return nil, err
	case len(parts) == 1:
		if t, ok := parts[0].(*animation.Transition); ok {
			ed.noteIfRenumbered(t, op.Object)
		}
		return parts[0], nil
	case parts[0].Kind() != parts[len(parts)-1].Kind():
		first, last := parts[0].Kind(), parts[len(parts)-1].Kind()
		return nil, fmt.Errorf(`%q is both a %s and a %s; add "component": %[2]q or %[3]q`, op.Object, first, last)
	}
	return nil, animation.Ambiguous(op.Object, parts)
}

func isOfKind(p animation.Part, typed string) bool {
	class := "AnimatorController" + p.Kind()
	switch p := p.(type) {
	case *animation.State:
		class = p.Type
	case *animation.Transition:
		class = p.Type
	}
	return isOneOf(typed, p.Kind(), class)
}

// unlabelled turns a label of this file into "#fileID".
func (ed *editor) unlabelled(address string) string {
	if found, rest := ed.labelled(address); found.file == ed.path && rest == "" {
		return fmt.Sprint("#", found.id)
	}
	return address
}

// setInGraph does a set whose object is a part of a controller.
func (ed *editor) setInGraph(op Op) (done bool, err error) {
	c := ed.graph()
	if c == nil || op.Object == "" {
		return false, nil
	}
	part, err := ed.findPart(c, op, func(p animation.Part) bool { return ed.hasProperty(p, op.Property) })
	if part == nil {
		return err != nil, err
	}
	in, err := inspector.ParseJSON(op.Value)
	if err != nil {
		return true, err
	}
	switch part := part.(type) {
	case *animation.Parameter:
		err = ed.setInParameter(part, op.Property, in)
	case *animation.Layer:
		err = ed.setInLayer(part, op.Property, in)
	case *animation.State:
		err = ed.setInState(part.ID, op.Property, in)
	case *animation.Transition:
		if err = ed.setInTransition(part.ID, op.Property, in); err == nil {
			ed.warnOfTiming(part.ID, isOneOf(op.Property, "m_ExitTime"))
		}
	}
	return true, err
}

// hasProperty tells parts of the same name apart. A saved name, such as m_Name, is that of a document.
func (ed *editor) hasProperty(p animation.Part, property string) bool {
	isOfLayer := ed.layerField(0, property) != ""
	switch p.(type) {
	case *animation.Parameter:
		return isOneOf(property, parameterProperties...) && property != "m_Name"
	case *animation.Layer:
		return isOfLayer && property != "m_Name" || isOneOf(property, defaultStateNames...)
	}
	return isOneOf(property, "name", "default") || !isOfLayer && !isOneOf(property, parameterProperties...)
}

// deleteInGraph does a delete in a controller.
func (ed *editor) deleteInGraph(op Op) error {
	c, _, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	if parts := c.Parts(op.Object); len(parts) > 1 && parts[0].Kind() != parts[len(parts)-1].Kind() {
		return fmt.Errorf("%q is both a %s and a %s; use remove_%[2]s or remove_%[3]s", op.Object, parts[0].Kind(), parts[len(parts)-1].Kind())
	}
	part, err := ed.findPart(c, op, func(animation.Part) bool { return true })
	switch part := part.(type) {
	case *animation.Parameter:
		return ed.dropParameter(c, part, op.Force)
	case *animation.Layer:
		return ed.dropLayer(c, part)
	case *animation.State:
		ed.dropState(c, part)
	case *animation.Transition:
		ed.sweepAfter(func() { ed.unlinkAll(map[int64]bool{part.ID: true}) })
	default:
		return cmp.Or(err, errors.New(`give as the "object" a state, a parameter, a layer, or a transition such as "Idle -> Run"`))
	}
	return nil
}

// sweepAfter runs change, and removes the documents of the graph to which the controller then no longer leads.
// A clip inside the file is an asset of its own, and stays.
func (ed *editor) sweepAfter(change func()) {
	gone := ed.graph().Reachable()
	if change(); ed.err != nil {
		return
	}
	kept := ed.graph().Reachable()
	for id := range gone {
		if kept[id] || ed.asset.Element(id).Class == animation.ClassClip {
			delete(gone, id)
		}
	}
	ed.unlinkAll(gone) // what Unity has left behind may refer to them
	var edits []patch.Edit
	for id := range gone {
		edits = append(edits, patch.Remove(ed.asset.Document(id)))
	}
	ed.commit(edits...)
}

// unlinkAll takes some documents out of every list in the rest of the file, and sets other references to them to None.
func (ed *editor) unlinkAll(ids map[int64]bool) {
	var users []int64
	for id := range ids {
		users = append(users, id)
	}
	for _, doc := range ed.draft.MayUse(users) {
		if !ids[doc.ID] {
			ed.revise(doc.ID, func(body *scene.Value) { unlinkIn(body, ids) })
		}
	}
}

func unlinkIn(v *scene.Value, ids map[int64]bool) {
	isGone := func(ref *scene.Value) bool { return ref != nil && ref.Ref.IsLocal() && ids[ref.Ref.ID] }
	if isGone(v) {
		v.Ref = yaml.Ref{}
	}
	if v.Kind == scene.Array {
		v.Children = slices.DeleteFunc(v.Children, func(item *scene.Value) bool {
			return isGone(item) || isGone(item.Get("m_State")) || isGone(item.Get("m_StateMachine")) || isGone(item.Get("first"))
		})
	}
	for _, child := range v.Children {
		unlinkIn(child, ids)
	}
	if v.Key == "m_StateMachineTransitions" && len(v.Children) == 0 {
		v.Kind = scene.Struct // Unity writes {}
	}
}
