package edit

import (
	"fmt"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// requireList gives a list its items. One that was packed must be packed again.
func requireList(p inspector.Property) error {
	switch *p.Value = *p.Unpacked().Value; {
	case p.IsPacked():
		return fmt.Errorf("the items of %s are too many or can't be read; set the whole list", p.Path)
	case p.Kind != scene.Array && !p.Is(schema.List):
		return fmt.Errorf("%s is not a list", p.Path)
	}
	p.Kind = scene.Array // some of the engine's are {} when empty
	return nil
}

func repack(list inspector.Property) {
	if list.Kind == scene.Array {
		list.Kind, list.Text, list.Children = scene.Text, inspector.Pack(list.Type.Elem, list.Children), nil
	}
}

func truncate(list inspector.Property, size int) {
	if list.Children = list.Children[:size]; size == 0 && list.Is(schema.List) && list.Type.EmptyInBraces {
		list.Kind = scene.Struct
	}
}

// item returns one that the list has, or a new one right after its last.
func (a *assignment) item(list inspector.Property, index int) (inspector.Property, error) {
	switch err := requireList(list); {
	case err != nil:
		return list, err
	case index > len(list.Children):
		return list, fmt.Errorf("%s has %d items, so %d is past its end; set its Array.size first", list.Path, len(list.Children), index)
	case index < len(list.Children):
		return a.conformed(list.Item(index))
	}
	var last *scene.Value
	if index > 0 {
		last = list.Children[index-1]
	}
	item, err := a.newItem(list, index, last)
	list.Children = append(list.Children, item.Value)
	return item, err
}

// newItem makes an item with its type's defaults. Another item, if there is one, gives the form of what the schema doesn't know.
func (a *assignment) newItem(list inspector.Property, index int, like *scene.Value) (inspector.Property, error) {
	item := list.Item(index)
	if isManaged(item.Holding(like)) {
		return item.Holding(a.null("")), nil
	}
	if like != nil {
		if item = item.Holding(like.Clone()); !item.Stale {
			a.unshare(item)
			a.patterns = append(a.patterns, pattern{item, true})
			return item, nil
		}
	}
	v, err := a.newValue(item)
	return item.Holding(v), err
}

// assignItems replaces a list. No item keeps anything of the one that had its place.
func (a *assignment) assignItems(to inspector.Property, in inspector.Input) error {
	if in.Kind == inspector.Object && len(in.Children) == 0 && to.Kind == scene.Struct {
		return nil
	}
	if in.Kind != inspector.List || len(in.Children) > maxItems {
		return to.Refusal("takes a list of at most %d items", maxItems)
	}
	old := to.Children
	to.Kind, to.Children = scene.Array, nil
	for i, given := range in.Children {
		var like *scene.Value
		switch {
		case len(old) > 0:
			like = old[min(i, len(old)-1)]
		case i > 0 && !to.Item(i).Known() && !a.invented[to.Children[i-1]]:
			like = to.Children[i-1]
		}
		item, err := a.newItem(to, i, like)
		if err == nil {
			to.Children = append(to.Children, item.Value)
			err = a.assign(item, given)
		}
		if err != nil {
			return err
		}
	}
	truncate(to, len(to.Children))
	return nil
}

// assignPacked takes a list, or the digits as the file has them.
func (a *assignment) assignPacked(to inspector.Property, in inspector.Input) error {
	if in.Kind == inspector.String && inspector.IsPacking(to.Type.Elem, in.Text) {
		to.Kind, to.Text, to.Children = scene.Text, in.Text, nil
		return nil
	}
	if in.Kind != inspector.List || len(in.Children) > maxItems {
		return to.Refusal("takes a list of at most %d items, not %s", maxItems, in)
	}
	items := make([]*scene.Value, len(in.Children))
	for i, given := range in.Children {
		items[i] = &scene.Value{}
		if err := a.assign(to.Item(i).Holding(items[i]), given); err != nil {
			return err
		}
	}
	to.Kind, to.Children = scene.Array, items
	repack(to)
	return nil
}

// asOverridden gives an instance's packed lists their items, since Unity overrides them by size and item.
func (ed *editor) asOverridden(e *scene.Element, properties *scene.Value) *scene.Value {
	if e.Instance == nil {
		return properties
	}
	whole := inspector.Of(ed.snapshot, e, properties)
	whole.UnpackAll()
	return whole.Value
}

// requireNoPacked keeps a list that could not be unpacked out of an override, where Unity would ignore it.
func (ed *editor) requireNoPacked(e *scene.Element, after *scene.Value, changed []leaf) error {
	whole := inspector.Of(ed.snapshot, e, after)
	for _, l := range changed {
		if l.Kind == scene.Text && whole.At(l.path).IsPacked() {
			return fmt.Errorf("the items of %s are too many or can't be read, so it can be set only in its prefab", l.path)
		}
	}
	return nil
}
