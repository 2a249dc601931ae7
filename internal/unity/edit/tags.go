package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
)

// The lists of the TagManager.
const (
	tagsKey          = "tags"
	layersKey        = "layers"
	sortingLayersKey = "m_SortingLayers"
)

// requireLabel vets the name of a new tag or layer, which scripts must spell exactly.
func (b *batch) requireLabel(op Op, existing []string) error {
	const mostBytes = 200
	switch name := op.Name; {
	case name == "":
		return fmt.Errorf(`give the name, as in {"op": %q, "name": "Enemy"}`, op.Op)
	case slices.Contains(existing, name):
	case strings.TrimSpace(name) != name || strings.ContainsFunc(name, unicode.IsControl) || len(name) > mostBytes:
		return fmt.Errorf("%.40q can't be a name: it must be one line of at most %d bytes, with no space at either end", name, mostBytes)
	case len(nearest.Same(name, existing)) > 0:
		b.warn("there is %q already, which to Unity is another name than %q", nearest.Same(name, existing)[0], name)
	}
	return nil
}

// positionNamed finds what is to be removed.
func positionNamed(kind, typed string, names []string) (int, error) {
	name, err := inspector.Meant(typed, names)
	if name == "" {
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		return 0, cmp.Or(err, fmt.Errorf(`there is no %s with the "name" %q%s`, kind, typed, nearest.Suggest(typed, names)))
	}
	return slices.Index(names, name), nil
}

// tags is the TagManager with the batch's changes so far, since entering the settings renews the snapshot.
func (ed *editor) tags() *model.TagManager { return ed.snapshot.TagManager() }

func (ed *editor) addTag(op Op) error {
	if err := ed.requireLabel(op, ed.tags().Tags); err != nil || slices.Contains(ed.tags().Tags, op.Name) {
		return err
	}
	return ed.changeList(tagsKey, func(tags []*scene.Value) ([]*scene.Value, error) { return append(tags, text("", op.Name)), nil })
}

func (ed *editor) removeTag(op Op) error {
	position, err := positionNamed("tag", op.Name, ed.tags().Tags)
	if err != nil {
		return err
	}
	name := ed.tags().Tags[position]
	if slices.Contains(model.BuiltinTags().Tags, name) {
		return fmt.Errorf("the tag %s is built into Unity, and can't be removed", name)
	}
	if err := ed.requireUnused(model.TagName, name, "keep a tag that is not defined", op.Force); err != nil {
		return err
	}
	return ed.changeList(tagsKey, func(tags []*scene.Value) ([]*scene.Value, error) {
		return slices.DeleteFunc(tags, func(tag *scene.Value) bool { return tag.Text == name }), nil
	})
}

// isUserLayer is false of the layers that Unity keeps for itself, which until 2020.2 were the first eight.
func (ed *editor) isUserLayer(layer int) bool {
	const reserved, freedIn = 8, 202002
	return layer >= reserved || ed.version >= freedIn && model.BuiltinTags().Layers[layer] == ""
}

func requireLayerNumber(index *int) error {
	if index != nil && (*index < 0 || *index >= model.LayerCount) {
		return fmt.Errorf(`a layer's "index" must be from 0 to %d`, model.LayerCount-1)
	}
	return nil
}

func (ed *editor) addLayer(op Op) error {
	tags := ed.tags()
	if err := cmp.Or(ed.requireLabel(op, tags.Layers[:]), requireLayerNumber(op.Index)); err != nil {
		return err
	}
	if layer, exists := tags.Layer(op.Name); exists {
		if op.Index != nil && *op.Index != layer {
			return fmt.Errorf(`%s is layer %d already, and objects hold its number; leave out the "index"`, op.Name, layer)
		}
		return nil
	}
	var free []int
	for layer, name := range tags.Layers {
		if name == "" && ed.isUserLayer(layer) {
			free = append(free, layer)
		}
	}
	if len(free) == 0 {
		return errors.New("every user layer has a name; remove one first")
	}
	layer := *cmp.Or(op.Index, &free[0])
	if !slices.Contains(free, layer) {
		return fmt.Errorf("layer %d is %s; the first free one is %d", layer, cmp.Or(tags.Layers[layer], "Unity's own in this version"), free[0])
	}
	ed.warnOfOldCollisions(layer)
	return ed.nameLayer(layer, op.Name)
}

func (ed *editor) removeLayer(op Op) (err error) {
	if err := requireLayerNumber(op.Index); err != nil {
		return err
	}
	tags, layer := ed.tags(), *cmp.Or(op.Index, new(int))
	if op.Name != "" || op.Index == nil {
		layer, err = positionNamed("layer", op.Name, tags.Layers[:])
	}
	switch name := tags.Layers[layer]; {
	case err != nil:
		return err
	case op.Index != nil && *op.Index != layer:
		return fmt.Errorf("%s is layer %d, not %d", name, layer, *op.Index)
	case name == "":
		return fmt.Errorf("layer %d has no name to remove", layer)
	case !ed.isUserLayer(layer):
		return fmt.Errorf("the layer %s is built into Unity, and can't be removed", name)
	}
	outcome := fmt.Sprintf("stay on layer %d, whatever it is called next", layer)
	if err := ed.requireUnused(model.LayerName, tags.Layers[layer], outcome, op.Force); err != nil {
		return err
	}
	return ed.nameLayer(layer, "")
}

func (ed *editor) nameLayer(layer int, name string) error {
	return ed.changeList(layersKey, func(layers []*scene.Value) ([]*scene.Value, error) {
		for len(layers) <= layer {
			layers = append(layers, text("", model.BuiltinTags().Layers[len(layers)]))
		}
		layers[layer].Text = name
		return layers, nil
	})
}

// addSortingLayer moves one that exists, which keeps its ID.
func (ed *editor) addSortingLayer(op Op) error {
	if err := ed.requireLabel(op, ed.tags().SortingLayerNames()); err != nil {
		return err
	}
	return ed.changeList(sortingLayersKey, func(layers []*scene.Value) ([]*scene.Value, error) {
		entry := func(name string, id uint32) *scene.Value {
			return fields("", text("name", name), text("uniqueID", fmt.Sprint(id)), text("locked", "0"))
		}
		if len(layers) == 0 {
			layers = append(layers, entry("Default", 0))
		}
		layer := entry(op.Name, ed.newSortingLayerID())
		if i := slices.IndexFunc(layers, func(l *scene.Value) bool { return l.Get("name").String() == op.Name }); i >= 0 {
			layer = layers[i]
		}
		return placed(layers, layer, op.Index, func(l *scene.Value) bool { return l == layer })
	})
}

// newSortingLayerID is odd, as the Editor's are, and so never Default's 0.
func (ed *editor) newSortingLayerID() uint32 {
	for {
		id := ed.ids.Int32N(math.MaxInt32) | 1
		if !slices.ContainsFunc(ed.tags().SortingLayers, func(l model.SortingLayer) bool { return l.ID == id }) {
			return uint32(id)
		}
	}
}

func (ed *editor) removeSortingLayer(op Op) error {
	position, err := positionNamed("sorting layer", op.Name, ed.tags().SortingLayerNames())
	if err != nil {
		return err
	}
	layer := ed.tags().SortingLayers[position]
	if layer.ID == 0 {
		return fmt.Errorf("the sorting layer %s is built into Unity, and can't be removed", layer.Name)
	}
	if err := ed.requireUnused(model.SortingLayerName, layer.Name, "keep the ID of no sorting layer", op.Force); err != nil {
		return err
	}
	return ed.changeList(sortingLayersKey, func(layers []*scene.Value) ([]*scene.Value, error) {
		return slices.DeleteFunc(layers, func(l *scene.Value) bool { return l.Get("name").String() == layer.Name }), nil
	})
}
