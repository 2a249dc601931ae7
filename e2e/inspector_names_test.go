package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func setOn(object, component, property, value string) string {
	return fmt.Sprintf(`{"op":"set","object":%q,"component":%q,"property":%q,"value":%s}`, object, component, property, value)
}

// partsWorld is a namedWorld whose tank also has a Label, a Button and a Lamp below it.
func partsWorld(t *testing.T) *world {
	w := namedWorld(t)
	var ops []string
	for object, components := range map[string]string{"Label": "Text", "Button": "Button", "Lamp": "Light Camera CapsuleCollider NavMeshAgent LineRenderer"} {
		ops = append(ops, fmt.Sprintf(`{"op":"create","name":%q,"parent":"Tank","component":"RectTransform"}`, object))
		for component := range strings.FieldsSeq(components) {
			ops = append(ops, fmt.Sprintf(`{"op":"add_component","object":%q,"component":%q}`, object, component))
		}
	}
	w.editExits(0, tankPrefab, batch(ops...))
	return w
}

func TestSetTakesTheNamesThatScriptsUse(t *testing.T) {
	w := partsWorld(t)
	const crimson = `"Assets/Materials/Crimson.mat"`
	before := w.read(tankPrefab)
	for _, c := range []struct{ object, component, property, value, savedName, savedValue string }{
		{"Tank", "MeshRenderer", "sharedMaterial", crimson, "m_Materials[0]", crimson},
		{"Tank", "", "material", crimson, "m_Materials[0]", crimson}, // its collider has a material too
		{"Label", "", "fontSize", "30", "m_FontData.m_FontSize", "30"},
		{"Label", "Text", "alignment", `"MiddleCenter"`, "m_FontData.m_Alignment", "4"},
		{"Label", "Text", "Font Style", `"Bold"`, "m_FontData.m_FontStyle", "1"},
		{"Label", "Text", "font", "null", "m_FontData.m_Font", "null"},
		{"Label", "Text", "supportRichText", "false", "m_FontData.m_RichText", "0"},
		{"Button", "", "normalColor", `"#FF0000"`, "m_Colors.m_NormalColor", "[1,0,0,1]"},
		{"Button", "", "pressedColor.a", "0.5", "m_Colors.m_PressedColor.a", "0.5"},
		{"Lamp", "Light", "shadows", `"Soft"`, "m_Shadows.m_Type", "2"},
		{"Lamp", "", "shadowStrength", "0.5", "m_Shadows.m_Strength", "0.5"},
		{"Lamp", "", "Projection", `"Orthographic"`, "orthographic", "1"},
		{"Lamp", "", "direction", `"Z-Axis"`, "m_Direction", "2"},
		{"Lamp", "", "areaMask", "-2", "m_WalkableMask", "4294967294"},
		{"Lamp", "", "widthMultiplier", "3", "m_Parameters.widthMultiplier", "3"},
		{"Tank", "", "isStatic", "true", "m_StaticEditorFlags", "4294967295"},
		{"Tank", "", "m_StaticEditorFlags", "-1", "m_StaticEditorFlags", "4294967295"},
		{"Tank", "Rig", "ink.a", "128", "ink.rgba", "2147483648"},
		{"Tank", "Rig", "box.size", "[1,4,6]", "box.m_Extent", "[0.5,2,3]"},
		{"Tank", "Rig", "box.size.y", "3", "box.m_Extent.y", "1.5"},
		{"Tank", "Rig", "box", `{"center":[1,1,1],"size":[2,2,2]}`, "box", `{"m_Center":[1,1,1],"m_Extent":[1,1,1]}`},
	} {
		w.editExits(0, tankPrefab, setOn(c.object, c.component, c.savedName, c.savedValue))
		want := w.read(tankPrefab)
		equal(t, "whether "+c.savedName+" changes the prefab", want != before, true)
		w.write(tankPrefab, before)
		w.editExits(0, tankPrefab, setOn(c.object, c.component, c.property, c.value))
		equal(t, c.property, w.read(tankPrefab), want)
		w.write(tankPrefab, before)
	}
	contains(t, w.editExits(1, tankPrefab, setOn("Lamp", "", "projection", `"Flat"`)).stderr, `"Perspective"`)
	contains(t, w.editExits(1, tankPrefab, setOp("Rig", "ink.a", "0.5")).stderr, "from 0 to 255")
}

func TestShowAndRevertTakeThoseNamesToo(t *testing.T) {
	w := partsWorld(t)
	w.editExits(0, tankPrefab, batch(setOp("Rig", "ink", `"#01020304"`), setOp("Rig", "box.extents", "[1,2,3]")))
	before := w.read(arena)
	w.editExits(0, arena, batch(setOn("Player/Label", "", "fontSize", "30"), setOn("Player", "", "ink.g", "9"), setOn("Player", "", "box.size.y", "8")))
	equal(t, "the overrides added", strings.Count(w.read(arena), "propertyPath")-strings.Count(before, "propertyPath"), 3)
	contains(t, w.run("show", arena, "Player/Label", "--property", "fontSize").stdout, "m_FontData.m_FontSize", "30")
	for property, shown := range map[string]string{"ink": "#01090304", "ink.b": "ink.b: 3", "box.size": "{x: 2, y: 8, z: 6}"} {
		contains(t, w.run("show", arena, "Player", "--property", property).stdout, shown)
	}
	w.editExits(0, arena, batch(`{"op":"revert","object":"Player/Label","property":"fontSize"}`, setOn("Player", "", "ink.g", "2"), setOn("Player", "", "box.size.y", "4")))
	equal(t, "the scene", w.read(arena), before)
}

func TestAnAssetReferenceTakesASheetsSprite(t *testing.T) {
	w := namedWorld(t)
	w.editExits(0, tankPrefab, setOp("Rig", "prefab", `"Assets/Run.png > run_1"`))
	contains(t, w.read(tankPrefab), "m_SubObjectName: run_1\n    m_SubObjectType: UnityEngine.Sprite, UnityEngine.CoreModule, Version=0.0.0.0,")
	contains(t, w.run("show", tankPrefab, "Tank", "--property", "prefab").stdout, "prefab: Assets/Run.png > run_1\n")
	contains(t, w.editExits(1, tankPrefab, setOp("Rig", "prefab", `"Assets/Run.png > run_2"`)).stderr, `no sprite "run_2"`, `"run_1"`)
	w.editExits(0, tankPrefab, setOp("Rig", "prefab", `"Assets/Run.png"`))
	lacks(t, w.read(tankPrefab), "run_1", "UnityEngine.Sprite")
}

func TestDiffTextSaysWhatWasDone(t *testing.T) {
	w := namedWorld(t)
	w.editExits(0, tankPrefab, setOp("Rig", "waves", `[{"label":"A"}]`))
	grown := w.editExits(0, tankPrefab, setOp("Rig", "waves.Array.size", "3")).stdout
	contains(t, grown, "waves[1] added", "waves[2] added")
	contains(t, w.editExits(0, tankPrefab, setOp("Rig", "waves.Array.size", "2")).stdout, "waves[2] removed")
	contains(t, w.editExits(0, tankPrefab, setOn("Turret", "", "name", `""`)).stdout, `  Tank/"" renamed from Turret`)
	contains(t, w.editExits(0, arena, setOn("Ground", "", "name", `""`)).stdout, arena+"\n"+`  "" renamed from Ground`)

	const olive = "Assets/Materials/Olive.mat"
	w.editExits(0, olive, setOp("", "_Color", "[0.5,0.5,0.5,1]"))
	equal(t, "the diff", w.editExits(0, olive, setOp("", "_Color", `"#336699"`)).stdout, olive+"\n  Olive/Material _Color {r: 0.5, g: 0.5, b: 0.5, a: 1} -> #336699\n")
}

// undo sets every property that an edit changed to the old value that its diff printed.
func (w *world) undo(file, report string) {
	w.t.Helper()
	var ops []string
	for _, c := range decode[struct {
		Changes []struct{ Object, Component, Property, Old string }
	}](w.t, report).Changes {
		old, _ := json.Marshal(c.Old)
		ops = append(ops, setOn(c.Object, c.Component, c.Property, string(old)))
	}
	w.editExits(0, file, batch(ops...))
}

func TestTheOldValuesOfADiffRestoreTheFile(t *testing.T) {
	w := partsWorld(t)
	w.asset("Assets/Horn.cs", hornScript, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Horn"}`)
	cases := []struct{ object, property, first, second string }{
		{"", "area", "[1,2,3,4]", "[0.1,1e-7,-0,1e20]"},
		{"", "ink", `"#01020304"`, `"#FFFFFF"`},
		{"", "glow", "[0.123,20,0,1]", `"#336699"`},
		{"", "box", `{"size":[1,2,3]}`, `{"center":[1,2,3]}`},
		{"", "curve", `[{"time":0,"value":1,"inSlope":"Infinity"}]`, `[{"time":1,"value":2}]`},
		{"", "prefab", `"Assets/Run.png > run_0"`, `null`},
		{"", "cell", "[1,-2,3]", "[0,0,0]"},
		{"", "turn", "[10,20,30]", "[0,90,0]"},
		{"", "rotation", "[10,20,30]", "[0,90,0]"},
		{"", "damage", `"Everything"`, `"Ice"`},
		{"", "hits", `"Everything"`, `"UI"`},
		{"", "icon", `"Assets/Run.png > run_0"`, `"run_1"`},
		{"", "icon", `null`, `"Assets/Run.png > run_0"`},
		{"", "owner", `"Tank/Turret/Muzzle"`, `null`},
		{"", "body", `"Tank/Lamp"`, `"Tank"`},
		{"", "level", `"` + arena + `"`, `null`},
		{"", "material", `"built-in Default-Material"`, `"Assets/Materials/Crimson.mat"`},
		{"", "sharedMesh", `"built-in Sphere"`, `null`},
		{"", "sortingLayerName", `"Back"`, `"Default"`},
		{"", "layer", `"UI"`, `"Water"`},
		{"", "isStatic", `true`, `false`},
		{"", "tuning.label", `"{a: [1]}"`, `"x"`},
		{"", "tuning.label", `""`, `"None"`},
		{"", "tuning.label", `" 坦克\n'a' "`, `"1.50"`},
		{"", "tuning.label", `"1.50"`, `"true"`},
		{"", "words", `[{"x":"a, b","y":""}]`, `[{"x":"c","y":"d"}]`},
		{"/Lamp", "fov", "33.3", "60"},
		{"/Label", "font", `"built-in default font"`, "null"},
	}
	for _, c := range cases {
		for _, at := range [][2]string{{tankPrefab, "Tank"}, {arena, "Player"}} {
			t.Run(c.property+" of "+at[1], func(t *testing.T) {
				w := *w
				w.t = t
				file, object := at[0], at[1]+c.object
				if file == tankPrefab {
					w.editExits(0, file, setOn(object, "", c.property, c.first))
				}
				before, second := w.read(file), strings.Replace(c.second, `"Tank"`, `"`+at[1]+`"`, 1)
				w.undo(file, w.editExits(0, file, setOn(object, "", c.property, second), "--json").stdout)
				equal(t, "the file", w.read(file), before)
			})
		}
	}
}
