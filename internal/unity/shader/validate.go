package shader

import (
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// rule is one thing that an Inspector works out from a material's properties.
type rule struct {
	inputs string // the properties, with spaces between them
	apply  func(*Material)
}

func keywordRule(keyword, inputs string, isOn func(*Material) bool) rule {
	return rule{inputs, func(m *Material) { m.SetKeyword(keyword, isOn(m)) }}
}

func textureRule(keyword, textures string) rule {
	return keywordRule(keyword, textures, func(m *Material) bool { return m.hasTexture(strings.Fields(textures)...) })
}

func numberRule(keyword, name string, onAt float64) rule {
	return keywordRule(keyword, name, func(m *Material) bool { return m.number(name) == onAt })
}

// rules are those of the shader's drawers, and of its own Inspector if that is one of Unity's.
func (s *Shader) rules(release project.Release) (rules []rule) {
	for _, p := range s.Properties {
		rules = append(rules, drawerRules(&p)...)
	}
	return append(rules, s.editorRules(release)...)
}

func (s *Shader) editorRules(release project.Release) []rule {
	switch {
	case s.Editor == "StandardShaderGUI":
		return standardRules()
	case s.Pipeline == model.URP && slices.Contains([]string{"LitShader", "SimpleLitShader", "UnlitShader", "BakedLitShader"}, s.Editor):
		return universalRules(s.Editor, release)
	}
	return nil
}

func drawerRules(p *Property) (rules []rule) {
	name, upper := p.Name, strings.ToUpper(p.Name)
	if args, ok := p.attribute("Toggle"); ok {
		return []rule{keywordRule(append(args, upper+"_ON")[0], name, func(m *Material) bool { return m.number(name) != 0 })}
	}
	if args, ok := p.attribute("ToggleOff"); ok {
		return []rule{numberRule(append(args, upper+"_OFF")[0], name, 0)}
	}
	entries, _ := p.attribute("KeywordEnum")
	for i, entry := range entries {
		rules = append(rules, numberRule(upper+"_"+strings.ToUpper(strings.ReplaceAll(entry, " ", "_")), name, float64(i)))
	}
	return rules
}

// Validate sets what the Inspector derives from properties that have just been set.
func (m *Material) Validate(snapshot *model.Snapshot, changed []string) {
	if m.Shader == nil {
		return
	}
	if m.Shader.editorRules(releaseOf(snapshot)) != nil {
		m.meanToEmit(changed)
	}
	m.applyRules(snapshot, func(input string) bool { return slices.Contains(changed, input) })
}

func (m *Material) applyRules(snapshot *model.Snapshot, isChanged func(input string) bool) {
	isDue := func(input string) bool { return m.Shader.Property(input) != nil && isChanged(input) }
	for _, r := range m.Shader.rules(releaseOf(snapshot)) {
		if slices.ContainsFunc(strings.Fields(r.inputs), isDue) {
			r.apply(m)
		}
	}
}

func (m *Material) applyAllRules(snapshot *model.Snapshot) {
	m.applyRules(snapshot, func(string) bool { return true })
}

// WouldUndo reports whether the Inspector would change a keyword, a number or a setting back, since it derives that one.
func (m *Material) WouldUndo(snapshot *model.Snapshot, name string) bool {
	if m.Shader == nil {
		return false
	}
	validated := &Material{m.Fields.Clone(), m.Shader, m.Parent}
	validated.applyAllRules(snapshot)
	return slices.Contains(validated.Keywords(), name) != slices.Contains(m.Keywords(), name) ||
		validated.number(name) != m.number(name) || validated.field(name) != m.field(name)
}

// Assign gives the material another shader, which is nil if it can't be read. What the old one drew as its colour,
// texture and the like goes to the new one's properties for those, which are returned.
func (m *Material) Assign(snapshot *model.Snapshot, s *Shader) (carried []string) {
	old, keywords := &Material{Fields: m.Fields.Clone(), Shader: m.Shader}, m.Keywords()
	if m.Shader = s; s == nil {
		return nil
	}
	m.Fields.Get("m_Shader").Ref = s.Ref
	for i := range s.Properties {
		m.Save(&s.Properties[i])
	}
	for _, r := range roles {
		if from, to := old.Shader.playing(r), s.playing(r); from != nil && to != nil {
			m.set(to.Name, old.value(from.Name))
			carried = append(carried, to.Name)
		}
	}
	for _, keyword := range keywords {
		m.SetKeyword(keyword, false)
		m.SetKeyword(keyword, s.MayHaveKeyword(keyword))
	}
	m.setField("m_CustomRenderQueue", queueOfShader)
	m.setRenderType("")
	setTexts(m.Fields.Get("disabledShaderPasses"), nil)
	m.applyAllRules(snapshot)
	return carried
}

// The bits of m_LightmapFlags. The last one alone means that the Inspector's Emission box is not ticked.
const (
	realtimeEmissive = 1 << iota
	bakedEmissive
	emissiveIsBlack
)

// Emission is the keyword without which Unity's lit shaders don't glow.
const Emission = "_EMISSION"

// TickEmission does what the Inspector's box does to the lightmap flags.
func (m *Material) TickEmission(on bool) {
	if !on {
		m.setField("m_LightmapFlags", emissiveIsBlack)
	} else if m.field("m_LightmapFlags") == emissiveIsBlack {
		m.setField("m_LightmapFlags", bakedEmissive)
	}
}

// meanToEmit ticks the box for whoever gives a colour or a map, since the Inspector offers those only once it is ticked.
func (m *Material) meanToEmit(changed []string) {
	givesMap := slices.Contains(changed, "_EmissionMap") && m.hasTexture("_EmissionMap")
	if givesMap && m.isBlack("_EmissionColor") && !slices.Contains(changed, "_EmissionColor") {
		m.set("_EmissionColor", (&Property{Kind: Color, Default: []float64{1, 1, 1, 1}}).newValue())
	}
	if (givesMap || slices.Contains(changed, "_EmissionColor")) && m.Shader.Property("_EmissionColor") != nil && !m.isBlack("_EmissionColor") {
		m.TickEmission(true)
	}
}

var emissionRule = rule{"_EmissionColor _EmissionMap", func(m *Material) {
	flags := m.field("m_LightmapFlags")
	if flags&bakedEmissive != 0 && m.isBlack("_EmissionColor") {
		flags |= emissiveIsBlack
	} else if flags != emissiveIsBlack {
		flags &= realtimeEmissive | bakedEmissive
	}
	m.setField("m_LightmapFlags", flags)
	m.SetKeyword(Emission, flags&emissiveIsBlack == 0)
}}
