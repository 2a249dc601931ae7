package main

import (
	"encoding/csv"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/shader"
)

// shaderRelease is where one release's shaders are. The first of a series also stands for the older ones.
type shaderRelease struct {
	since                        string // as the table writes it
	repository, revision, folder string
}

// shaderSeries are the shaders of the Editor, or the common ones of a pipeline's package.
var shaderSeries = []struct {
	pipeline model.Pipeline
	names    string // a pattern; none for the Editor's
	releases []shaderRelease
}{
	{model.UnknownPipeline, "", []shaderRelease{
		{"", "unity-built-in-shaders", "v2019.4.40f1", "Shaders"},
		{"202100", "unity-built-in-shaders", "v2021.3.45f1", "Shaders"},
		{"202200", "unity-built-in-shaders", "v2022.3.62f1", "Shaders"},
		{"600000", "unity-built-in-shaders", "v6000.4.0f1", "Shaders"},
	}},
	{model.URP, `^Universal Render Pipeline/((Particles/)?(Simple |Complex |Baked )?(Lit|Unlit)|2D/Sprite-(Lit|Unlit)-Default|Terrain/Lit)$`, []shaderRelease{
		{"", "com.unity.render-pipelines.universal", "7.7.1", "Shaders"},
		{"202002", "com.unity.render-pipelines.universal", "10.10.1", "Shaders"},
		{"202102", "com.unity.render-pipelines.universal", "12.1.0/Unity-2021.2.0b16", "Shaders"},
		{"202202", "Custom-URP", "1669906", "Shaders"},
		{"202302", "urp-16", "f5eb5c4", "Shaders"},
		{"600004", "open-it-game-jam-2026", "c9bcfae", "Packages/com.unity.render-pipelines.universal/Shaders"},
	}},
	{model.HDRP, `^HDRP/(Lit|Unlit)$`, []shaderRelease{
		{"", "com.unity.render-pipelines.high-definition", "10.10.1", "Runtime/Material"},
		{"202102", "com.unity.render-pipelines.high-definition", "12.1.0/Unity-2021.2.0b16", "Runtime/Material"},
		{"600000", "com.unity.render-pipelines.high-definition.custom-single-pass-stereo", "52d5b5e", "Runtime/Material"},
	}},
}

// usedAttributes are those that decide what a material holds.
var usedAttributes = regexp.MustCompile(`^(HideInInspector|MainColor|MainTexture|(Material)?(Toggle|ToggleOff|KeywordEnum|Enum|Range)\s*(\(.*)?)$`)

func shaderTable(from clones) (string, error) {
	rows := map[string][][]string{} // by shader
	for _, series := range shaderSeries {
		var open [][]string // the rows that held in the release before
		for _, release := range series.releases {
			shaders, err := readShaders(from, release, series.pipeline, series.names)
			if err != nil {
				return "", err
			}
			holding := addRows(rows, shaders, release.since)
			for _, row := range open {
				if !slices.ContainsFunc(holding, func(other []string) bool { return &other[0] == &row[0] }) {
					row[1] = release.since
				}
			}
			open = holding
		}
	}
	var table strings.Builder
	table.WriteString("# The facts are from the source of Unity's own shaders (see ../schema/NOTICE). table.go describes the rows.\n")
	writer := csv.NewWriter(&table)
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		if err := writer.WriteAll(rows[name]); err != nil {
			return "", err
		}
	}
	return table.String(), nil
}

// addRows returns the rows that hold in a release. It adds those that didn't hold until then.
func addRows(rows map[string][][]string, shaders []*shader.Shader, since string) (holding [][]string) {
	for _, s := range shaders {
		for _, cells := range s.Rows() {
			i := slices.IndexFunc(rows[s.Name], func(row []string) bool { return row[1] == "" && slices.Equal(row[2:], cells) })
			if i < 0 {
				i, rows[s.Name] = len(rows[s.Name]), append(rows[s.Name], append([]string{since, ""}, cells...))
			}
			holding = append(holding, rows[s.Name][i])
		}
	}
	return holding
}

var metaGUID = regexp.MustCompile(`guid: (\w+)`)

func readShaders(from clones, release shaderRelease, pipeline model.Pipeline, names string) (shaders []*shader.Shader, err error) {
	files, err := from.read(source{release.repository, release.revision, []string{release.folder + "/*.shader*"}})
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s, parseErr := shader.Parse(textfile.String(files[name]))
		if path.Ext(name) != ".shader" || s == nil {
			continue
		}
		if _, isBuiltin := schema.BuiltinNamed(s.Name + " shader"); names == "" && !isBuiltin || !regexp.MustCompile(names).MatchString(s.Name) {
			continue
		}
		if parseErr != nil {
			return nil, parseErr
		}
		if names != "" {
			s.Pipeline, s.Ref.GUID = pipeline, string(metaGUID.FindSubmatch(files[name+".meta"])[1])
		}
		if s.Name == "Universal Render Pipeline/Lit" {
			s.Property("_Smoothness").Default[0] = 0.5 // the newest copy's owners changed it; that release's materials have this
		}
		for i := range s.Properties {
			p := &s.Properties[i]
			if p.Attributes = slices.DeleteFunc(p.Attributes, func(a string) bool { return !usedAttributes.MatchString(a) }); slices.Contains(p.Attributes, "HideInInspector") {
				p.Label = ""
			}
		}
		shaders = append(shaders, s)
	}
	return shaders, err
}
