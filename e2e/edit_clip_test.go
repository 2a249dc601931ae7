package e2e

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"
)

const spinClip = "Assets/Spin.anim"

func clipWorld(t *testing.T) *world {
	w := exampleWorld(t)
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "1.0.0"}}`)
	w.write("Assets/Run.png", "image")
	w.write("Assets/Run.png.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\nTextureImporter:\n  spriteMode: 2\n  textureType: 8\n"+
		"  spriteSheet:\n    sprites:\n    - name: run_0\n      internalID: 10\n    - name: run_1\n      internalID: -11\n    - name: run_2\n      internalID: 12\n")
	w.editExits(0, spinClip, `{"op": "new", "value": {"loop": true}}`)
	return w
}

func TestAClipIsBuiltFromCurves(t *testing.T) {
	w := clipWorld(t)
	done := w.editExits(0, spinClip, `[
		{"op": "set_curve", "property": "rotation.y", "value": [[0, 0], [2, 360]]},
		{"op": "set_curve", "object": "Body/炮塔", "property": "scale", "value": [[0, 1], [0.5, [1, 2, 1]], [1, 1, 1, 1]], "type": "smooth"},
		{"op": "set_curve", "object": "Glow", "property": "active", "value": [[0, true], [1, false]]},
		{"op": "set_curve", "object": "Glow", "component": "Sprite Renderer", "property": "color", "value": [[0, "#FF0000"], [1, [1, 1, 1, 0]]]},
		{"op": "set_curve", "object": "Glow", "component": "Image", "property": "fillAmount", "value": [{"time": 0, "value": 0.5}]},
		{"op": "set_curve", "component": "Tank", "property": "enabled", "value": false},
		{"op": "add_event", "method": "Tank.Fire", "value": {"time": 1.5, "string": "left"}},
		{"op": "add_event", "name": "Aim", "value": 0.25}]`)
	contains(t, done.stdout, "Transform localEulerAnglesRaw added: [0, [0, 0, 0]], [2, [0, 360, 0]]", `event Fire("left") at 1.5 s added`, "m_StopTime 1 -> 2")
	contains(t, done.stderr, "the other two are now held at 0")
	contains(t, w.run("show", spinClip).stdout, "2 s at 60 fps, loops, 9 curves\nEvent 0: Aim() at 0.25 s\nEvent 1: Fire(", "Tank m_Enabled: [0, 0]",
		"Body/炮塔\n  Transform m_LocalScale: [0, [1, 1, 1]], [0.5, [1, 2, 1]], [1, [1, 1, 1]]", "GameObject m_IsActive: [0, 1], [1, 0]",
		"SpriteRenderer m_Color.g: [0, 0], [1, 1]", "Image m_FillAmount: [0, 0.5]")
	contains(t, w.read(spinClip), "outSlope: {x: 0, y: 180, z: 0}", "inSlope: Infinity", "m_HasGenericRootTransform: 1", "attribute: m_LocalEulerAngles.z",
		"path: 0\n      attribute: 4\n      script: {fileID: 0}\n      typeID: 4\n      customType: 4\n",
		fmt.Sprintf("path: %d\n      attribute: 3\n", crc32.ChecksumIEEE([]byte("Body/炮塔"))), "attribute: 2086281974")
	contains(t, w.run("check").stdout, "calls Fire, which no script has", "0 errors and 1 warning")
}

func TestANewClipTellsTheCurvesOfItsRoot(t *testing.T) {
	done := exampleWorld(t).editExits(0, spinClip, `[{"op": "new"}, {"op": "set_curve", "property": "position", "value": [[0, [0, 0, 0]], [1, [0, 2, 0]]]}]`)
	contains(t, done.stdout, "Transform m_LocalPosition added: [0, [0, 0, 0]], [1, [0, 2, 0]]")
}

func TestOneAxisLeavesTheOthersAsTheyWere(t *testing.T) {
	w := clipWorld(t)
	w.editExits(0, spinClip, `[
		{"op": "set_curve", "property": "position", "value": [[0, 0, 0, 5], [2, 4, 0, 5]]},
		{"op": "set_curve", "property": "position.y", "value": [[0, 0], [0.5, 1], [3, 0]]}]`)
	contains(t, w.run("show", spinClip).stdout, "3 s at", "[0, [0, 0, 5]], [0.5, [1, 1, 5]], [2, [4, 0.39999998, 5]], [3, [4, 0, 5]]")
	// x stops at 2 s, so it must not leave that key with the slope that it came with.
	contains(t, w.read(spinClip), "inSlope: {x: 2, y: -0.4, z: 0}\n        outSlope: {x: 0, y: -0.4, z: 0}")
	w.editExits(0, spinClip, `{"op": "set_curve", "property": "position.y", "value": 7}`)
	contains(t, w.run("show", spinClip).stdout, "2 s at", "[0, [0, 7, 5]], [2, [4, 7, 5]]")
}

func TestSpritesBecomeFramesOfTheSameLength(t *testing.T) {
	w := clipWorld(t)
	w.editExits(0, spinClip, `{"op": "set_curve", "property": "sprite", "value": {"sprites": "Assets/Run.png", "fps": 10}}`)
	contains(t, w.run("show", spinClip).stdout, "0.3 s at 10 fps", "SpriteRenderer m_Sprite: [0, Assets/Run.png > run_0], [0.1, run_1], [0.2, run_2]")
	contains(t, w.read(spinClip), "attribute: 0\n      script: {fileID: 0}\n      typeID: 212\n      customType: 23\n      isPPtrCurve: 1",
		"pptrCurveMapping:\n    - {fileID: 10, guid: 0123456789abcdef0123456789abcdef, type: 3}\n    - {fileID: -11,")
	contains(t, w.editExits(0, spinClip, `{"op": "set", "property": "frameRate", "value": 20}`).stdout, "m_StopTime 0.3 -> 0.25")
	w.editExits(0, spinClip, `{"op": "set_curve", "object": "Icon", "component": "Image", "property": "sprite",
		"value": {"sprites": ["Assets/Run.png > run_2", "run_0"], "fps": 2}}`)
	contains(t, w.run("show", spinClip).stdout, "1 s at 20 fps", "Image m_Sprite: [0, Assets/Run.png > run_2], [0.5, run_0], [0.95, run_0]")
}

func TestRemovingEveryCurveGivesBackTheNewClip(t *testing.T) {
	w := clipWorld(t)
	before := w.read(spinClip)
	var added, removed []string
	for curve, keys := range map[string]string{
		`"property": "eulerAngles"`:                                    `[[0, 0, 0, 0], [3, 0, 0, 90]]`,
		`"object": "A", "property": "m_Sprite"`:                        `[[0, "Assets/Run.png > run_1"], [1, null]]`,
		`"component": "MeshRenderer", "property": "material._Color"`:   `[[0, "#102030"]]`,
		`"component": "RectTransform", "property": "anchoredPosition"`: `[[0, [1, 2]]]`,
	} {
		added = append(added, `{"op": "set_curve", `+curve+`, "value": `+keys+`}`)
		removed = append(removed, `{"op": "set_curve", `+curve+`, "value": null}`)
	}
	w.editExits(0, spinClip, "["+strings.Join(added, ",")+`, {"op": "add_event", "method": "Step", "value": 1}]`)
	contains(t, w.run("show", spinClip).stdout, "MeshRenderer material._Color.a", "RectTransform m_AnchoredPosition.y: [0, 2]")
	w.editExits(0, spinClip, "["+strings.Join(removed, ",")+`, {"op": "remove_event", "method": "Step"}]`)
	equal(t, "the clip", w.read(spinClip), before)
}

func TestACurveThatNoAnimatorHasAnObjectForGivesAWarning(t *testing.T) {
	w := clipWorld(t)
	done := w.editExits(0, spinClip, `[
		{"op": "set_curve", "object": "Glow", "property": "scale", "value": 2},
		{"op": "set_curve", "object": "Coin", "property": "scale", "value": 2},
		{"op": "set_curve", "object": "Glwo", "property": "scale", "value": 2},
		{"op": "set_curve", "object": "Glow", "component": "Light", "property": "range", "value": 2},
		{"op": "new", "file": "Assets/Coin.controller", "as": "controller"},
		{"op": "add_state", "file": "$controller", "name": "Spin", "motion": "Spin"},
		{"op": "new", "file": "Assets/Coin.prefab", "as": "coin"},
		{"op": "create", "name": "Glow", "parent": "$coin"},
		{"op": "add_component", "object": "$coin", "component": "Animator", "value": {"controller": "$controller"}}]`)
	contains(t, done.stderr, "leave Coin out", `Coin has no child "Glwo"`, "Coin/Glow has no Light")
	equal(t, "warnings of curves", strings.Count(done.stderr, "animates nothing"), 3)
}

func TestABadCurveIsRefused(t *testing.T) {
	w := clipWorld(t)
	for fields, cause := range map[string]string{
		`"property": "position", "value": [[0, 1]]`:                                    `"m_LocalPosition.y"`,
		`"property": "position.x", "value": [[1, 1], [1, 2]]`:                          "must rise",
		`"property": "position.x", "value": [[0, "far"]]`:                              "key 1",
		`"property": "position.x", "value": [0, 1]`:                                    "[seconds, value]",
		`"property": "position.x", "value": [[0, 1]], "type": "bouncy"`:                "linear, smooth or constant",
		`"property": "rotation.w", "value": 1`:                                         "Euler angles",
		`"property": "intensity", "value": 1`:                                          `give the "component"`,
		`"component": "Light", "property": "intensty", "value": 1`:                     "m_Intensity",
		`"component": "Lihgt", "property": "intensity", "value": 1`:                    `"Light"`,
		`"component": "Text", "property": "text", "value": 1`:                          "is a string",
		`"property": "sprite", "value": ["Assets/Run.png > run_9"]`:                    "run_0",
		`"property": "sprite", "value": ["Assets/Prefabs/Tank.prefab"]`:                "Sprite",
		`"property": "sprite", "value": {"sprites": "Assets/Run.png", "fps": 0}`:       "above 0",
		`"property": "scale", "value": null`:                                           "no such curve",
		`"file": "Assets/Prefabs/Tank.prefab", "property": "scale", "value": [[0, 1]]`: "no animation clip",
	} {
		contains(t, w.editExits(1, spinClip, `{"op": "set_curve", `+fields+`}`).stderr, cause)
	}
	contains(t, w.editExits(1, spinClip, `{"op": "add_event", "method": "Step"}`).stderr, "time in seconds")
	contains(t, w.editExits(1, spinClip, `{"op": "set", "property": "length", "value": 2}`).stderr, "ends with its last key")
}
