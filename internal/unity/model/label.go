package model

import (
	"bytes"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Label is a tag, a layer or a sorting layer, as objects save it.
type Label struct {
	Kind  NameKind
	Value string // a tag's name, a layer's number, a sorting layer's ID
}

// LabelKinds are those that the TagManager defines.
var LabelKinds = []NameKind{TagName, LayerName, SortingLayerName}

// Noun is what a kind of label is called.
func (l Label) Noun() string {
	return map[NameKind]string{TagName: "tag", LayerName: "layer", SortingLayerName: "sorting layer"}[l.Kind]
}

// Names lists the labels of a kind.
func (m *TagManager) Names(kind NameKind) []string {
	switch kind {
	case TagName:
		return m.Tags
	case LayerName:
		return slices.DeleteFunc(slices.Clone(m.Layers[:]), func(name string) bool { return name == "" })
	default:
		return m.SortingLayerNames()
	}
}

// Label returns the one that has exactly that name. An undefined tag has a value all the same.
func (m *TagManager) Label(kind NameKind, name string) (label Label, defined bool) {
	if kind == TagName {
		return Label{kind, name}, slices.Contains(m.Tags, name)
	}
	if layer, ok := m.Layer(name); ok && kind == LayerName {
		return Label{kind, strconv.Itoa(layer)}, true
	}
	if i := slices.Index(m.SortingLayerNames(), name); i >= 0 && kind == SortingLayerName {
		return Label{kind, strconv.Itoa(int(m.SortingLayers[i].ID))}, true
	}
	return Label{Kind: kind}, false
}

// Defines reports whether the settings give a label a name.
func (m *TagManager) Defines(l Label) bool {
	if l.Kind == TagName {
		return slices.Contains(m.Tags, l.Value)
	}
	number, _ := strconv.ParseInt(l.Value, 10, 64)
	if l.Kind == LayerName {
		return number >= 0 && number < LayerCount && m.Layers[number] != ""
	}
	return slices.ContainsFunc(m.SortingLayers, func(s SortingLayer) bool { return s.ID == int32(number) })
}

// Includes reports whether it has every label of other settings, under the same name.
func (m *TagManager) Includes(other *TagManager) bool {
	for _, kind := range LabelKinds {
		for _, name := range other.Names(kind) {
			was, _ := other.Label(kind, name)
			if is, defined := m.Label(kind, name); !defined || is != was {
				return false
			}
		}
	}
	return m.Complete == other.Complete
}

// LabelsIn yields the labels that a document gives to its object, or as overrides to those of its instance.
func LabelsIn(doc *yaml.Document) iter.Seq2[Label, yaml.Node] {
	return func(yield func(Label, yaml.Node) bool) {
		if doc.Class == scene.ClassTransform || doc.Class == scene.ClassRectTransform {
			return
		}
		isOfObject := doc.Class == scene.ClassGameObject || doc.Class == scene.ClassPrefabInstance
		for property, value := range savedValues(doc) {
			var kind NameKind
			switch {
			case isOfObject && property == "m_TagString":
				kind = TagName
			case isOfObject && property == "m_Layer":
				kind = LayerName
			case strings.HasSuffix(property, "SortingLayerID"):
				kind = SortingLayerName
			}
			if kind != 0 && value.Text() != "" && !yield(Label{kind, value.Text()}, value) {
				return
			}
		}
	}
}

// savedValues yields a document's fields or, for a prefab instance, its overrides.
func savedValues(doc *yaml.Document) iter.Seq2[string, yaml.Node] {
	return func(yield func(string, yaml.Node) bool) {
		if doc.Class != scene.ClassPrefabInstance {
			for field := range doc.Body.Children() {
				if !yield(field.Key(), field) {
					return
				}
			}
			return
		}
		for override := range scene.Modification(doc, "m_Modifications").Children() {
			if !yield(override.Get("propertyPath").Text(), override.Get("value")) {
				return
			}
		}
	}
}

// LabelUses calls visit for each Value and Override in the file that is the label. A layer mask that picks the layer,
// and a script's string that is named and spelt like the tag, are Namesakes. The error says why the file can't be read.
func (f *File) LabelUses(l Label, visit func(Use)) error {
	if !l.mayBeIn(f.Data) || yaml.Sniff(f.Data) != yaml.Asset {
		return nil
	}
	file, err := f.Parse()
	if err != nil {
		return err
	}
	var uses []Use
	for i := range file.Docs {
		uses = append(uses, l.usesIn(&file.Docs[i])...)
	}
	if len(uses) == 0 {
		return nil
	}
	asset, err := f.Asset()
	if err != nil {
		return err
	}
	for _, use := range uses {
		use.Line = use.Node.Line()
		use.Element, use.Property = asset.Site(use.Node.Span().Start)
		visit(use)
	}
	return nil
}

// mayBeIn spares parsing most files. Unity escapes what is not ASCII, and wraps a long text at a space.
func (l Label) mayBeIn(data []byte) bool {
	if l.Kind == LayerName {
		return bytes.Contains(data, []byte("m_Layer")) || bytes.Contains(data, []byte("m_Bits"))
	}
	start, _, _ := strings.Cut(strings.ReplaceAll(l.Value, "'", " "), " ")
	return yaml.NeedsEscape(l.Value) || bytes.Contains(data, []byte(start))
}

func (l Label) usesIn(doc *yaml.Document) (uses []Use) {
	kind := Value
	if doc.Class == scene.ClassPrefabInstance {
		kind = Override
	}
	for label, node := range LabelsIn(doc) {
		if label == l {
			uses = append(uses, Use{Kind: kind, Node: node})
		}
	}
	for property, value := range savedValues(doc) {
		if bits := value.Get("m_Bits"); bits.Exists() {
			property, value = "m_Bits", bits
		}
		isOfScript := doc.Class == scene.ClassMonoBehaviour || kind == Override && property != "m_TagString"
		if strings.HasSuffix(property, "m_Bits") && l.isPickedBy(uint32(value.Int())) ||
			l.Kind == TagName && isOfScript && value.Text() == l.Value && strings.Contains(strings.ToLower(property), "tag") {
			uses = append(uses, Use{Kind: Namesake, Node: value})
		}
	}
	return uses
}

// isPickedBy reports whether a layer mask singles the layer out: as one of the few that it has, or the few that it lacks.
func (l Label) isPickedBy(mask uint32) bool {
	if bits.OnesCount32(mask) > LayerCount/2 {
		mask = ^mask
	}
	layer, _ := strconv.Atoi(l.Value)
	return l.Kind == LayerName && layer >= 0 && mask>>layer&1 == 1
}
