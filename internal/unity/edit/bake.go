package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// baking writes overrides into the fields of one of the file's own elements.
type baking struct {
	*editor
	whole inspector.Property
	force bool
	rids  map[string]bool                     // of the [SerializeReference] objects that the overrides declare
	lists map[*scene.Value]inspector.Property // those that an override reaches into
}

func (ed *editor) bake(e *scene.Element, overrides []scene.Override, force bool) error {
	b := baking{ed, inspector.Of(ed.snapshot, e, e.Properties()), force, map[string]bool{}, map[*scene.Value]inspector.Property{}}
	// An object must be declared before its fields are set, and an outer list have its size before an inner one.
	rank := func(o scene.Override) int {
		switch {
		case declaredRID(o) != "":
			return -1
		case isSize(o):
			return strings.Count(o.Property, "[")
		}
		return maxItems
	}
	for _, o := range slices.SortedStableFunc(slices.Values(overrides), func(x, y scene.Override) int { return rank(x) - rank(y) }) {
		if err := b.write(o); err != nil {
			return err
		}
	}
	for _, list := range b.lists {
		if list.Is(schema.List) && list.Type.Packed {
			*list.Value = *text(list.Key, inspector.Pack(list.Type.Elem, list.Children))
		} else {
			shapeBlanks(list.Children)
		}
	}
	ed.commit(ed.draft.Merge(e.Doc.Body, b.whole.Value)...)
	return ed.err
}

func (b baking) write(o scene.Override) error {
	if rid := declaredRID(o); rid != "" {
		if b.whole.Registry().IsNumbered() {
			return b.giveUp(o, "the prefab has its [SerializeReference] objects in the form from before Unity 2021.2")
		}
		b.rids[rid] = true
		b.whole.Apply([]scene.Override{o})
		return nil
	}
	if o.Property == "m_RootOrder" && b.whole.Get(o.Property) == nil && !b.usesRootOrder() {
		return nil
	}
	o.Property = b.savedPath(o.Property)
	if end := strings.LastIndex(o.Property, ".Array."); end >= 0 {
		if isOpen, err := b.openList(o.Property[:end], o); !isOpen {
			return err
		}
	}
	steps := scene.ParsePath(o.Property)
	was, count := b.whole.Follow(steps), len(b.whole.Children)
	isNew := was == nil || isBlank(was)
	b.whole.Apply([]scene.Override{o})
	if len(b.whole.Children) > count {
		added := b.whole.Children[count]
		if b.whole.Children = b.whole.Children[:count]; added.Key != steps[0].Key || b.whole.Get(added.Key) != nil {
			b.warn("the override of %s fits no field, so Unity ignores it, and it was dropped", useBy(b.whole.Element, o.Property))
			return nil
		}
		b.whole.Children = slices.Insert(b.whole.Children, positionOf(b.whole, added.Key), added)
	}
	switch now := b.whole.At(o.Property); {
	case !isNew || isSize(o) || now.Value == nil || now.Kind != scene.Text:
	case b.rids[o.Value] && (!now.Known() || now.Is(schema.Managed)):
		*now.Value = *fields(now.Key, text("rid", o.Value))
	case now.Is(schema.Object) && o.Value == "":
		now.Kind = scene.Reference
	}
	return nil
}

func isBlank(v *scene.Value) bool { return v.Kind == scene.Text && v.Text == "" }

// savedPath names a field as the document does, where only one of the two has its [FormerlySerializedAs] name.
func (b baking) savedPath(path string) string {
	p := b.whole
	for _, step := range scene.ParsePath(path) {
		next := p.Step(step)
		if next.Value == nil && next.Field != nil && step.Kind == scene.Field && p.Value != nil {
			for i := range p.Children {
				if saved := p.Part(i); saved.Field != nil && saved.Field.Name == next.Field.Name && strings.HasPrefix(path, next.Path) {
					path, next = saved.Path+path[len(next.Path):], saved
					break
				}
			}
		}
		p = next
	}
	return path
}

// openList readies a list for an override of its size or of an item. It reports whether that is to be written.
func (b baking) openList(path string, o scene.Override) (isOpen bool, err error) {
	list := b.whole.At(path)
	switch {
	case list.Value == nil && isSize(o):
		if b.whole.Get(scene.ParsePath(path)[0].Key) == nil {
			return true, b.startList(path, o)
		}
		b.whole.Apply([]scene.Override{{Property: o.Property, Value: "0"}})
		list = b.whole.At(path)
	case list.Value == nil && list.Is(schema.List) && list.Parent.Value != nil:
		return false, b.giveUp(o, "the prefab was saved before its script had that list")
	case list.IsPacked() && list.Value != nil:
		*list.Value = *list.Unpacked().Value
	}
	switch {
	case list.Value == nil:
	case list.Kind == scene.Text && (!list.Known() || list.Is(schema.List)):
		if isBlank(list.Value) && (!isSize(o) || o.Value == "0") {
			return false, nil // it stays empty
		}
		return false, b.giveUp(o, "the list is packed, and only its script can tell how")
	case list.Kind == scene.Array:
		if b.lists[list.Value] = list; isSize(o) && len(list.Children) == 0 {
			list.Children = []*scene.Value{cmp.Or(list.Item(0).Zero(), &scene.Value{})} // for the size to repeat
		}
	}
	return true, nil
}

// startList adds the field that a list is, or is in, at its place among the others.
func (b baking) startList(path string, size scene.Override) error {
	key := scene.ParsePath(path)[0].Key
	b.whole.Children = slices.Insert(b.whole.Children, positionOf(b.whole, key), text(key, ""))
	b.whole.Apply([]scene.Override{{Property: size.Property, Value: "0"}})
	_, err := b.openList(path, size)
	return err
}

func (b baking) giveUp(o scene.Override, why string) error {
	what := useBy(b.whole.Element, o.Property)
	if !b.force {
		return fmt.Errorf(`the override of %s can't be written as a value: %s; revert it first, or add "force": true to drop it`, what, why)
	}
	b.warn("the override of %s was dropped: %s", what, why)
	return nil
}

// shapeBlanks gives what no override has filled in new items the form that the other items have. An override writes None as a blank.
func shapeBlanks(items []*scene.Value) {
	like := slices.IndexFunc(items, func(v *scene.Value) bool { return !isBlank(v) })
	if like < 0 {
		return
	}
	byKey := map[string][]*scene.Value{}
	for _, item := range items {
		if isBlank(item) {
			if item.Kind = items[like].Kind; items[like].Get("rid") != nil {
				item.Children = []*scene.Value{text("rid", scene.NullRID)}
			}
		}
		for _, field := range item.Children {
			byKey[field.Key] = append(byKey[field.Key], field)
		}
	}
	for _, values := range byKey {
		shapeBlanks(values)
	}
}

// declaredRID returns the rid of an override that gives a [SerializeReference] object's class, and otherwise "".
func declaredRID(o scene.Override) string {
	if !strings.HasPrefix(o.Property, "managedReferences[") {
		return ""
	}
	if steps := scene.ParsePath(o.Property); len(steps) == 1 {
		return steps[0].Key
	}
	return ""
}
