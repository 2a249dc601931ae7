package model_test

import (
	"testing"

	"cc4u/internal/unity/model"
)

func TestRenderPipeline(t *testing.T) {
	const (
		header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nSettings:\n"
		none   = "{fileID: 0}"
		urp    = "{fileID: 11400000, guid: 11111111111111111111111111111111, type: 2}"
		hdrp   = "{fileID: 11400000, guid: 22222222222222222222222222222222, type: 2}"
		gone   = "{fileID: 11400000, guid: 33333333333333333333333333333333, type: 2}"
	)
	assets := example(t).With(map[string][]byte{
		"Assets/URP.asset":       []byte(header + "  m_Script: {fileID: 11500000, guid: bf2edee5c58d82540a51f03df9d42094, type: 3}\n"),
		"Assets/URP.asset.meta":  []byte("fileFormatVersion: 2\nguid: 11111111111111111111111111111111\n"),
		"Assets/HDRP.asset":      []byte(header + "  m_Script: {fileID: 11500000, guid: 0cf1dab834d4ec34195b920ea7bbf9ec, type: 3}\n"),
		"Assets/HDRP.asset.meta": []byte("fileFormatVersion: 2\nguid: 22222222222222222222222222222222\n"),
	})
	if got := assets.RenderPipeline(); got != model.BuiltInPipeline {
		t.Errorf("with no settings: %v", got)
	}
	for _, c := range []struct {
		graphics, otherLevel, currentLevel string
		want                               model.Pipeline
	}{
		{none, none, none, model.BuiltInPipeline},
		{urp, none, none, model.URP},
		{urp, none, hdrp, model.HDRP},
		{none, urp, none, model.BuiltInPipeline},
		{gone, none, none, model.UnknownPipeline},
	} {
		s := assets.With(map[string][]byte{
			"ProjectSettings/GraphicsSettings.asset": []byte(header + "  m_CustomRenderPipeline: " + c.graphics + "\n"),
			"ProjectSettings/QualitySettings.asset": []byte(header + "  m_CurrentQuality: 1\n  m_QualitySettings:\n" +
				"  - customRenderPipeline: " + c.otherLevel + "\n  - customRenderPipeline: " + c.currentLevel + "\n"),
		})
		if got := s.RenderPipeline(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
