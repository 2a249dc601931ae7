package shader

import "cc4u/internal/unity/project"

// The values of URP's _Blend.
const (
	alphaBlend = iota
	premultiply
	additive
	multiply
)

var universalBlends = [...]struct{ src, dst, srcAlpha, dstAlpha float64 }{
	alphaBlend:  {blendSrcAlpha, blendOneMinusSrcAlpha, blendOne, blendOneMinusSrcAlpha},
	premultiply: {blendOne, blendOneMinusSrcAlpha, blendOne, blendOneMinusSrcAlpha},
	additive:    {blendSrcAlpha, blendOne, blendOne, blendOne},
	multiply:    {blendDstColor, blendZero, blendZero, blendOne},
}

// The releases whose URP changed what its Inspectors write.
const (
	urp12 project.Release = 202102
	urp14 project.Release = 202202
	urp16 project.Release = 202302
)

const surfaceInputs = "_Surface _Blend _AlphaClip _BlendModePreserveSpecular _QueueOffset"

func universalRules(editor string, release project.Release) []rule {
	rules := []rule{
		{surfaceInputs, func(m *Material) { applySurface(m, release) }},
		emissionRule,
		textureRule("_NORMALMAP", "_BumpMap"),
		numberRule("_RECEIVE_SHADOWS_OFF", "_ReceiveShadows", 0),
	}
	if release >= urp12 {
		rules = append(rules,
			rule{"_BaseColor", func(m *Material) { m.set("_Color", m.value("_BaseColor")) }}, // which the lightmapper reads
			rule{"_BaseMap", func(m *Material) { m.set("_MainTex", m.value("_BaseMap")) }},
			rule{"_Cull", applyRenderFace})
	}
	if release >= urp16 {
		rules = append(rules, rule{"_Surface _AddPrecomputedVelocity", func(m *Material) {
			m.setPass("MOTIONVECTORS", m.number("_AddPrecomputedVelocity") != 0)
			m.SetKeyword("_ADD_PRECOMPUTED_VELOCITY", m.number("_AddPrecomputedVelocity") != 0)
		}})
	}
	switch editor {
	case "LitShader":
		rules = append(rules, litRules()...)
	case "SimpleLitShader":
		rules = append(rules, rule{"_SpecularHighlights _SpecGlossMap _SmoothnessSource _Smoothness _Surface", applySimpleSpecular})
	}
	return rules
}

func applyRenderFace(m *Material) {
	const front = 2
	if m.setField("m_DoubleSidedGI", 0); m.number("_Cull") != front {
		m.setField("m_DoubleSidedGI", 1)
	}
}

func applySurface(m *Material, release project.Release) {
	isTransparent, clips := m.number("_Surface") == 1, m.number("_AlphaClip") >= 0.5
	mode := min(max(int(m.number("_Blend")), alphaBlend), multiply)
	blend, premultiplies := universalBlends[mode], mode == premultiply
	if release >= urp14 { // the keyword came to mean that highlights outlast the alpha
		if premultiplies = m.number("_BlendModePreserveSpecular") > 0 && (mode == alphaBlend || mode == additive); premultiplies {
			blend.src = blendOne
		}
	}
	renderType, queue, zWrite, alphaToMask := "Transparent", queueTransparent, 0.0, 0.0
	if !isTransparent {
		blend.src, blend.dst, blend.srcAlpha, blend.dstAlpha = blendOne, blendZero, blendOne, blendZero
		if renderType, queue, zWrite = "Opaque", queueGeometry, 1; clips {
			renderType, queue, alphaToMask = "TransparentCutout", queueAlphaTest, 1
		}
	}
	for name, n := range map[string]float64{
		"_SrcBlend": blend.src, "_DstBlend": blend.dst, "_SrcBlendAlpha": blend.srcAlpha, "_DstBlendAlpha": blend.dstAlpha,
		"_ZWrite": zWrite, "_AlphaToMask": alphaToMask,
	} {
		m.setNumber(name, n)
	}
	m.setRenderType(renderType)
	if queue += int(m.number("_QueueOffset")); queue == queueGeometry && release >= urp12 && m.field("m_CustomRenderQueue") == queueOfShader {
		queue = queueOfShader // it is written only where it differs from the one in force
	}
	m.setField("m_CustomRenderQueue", queue)
	m.SetKeyword("_ALPHATEST_ON", clips)
	m.SetKeyword("_ALPHAPREMULTIPLY_ON", isTransparent && premultiplies)
	m.SetKeyword("_ALPHAMODULATE_ON", isTransparent && mode == multiply)
	if release >= urp12 {
		m.SetKeyword("_SURFACE_TYPE_TRANSPARENT", isTransparent)
		m.setPass("DepthOnly", !isTransparent)
	}
	m.setPass("SHADOWCASTER", !isTransparent)
}

func litRules() []rule {
	const details, coat = "_DetailAlbedoMap _DetailNormalMap _DetailAlbedoMapScale", "_ClearCoat _ClearCoatMap"
	hasDetails := func(m *Material) bool { return m.hasTexture("_DetailAlbedoMap", "_DetailNormalMap") }
	return []rule{
		numberRule("_SPECULAR_SETUP", "_WorkflowMode", 0),
		keywordRule("_METALLICSPECGLOSSMAP", "_WorkflowMode _MetallicGlossMap _SpecGlossMap", func(m *Material) bool {
			return m.number("_WorkflowMode") == 0 && m.hasTexture("_SpecGlossMap") || m.number("_WorkflowMode") != 0 && m.hasTexture("_MetallicGlossMap")
		}),
		textureRule("_OCCLUSIONMAP", "_OcclusionMap"),
		textureRule("_PARALLAXMAP", "_ParallaxMap"),
		keywordRule("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", "_SmoothnessTextureChannel _Surface", func(m *Material) bool {
			return m.number("_SmoothnessTextureChannel") == 1 && m.number("_Surface") == 0
		}),
		keywordRule("_DETAIL_MULX2", details, func(m *Material) bool { return hasDetails(m) && m.number("_DetailAlbedoMapScale") == 1 }),
		keywordRule("_DETAIL_SCALED", details, func(m *Material) bool { return hasDetails(m) && m.number("_DetailAlbedoMapScale") != 1 }),
		keywordRule("_CLEARCOAT", coat, func(m *Material) bool { return m.number("_ClearCoat") > 0 && !m.hasTexture("_ClearCoatMap") }),
		keywordRule("_CLEARCOATMAP", coat, func(m *Material) bool { return m.number("_ClearCoat") > 0 && m.hasTexture("_ClearCoatMap") }),
	}
}

// applySimpleSpecular follows Simple Lit, whose _SpecularHighlights is 0 for on, and which draws smoothness from a colour's alpha.
func applySimpleSpecular(m *Material) {
	shines, hasMap := m.number("_SpecularHighlights") == 0, m.hasTexture("_SpecGlossMap")
	fromBase := m.number("_SmoothnessSource") == 1 && m.number("_Surface") == 0
	m.SetKeyword("_SPECGLOSSMAP", shines && hasMap)
	m.SetKeyword("_SPECULAR_COLOR", shines && !hasMap)
	m.SetKeyword("_GLOSSINESS_FROM_BASE_ALPHA", shines && fromBase)
	holder := "_SpecColor"
	if fromBase {
		holder = "_BaseColor"
	}
	if color := m.value(holder); shines && color.Get("a") != nil {
		color = color.Clone()
		color.Get("a").Text = formatNumber(m.number("_Smoothness"))
		m.set(holder, color)
	}
}
