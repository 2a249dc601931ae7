// Package shader knows what a shader declares, and keeps a material in step with it as the Inspector does.
package shader

import (
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// Shader is what a material needs to know of one.
type Shader struct {
	Name       string
	Ref        yaml.Ref
	Pipeline   model.Pipeline // the only one that can draw it; unknown if any may
	Editor     string         // the class of its own Inspector, without the namespace
	Opaque     bool           // no pass blends
	IsGraph    bool           // its targets add numbers and keywords that the file doesn't list
	Properties []Property
	Keywords   []string
}

// Kind is the type of a property.
type Kind string

// The kinds.
const (
	Texture Kind = "texture"
	Float   Kind = "float"
	Integer Kind = "integer"
	Color   Kind = "color"
	Vector  Kind = "vector"
)

// Property is one of a shader's inputs.
type Property struct {
	Name, Label string
	Kind        Kind
	Default     []float64 // one number, or four
	Texture     yaml.Ref  // the default
	Attributes  []string  // as in ShaderLab, without the brackets; a float's Range(0, 1) is one too
}

// Property returns one by its exact name, or nil. It may be called on nil.
func (s *Shader) Property(name string) *Property {
	if s == nil {
		return nil
	}
	if i := slices.IndexFunc(s.Properties, func(p Property) bool { return p.Name == name }); i >= 0 {
		return &s.Properties[i]
	}
	return nil
}

// Names returns those of the properties.
func (s *Shader) Names() (names []string) {
	for _, p := range s.Properties {
		names = append(names, p.Name)
	}
	return names
}

// MayHaveKeyword is false only where the shader's source is known and lacks it. It may be called on nil.
func (s *Shader) MayHaveKeyword(keyword string) bool {
	return s == nil || s.IsGraph || slices.Contains(s.Keywords, keyword)
}

// attribute returns the arguments of one. Unity takes a drawer's name with or without the prefix Material.
func (p *Property) attribute(name string) (args []string, found bool) {
	for _, attribute := range p.Attributes {
		head, list, _ := strings.Cut(strings.TrimSuffix(attribute, ")"), "(")
		if strings.TrimPrefix(strings.TrimSpace(head), "Material") != name {
			continue
		}
		for arg := range strings.SplitSeq(list, ",") {
			if arg = strings.TrimSpace(arg); arg != "" {
				args = append(args, arg)
			}
		}
		return args, true
	}
	return nil, false
}

func (p *Property) has(attribute string) bool {
	_, found := p.attribute(attribute)
	return found
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 32) }

func parseNumber(text string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "f"), 64) // Unity too reads what is no number as 0
	return n
}
