package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const hornScript = `using UnityEngine; using UnityEngine.Serialization;
enum Note : byte { A, B }
[System.Serializable] class Tuning { public string label; public float pitch = 440; }
[System.Serializable] class Words { public string x, y; }
class Horn : MonoBehaviour {
	public Note[] notes; public int[] beats; public byte volume; public KeyCode key; public Tuning tuning; public Words[] words;
	public Color tint = Random.ColorHSV(), glow = Color.white; public GameObject owner; public Collider body; public Texture sky; public UnityEditor.SceneAsset level;
	[FormerlySerializedAs("offset")] public Vector3 shift;
	public int ` + "\xcd\xe6\xbc\xd2" + `;
}`

// hornWorld has a Horn, with none of its fields written, on the tank's prefab.
func hornWorld(t *testing.T) *world {
	w := exampleWorld(t)
	for name, meta := range map[string]string{
		"Horn.cs":  "1a2b3c4d5e6f708192a3b4c5d6e7f801\n",
		"Sky.png":  "1a2b3c4d5e6f708192a3b4c5d6e7f802\nTextureImporter:\n  textureShape: 2\n",
		"Icon.png": "1a2b3c4d5e6f708192a3b4c5d6e7f803\nTextureImporter:\n  spriteMode: 1\n  textureType: 8\n",
	} {
		w.write("Assets/"+name, "\x00")
		w.write("Assets/"+name+".meta", "fileFormatVersion: 2\nguid: "+meta)
	}
	w.write("Assets/Horn.cs", hornScript)
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Horn"}`)
	return w
}

func setHorn(object, property, value string) string {
	return `{"op":"set","object":"` + object + `","component":"Horn","property":"` + property + `","value":` + value + `}`
}

func TestEditWritesValuesAsTheirScriptDeclaresThem(t *testing.T) {
	w := hornWorld(t)
	for _, c := range [][3]string{
		{"notes", `[1,0,1]`, "  notes: 010001\n"},
		{"玩家", `2`, `  "\u73A9\u5BB6": 2`},
		{"玩家", `3`, "010001\n" + `  "\u73A9\u5BB6": 3`},
		{"words", `[{"x":"a, b","y":"}"}]`, "  - x: a, b\n    y: '}'\n"},
		{"sky", `"Assets/Sky.png"`, "sky: {fileID: 8900000,"},
		{"tuning.label", `"A"`, "  tuning:\n    label: A\n  words:"},
	} {
		w.editExits(0, tankPrefab, setHorn("Tank", c[0], c[1]))
		contains(t, w.read(tankPrefab), c[2])
	}
	w.editExits(0, arena, setHorn("Player", "level", `"`+arena+`"`))
	contains(t, w.read(arena), "{fileID: 102900000,")
}

func TestEditKeepsThePartsOfAFieldThatItDoesNotSet(t *testing.T) {
	w := hornWorld(t)
	contains(t, w.editExits(1, tankPrefab, setHorn("Tank", "tint.r", "0")).stderr, "give tint.g too")
	w.editExits(0, tankPrefab, setHorn("Tank", "glow.r", "0"))
	contains(t, w.read(tankPrefab), "glow: {r: 0, g: 1, b: 1, a: 1}")
	w.editExits(0, arena, "["+setHorn("Player", "tint.g", "0")+","+setHorn("Player", "tint.r", "0")+"]")
	contains(t, w.read(arena), "propertyPath: tint.g", "propertyPath: tint.r")
	lacks(t, w.read(arena), "tint.a")

	w.editExits(0, tankPrefab, setHorn("Tank", "shift", "[1,2,3]"))
	w.write(tankPrefab, strings.Replace(w.read(tankPrefab), "shift:", "offset:", 1))
	w.editExits(0, tankPrefab, setHorn("Tank", "shift.x", "9"))
	contains(t, w.read(tankPrefab), "shift: {x: 9, y: 2, z: 3}")
}

func TestEditRefusesWhatUnityWouldMisread(t *testing.T) {
	w := hornWorld(t)
	w.asset("Assets/Blank.cs", "", "")
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "2.0.0"}}`)
	w.editExits(0, arena, `[{"op":"create","name":"UI","component":"RectTransform"},{"op":"add_component","object":"UI","component":"Horn"},`+
		`{"op":"add_component","object":"UI","component":"Image","value":{"m_Type":0}},`+
		`{"op":"add_component","object":"UI","component":"Blank","value":{"mode":0,"icon":null}}]`)
	const listen = `{"op":"add_listener","object":"RepairPad","component":"TriggerZone","property":"onEnter",`
	for op, reason := range map[string]string{
		setHorn("UI", "owner", `"Player (Rigidbody)"`):                                       "takes a GameObject",
		setHorn("UI", "owner", `"Assets/Materials/Olive.mat"`):                               "takes a GameObject",
		setHorn("UI", "body", `"Player (GameObject)"`):                                       "takes a Collider",
		setHorn("UI", "sky", `"built-in Cube"`):                                              "is a Mesh",
		setHorn("UI", "volume", `300`):                                                       "from 0 to 255",
		setHorn("UI", "key", `"Spaec"`):                                                      `did you mean "Space"`,
		`{"op":"revert","object":"Player","component":"Transform","property":"m_RootOrder"}`: "use reparent",
		setHorn("UI", "beats", `5`):                                                          "takes a list",
		setHorn("UI", "notes", `[256]`):                                                      "from 0 to 255, not 256",

		`{"op":"set","object":"Player","property":"m_Layer","value":1.5}`:                                  "from 0 to 31",
		`{"op":"set","object":"Ground","component":"Transform","property":"m_LocalRotation.y","value":90}`: "not degrees",
		`{"op":"set","object":"UI","component":"Blank","property":"mode","value":"Sliced"}`:                "takes a number",
		`{"op":"set","object":"UI","component":"Blank","property":"icon","value":"Assets/Icon.png"}`:       "#21300000",
		`{"op":"delete","object":"Player/Turret/Muzzle"}`:                                                  "still used by Player/Turret/Turret muzzle",
		`{"op":"add_component","object":"Ground","component":"TankStats","from":"` + lightTank + `"}`:      "no component",
		`{"op":"add_component","object":"Ground","component":"SpriteRenderer"}`:                            "already has a MeshFilter",
		`{"op":"add_component","object":"UI","component":"Text"}`:                                          "already has an Image",
		listen + `"target":"Player","method":"Tank.SetActive","value":true}`:                               "no public method",
		listen + `"target":"Ground","method":"set_enabled","value":true}`:                                  "no public method",
		listen + `"target":"UI","method":"Blank.set_material","value":"Assets/Materials/Olive.mat"}`:       "is unknown",
	} {
		contains(t, w.editExits(1, arena, op).stderr, reason)
	}
	const setMode = `{"op":"set","object":"UI","component":"Blank","property":"mode","value":`
	contains(t, w.editExits(1, arena, setMode+`"Space"}`).stderr, `{"text": "Space"}`)
	w.editExits(0, arena, setMode+`{"text":"Space"}}`)
	w.editExits(0, arena, listen+`"target":"UI","method":"Image.set_fillAmount","value":1}`)
	contains(t, w.read(arena), "m_MethodName: set_fillAmount\n        m_Mode: 4\n")
}

func TestEditFindsTheProjectOfItsFile(t *testing.T) {
	w, other := exampleWorld(t), filepath.Join(t.TempDir(), "Other")
	must(t, os.CopyFS(other, os.DirFS(w.dir)))
	w.editExits(0, filepath.Join(other, tankPrefab), `{"op":"create","name":"Flag"}`)
	contains(t, w.run("-C", other, "show", tankPrefab).stdout, "Flag")
	lacks(t, w.read(tankPrefab), "m_Name: Flag")
}

func TestAMaterialsPropertyGoesByNameInEachOfUnitysLayouts(t *testing.T) {
	const color = "{r: 1, g: 0, b: 0, a: 1}"
	w := exampleWorld(t)
	for name, colors := range map[string]string{
		"Now.mat":     "    - _Color: " + color,
		"Unity55.mat": "    - first:\n        name: _Color\n      second: " + color,
		"Unity50.mat": "      data:\n        first:\n          name: _Rim\n        second: {r: 0, g: 0, b: 0, a: 0}\n" +
			"      data:\n        first:\n          name: _Color\n        second: " + color,
	} {
		file, text := "Assets/"+name, assetStart+"--- !u!21 &2100000\nMaterial:\n  m_SavedProperties:\n    m_Colors:\n"+colors+"\n"
		w.write(file, text)
		contains(t, w.run("show", file, "--property", "_Color").stdout, "_Color: #FF0000")
		contains(t, w.editExits(0, file, `{"op": "set", "property": "_Color.g", "value": 0.5}`).stdout, "_Color.g 0 -> 0.5")
		equal(t, name, w.read(file), strings.Replace(text, color, "{r: 1, g: 0.5, b: 0, a: 1}", 1))
	}
}

func TestAListenerNamesTheAssemblyThatCompileWould(t *testing.T) {
	for folder, assembly := range map[string]string{
		"Assets/Game":                "Assembly-CSharp",
		"Assets/plugins":             "Assembly-CSharp-firstpass",
		"Assets/Pro Standard Assets": "Assembly-CSharp-firstpass",
	} {
		t.Run(folder, func(t *testing.T) {
			w := exampleWorld(t)
			w.run("mv", "Assets/Scripts/Tank.cs", folder+"/")
			w.editExits(0, arena, `{"op": "add_listener", "object": "RepairPad", "component": "TriggerZone", "property": "onEnter",
				"target": "Player", "method": "Tank.Repair", "value": 5}`)
			contains(t, w.read(arena), "m_TargetAssemblyTypeName: Arena.Tank, "+assembly+"\n")
		})
	}
}
