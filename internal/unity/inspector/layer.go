package inspector

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
)

const (
	tagManager   = project.TagSettings
	layerCount   = model.LayerCount
	unnamedLayer = "Layer "
	allBut       = everything + " except "
)

func layerNames(tags *model.TagManager) []string {
	return slices.DeleteFunc(slices.Clone(tags.Layers[:]), func(name string) bool { return name == "" })
}

// layerName is "" unless the name would be read back as that layer, in a mask too.
func layerName(tags *model.TagManager, layer int) string {
	name := tags.Layers[layer]
	if first, _ := tags.Layer(name); first != layer || IsNumber(name) || strings.ContainsAny(name, "|,[{") || strings.TrimSpace(name) != name ||
		strings.EqualFold(name, nothing) || strings.HasPrefix(strings.ToLower(name), strings.ToLower(everything)) {
		return ""
	}
	return name
}

func layerWords(p Property) string {
	if layer, err := strconv.Atoi(p.Text); err == nil && layer >= 0 && layer < layerCount {
		return layerName(p.snapshot.TagManager(), layer)
	}
	return ""
}

// layerNamed also takes a layer's number, and "Layer 9".
func layerNamed(p Property, typed string) (int, error) {
	tags := p.snapshot.TagManager()
	name, err := Meant(typed, layerNames(tags))
	if layer, found := tags.Layer(name); found && !IsNumber(typed) || err != nil {
		return layer, err
	}
	if layer, err := strconv.Atoi(strings.TrimPrefix(typed, unnamedLayer)); err == nil && layer >= 0 && layer < layerCount {
		return layer, nil
	}
	return 0, p.Refusal("takes a layer's name or a whole number from 0 to %d, and there is no layer %.40q%s",
		layerCount-1, typed, nearest.Suggest(typed, layerNames(tags)))
}

func readLayer(p Property, in Input) (_ Input, note string, _ error) {
	if !in.IsScalar() {
		return in, "", nil
	}
	layer, err := layerNamed(p, in.Digits())
	if err != nil {
		return in, "", err
	}
	tags := p.snapshot.TagManager()
	if named, found := tags.Layer(in.Text); found && named != layer {
		note = fmt.Sprintf("%s: %s was taken as a layer's number; the layer of that name is %d", p.Path, in, named)
	} else if tags.Complete && tags.Layers[layer] == "" && in.Text != p.Text {
		note = fmt.Sprintf("%s: layer %d has no name in %s", p.Path, layer, tagManager)
	}
	return number(strconv.Itoa(layer)), note, nil
}

func maskWords(p Property) string {
	mask, err := strconv.ParseUint(p.Get("m_Bits").String(), 10, layerCount)
	prefix := ""
	switch {
	case err != nil:
		return ""
	case mask == 0:
		return nothing
	case mask == math.MaxUint32:
		return everything
	case bits.OnesCount64(mask) > layerCount/2:
		prefix, mask = allBut, mask^math.MaxUint32
	}
	var names []string
	for layer := range layerCount {
		if mask>>layer&1 == 0 {
			continue
		}
		name := cmp.Or(layerName(p.snapshot.TagManager(), layer), unnamedLayer+strconv.Itoa(layer))
		if read, _ := layerNamed(p, name); read != layer { // another layer is called so
			return ""
		}
		names = append(names, name)
	}
	return prefix + strings.Join(names, flagSeparator)
}

func readMask(p Property, in Input) (Input, string, error) {
	if in.Kind == Object {
		return in, "", nil
	}
	mask, note, err := maskOf(p, in)
	return Members(number(strconv.FormatUint(uint64(mask), 10)).As("m_Bits")), note, err
}

func maskOf(p Property, in Input) (mask uint32, note string, err error) {
	if n, err := strconv.ParseInt(in.Text, 10, 64); err == nil && n >= math.MinInt32 && n <= math.MaxUint32 {
		if n > 0 && n < int64(layerCount) {
			note = fmt.Sprintf("%s: %d was taken as the mask's bits; for layer %[2]d alone write [%[2]d]", p.Path, n)
		}
		return uint32(n), note, nil
	}
	if layer, found := p.snapshot.TagManager().Layer(in.Text); found && !strings.EqualFold(in.Text, everything) && !strings.EqualFold(in.Text, nothing) {
		return 1 << layer, "", nil
	}
	var inverse bool
	switch in.Text, inverse = strings.CutPrefix(in.Text, allBut); {
	case strings.EqualFold(in.Text, nothing):
		return 0, "", nil
	case strings.EqualFold(in.Text, everything):
		return math.MaxUint32, "", nil
	}
	names, ok := namesIn(in)
	if !ok {
		return 0, "", p.Refusal(`takes layers' names, as in "Default | UI", or %s or %s, not %s`, everything, nothing, in)
	}
	for _, name := range names {
		layer, err := layerNamed(p, name)
		if err != nil {
			return 0, "", err
		}
		mask |= 1 << layer
	}
	if inverse {
		mask = ^mask
	}
	return mask, "", nil
}

// sortingLayerAt returns the position of the sorting layer with an ID, or -1.
func sortingLayerAt(p Property, id string) int {
	return slices.IndexFunc(p.snapshot.TagManager().SortingLayers, func(l model.SortingLayer) bool { return fmt.Sprint(l.ID) == id })
}

func sortingLayerWords(p Property) string {
	names := p.snapshot.TagManager().SortingLayerNames()
	if i := sortingLayerAt(p, p.Text); i >= 0 && !IsNumber(names[i]) && slices.Index(names, names[i]) == i {
		return names[i]
	}
	return ""
}

func readSortingLayer(p Property, in Input) (_ Input, note string, _ error) {
	if in.Kind != String || IsNumber(in.Text) {
		if in.Text != p.Text && sortingLayerAt(p, in.Text) < 0 {
			note = fmt.Sprintf("%s: %s has no sorting layer with the ID %s", p.Path, tagManager, in.Text)
		}
		return in, note, nil
	}
	names := p.snapshot.TagManager().SortingLayerNames()
	name, err := Meant(in.Text, names)
	if name == "" {
		return in, "", cmp.Or(err, p.Refusal("takes a sorting layer's name, and there is none called %s%s", in, nearest.Suggest(in.Text, names)))
	}
	return number(fmt.Sprint(p.snapshot.TagManager().SortingLayers[slices.Index(names, name)].ID)), "", nil
}

// SortingLayer returns the two fields in which a component saves a sorting layer, given either: the ID that counts,
// and the layer's position. The Value of id is nil for any other property.
func (p Property) SortingLayer() (id, position Property) {
	if p.Parent == nil || p.Field == nil || !strings.Contains(p.Field.Name, "SortingLayer") {
		return id, position
	}
	key := strings.TrimSuffix(p.Field.Name, "ID")
	if id = p.Parent.Child(key + "ID"); !id.means(schema.SortingLayerID) {
		return Property{}, position
	}
	return id, p.Parent.Child(key)
}

// SortingPosition returns where the layer of a sorting layer's ID stands, counted from Default.
func (p Property) SortingPosition() string {
	return strconv.Itoa(sortingLayerAt(p, p.Text) - sortingLayerAt(p, "0"))
}

func readTag(p Property, in Input) (_ Input, note string, _ error) {
	if tags := p.snapshot.TagManager().Tags; in.IsScalar() && in.Text != p.Text && !slices.Contains(tags, in.Text) {
		note = fmt.Sprintf("the tag %s is not defined in %s%s", in, tagManager, nearest.Offer(nearest.Names(in.Text, tags)))
	}
	return in, note, nil
}
