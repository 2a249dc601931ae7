package inspector

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
)

// Listing returns a field of the project's settings by name, a line for each thing in it. It is nil for any other property.
func (p Property) Listing() []string {
	if p.Value == nil || p.Element.Owner != nil {
		return nil
	}
	switch field := p.Element.Type + "." + p.Path; {
	case field == "TagManager.tags":
		return p.listItems(func(tag *scene.Value) string { return tag.Text })
	case field == "TagManager.layers":
		return p.listItems(func(layer *scene.Value) string { return layer.Text })
	case field == "TagManager.m_SortingLayers":
		return p.listItems(func(layer *scene.Value) string { return layer.Get("name").String() })
	case field == "EditorBuildSettings.m_Scenes":
		return p.listScenes()
	case p.Path == model.CollisionMatrixKey && p.Element.Class != scene.ClassMonoBehaviour:
		return p.listCollisions()
	}
	return nil
}

// listItems leaves out the items that have no name.
func (p Property) listItems(name func(*scene.Value) string) (lines []string) {
	for i, item := range p.Children {
		if name := name(item); name != "" {
			lines = append(lines, fmt.Sprintf("[%d] %s", i, name))
		}
	}
	return lines
}

// ListedScene returns the path of an entry of the build's scenes. Unity goes by the GUID, and by the path only without it.
func ListedScene(snapshot *model.Snapshot, entry *scene.Value) string {
	path, _ := snapshot.PathOf(entry.Get("guid").String())
	return cmp.Or(path, entry.Get("path").String())
}

// listScenes counts only the enabled scenes for the build index, as SceneManager does.
func (p Property) listScenes() []string {
	buildIndex := 0
	return p.listItems(func(entry *scene.Value) string {
		path, state := ListedScene(p.snapshot, entry), "disabled"
		switch {
		case !p.snapshot.Exists(path):
			state = "missing"
		case entry.Get("enabled").String() != "0":
			state = fmt.Sprint("build index ", buildIndex)
			buildIndex++
		}
		return fmt.Sprintf("%s (%s)", path, state)
	})
}

// listCollisions names the pairs that don't collide, or if those are most, the pairs that do.
// Like the Editor, it leaves out the layers that have no name.
func (p Property) listCollisions() []string {
	matrix, ok := model.ParseCollisionMatrix(p.Text)
	if !ok {
		return nil
	}
	tags := p.snapshot.TagManager()
	pairsWhere := func(collides bool, verb string) (lines []string, count int) {
		var others [layerCount][]string
		for a, b := range model.LayerPairs() {
			if matrix.Collides(a, b) == collides && (!tags.Complete || tags.Layers[a] != "" && tags.Layers[b] != "") {
				others[a], count = append(others[a], tags.LayerLabel(b)), count+1
			}
		}
		for layer, names := range others {
			if len(names) > 0 {
				lines = append(lines, tags.LayerLabel(layer)+verb+strings.Join(names, ", "))
			}
		}
		return lines, count
	}
	colliding, on := pairsWhere(true, " collides with ")
	switch ignoring, off := pairsWhere(false, " does not collide with "); {
	case off == 0:
		return []string{"all named layers collide"}
	case off > on:
		return append(colliding, "no other pair of named layers collides")
	default:
		return append(ignoring, "all other pairs of named layers collide")
	}
}

// LayersNamed reads a layer's name or number, or several as in a LayerMask: "Player | Enemy", "Everything except UI".
func LayersNamed(snapshot *model.Snapshot, typed string) (layers []int, err error) {
	p := Property{Path: "it", Parent: &Property{}, snapshot: snapshot}
	in := Input{Kind: String, Text: typed}
	if IsNumber(typed) { // by itself it would be the mask's bits
		in = Input{Kind: List, Children: []Input{in}}
	}
	mask, _, err := maskOf(p, in)
	if mask == 0 && err == nil {
		err = fmt.Errorf("%q names no layer", typed)
	}
	for ; mask != 0; mask &= mask - 1 {
		layers = append(layers, bits.TrailingZeros32(mask))
	}
	return layers, err
}
