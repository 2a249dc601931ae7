package shader

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// graphObject is one of the JSON objects that a .shadergraph file is a series of.
type graphObject struct {
	Type          string          `json:"m_Type"`
	Path          string          `json:"m_Path"`
	Label         string          `json:"m_Name"`
	DefaultName   string          `json:"m_DefaultReferenceName"`
	OverrideName  string          `json:"m_OverrideReferenceName"`
	Exposed       bool            `json:"m_GeneratePropertyBlock"`
	Hidden        bool            `json:"m_Hidden"`
	IsMainColor   bool            `json:"isMainColor"`
	IsMainTexture bool            `json:"isMainTexture"`
	Value         json.RawMessage `json:"m_Value"`
	IsEnum        int             `json:"m_KeywordType"`
	Entries       []struct {
		ReferenceName string `json:"referenceName"`
	} `json:"m_Entries"`
}

var graphKinds = map[string]Kind{
	"Vector1ShaderProperty": Float, "BooleanShaderProperty": Float, "ShaderKeyword": Float, "ColorShaderProperty": Color,
	"Vector2ShaderProperty": Vector, "Vector3ShaderProperty": Vector, "Vector4ShaderProperty": Vector,
	"Texture2DShaderProperty": Texture, "Texture2DArrayShaderProperty": Texture, "Texture3DShaderProperty": Texture, "CubemapShaderProperty": Texture,
}

var graphTargets = map[string]model.Pipeline{"UniversalTarget": model.URP, "HDTarget": model.HDRP, "BuiltInTarget": model.BuiltInPipeline}

// parseGraph reads a .shadergraph file, whose shader is named after it.
func parseGraph(stem, source string) (*Shader, error) {
	s := &Shader{IsGraph: true}
	var targets []model.Pipeline
	for decoder := json.NewDecoder(strings.NewReader(source)); decoder.More(); {
		var o graphObject
		// A node may have a field of the same name and another type.
		if err := decoder.Decode(&o); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
			return nil, fmt.Errorf("it is not valid JSON: %w", err)
		}
		switch class := o.Type[strings.LastIndex(o.Type, ".")+1:]; {
		case class == "GraphData":
			s.Name = strings.TrimPrefix(o.Path+"/"+stem, "/")
		case graphTargets[class] != model.UnknownPipeline:
			targets = append(targets, graphTargets[class])
		case graphKinds[class] != "" && o.Exposed:
			s.Properties = append(s.Properties, o.property(class))
		}
	}
	if s.Name == "" {
		return nil, errors.New("it holds no graph in the format of Unity 2020.2 and later")
	}
	if len(targets) == 1 {
		s.Pipeline = targets[0]
	}
	return s, nil
}

func (o graphObject) property(class string) Property {
	p := Property{Name: cmp.Or(o.OverrideName, o.DefaultName), Label: o.Label, Kind: graphKinds[class]}
	var value struct {
		R, G, B, A, X, Y, Z, W float64
		Texture                string `json:"m_SerializedTexture"`
		Cubemap                string `json:"m_SerializedCubemap"`
	}
	_ = json.Unmarshal(o.Value, &value) // a number is no object
	switch p.Kind {
	case Color:
		p.Default = []float64{value.R, value.G, value.B, value.A}
	case Vector:
		p.Default = []float64{value.X, value.Y, value.Z, value.W}
	case Texture:
		p.Texture = graphTexture(cmp.Or(value.Texture, value.Cubemap))
	default:
		p.Default = []float64{parseNumber(strings.Replace(string(o.Value), "true", "1", 1))}
	}
	add := func(isSo bool, attribute string) {
		if isSo {
			p.Attributes = append(p.Attributes, attribute)
		}
	}
	var entries []string
	for _, entry := range o.Entries {
		entries = append(entries, entry.ReferenceName)
	}
	add(o.Hidden, "HideInInspector")
	add(o.IsMainColor, "MainColor")
	add(o.IsMainTexture, "MainTexture")
	add(class == "ShaderKeyword" && o.IsEnum == 0, "Toggle("+p.Name+")")
	add(class == "ShaderKeyword" && o.IsEnum == 1, "KeywordEnum("+strings.Join(entries, ",")+")")
	if class == "ShaderKeyword" && o.IsEnum == 0 {
		p.Name = strings.TrimSuffix(p.Name, "_ON")
	}
	return p
}

// graphTexture reads a reference, which a graph keeps as JSON inside a string.
func graphTexture(serialized string) yaml.Ref {
	var holder map[string]struct {
		FileID int64
		GUID   string
		Type   int
	}
	_ = json.Unmarshal([]byte(serialized), &holder) // without one there is no default
	for _, ref := range holder {
		return yaml.Ref{ID: ref.FileID, GUID: ref.GUID, Type: ref.Type}
	}
	return yaml.Ref{}
}
