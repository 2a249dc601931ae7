package e2e

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

const (
	buildSettings = "ProjectSettings/EditorBuildSettings.asset"
	rigScript     = `using System.Collections.Generic; using UnityEngine; using UnityEngine.UI; using UnityEngine.AddressableAssets;
[System.Flags] public enum Damage { None = 0, Fire = 1, Ice = 2, Acid = 4 }
[System.Serializable] public class Wave { public string label; public int count = 3; public GameObject boss; public List<string> tags; }
public class Rig : MonoBehaviour {
	public Rect area; public Color32 ink; public Bounds box; public AnimationCurve curve; public AssetReference prefab;
	public Dictionary<string, int> scores; public int[,] grid; float secret;
	public Button button; public Vector3Int cell; public float gain = 0.5f; public Quaternion turn;
	public List<Wave> waves; public int spread; public Damage damage; public KeyCode key; public LayerMask hits; public Sprite icon;
}`
)

// asset writes a file and its .meta, and returns its GUID.
func (w *world) asset(path, content, importer string) string {
	guid := fmt.Sprintf("%.16x", sha256.Sum256([]byte(path)))
	w.write(path, content)
	w.write(path+".meta", "fileFormatVersion: 2\nguid: "+guid+"\n"+importer)
	return guid
}

// rigWorld has a Rig, with none of its fields written, on the tank's prefab.
func rigWorld(t *testing.T) *world {
	w := exampleWorld(t)
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "2.0.0"}}`)
	w.asset("Assets/Rig.cs", rigScript, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Rig"}`)
	return w
}

func setOp(component, property, value string) string {
	return fmt.Sprintf(`{"op":"set","component":%q,"property":%q,"value":%s}`, component, property, value)
}

func batch(ops ...string) string { return "[" + strings.Join(ops, ",") + "]" }

func TestANewListenerBorrowsNoOthers(t *testing.T) {
	w := rigWorld(t)
	w.asset("Assets/Blank.cs", "", "")
	for _, class := range []string{"Button", "Blank"} {
		add := `{"op":"create","name":"%s%s","component":"RectTransform"},{"op":"add_component","object":"%[1]s%[2]s","component":"%[1]s"%[3]s},` +
			`{"op":"add_listener","object":"%[1]s%[2]s","component":"%[1]s","property":"m_OnClick","target":"%[4]s","method":"SetActive","value":false}`
		w.editExits(0, arena, batch(fmt.Sprintf(add, class, "Old", `,"value":{"m_OnClick":{"m_PersistentCalls":{"m_Calls":[]}}}`, "Ground")))
		w.editExits(0, arena, batch(fmt.Sprintf(add, class, "New", "", "Wave1")))
		shown := w.run("show", arena, class+"New").stdout
		contains(t, shown, "[0] GameObject.SetActive(false) on Wave1\n")
		lacks(t, shown, "[1]")
	}
}

func TestASceneInTheBuildSettingsHasItsOwnGUID(t *testing.T) {
	w := exampleWorld(t)
	menu, end := w.asset("Assets/Menu.unity", assetStart, ""), w.asset("Assets/End.unity", assetStart, "")
	w.editExits(0, buildSettings, setOp("", "m_Scenes[1]", `{"enabled":true,"path":"Assets/Menu.unity"}`))
	contains(t, w.read(buildSettings), "path: Assets/Menu.unity\n    guid: "+menu)
	w.editExits(0, buildSettings, setOp("", "m_Scenes[1].path", `"Assets/End.unity"`))
	contains(t, w.read(buildSettings), "path: Assets/End.unity\n    guid: "+end)
	w.editExits(0, buildSettings, setOp("", "m_Scenes", `[{"path":"Assets/Menu.unity"}]`))
	contains(t, w.read(buildSettings), "m_Scenes:\n  - enabled: 1\n    path: Assets/Menu.unity\n    guid: "+menu+"\n  m_")
	contains(t, w.editExits(1, buildSettings, setOp("", "m_Scenes[1]", `{"path":"Assets/Gone.unity"}`)).stderr, "Assets/Gone.unity")
	contains(t, w.editExits(1, buildSettings, setOp("", "m_Scenes[1]", `{"path":"Assets/End.unity","guid":"`+menu+`"}`)).stderr, "is not the GUID")
}

func TestAListItemTakesItsTypesDefaults(t *testing.T) {
	w := rigWorld(t)
	const first, fresh = "{label: A, count: 9, boss: Tank, tags: [x]}", "count: 3, boss: None, tags: []}\n"
	waves := func(file, object string) (shown string) {
		for i := range 4 {
			shown += w.run("show", file, object, "--property", fmt.Sprintf("waves[%d]", i)).stdout
		}
		return shown
	}
	w.editExits(0, tankPrefab, batch(setOp("Rig", "waves", `["`+first+`"]`), setOp("Rig", "waves.Array.size", "2"),
		setOp("Rig", "waves[2]", `{"label":"B"}`), setOp("Rig", "waves[3].label", `"C"`)))
	contains(t, waves(tankPrefab, "Tank"), "waves[1]: "+first, "{label: B, "+fresh, "{label: C, "+fresh)
	w.editExits(0, arena, `{"op":"set","object":"Player","property":"waves","value":[{"label":"D"},{"label":"E","count":1},{"label":"F"},{}]}`)
	contains(t, waves(arena, "Player"), "{label: D, "+fresh, "{label: F, "+fresh)

	// With no script, Unity supplies what is left out.
	w.write("Assets/Rig.cs", "")
	w.editExits(0, tankPrefab, batch(setOp("Rig", "waves.Array.size", "1"), setOp("Rig", "waves[1]", `{"label":"G"}`)))
	contains(t, w.read(tankPrefab), "    - x\n  - label: G\n---")
}

func TestNewStructsAreInUnitysFormAndOrder(t *testing.T) {
	w := rigWorld(t)
	guid := w.asset("Assets/Level.txt", "", "")
	w.editExits(0, tankPrefab, batch(setOp("Rig", "prefab", `"Assets/Level.txt"`), setOp("Rig", "ink", `[255,0,0,255]`),
		setOp("Rig", "curve", `[{"time":1,"value":2}]`), setOp("Rig", "area", "[0,0,1,1]"), setOp("Rig", "box", `{"center":[1,2,3]}`)))
	contains(t, w.read(tankPrefab), `
  area:
    serializedVersion: 2
    x: 0
    y: 0
    width: 1
    height: 1
  ink:
    serializedVersion: 2
    rgba: 4278190335
  box:
    m_Center: {x: 1, y: 2, z: 3}
    m_Extent: {x: 0, y: 0, z: 0}
  curve:
    serializedVersion: 2
    m_Curve:
    - serializedVersion: 3
      time: 1
      value: 2
      inSlope: 0
      outSlope: 0
      tangentMode: 0
      weightedMode: 0
      inWeight: 0
      outWeight: 0
    m_PreInfinity: 2
    m_PostInfinity: 2
    m_RotationOrder: 4
  prefab:
    m_AssetGUID: `+guid+"\n    m_SubObjectName: \n")
}

func TestAValueOfTheWrongTypeIsRefusedWithTheType(t *testing.T) {
	w := rigWorld(t)
	before := w.read(tankPrefab)
	for op, reason := range map[string]string{
		setOp("Rig", "scores", `{"a":1}`):                                  "Dictionary",
		setOp("Rig", "grid", `[[1]]`):                                      "int[,]",
		setOp("", "secret", `1`):                                           "no [SerializeField]",
		setOp("Rig", "button", `"Tank (BoxCollider)"`):                     "takes a Button",
		setOp("BoxCollider", "m_Material", `"Assets/Materials/Olive.mat"`): "takes a PhysicsMaterial",
		setOp("MeshFilter", "mesh", `{"fileID":7105833751652534088}`):      "takes a Mesh",
		setOp("Rig", "cell", `[1.5,0,0]`):                                  "Vector3Int",
		setOp("Rig", "gain", `"NaN"`):                                      "(float) takes a number",
		setOp("Rig", "gain", `1e39`):                                       "(float) takes a number",
		setOp("Rig", "turn", `[0,0,0,0]`):                                  "(Quaternion) can't be all zero",
		setOp("Transform", "m_LocalRotation.w", `0`):                       "(Quaternion) can't be all zero",
		setOp("Rig", "curve", `5`):                                         "(AnimationCurve)",
		setOp("Rig", "box", `[0,0,1,1]`):                                   "(Bounds)",
		setOp("Rig", "ink", `[0.5,0,0,1]`):                                 "(Color32)",
		setOp("Rig", "prefab", `"Assets/Gone.prefab"`):                     "(AssetReference)",
	} {
		contains(t, w.editExits(1, tankPrefab, op).stderr, reason)
	}
	equal(t, "the prefab", w.read(tankPrefab), before)
	w.editExits(0, tankPrefab, batch(setOp("Transform", "m_LocalRotation.w", "0"), setOp("Transform", "m_LocalRotation.y", "1")))
}

func TestNestedClassesAreResolvedInScope(t *testing.T) {
	w := exampleWorld(t)
	for class, field := range map[string]string{"Alpha": "int size", "Beta": "string title"} {
		w.asset("Assets/"+class+".cs", "class "+class+" : UnityEngine.MonoBehaviour { [System.Serializable] public class Settings { public "+field+"; } public Settings settings; }", "")
	}
	w.editExits(0, tankPrefab, `[{"op":"add_component","component":"Alpha","value":{"settings":{"size":2}}},`+
		`{"op":"add_component","component":"Beta","value":{"settings":{"title":"B"}}}]`)
	contains(t, w.editExits(1, tankPrefab, setOp("Beta", "settings.size", "1")).stderr, `no property "size"`)
	contains(t, w.editExits(1, tankPrefab, setOp("Alpha", "settings.title", "1")).stderr, `no property "title"`)
}

func TestTheScriptDecidesOverAStaleValue(t *testing.T) {
	w := rigWorld(t)
	w.editExits(0, tankPrefab, setOp("Rig", "spread", "7"))
	for _, c := range [][3]string{
		{"Vector2", "[1,2]", "spread: {x: 1, y: 2}\n"},
		{"Vector3", `{"z":3}`, "spread: {x: 1, y: 2, z: 3}\n"},
		{"Color", `"#FF0000"`, "spread: {r: 1, g: 0, b: 0, a: 1}\n"},
		{"string[]", `["a"]`, "spread:\n  - a\n"},
		{"Transform", `"Tank"`, "spread: {fileID: 6555669930965521339}\n"},
		{"string", `"wide"`, "spread: wide\n"},
	} {
		w.write("Assets/Rig.cs", strings.Replace(rigScript, "int spread", c[0]+" spread", 1))
		w.editExits(0, tankPrefab, setOp("Rig", "spread", c[1]))
		contains(t, w.read(tankPrefab), c[2])
	}
}

func TestWhatUnityCannotAttachIsRefused(t *testing.T) {
	w := exampleWorld(t)
	for path, source := range map[string]string{
		"Panel": "class Panel : EditorWindow {}", "Pool": "class Pool<T> : MonoBehaviour {}", "Editor/Probe": "class Probe : MonoBehaviour {}",
		"Solo": "[DisallowMultipleComponent] class Solo : MonoBehaviour {}", "Duo": "class Duo : Solo {}", "Light": "class Light : MonoBehaviour {}",
	} {
		w.asset("Assets/"+path+".cs", "using UnityEngine; using UnityEditor; "+source, "")
	}
	add := func(class string) string { return `{"op":"add_component","component":"` + class + `"}` }
	contains(t, w.editExits(0, tankPrefab, batch(add("Solo"), add("Light"), add("UnityEngine.Light"))).stderr, "taken as the script Assets/Light.cs")
	contains(t, w.read(tankPrefab), "\nLight:\n")
	for class, reason := range map[string]string{
		"Panel": "EditorWindow", "Pool": "is generic", "Probe": "is an Editor script", "Solo": "only one Solo", "Duo": "only one Solo",
		"BoxCollider2D": "allows no BoxCollider2D", "Collider": "abstract", "Material": "no component",
	} {
		contains(t, w.editExits(1, tankPrefab, add(class)).stderr, reason)
	}
}
