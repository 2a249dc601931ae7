package shader

// The blend factors, as UnityEngine.Rendering.BlendMode numbers them.
const (
	blendZero             = 0
	blendOne              = 1
	blendDstColor         = 2
	blendSrcAlpha         = 5
	blendOneMinusSrcAlpha = 10
)

// The render queues.
const (
	queueOfShader     = -1
	queueGeometry     = 2000
	queueAlphaTest    = 2450
	queueGeometryLast = 2500
	queueTransparent  = 3000
	queueOverlay      = 4000
)

// standardModes go by _Mode.
var standardModes = []struct {
	renderType, keyword string
	src, dst, zWrite    float64
	queue, least, most  int // the Inspector keeps a queue in this range
}{
	{"", "", blendOne, blendZero, 1, queueOfShader, queueOfShader, queueAlphaTest - 1},
	{"TransparentCutout", "_ALPHATEST_ON", blendOne, blendZero, 1, queueAlphaTest, queueAlphaTest, queueGeometryLast},
	{"Transparent", "_ALPHABLEND_ON", blendSrcAlpha, blendOneMinusSrcAlpha, 0, queueTransparent, queueGeometryLast + 1, queueOverlay - 1},
	{"Transparent", "_ALPHAPREMULTIPLY_ON", blendOne, blendOneMinusSrcAlpha, 0, queueTransparent, queueGeometryLast + 1, queueOverlay - 1},
}

func standardRules() []rule {
	return []rule{
		{"_Mode", applyStandardMode},
		emissionRule,
		textureRule("_NORMALMAP", "_BumpMap _DetailNormalMap"),
		textureRule("_METALLICGLOSSMAP", "_MetallicGlossMap"),
		textureRule("_SPECGLOSSMAP", "_SpecGlossMap"),
		textureRule("_PARALLAXMAP", "_ParallaxMap"),
		textureRule("_DETAIL_MULX2", "_DetailAlbedoMap _DetailNormalMap"),
		numberRule("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", "_SmoothnessTextureChannel", 1),
	}
}

func applyStandardMode(m *Material) {
	for i, mode := range standardModes {
		isChosen := m.number("_Mode") == float64(i)
		if mode.keyword != "" {
			m.SetKeyword(mode.keyword, isChosen)
		}
		if isChosen {
			m.setRenderType(mode.renderType)
			m.setNumber("_SrcBlend", mode.src)
			m.setNumber("_DstBlend", mode.dst)
			m.setNumber("_ZWrite", mode.zWrite)
			if queue := m.field("m_CustomRenderQueue"); queue < mode.least || queue > mode.most {
				m.setField("m_CustomRenderQueue", mode.queue)
			}
		}
	}
}
