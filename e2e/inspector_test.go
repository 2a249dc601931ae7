package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

// namedWorld is a rigWorld with layers, sorting layers and a sprite sheet.
func namedWorld(t *testing.T, replies ...reply) *world {
	w := rigWorld(t)
	w.script(replies...)
	w.write("ProjectSettings/TagManager.asset", assetStart+"--- !u!78 &1\nTagManager:\n  serializedVersion: 2\n  tags:\n  - Boss\n"+
		"  layers:\n  - Default\n  - TransparentFX\n  - Ignore Raycast\n  - 敌人\n  - Water\n  - UI\n"+
		"  m_SortingLayers:\n  - name: Back\n    uniqueID: 4000000000\n  - name: Default\n    uniqueID: 0\n")
	w.asset("Assets/Run.png", "\x00", "TextureImporter:\n  spriteMode: 2\n  textureType: 8\n  spriteSheet:\n    sprites:\n"+
		"    - name: run_0\n      internalID: -5\n    - name: run_1\n      internalID: 77\n")
	return w
}

func TestSetAndShowSpeakTheInspectorsLanguage(t *testing.T) {
	w := namedWorld(t)
	for _, c := range []struct{ component, property, value, saved, shown string }{
		{"Rigidbody", "interpolation", `"extrapolate"`, "m_Interpolate: 2\n", "Extrapolate"},
		{"Rigidbody", "constraints", `["FreezePositionY","FreezeRotation"]`, "m_Constraints: 116\n", "FreezeRotation | FreezePositionY"},
		{"Rig", "damage", `"Fire, Acid"`, "damage: 5\n", "Fire | Acid"},
		{"Rig", "key", `"KeyCode.Space"`, "key: 32\n", "Space"},
		{"GameObject", "layer", `"敌人"`, "m_Layer: 3\n", "敌人"},
		{"Rig", "hits", `["UI","Water",9]`, "m_Bits: 560\n", "Water | UI | Layer 9"},
		{"Rig", "hits", `-33`, "m_Bits: 4294967263\n", "Everything except UI"},
		{"MeshRenderer", "sortingLayerName", `"Back"`, "m_SortingLayerID: -294967296\n  m_SortingLayer: -1\n", "Back"},
		// Unity's own values for these angles are those of a new scene's Directional Light.
		{"Transform", "rotation", `[50,-30,0]`, "{x: 0.4082179, y: -0.2345697, z: 0.1093817, w: 0.8754261}", "Euler(50, -30, 0)"},
		{"Transform", "localEulerAngles", `{"y":270}`, "m_LocalEulerAnglesHint: {x: 50, y: 270, z: 0}", "Euler(50, 270, 0)"},
		{"Rig", "turn", `[10,20,30]`, "turn: {x: 0.1276794, y: 0.1448781, z: 0.2392983, w: 0.9515485}", "Euler(10, 20, 30)"},
		{"Rig", "ink", `"#31407980"`, "rgba: 2155429937\n", "#31407980"},
		{"Rig", "icon", `"Assets/Run.png > run_1"`, "icon: {fileID: 77,", "Assets/Run.png > run_1"},
		{"Rig", "icon", `"run_0"`, "icon: {fileID: -5,", "Assets/Run.png > run_0"},
		{"Rig", "waves", `[{"label":"a, b","tags":["}",""]}]`, "- label: a, b\n", `[{label: "a, b", count: 3, boss: None, tags: ["}", ""]}]`},
	} {
		before := w.read(tankPrefab)
		changes := w.editExits(0, tankPrefab, setOp(c.component, c.property, c.value)).stdout
		after := w.read(tankPrefab)
		contains(t, after, c.saved)
		contains(t, changes, c.shown)
		contains(t, w.run("show", tankPrefab, "Tank", "--component", c.component, "--property", c.property).stdout, ": "+c.shown+"\n")

		w.write(tankPrefab, before)
		shown, _ := json.Marshal(c.shown)
		w.editExits(0, tankPrefab, setOp(c.component, c.property, string(shown)))
		equal(t, "after setting "+c.shown, w.read(tankPrefab), after)
	}
}

func TestSetTakesTheValuesThatDiffPrints(t *testing.T) {
	w := namedWorld(t)
	before := w.read(tankPrefab)
	report := decode[struct {
		Changes []struct{ Component, Property, New string }
	}](t, w.editExits(0, tankPrefab, batch(setOp("Rig", "area", "[1,2,3,4]"), setOp("Rig", "hits", `"UI"`), setOp("Rig", "icon", `"Assets/Run.png > run_1"`),
		setOp("Rig", "waves", `[{"label":"x, y","boss":"Tank/Turret"}]`), setOp("", "mass", "2.5"), setOp("", "Layer", `"UI"`)), "--json").stdout)
	after := w.read(tankPrefab)
	w.write(tankPrefab, before)
	var ops []string
	for _, change := range report.Changes {
		value, _ := json.Marshal(change.New)
		ops = append(ops, setOp(change.Component, change.Property, string(value)))
	}
	w.editExits(0, tankPrefab, batch(ops...))
	equal(t, "the prefab", w.read(tankPrefab), after)
}

func TestEditWarnsOfWhatMayNotBeMeant(t *testing.T) {
	const tag = `{"op":"set","property":"tag","value":"Bos"}`
	const raise = `{"op":"set","object":"Turret","property":"position.y","value":3}`
	w := namedWorld(t, with(call("unity_edit", input{"path": tankPrefab, "ops": []json.RawMessage{json.RawMessage(tag)}, "dry_run": true})), done)
	contains(t, w.work()[0], `Warning: operation 1 (set): the tag "Bos" is not defined`, `"Boss"`)
	for op, warning := range map[string]string{
		tag:                            "is not defined",
		setOp("Rig", "key", "9999"):    "KeyCode has no member with the number 9999",
		setOp("Rig", "damage", "9"):    "Damage has no member",
		setOp("Rig", "hits", "5"):      "taken as the mask's bits",
		setOp("", "rotation.y", "0.5"): "taken as Euler angles",
		raise:                          "", // under a parent that stands at the origin
		`[{"op":"set","property":"localScale.y","value":2},` + raise + `]`: "relative to the parent",
		setOp("", "tag", `"Boss"`):  "",
		setOp("Rig", "damage", "3"): "",
	} {
		result := w.editExits(0, tankPrefab, op, "--dry-run", "--json")
		warnings := decode[struct{ Warnings []string }](t, result.stdout).Warnings
		equal(t, "whether "+op+" warns", len(warnings) > 0, warning != "")
		contains(t, strings.Join(warnings, "\n"), warning)
		contains(t, result.stderr, warning)
	}
}

func TestShowFoldsDefaultsAndListsUnsavedFields(t *testing.T) {
	w := rigWorld(t)
	shown := w.run("show", tankPrefab, "Tank").stdout
	contains(t, shown, "m_Mass: 1\n", "m_IsActive: 1\n", "m_Layer: Default\n", "m_LocalPosition: {x: 0, y: 0, z: 0}\n", "more at default)", "--component TYPE",
		"gain (unsaved): 0.5\n", "damage (unsaved): None\n", "health: 100\n")
	lacks(t, shown, "m_AngularDrag", "scores", "secret")
	for _, args := range [][]string{{"--all"}, {"--component", "Rigidbody"}, {"--property", "angularDamping"}, {"--json"}} {
		contains(t, w.run(append([]string{"show", tankPrefab, "Tank"}, args...)...).stdout, "m_AngularDrag")
	}
	contains(t, w.run("show", tankPrefab, "Tank", "--property", "gain").stdout, "gain (unsaved): 0.5\n")
	contains(t, w.run("show", tankPrefab, "Tank", "--json").stdout, `"unsaved": {`, `"gain": "0.5"`)
}
