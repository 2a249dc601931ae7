package shader

import (
	"slices"
	"strings"

	"cc4u/internal/nearest"
)

// role is one thing that shaders have under different names.
type role struct {
	attribute  string   // by which a shader may name its own
	properties []string // the likeliest first
	words      []string // of the Inspector, C# and plain speech
}

var (
	mainColor = role{"MainColor", []string{"_BaseColor", "_Color", "_MainColor", "_UnlitColor", "_TintColor", "_Tint"},
		[]string{"colour", "albedo", "albedo color"}}
	mainTexture = role{"MainTexture", []string{"_BaseMap", "_BaseColorMap", "_UnlitColorMap", "_MainTex"},
		[]string{"texture", "main texture", "albedo", "albedo map"}}
	emissionColor = role{"", []string{"_EmissiveColor", "_EmissionColor"}, []string{"emission"}}
	normalMap     = role{"", []string{"_BumpMap", "_NormalMap"}, []string{"normal"}}
	roles         = []role{
		mainColor, mainTexture, emissionColor, normalMap,
		{"", []string{"_EmissiveColorMap", "_EmissionMap"}, []string{"emission"}},
		{"", []string{"_BumpScale", "_NormalScale"}, []string{"normal strength"}},
		{"", []string{"_Smoothness", "_Glossiness"}, nil},
		{"", []string{"_MetallicGlossMap"}, []string{"metallic map"}},
		{"", []string{"_AlphaCutoff", "_Cutoff"}, []string{"threshold"}},
		{"", []string{"_AlphaClip", "_AlphaCutoffEnable"}, []string{"alpha clipping"}},
	}
	// The numbers of these mean different things, so one's own name never stands for another.
	surfaceType = role{"", []string{"_Surface", "_SurfaceType", "_Mode"}, []string{"surface", "surface type", "rendering mode", "mode"}}
)

// playing returns the shader's property in a role, or nil. One that it hides is kept only for old materials.
func (s *Shader) playing(r role) *Property {
	if s == nil {
		return nil
	}
	if i := slices.IndexFunc(s.Properties, func(p Property) bool { return r.attribute != "" && p.has(r.attribute) }); i >= 0 {
		return &s.Properties[i]
	}
	for _, mayBeHidden := range []bool{false, true} {
		for _, name := range r.properties {
			if p := s.Property(name); p != nil && (mayBeHidden || !p.has("HideInInspector")) {
				return p
			}
		}
	}
	return nil
}

// MainTexture returns the texture that a material's tiling and offset are those of, or nil.
func (s *Shader) MainTexture() *Property { return s.playing(mainTexture) }

// Meant returns the properties that a typed name may stand for, the likeliest first.
// They are several where only the value can tell, as "emission" is a colour or a map.
func (s *Shader) Meant(typed string) (fits []*Property) {
	for _, name := range nearest.Same(typed, s.Names()) {
		if p := s.Property(name); s.replacement(p) == nil {
			fits = append(fits, p)
		}
	}
	if len(fits) > 0 && fits[0].Name == typed {
		return fits
	}
	add := func(p *Property) {
		if p != nil && !slices.Contains(fits, p) {
			fits = append(fits, p)
		}
	}
	for _, r := range roles {
		if len(nearest.Same(typed, slices.Concat(r.properties, r.words))) > 0 {
			add(s.playing(r))
		}
	}
	if strings.HasPrefix(typed, "_") {
		return fits
	}
	if len(nearest.Same(typed, surfaceType.words)) > 0 {
		add(s.playing(surfaceType))
	}
	var labelled []*Property
	for i, p := range s.Properties {
		if len(nearest.Same(typed, []string{p.Label})) > 0 && !p.has("HideInInspector") {
			labelled = append(labelled, &s.Properties[i])
		}
	}
	if len(labelled) == 1 {
		add(labelled[0])
	}
	return fits
}

// replacement returns what the shader draws in place of a property that it only keeps for old materials, or nil.
func (s *Shader) replacement(p *Property) *Property {
	for _, r := range roles {
		if p.has("HideInInspector") && slices.Contains(r.properties, p.Name) && s.playing(r) != p {
			return s.playing(r)
		}
	}
	return nil
}

// inspectorChoices are the drop-downs that Unity's own Inspectors draw with no attribute to say so.
var inspectorChoices = map[string][]string{
	"StandardShaderGUI._Mode": {"Opaque", "Cutout", "Fade", "Transparent"},
	"._Surface":               {"Opaque", "Transparent"},
	"._SurfaceType":           {"Opaque", "Transparent"},
	"URP._Blend":              {"Alpha", "Premultiply", "Additive", "Multiply"},
	"URP._Cull":               {"Both", "Back", "Front"},
	"URP._WorkflowMode":       {"Specular", "Metallic"},
}

// Choices returns the entries of a number's drop-down with their values, or none.
func (s *Shader) Choices(p *Property) (names []string, values []float64) {
	if args, _ := p.attribute("Enum"); len(args) > 1 {
		for pair := range slices.Chunk(args[:len(args)&^1], 2) {
			names, values = append(names, pair[0]), append(values, parseNumber(pair[1]))
		}
		return names, values
	}
	names, _ = p.attribute("KeywordEnum")
	for _, scope := range []string{s.Editor, s.Pipeline.String(), ""} {
		if names == nil {
			names = inspectorChoices[scope+"."+p.Name]
		}
	}
	for i := range names {
		values = append(values, float64(i))
	}
	return names, values
}
