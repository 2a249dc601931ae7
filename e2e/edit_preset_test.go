package e2e

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

const (
	menuScene    = "Assets/Menu.unity"
	nativeHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
)

// uiWorld is the example with uGUI, and any other packages.
func uiWorld(t *testing.T, packages ...string) *world {
	w := exampleWorld(t)
	w.write("Packages/manifest.json", `{"dependencies": {"`+strings.Join(append(packages, "com.unity.ugui"), `": "1.0.0", "`)+`": "1.0.0"}}`)
	return w
}

// hierarchyOf has a line for each object: its path, and its components after the Transform.
func (w *world) hierarchyOf(file string) string {
	w.t.Helper()
	var shown struct {
		Objects []struct {
			Path       string
			Components []struct{ Type string }
		}
	}
	must(w.t, json.Unmarshal([]byte(w.exits(0, "show", file, "--json").stdout), &shown))
	var lines string
	for _, o := range shown.Objects {
		lines += o.Path + ":"
		for _, c := range o.Components[1:] {
			lines += " " + c.Type
		}
		lines += "\n"
	}
	return lines
}

func TestANewSceneIsWrittenAsItsVersionWould(t *testing.T) {
	for version, c := range map[string]struct{ has, hasNot []string }{
		"2019.4.41f2": {[]string{"serializedVersion: 11", "m_UseShadowmask: 1", "m_RootOrder: 1"}, []string{"SceneRoots", "m_LightingSettings"}},
		"2022.3.16f1": {[]string{"serializedVersion: 12\n  m_GIWorkflowMode: 1", "&9223372036854775807\nSceneRoots:"}, []string{"m_RootOrder"}},
		"6000.0.32f1": {[]string{"serializedVersion: 13\n  m_BakeOnSceneLoad: 0", "m_LightingDataAsset: {fileID: 20201", "SceneRoots:"}, []string{"m_FinalGather"}},
	} {
		t.Run(version, func(t *testing.T) {
			w := exampleWorld(t)
			w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: "+version+"\n")
			equal(t, "warnings", w.editExits(0, menuScene, `{"op": "new", "preset": "3D"}`).stderr, "")
			equal(t, version, w.hierarchyOf(menuScene), "Main Camera: Camera AudioListener\nDirectional Light: Light\n")
			text := w.read(menuScene)
			contains(t, text, append(c.has, "--- !u!29 &1\n", "--- !u!104 &2\n", "--- !u!157 &3\n", "--- !u!196 &4\n", "m_TagString: MainCamera",
				"m_SkyboxMaterial: {fileID: 10304", "m_LocalEulerAnglesHint: {x: 50, y: -30, z: 0}")...)
			lacks(t, text, c.hasNot...)
			contains(t, w.read(menuScene+".meta"), "DefaultImporter:")
			contains(t, w.run("check").stdout, "No errors or warnings")
		})
	}
}

func TestANewSceneWithNoCameraSaysSoOnce(t *testing.T) {
	w := exampleWorld(t)
	warnings := w.editExits(0, menuScene, `[{"op": "new"}, {"op": "create", "preset": "cube"}, {"op": "create", "preset": "3D Object/Cube"}]`).stderr
	equal(t, "warnings", strings.Count(warnings, "has no Camera"), 1)
	equal(t, "objects", w.hierarchyOf(menuScene), "Cube: MeshFilter MeshRenderer BoxCollider\nCube (1): MeshFilter MeshRenderer BoxCollider\n")
	equal(t, "a later edit", w.editExits(0, menuScene, `{"op": "create", "name": "A"}`).stderr, "")

	equal(t, "with a camera in a prefab", w.editExits(0, "Assets/B.unity", `[{"op": "new"}, {"op": "new", "file": "Assets/Rig.prefab", "as": "rig"},
		{"op": "instantiate", "prefab": "$rig"}, {"op": "create", "parent": "$rig", "preset": "Camera"}]`).stderr, "")
	equal(t, "in 2D", w.editExits(0, "Assets/C.unity", `{"op": "new", "preset": "2d"}`).stderr, "")
	contains(t, w.read("Assets/C.unity"), "orthographic: 1", "m_SkyboxMaterial: {fileID: 0}")
}

func TestAPrimitiveHasItsPipelinesMaterial(t *testing.T) {
	for script, material := range map[string]string{
		"":                                 "{fileID: 10303, guid: 0000000000000000f000000000000000, type: 0}",
		"bf2edee5c58d82540a51f03df9d42094": "{fileID: 2100000, guid: 31321ba15b8f8eb4c954353edc038b1d, type: 2}",
		"0cf1dab834d4ec34195b920ea7bbf9ec": "{fileID: 2100000, guid: 73c176f402d2c2f4d929aa5da7585d17, type: 2}",
	} {
		t.Run(script, func(t *testing.T) {
			w := uiWorld(t)
			if script != "" {
				w.write("Assets/Pipeline.asset", nativeHeader+"  m_Script: {fileID: 11500000, guid: "+script+", type: 3}\n")
				w.write("Assets/Pipeline.asset.meta", "fileFormatVersion: 2\nguid: 11111111111111111111111111111111\n")
				w.write("ProjectSettings/GraphicsSettings.asset", nativeHeader+"  m_CustomRenderPipeline: {fileID: 11400000, guid: 11111111111111111111111111111111, type: 2}\n")
			}
			w.editExits(0, "Assets/Pill.prefab", `{"op": "new", "preset": "Capsule", "value": {"scale": [1, 2, 1], "isTrigger": true, "tag": "Player"}}`)
			contains(t, w.read("Assets/Pill.prefab"), "m_Name: Pill", "- "+material, "m_Mesh: {fileID: 10208,", "m_Height: 2", "m_IsTrigger: 1",
				"m_LocalScale: {x: 1, y: 2, z: 1}", "m_TagString: Player")
		})
	}
}

func TestAPrimitiveTakesAMaterialByItsLabel(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `[{"op": "new", "file": "Assets/Red.mat", "shader": "Standard", "as": "red"},
		{"op": "create", "preset": "Cube", "name": "Crate", "value": {"material": "$red"}}]`)
	contains(t, w.run("show", arenaPath, "Crate").stdout, "Assets/Red.mat")
}

func TestControlsGetOneCanvasAndOneEventSystem(t *testing.T) {
	w := uiWorld(t)
	done := w.editExits(0, menuScene, `[{"op": "new", "preset": "2D"},
		{"op": "create", "preset": "UI/Button", "name": "Play", "as": "play", "value": {"text": "开始", "position": [0, 40, 0], "size": [200, 50], "fontSize": 20}},
		{"op": "set", "object": "$play/Text", "property": "color", "value": "#FF0000"},
		{"op": "create", "preset": "panel", "index": 0, "as": "panel"},
		{"op": "create", "name": "Row", "parent": "$panel"},
		{"op": "create", "preset": "Raw Image", "parent": "$panel/Row"},
		{"op": "create", "preset": "UI/Canvas", "name": "HUD"},
		{"op": "create", "preset": "UI/Event System"}]`)
	equal(t, "warnings", done.stderr, "warning: operation 8 (create): the scene has an EventSystem on EventSystem, and may have only one, so that was taken\n")
	equal(t, "objects", w.hierarchyOf(menuScene), `Main Camera: Camera AudioListener
Canvas: Canvas CanvasScaler GraphicRaycaster
Canvas/Panel: CanvasRenderer Image
Canvas/Panel/Row:
Canvas/Panel/Row/RawImage: CanvasRenderer RawImage
Canvas/Play: CanvasRenderer Image Button
Canvas/Play/Text (Legacy): CanvasRenderer Text
EventSystem: EventSystem StandaloneInputModule
HUD: Canvas CanvasScaler GraphicRaycaster
`)
	text := w.read(menuScene)
	equal(t, "objects in the UI layer", strings.Count(text, "m_Layer: 5"), 7)
	equal(t, "RectTransforms", strings.Count(text, "\nRectTransform:"), 7)
	contains(t, text, `m_Text: "\u5F00\u59CB"`, "m_AnchoredPosition: {x: 0, y: 40}\n  m_SizeDelta: {x: 200, y: 50}", "m_FontSize: 20", "m_Color: {r: 1, g: 0, b: 0, a: 1}")
	contains(t, w.run("show", menuScene, "Play").stdout, "m_TargetGraphic: Canvas/Play (Image)", "built-in UISprite")
}

func TestAControlInAPrefabGetsACanvasOnlyUnderAPlainRoot(t *testing.T) {
	w := uiWorld(t)
	w.editExits(0, "Assets/Card.prefab", `[{"op": "new", "preset": "UI/Panel"}, {"op": "create", "preset": "UI/Image"}]`)
	equal(t, "a piece of UI", w.hierarchyOf("Assets/Card.prefab"), "Card: CanvasRenderer Image\nCard/Image: CanvasRenderer Image\n")
	w.editExits(0, "Assets/Sign.prefab", `[{"op": "new"}, {"op": "create", "preset": "UI/Image"}, {"op": "create", "preset": "UI/Image"}]`)
	equal(t, "a plain root", w.hierarchyOf("Assets/Sign.prefab"),
		"Sign:\nSign/Canvas: Canvas CanvasScaler GraphicRaycaster\nSign/Canvas/Image: CanvasRenderer Image\nSign/Canvas/Image (1): CanvasRenderer Image\n")

	w.editExits(0, arenaPath, `[{"op": "create", "preset": "Canvas", "name": "Bar", "parent": "Player", "value": {"renderMode": "WorldSpace"}}, {"op": "create", "preset": "Image"}]`)
	contains(t, w.hierarchyOf(arenaPath), "\nCanvas/Image:")
}

func TestTextAndInputFollowTheProject(t *testing.T) {
	w := uiWorld(t, "com.unity.inputsystem")
	w.write("ProjectSettings/ProjectSettings.asset", nativeHeader+"  activeInputHandler: 1\n")
	w.write("Assets/Resources/TMP Settings.asset", nativeHeader+"  m_defaultFontAsset: {fileID: 11400000, guid: 8f586378b4e144a9851e7b34d9b748ee, type: 2}\n")
	w.editExits(0, menuScene, `[{"op": "new", "preset": "2D"}, {"op": "create", "preset": "Button", "as": "b"}, {"op": "create", "preset": "UI/Legacy/Text"},
		{"op": "set", "object": "$b/Text", "property": "text", "value": "Quit"},
		{"op": "set", "object": "$b/Text", "property": "color", "value": "#FF0000"},
		{"op": "create", "preset": "Text", "value": {"color": "#0000FF", "alignment": "TopRight"}}]`)
	contains(t, w.hierarchyOf(menuScene), "Canvas/Button/Text (TMP): CanvasRenderer TextMeshProUGUI\n", "Canvas/Text (Legacy): CanvasRenderer Text\n",
		"EventSystem: EventSystem InputSystemUIInputModule\n")
	contains(t, w.read(menuScene), "m_text: Quit", "m_fontAsset: {fileID: 11400000, guid: 8f586378b4e144a9851e7b34d9b748ee", "m_fontSize: 24",
		"m_fontColor: {r: 1, g: 0, b: 0, a: 1}", "m_fontColor: {r: 0, g: 0, b: 1, a: 1}", "m_textAlignment: 260")
}

func TestAValueReachesAControlsParts(t *testing.T) {
	w := uiWorld(t)
	for i, c := range []struct{ preset, value, want string }{
		{"Toggle", `{"label": "Mute", "isOn": false}`, `m_Text: Mute(.|\n)*m_IsOn: 0|m_IsOn: 0(.|\n)*m_Text: Mute`},
		{"Input Field", `{"placeholder": "Name"}`, `m_Text: Name`},
		{"Slider", `{"maxValue": 100, "Fill": {"color": "#00FF00"}}`, `m_Color: \{r: 0, g: 1, b: 0, a: 1\}`},
		{"Dropdown", `{"options": ["Easy", "Hard"]}`, `- m_Text: Easy\n.*\n +- m_Text: Hard\n.*\n  m_OnValueChanged`},
		{"Scrollbar", `{"size": 0.5, "width": 300}`, `m_SizeDelta: \{x: 300, y: 20\}(.|\n)*m_Size: 0.5`},
		{"Particle System", `{"loop": false}`, `looping: 0(.|\n)*\nParticleSystemRenderer:(.|\n)*- \{fileID: 10308,`},
		{"Cube", `{"BoxCollider": {"size": [2, 2, 2]}}`, `m_Size: \{x: 2, y: 2, z: 2\}`},
	} {
		file := "Assets/" + string(rune('A'+i)) + ".prefab"
		equal(t, c.preset, w.editExits(0, file, `{"op": "new", "preset": "`+c.preset+`", "value": `+c.value+`}`).stderr, "")
		if !regexp.MustCompile(c.want).MatchString(w.read(file)) {
			t.Errorf("%s with %s lacks %s", c.preset, c.value, c.want)
		}
	}
	contains(t, w.editExits(0, arenaPath, `{"op": "create", "preset": "Cube", "value": {"size": [2, 2, 2]}}`).stderr, `"scale" sizes the object`)
}

func TestAWrongPresetNamesTheCause(t *testing.T) {
	w := exampleWorld(t)
	for op, cause := range map[string]string{
		`{"op": "create"}`:                                                  `or a "preset"`,
		`{"op": "create", "preset": "UI/Buton"}`:                            "UI/Button",
		`{"op": "create", "preset": "Terrain"}`:                             "3D/Cube",
		`{"op": "create", "preset": "2D/Capsule"}`:                          "no preset",
		`{"op": "create", "preset": "2D Object/Sprites/Square"}`:            "com.unity.2d.sprite",
		`{"op": "create", "preset": "UI/Button"}`:                           "com.unity.ugui",
		`{"op": "create", "preset": "Cube", "value": "red"}`:                "an object of properties",
		`{"op": "create", "preset": "Cube", "value": {"postion": [0,1,0]}}`: "osition",
		`{"op": "create", "preset": "Cube", "value": {"color": "#FF0000"}}`: `its "material"`,
		`{"op": "create", "preset": "Cube", "value": {"Rigidbody": {}}}`:    "add_component",
		`{"op": "create", "name": "A", "component": "Camera"}`:              "add_component",
		`{"op": "new", "file": "Assets/A.unity", "preset": "Cube"}`:         `use "3D"`,
	} {
		contains(t, w.editExits(1, arenaPath, op).stderr, cause)
	}
}
