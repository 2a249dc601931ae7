package shader

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Material is a material's fields, which its methods change in place.
type Material struct {
	Fields *scene.Value
	Shader *Shader   // nil if it can't be read
	Parent *Material // of a variant, which saves only what it overrides
}

// MaterialOf looks up the shader and the parents of the material that has these fields.
func MaterialOf(snapshot *model.Snapshot, fields *scene.Value) *Material {
	const mostParents = 32 // a damaged one may be its own
	m := &Material{Fields: fields}
	if ref := fields.Get("m_Shader"); ref != nil {
		m.Shader = At(snapshot, ref.Ref)
	}
	for last, depth := m, 0; last.IsVariant() && depth < mostParents; last, depth = last.Parent, depth+1 {
		ref := last.Fields.Get("m_Parent").Ref
		path, _ := snapshot.PathOf(ref.GUID)
		asset, err := snapshot.Load(path)
		if err != nil || asset.Element(ref.ID) == nil {
			break
		}
		last.Parent = &Material{Fields: asset.Element(ref.ID).Properties(), Shader: m.Shader}
	}
	return m
}

// IsVariant reports whether the material has a parent, readable or not.
func (m *Material) IsVariant() bool {
	parent := m.Fields.Get("m_Parent")
	return parent != nil && !parent.Ref.IsNull()
}

// IsLeftOver reports whether a saved property is certainly one that the shader doesn't declare.
func (m *Material) IsLeftOver(saved scene.ShaderProperty) bool {
	if m.Shader == nil || m.Shader.Property(saved.Name) != nil {
		return false
	}
	isOfTarget := saved.Value.Kind == scene.Text || strings.HasPrefix(saved.Name, "unity_") ||
		m.Shader.Pipeline != model.URP && slices.Contains([]string{"_EmissionColor", "_DoubleSidedConstants"}, saved.Name)
	return !m.Shader.IsGraph || !isOfTarget
}

// value returns what is in force: the material's own, or a parent's, or the shader's default. It is nil for an unknown name.
func (m *Material) value(name string) *scene.Value {
	switch p := m.Shader.Property(name); {
	case p == nil:
		return nil
	case m.Saved(p).Value != nil:
		return m.Saved(p).Value
	case m.Parent != nil:
		return m.Parent.value(name)
	default:
		return p.newValue()
	}
}

// Saved returns where the material itself has a property, or the zero value. One of another type is an earlier shader's.
func (m *Material) Saved(p *Property) scene.ShaderProperty {
	for _, saved := range m.Fields.ShaderProperties() {
		if saved.Name == p.Name && strings.Contains(saved.Path, savedIn[p.Kind]) {
			return saved
		}
	}
	return scene.ShaderProperty{}
}

func (p *Property) newValue() *scene.Value {
	numbers := func(key, parts string, values ...float64) *scene.Value {
		v := &scene.Value{Key: key, Kind: scene.Struct}
		for i, n := range values {
			v.Children = append(v.Children, &scene.Value{Key: parts[i : i+1], Text: formatNumber(n)})
		}
		return v
	}
	switch p.Kind {
	case Texture:
		texture := &scene.Value{Key: "m_Texture", Kind: scene.Reference, Ref: p.Texture}
		return &scene.Value{Kind: scene.Struct, Children: []*scene.Value{texture, numbers("m_Scale", "xy", 1, 1), numbers("m_Offset", "xy", 0, 0)}}
	case Color, Vector:
		return numbers("", "rgba", p.Default...)
	}
	return &scene.Value{Text: formatNumber(p.Default[0])}
}

// number is 0 for what the shader doesn't declare.
func (m *Material) number(name string) float64 {
	return parseNumber(m.value(name).String())
}

func (m *Material) hasTexture(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		texture := m.value(name).Get("m_Texture")
		return texture != nil && !texture.Ref.IsNull()
	})
}

func (m *Material) isBlack(name string) bool {
	return !slices.ContainsFunc([]string{"r", "g", "b"}, func(channel string) bool { return parseNumber(m.value(name).Get(channel).String()) > 0 })
}

var savedIn = map[Kind]string{Texture: "m_TexEnvs", Integer: "m_Ints", Float: "m_Floats", Color: "m_Colors", Vector: "m_Colors"}

// Save returns the material's own value of a property, which it adds if need be.
// It is nil where the file is too old to have a list for it.
func (m *Material) Save(p *Property) *scene.Value {
	if saved := m.Saved(p); saved.Value != nil {
		return saved.Value
	}
	sheet := m.Fields.Get("m_SavedProperties")
	list := sheet.Get(savedIn[p.Kind])
	if list == nil || sheet.Get("serializedVersion").String() != "3" {
		return nil
	}
	v := m.value(p.Name).Clone()
	v.Key = p.Name
	position := slices.IndexFunc(list.Children, func(item *scene.Value) bool { return len(item.Children) > 0 && item.Children[0].Key > p.Name })
	if position < 0 {
		position = len(list.Children)
	}
	list.Kind, list.Children = scene.Array, slices.Insert(list.Children, position, &scene.Value{Kind: scene.Struct, Children: []*scene.Value{v}})
	return v
}

// set leaves alone what the shader doesn't declare, and saves nothing that is in force already.
func (m *Material) set(name string, to *scene.Value) {
	p := m.Shader.Property(name)
	if p == nil || to == nil || to.Kind != m.value(name).Kind || len(to.Children) != len(m.value(name).Children) || isSame(m.value(name), to) {
		return
	}
	if v := m.Save(p); v != nil {
		v.Text, v.Children = to.Text, to.Clone().Children
	}
}

func isSame(a, b *scene.Value) bool {
	return a.Text == b.Text && a.Ref == b.Ref && slices.EqualFunc(a.Children, b.Children, isSame)
}

func (m *Material) setNumber(name string, n float64) {
	m.set(name, &scene.Value{Text: formatNumber(n)})
}

func (m *Material) field(key string) int { return int(parseNumber(m.Fields.Get(key).String())) }

func (m *Material) setField(key string, n int) {
	if v := m.Fields.Get(key); v != nil {
		v.Text = strconv.Itoa(n)
	}
}

// Keywords returns those that are on.
func (m *Material) Keywords() []string {
	return slices.Concat(strings.Fields(m.Fields.Get("m_ShaderKeywords").String()),
		textsOf(m.Fields.Get("m_ValidKeywords")), textsOf(m.Fields.Get("m_InvalidKeywords")))
}

// SetKeyword turns one on or off. A newer file lists apart those that the shader doesn't declare.
func (m *Material) SetKeyword(keyword string, on bool) {
	if slices.Contains(m.Keywords(), keyword) == on {
		return
	}
	if joined := m.Fields.Get("m_ShaderKeywords"); joined != nil {
		joined.Kind, joined.Children = scene.Text, nil
		joined.Text = strings.Join(slices.Sorted(slices.Values(with(strings.Fields(joined.Text), keyword, on))), " ")
		return
	}
	for key, isFor := range map[string]bool{"m_ValidKeywords": true, "m_InvalidKeywords": false} {
		list := m.Fields.Get(key)
		setTexts(list, slices.Sorted(slices.Values(with(textsOf(list), keyword, on && m.Shader.MayHaveKeyword(keyword) == isFor))))
	}
}

// setPass turns one on or off. Unity takes its name in any letter case.
func (m *Material) setPass(name string, on bool) {
	list := m.Fields.Get("disabledShaderPasses")
	isIt := func(pass string) bool { return strings.EqualFold(pass, name) }
	if on {
		setTexts(list, slices.DeleteFunc(textsOf(list), isIt))
	} else if !slices.ContainsFunc(textsOf(list), isIt) {
		setTexts(list, append(textsOf(list), name))
	}
}

// setRenderType overrides the shader's tag, or with "" stops doing so.
func (m *Material) setRenderType(renderType string) {
	switch tags := m.Fields.Get("stringTagMap"); {
	case tags == nil:
	case renderType == "":
		tags.Children = slices.DeleteFunc(tags.Children, func(tag *scene.Value) bool { return tag.Key == "RenderType" })
	case tags.Get("RenderType") != nil:
		tags.Get("RenderType").Text = renderType
	default:
		tags.Kind, tags.Block, tags.Children = scene.Struct, true, append(tags.Children, &scene.Value{Key: "RenderType", Text: renderType})
	}
}

func with(texts []string, text string, has bool) []string {
	if texts = slices.DeleteFunc(texts, func(other string) bool { return other == text }); has {
		return append(texts, text)
	}
	return texts
}

func textsOf(list *scene.Value) (texts []string) {
	if list != nil {
		for _, item := range list.Children {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func setTexts(list *scene.Value, texts []string) {
	if list == nil {
		return
	}
	list.Kind, list.Children = scene.Array, nil
	for _, text := range texts {
		list.Children = append(list.Children, &scene.Value{Text: text})
	}
}

// overrideBits are those of m_ModifiedSerializedProperties, without which a variant takes a field from its parent.
var overrideBits = map[string]int{"m_LightmapFlags": 1 << 1, "m_EnableInstancingVariants": 1 << 2, "m_DoubleSidedGI": 1 << 3, "m_CustomRenderQueue": 1 << 4}

// Inherit makes a new material a variant of another.
func (m *Material) Inherit(parent *Material, ref yaml.Ref) {
	m.Parent, m.Shader, m.Fields.Get("m_Parent").Ref = parent, parent.Shader, ref
	for _, key := range slices.AppendSeq([]string{"m_Shader", "disabledShaderPasses"}, maps.Keys(overrideBits)) {
		if inherited := parent.Fields.Get(key); inherited != nil {
			*m.Fields.Get(key) = *inherited
		}
	}
	for _, keyword := range parent.Keywords() {
		m.SetKeyword(keyword, true)
	}
}

// MarkOverrides records which of a variant's settings differ from what they were.
func (m *Material) MarkOverrides(before *scene.Value) {
	for key, bit := range overrideBits {
		if m.IsVariant() && m.Fields.Get(key).String() != before.Get(key).String() {
			m.setField("m_ModifiedSerializedProperties", m.field("m_ModifiedSerializedProperties")|bit)
		}
	}
}
