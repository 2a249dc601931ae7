package shader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
)

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	propertiesStart = lazy(`(?i)\bProperties\s*\{`)
	// [Attribute] _Name ("Label", Range(0, 1)) = 0.5
	propertyLine  = lazy(`^[\s,;]*((?:\[[^\]]*\]\s*)*)(\w+)\s*\(\s*"([^"]*)"\s*,\s*(\w+)\s*(\([^)]*\))?\s*\)\s*=\s*("[^"]*"\s*(?:\{[^}]*\})?|\([^)]*\)|[-+]?\s*[-.\w]+)`)
	attributeText = lazy(`\[([^\]]*)\]`)
	keywordPragma = lazy(`#\s*pragma\s+(?:shader_feature|multi_compile|dynamic_branch)\w*([^\n]*)`)
	customEditor  = lazy(`(?i)\bCustomEditor\s*"(?:[^"]*\.)?([^".]*)"`)
	pipelineTag   = lazy(`"RenderPipeline"\s*=\s*"(\w+)"`)
	builtInLights = lazy(`(?i)#\s*pragma\s+surface\b|"LightMode"\s*=\s*"(ForwardBase|Vertex)"`)
	blending      = lazy(`(?i)\bBlend(\s*\[|\s+\w)|#\s*pragma\s+surface\b[^\n]*\b(alpha|decal)|\b(UsePass|AlphaTest|AlphaToMask|discard)\b|\bclip\s*\(`)
)

var shaderLabKinds = map[string]Kind{
	"float": Float, "range": Float, "int": Float, "integer": Integer, "color": Color, "vector": Vector,
	"2d": Texture, "3d": Texture, "cube": Texture, "2darray": Texture, "cubearray": Texture, "rect": Texture, "any": Texture,
}

var pipelineTags = map[string]model.Pipeline{
	"UniversalPipeline": model.URP, "UniversalRenderPipeline": model.URP, "LightweightPipeline": model.URP,
	"HDRenderPipeline": model.HDRP, "HighDefinitionRenderPipeline": model.HDRP,
}

// Parse reads a .shader file. It follows no #include, so a keyword that only one of those declares is missed.
func Parse(source string) (*Shader, error) {
	source = model.WithoutComments(source)
	name, ok := model.ShaderLabName(source)
	if !ok {
		return nil, errors.New(`it has no Shader "Name"`)
	}
	s := &Shader{Name: name, Pipeline: pipelineOf(source), Opaque: !blending().MatchString(source)}
	if editor := customEditor().FindStringSubmatch(source); editor != nil {
		s.Editor = editor[1]
	}
	for _, pragma := range keywordPragma().FindAllStringSubmatch(source, -1) {
		s.Keywords = append(s.Keywords, slices.DeleteFunc(strings.Fields(pragma[1]), func(word string) bool { return strings.Trim(word, "_") == "" })...)
	}
	slices.Sort(s.Keywords)
	s.Keywords = slices.Compact(s.Keywords)
	var err error
	if start := propertiesStart().FindStringIndex(source); start != nil {
		s.Properties, err = parseProperties(source[start[1]:])
	}
	return s, err
}

// pipelineOf is unknown for a shader with SubShaders for several.
func pipelineOf(source string) model.Pipeline {
	var found []model.Pipeline
	if builtInLights().MatchString(source) {
		found = append(found, model.BuiltInPipeline)
	}
	for _, tag := range pipelineTag().FindAllStringSubmatch(source, -1) {
		found = append(found, pipelineTags[tag[1]])
	}
	if found = slices.Compact(found); len(found) == 1 {
		return found[0]
	}
	return model.UnknownPipeline
}

func parseProperties(text string) (properties []Property, err error) {
	for !strings.HasPrefix(strings.TrimLeft(text, " \t\r\n,;"), "}") {
		match := propertyLine().FindStringSubmatch(text)
		if match == nil || shaderLabKinds[strings.ToLower(match[4])] == "" {
			line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
			return nil, fmt.Errorf("its Properties can't be read at %.60q", strings.TrimSpace(line))
		}
		p := Property{Name: match[2], Label: match[3], Kind: shaderLabKinds[strings.ToLower(match[4])]}
		for _, attribute := range attributeText().FindAllStringSubmatch(match[1], -1) {
			p.Attributes = append(p.Attributes, strings.TrimSpace(attribute[1]))
		}
		if match[5] != "" && p.Kind == Float {
			p.Attributes = append(p.Attributes, "Range"+match[5])
		}
		p.Default = defaultOf(p.Kind, strings.Split(strings.ReplaceAll(strings.Trim(match[6], "()"), " ", ""), ","))
		properties, text = append(properties, p), text[len(match[0]):]
	}
	return properties, nil
}

func defaultOf(kind Kind, parts []string) (numbers []float64) {
	switch kind {
	case Float, Integer:
		numbers = []float64{0}
	case Color, Vector:
		numbers = []float64{0, 0, 0, 1}
	}
	for i := range min(len(numbers), len(parts)) {
		numbers[i] = parseNumber(parts[i])
	}
	return numbers
}
