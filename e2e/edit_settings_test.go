package e2e

import (
	"strings"
	"testing"
)

const (
	tagSettings       = "ProjectSettings/TagManager.asset"
	physicsSettings   = "ProjectSettings/DynamicsManager.asset"
	physics2DSettings = "ProjectSettings/Physics2DSettings.asset"
)

const enemyOps = `[
	{"op": "add_tag", "name": "敌人"},
	{"op": "add_tag", "name": "敌人"},
	{"op": "add_layer", "name": "Hero"},
	{"op": "add_layer", "name": "Enemy", "index": 9},
	{"op": "add_sorting_layer", "name": "Back", "index": 0},
	{"op": "set", "object": "Tank", "property": "tag", "value": "敌人"},
	{"op": "set", "object": "Tank", "property": "layer", "value": "Enemy"},
	{"op": "create", "name": "Flag", "as": "flag"},
	{"op": "add_component", "object": "$flag", "component": "SpriteRenderer", "value": {"sortingLayerName": "Back"}}]`

func TestATagOrLayerIsUsedInTheCallThatAddsIt(t *testing.T) {
	w := exampleWorld(t)
	done := w.editExits(0, tankPrefab, enemyOps)
	equal(t, "warnings", done.stderr, "")
	contains(t, done.stdout, "tags[0] added: 敌人", `layers[3] "" -> Hero`, `layers[9] "" -> Enemy`, "m_SortingLayers[0] added: Back\n")
	contains(t, w.read(tagSettings), "--- !u!78 &1\nTagManager:\n  serializedVersion: 3\n  tags:\n  - \"\\u654C\\u4EBA\"\n  layers:\n  - Default\n",
		"  - Hero\n  - Water\n  - UI\n  - \n  - \n  - \n  - Enemy\n"+strings.Repeat("  - \n", 22)+"  m_SortingLayers:\n  - name: Back\n",
		"  - name: Default\n    uniqueID: 0\n    locked: 0\n  m_RenderingLayers:\n  - Default\n")
	equal(t, "a .meta file", w.exists(tagSettings+".meta"), false)
	contains(t, w.run("show", "TagManager").stdout, "[0] 敌人", "[9] Enemy", "[0] Back\n    [1] Default")
	contains(t, w.run("show", tankPrefab, "Tank/Flag").stdout, "m_SortingLayerID: Back")
	contains(t, w.run("check").stdout, "No errors or warnings")

	for op, cause := range map[string]string{
		`{"op": "remove_tag", "name": "敌人"}`:                   tankPrefab + " > Tank;",
		`{"op": "remove_layer", "index": 9}`:                   tankPrefab + " > Tank,",
		`{"op": "remove_sorting_layer", "name": "Back"}`:       tankPrefab + " > Tank/Flag;",
		`{"op": "remove_tag", "name": "Player"}`:               "built into Unity",
		`{"op": "remove_layer", "name": "UI"}`:                 "built into Unity",
		`{"op": "remove_sorting_layer", "name": "Default"}`:    "built into Unity",
		`{"op": "remove_layer", "name": "Enemi"}`:              `did you mean "Enemy"`,
		`{"op": "remove_layer"}`:                               `"name"`,
		`{"op": "add_layer", "name": "Boss", "index": 9}`:      "layer 9 is Enemy; the first free one is 6",
		`{"op": "add_layer", "name": "Enemy", "index": 10}`:    "is layer 9 already",
		`{"op": "add_layer", "name": "Boss", "index": 32}`:     "from 0 to 31",
		`{"op": "add_tag", "name": "Boss "}`:                   "no space at either end",
		`{"op": "add_sorting_layer", "name": "A", "index": 3}`: "from 0 to 2",
	} {
		contains(t, w.editExits(1, tankPrefab, op).stderr, "nothing was changed", cause)
	}
	contains(t, w.editExits(0, "", `{"op": "remove_layer", "name": "Enemy", "force": true}`).stderr, "stay on layer 9")
}

func TestAddingAndRemovingANameRestoresTheSettings(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, "", `{"op": "add_tag", "name": "Player"}`)
	before := "\uFEFF" + strings.ReplaceAll(w.read(tagSettings), "\n", "\r\n")
	w.write(tagSettings, before)
	w.write("Assets/Uses.cs", `class Uses { string tag = "Boss"; }`)
	const ops = `[{"op": "add_tag", "name": "Boss"}, {"op": "add_layer", "name": "Boss", "index": 31}, {"op": "add_sorting_layer", "name": "Boss"}]`
	w.editExits(0, "", ops)
	equal(t, "names", strings.Count(w.read(tagSettings), " Boss\r\n"), 3)

	w.editExits(0, arenaPath, `[{"op": "instantiate", "prefab": "`+tankPrefab+`", "name": "Big"}, {"op": "set", "object": "Big", "property": "tag", "value": "Boss"}]`)
	remove := strings.ReplaceAll(ops, "add_", "remove_")
	contains(t, w.editExits(1, "", remove).stderr, arenaPath+" > Big;")
	contains(t, w.editExits(0, arenaPath, `[{"op": "delete", "object": "Big"},`+remove[1:]).stderr, "Assets/Uses.cs")
	equal(t, "the settings", w.read(tagSettings), before)
}

func TestBeforeUnity2020TheFirstUserLayerIs8(t *testing.T) {
	w := exampleWorld(t)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2019.4.41f2\n")
	contains(t, w.editExits(0, "", `{"op": "add_layer", "name": "Enemy"}`).stdout, "layers[8]")
	lacks(t, w.read(tagSettings), "m_RenderingLayers")
}

func TestCollisionsGoByName(t *testing.T) {
	w := exampleWorld(t)
	done := w.editExits(0, tankPrefab, `[{"op": "add_layer", "name": "Enemy", "index": 8},
		{"op": "set_collision", "layer": "Enemy", "target": "Default | Enemy", "value": false}]`)
	contains(t, done.stdout, "collision of Default with Enemy, Enemy with Enemy on -> off")
	contains(t, done.stderr, "3D physics")
	contains(t, w.read(physicsSettings), "m_Gravity: {x: 0, y: -9.81, z: 0}",
		"Matrix: fffeffff"+strings.Repeat("ffffffff", 7)+"fefeffff"+strings.Repeat("ffffffff", 23)+"\n")
	contains(t, w.run("show", physicsSettings).stdout, "Default does not collide with Enemy\n")

	equal(t, "warnings", w.editExits(0, "", `{"op": "set_collision", "type": "2d", "layer": "8", "target": "Water", "value": false}`).stderr, "")
	contains(t, w.editExits(0, physics2DSettings, `{"op": "set_collision", "layer": "Water", "target": "Everything", "value": true}`).stdout,
		physics2DSettings, "Water with Enemy off -> on")
	contains(t, w.run("show", physics2DSettings).stdout, "all named layers collide")

	contains(t, w.editExits(1, "", `{"op": "set_collision", "layer": "Enemi", "target": "UI", "value": false}`).stderr, `did you mean "Enemy"`)
	contains(t, w.editExits(1, physicsSettings, setOp("", "m_LayerCollisionMatrix.Enemy", "false")).stderr, `"op": "set_collision"`)
	contains(t, w.editExits(0, "", `[{"op": "remove_layer", "name": "Enemy"}, {"op": "add_layer", "name": "Boss", "index": 8}]`).stderr,
		"does not collide with Default")
}

func TestSetMakesMissingSettings(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.editExits(0, physics2DSettings, setOp("", "gravity.y", "-20")).stdout, "m_Gravity.y -9.81 -> -20")
}

func TestTheBuildsScenesGoByName(t *testing.T) {
	w := exampleWorld(t)
	before := w.read(buildSettings)
	w.write("Assets/Menu.unity", w.read(arenaPath))
	w.write("Assets/Menu.unity.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n")

	contains(t, w.editExits(0, "Assets/Menu.unity", `{"op": "add_scene", "index": 0}`).stdout, "m_Scenes[0] added: Assets/Menu.unity\n")
	contains(t, w.read(buildSettings), "m_Scenes:\n  - enabled: 1\n    path: Assets/Menu.unity\n    guid: 0123456789abcdef0123456789abcdef\n  - enabled")
	contains(t, w.editExits(0, "", `{"op": "add_scene", "name": "menu"}`).stdout, "No changes")
	contains(t, w.editExits(0, "", `{"op": "add_scene", "file": "Assets\\Menu.unity", "value": false}`).stdout, "-> Assets/Menu.unity (disabled)")
	contains(t, w.run("show", buildSettings).stdout, "[0] Assets/Menu.unity (disabled)", "[1] "+arenaPath+" (build index 0)")
	w.editExits(0, "", `{"op": "add_scene", "name": "Arena", "index": 0}`)
	contains(t, w.run("show", buildSettings).stdout, "[0] "+arenaPath, "[1] Assets/Menu.unity")

	contains(t, w.editExits(1, tankPrefab, `{"op": "add_scene"}`).stderr, "is no scene")
	contains(t, w.editExits(1, "", `{"op": "add_scene", "name": "Assets/Menus.unity"}`).stderr, "Assets/Menu.unity")
	contains(t, w.editExits(1, "", `{"op": "remove_scene", "name": "End"}`).stderr, "does not list End")
	w.editExits(0, "", `{"op": "remove_scene", "name": "Menu"}`)
	equal(t, "the settings", w.read(buildSettings), before)
}
