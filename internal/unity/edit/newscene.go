package edit

import (
	"cmp"
	"math"
	"strings"

	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/preset"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// sceneSettings are the classes of the documents that every scene starts with. Their fileIDs count from 1.
var sceneSettings = [...]int{29, 104, 157, 196}

const (
	renderSettingsID   = 2
	lightmapSettingsID = 3
	sceneRootsID       = math.MaxInt64
)

func (ed *editor) newScene(op Op) error {
	template, err := preset.FindScene(op.Preset, ed.presetProject())
	if err != nil {
		return err
	}
	var documents strings.Builder
	for i, class := range sceneSettings {
		documents.WriteString(ed.draft.Write(class, int64(i+1), ed.newObject(class)))
	}
	if ed.class(scene.ClassSceneRoots) != nil {
		documents.WriteString(ed.draft.Write(scene.ClassSceneRoots, sceneRootsID, ed.newObject(scene.ClassSceneRoots)))
	}
	if ed.commit(patch.Insert(nil, documents.String())); ed.err != nil {
		return ed.err
	}
	err = cmp.Or(ed.setPresetValues(renderSettingsID, template.RenderSettings), ed.setPresetValues(lightmapSettingsID, template.LightmapSettings))
	for i := 0; err == nil && i < len(template.Objects); i++ {
		_, err = ed.build(template.Objects[i], place{index: i})
	}
	return err
}

// warnOfNoCamera is about a scene that the batch has made. It looks again, since a prefab may have gained a camera after it was placed.
func (ed *editor) warnOfNoCamera() error {
	if !project.IsScene(ed.path) || len(ed.original.Docs) > 0 {
		return nil
	}
	_, err := ed.enter(ed.path)
	if err == nil && ed.firstWith("UnityEngine.Camera") == nil {
		ed.warn(`%s has no Camera, so it shows nothing unless another scene has one; {"op": "create", "preset": "Main Camera"} adds one`, ed.path)
	}
	return err
}
