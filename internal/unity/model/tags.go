package model

import (
	"cmp"
	"slices"
	"strconv"

	"cc4u/internal/unity/yaml"
)

// LayerCount is how many layers Unity has, named or not.
const LayerCount = 32

// TagManager is the project's tags, layers and sorting layers, with those that Unity has in every project.
type TagManager struct {
	Tags          []string
	Layers        [LayerCount]string // empty where a layer has no name
	SortingLayers []SortingLayer     // from back to front
	Complete      bool               // the project's settings could be read, so there are no others
}

// SortingLayer is a sorting layer.
type SortingLayer struct {
	Name string
	ID   int32 // as a renderer's m_SortingLayerID has it
}

// TagManager returns what ProjectSettings/TagManager.asset defines.
func (s *Snapshot) TagManager() *TagManager { return s.tags() }

// Layer returns the number of the layer that has exactly that name.
func (m *TagManager) Layer(name string) (int, bool) {
	i := slices.Index(m.Layers[:], name)
	return i, i >= 0 && name != ""
}

// LayerLabel is a layer's name, or "Layer 9" for one that has none.
func (m *TagManager) LayerLabel(layer int) string {
	return cmp.Or(m.Layers[layer], "Layer "+strconv.Itoa(layer))
}

// BuiltinTags returns the tags and layers that no project can remove.
func BuiltinTags() *TagManager {
	return &TagManager{
		Tags:   []string{"Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController"},
		Layers: [LayerCount]string{0: "Default", 1: "TransparentFX", 2: "Ignore Raycast", 4: "Water", 5: "UI"},
	}
}

func (s *Snapshot) readTagManager() *TagManager {
	m := BuiltinTags()
	if settings := s.Settings("TagManager"); settings.Exists() {
		m.read(settings)
	}
	if !slices.ContainsFunc(m.SortingLayers, func(l SortingLayer) bool { return l.ID == 0 }) {
		m.SortingLayers = slices.Insert(m.SortingLayers, 0, SortingLayer{Name: "Default"})
	}
	return m
}

func (m *TagManager) read(settings yaml.Node) {
	m.Complete = true
	for tag := range settings.Get("tags").Children() {
		if name := tag.Text(); name != "" && !slices.Contains(m.Tags, name) {
			m.Tags = append(m.Tags, name)
		}
	}
	for i := range m.Layers {
		// Before Unity 5 each layer had a key of its own.
		m.Layers[i] = cmp.Or(settings.Get("layers").At(i).Text(), settings.Get("User Layer "+strconv.Itoa(i)).Text(), m.Layers[i])
	}
	for layer := range settings.Get("m_SortingLayers").Children() {
		// The settings write the ID without a sign, and renderers with one.
		m.SortingLayers = append(m.SortingLayers, SortingLayer{layer.Get("name").Text(), int32(layer.Get("uniqueID").Int())})
	}
}

// SortingLayerNames lists them from back to front.
func (m *TagManager) SortingLayerNames() (names []string) {
	for _, layer := range m.SortingLayers {
		names = append(names, layer.Name)
	}
	return names
}
