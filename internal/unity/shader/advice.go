package shader

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
)

// Advice says why a property that was set may not show as it was meant to, or is "".
func (m *Material) Advice(snapshot *model.Snapshot, name string) string {
	s := m.Shader
	p := s.Property(name)
	if p == nil {
		return ""
	}
	isValidated := s.editorRules(releaseOf(snapshot)) != nil
	limits, _ := p.attribute("Range")
	switch keyword := m.keywordLacking(p); {
	case len(limits) == 2 && (m.number(name) < parseNumber(limits[0]) || m.number(name) > parseNumber(limits[1])):
		return fmt.Sprintf("%s runs from %s to %s in %s", name, limits[0], limits[1], s.Name)
	case p == s.playing(mainColor) && parseNumber(m.value(name).Get("a").String()) < 1:
		return m.alphaAdvice(name)
	case keyword != "":
		return fmt.Sprintf(`%s may draw %s only with the keyword %s, which is off; set "keywords" to {%[3]q: true}`, s.Name, name, keyword)
	case !isValidated && (s.Editor != "" || s.IsGraph) && slices.Contains(strings.Fields(surfaceInputs+" _Mode _SurfaceType _BlendMode _AlphaCutoffEnable"), name):
		return fmt.Sprintf("the Inspector of %s derives blend values, keywords and the queue from %s, and they were not set; select the material in the Editor once", s.Name, name)
	case isValidated:
		return m.overruled(name)
	}
	return ""
}

func (m *Material) clips() bool {
	return m.number("_AlphaClip") >= 0.5 || m.number("_AlphaCutoffEnable") != 0 || m.number("_Mode") == 1
}

func (m *Material) alphaAdvice(name string) string {
	s := m.Shader
	switch surface := s.playing(surfaceType); {
	case m.clips() || m.number("_SmoothnessSource") == 1 || m.number("_SmoothnessTextureChannel") == 1:
	case surface != nil && m.number(surface.Name) == 0 && s.Editor != "":
		return fmt.Sprintf(`the alpha of %s is below 1, but the surface is opaque; set %s to "Transparent" to see through it`, name, surface.Name)
	case s.Opaque:
		return fmt.Sprintf("the alpha of %s is below 1, but %s is opaque", name, s.Name)
	}
	return ""
}

// keywordLacking returns the keyword that such a property usually needs, if the shader has it and it is off.
func (m *Material) keywordLacking(p *Property) (keyword string) {
	switch {
	case p == m.Shader.playing(emissionColor) && !m.isBlack(p.Name):
		keyword = Emission
	case p == m.Shader.playing(normalMap) && m.hasTexture(p.Name):
		keyword = "_NORMALMAP"
	case p.Kind == Texture && m.hasTexture(p.Name):
		keyword = strings.ToUpper(p.Name)
	}
	if !slices.Contains(m.Shader.Keywords, keyword) || slices.Contains(m.Keywords(), keyword) {
		return ""
	}
	return keyword
}

// overruled knows which properties of Unity's lit shaders count only with certain values of others.
func (m *Material) overruled(name string) string {
	hasWorkflows, isSpecular := m.Shader.Property("_WorkflowMode") != nil, m.number("_WorkflowMode") == 0
	var condition string
	switch {
	case name == "_Cutoff" && !m.clips() && m.Shader.Property("_Mode") != nil:
		condition = `_Mode is "Cutout"`
	case name == "_Cutoff" && !m.clips():
		condition = "_AlphaClip is on"
	case name == "_Blend" && m.number("_Surface") == 0 && m.number(name) != 0:
		condition = `_Surface is "Transparent"`
	case hasWorkflows && isSpecular && strings.HasPrefix(name, "_Metallic"):
		condition = `_WorkflowMode is "Metallic"`
	case hasWorkflows && !isSpecular && (name == "_SpecColor" || name == "_SpecGlossMap"):
		condition = `_WorkflowMode is "Specular"`
	case m.Shader.Editor == "SimpleLitShader" && m.number("_SpecularHighlights") != 0 && slices.Contains([]string{"_Smoothness", "_SpecColor", "_SpecGlossMap"}, name):
		condition = "_SpecularHighlights is 0, which there means on"
	case name == "_Metallic" && m.hasTexture("_MetallicGlossMap"):
		condition = "there is no _MetallicGlossMap"
	case name == "_Glossiness" && m.hasTexture("_MetallicGlossMap", "_SpecGlossMap"):
		condition = "there is no metallic or specular map; with one, set _GlossMapScale"
	default:
		return ""
	}
	return fmt.Sprintf("%s draws %s only while %s", m.Shader.Name, name, condition)
}
