package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// refsGUID makes a GUID that a test can name by one digit.
func refsGUID(digit string) string { return "abc" + strings.Repeat(digit, 29) }

// refsAsset writes an asset and its .meta file. In the text, @1 stands for refsGUID("1").
func (w *world) refsAsset(path, digit, text string) {
	for _, d := range "0123456789abcdef" {
		text = strings.ReplaceAll(text, "@"+string(d), refsGUID(string(d)))
	}
	if strings.HasPrefix(text, "--- ") {
		text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + text
	}
	w.write(path, text)
	w.write(path+".meta", "fileFormatVersion: 2\nguid: "+refsGUID(digit)+"\n")
}

func refsWorld(t *testing.T, replies ...reply) *world {
	w := newWorld(t, replies...)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n")
	w.refsAsset("Assets/Code/Actor.cs", "1", "// class Door : Actor\nnamespace Game { public abstract class Actor : MonoBehaviour {} }")
	w.refsAsset("Assets/Code/Player.cs", "2", "\uFEFFnamespace Game {\r\n  public class Player\r\n    : Game.Actor, IHit {}\r\n}")
	w.refsAsset("Assets/Code/Door.cs", "3", "class Door : MonoBehaviour {}")
	w.refsAsset("Assets/美术/Skin.png", "4", "")
	w.refsAsset("Assets/Hero.prefab", "5", `--- !u!1 &1
GameObject:
  m_Component:
  - component: {fileID: 2}
  - component: {fileID: 3}
  - component: {fileID: 4}
  m_Name: Hero
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Father: {fileID: 0}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: @2, type: 3}
  speed: 3
  <Health>k__BackingField: 9
  "\u901F\u5EA6": 4
  skins:
  - {fileID: 0}
  - {fileID: 2800000, guid: @4, type: 3}
--- !u!114 &4
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: @3, type: 3}
  speed: 1
  opened:
    m_PersistentCalls:
      m_Calls:
      - m_Target: {fileID: 3}
        m_MethodName: Jump
        m_Mode: 1
      - m_Target: {fileID: 4}
        m_MethodName: Jump
        m_Mode: 1
`)
	w.refsAsset("Assets/Level.unity", "6", `--- !u!1001 &10
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 1, guid: @5, type: 3}
      propertyPath: m_Name
      value: Ann
      objectReference: {fileID: 0}
    - target: {fileID: 3, guid: @5, type: 3}
      propertyPath: speed
      value: 7
      objectReference: {fileID: 0}
    - target: {fileID: 3, guid: @5, type: 3}
      propertyPath: skins.Array.data[0]
      value:
      objectReference: {fileID: 2800000, guid: @4, type: 3}
    - target: {fileID: 4, guid: @5, type: 3}
      propertyPath: opened.m_PersistentCalls.m_Calls.Array.data[1].m_Target
      value:
      objectReference: {fileID: 11}
  m_SourcePrefab: {fileID: 100100000, guid: @5, type: 3}
--- !u!114 &11 stripped
MonoBehaviour:
  m_CorrespondingSourceObject: {fileID: 3, guid: @5, type: 3}
  m_PrefabInstance: {fileID: 10}
`)
	return w
}

// refs requires exactly these references, each as "file|object|component|property".
func (w *world) refs(args []string, want ...string) {
	w.t.Helper()
	type report struct {
		References []struct{ File, Object, Component, Property string }
	}
	var got []string
	for _, r := range decode[report](w.t, w.run(append([]string{"refs", "--json"}, args...)...).stdout).References {
		got = append(got, strings.Join([]string{r.File, r.Object, r.Component, r.Property}, "|"))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		w.t.Errorf("refs %q:\n%s\nwant:\n%s", args, got, want)
	}
}

func TestRefsUnderstandsEveryNameOfAnAsset(t *testing.T) {
	w := refsWorld(t)
	for _, target := range []string{
		"Assets/美术/Skin.png", `assets\美术\SKIN.PNG`, "skin.png", "Skin", "Assets/美术/Skin.png.meta", "Assets/美术/",
		w.path("Assets/美术/Skin.png"), strings.ToUpper(refsGUID("4")), "-C Assets/Code ../美术/Skin.png",
	} {
		args := []string{target}
		if strings.HasPrefix(target, "-C") {
			args = strings.Fields(target)
		}
		w.refs(args, "Assets/Hero.prefab|Hero|Player|skins.Array.data[1]", "Assets/Level.unity|Ann|Player|skins.Array.data[0]")
	}
	for _, target := range []string{"Player", "player.cs", "Game.Player"} {
		w.refs([]string{target}, "Assets/Hero.prefab|Hero|Player|m_Script")
	}
	contains(t, w.run("refs", "Skin.png").stdout, "2 references to Assets/美术/Skin.png in 2 files", "23: Hero (Player) skins[1]")
	contains(t, w.run("refs", "Actor").stdout, "No asset refers to", "of their own: Player.")
}

func TestRefsCountsAnInstanceOnce(t *testing.T) {
	refsWorld(t).refs([]string{"Hero.prefab"}, "Assets/Level.unity|Ann||m_SourcePrefab")
}

func TestRefsFindsAFieldsValues(t *testing.T) {
	w := refsWorld(t)
	w.refsAsset("Assets/Run.anim", "7", `--- !u!74 &7400000
AnimationClip:
  m_Name: Run
  m_FloatCurves:
  - attribute: speed
    script: {fileID: 11500000, guid: @3, type: 3}
  - attribute: speed
    script: {fileID: 11500000, guid: @2, type: 3}
`)
	for _, target := range []string{"Player.speed", "Actor.speed", "Game.Player.speed", "player::speed"} {
		w.refs([]string{target}, "Assets/Hero.prefab|Hero|Player|speed", "Assets/Level.unity|Ann|Player|speed",
			"Assets/Run.anim|Run|AnimationClip|m_FloatCurves.Array.data[1].attribute")
	}
	w.refs([]string{"Player.Health"}, "Assets/Hero.prefab|Hero|Player|<Health>k__BackingField")
	w.refs([]string{"Player.速度"}, "Assets/Hero.prefab|Hero|Player|速度")
	contains(t, w.run("refs", "Player.speed").stdout, "speed = 3", "speed = 7 (override)")
	contains(t, w.exits(1, "refs", "Player.Speed").stderr, "no field or method Speed")
}

func TestRefsFindsAMethodsCalls(t *testing.T) {
	w := refsWorld(t)
	w.refsAsset("Assets/Hop.anim", "7", "--- !u!74 &7400000\nAnimationClip:\n  m_Name: Hop\n  m_Events:\n  - time: 0.5\n    functionName: Jump\n")
	w.write("Assets/Man.fbx", "")
	w.write("Assets/Man.fbx.meta", "fileFormatVersion: 2\nguid: "+refsGUID("8")+`
ModelImporter:
  animations:
    clipAnimations:
    - name: Leap
      events:
      - time: 0
        functionName: Jump
`)
	const call = "opened.m_PersistentCalls.m_Calls.Array.data"
	for _, target := range []string{"Player.Jump", "Actor.Jump()"} {
		w.refs([]string{target},
			"Assets/Hero.prefab|Hero|Door|"+call+"[0].m_MethodName",
			"Assets/Hop.anim|Hop|AnimationClip|m_Events.Array.data[0].functionName",
			"Assets/Level.unity|Ann|Door|"+call+"[1].m_MethodName",
			"Assets/Man.fbx.meta|Leap|AnimationClip|ModelImporter.animations.clipAnimations.Array.data[0].events.Array.data[0].functionName")
	}
}

func TestRefsLooksWhereverGUIDsStand(t *testing.T) {
	w := refsWorld(t)
	w.refsAsset("Assets/Game.asmdef", "7", `{"references": ["GUID:@9"]}`)
	w.refsAsset("Assets/Glow.shadergraph", "8", `{"m_Texture": "{\"texture\":{\"guid\":\"@9\"}}"}`)
	w.refsAsset("Assets/Group.asset", "a", "--- !u!114 &1\nMonoBehaviour:\n  m_Name: Group\n  icon:\n    m_AssetGUID: @9\n")
	w.refsAsset("Assets/Menu.uss", "b", `.a { background-image: url("project://database/Assets/x.png?fileID=1&guid=@9&type=3"); }`)
	w.refsAsset("Assets/Hidden~/Old.mat", "c", "--- !u!21 &1\nMaterial:\n  a: {fileID: 1, guid: @9, type: 3}\n")
	w.write("Assets/Ship.fbx", "")
	w.write("Assets/Ship.fbx.meta", "\uFEFFfileFormatVersion: 2\r\nguid: "+refsGUID("d")+"\r\nModelImporter:\r\n  remap: {fileID: 1, guid: "+refsGUID("9")+", type: 2}\r\n")
	w.write("Packages/Tools/package.json", `{"name": "com.us.tools"}`)
	w.refsAsset("Packages/Tools/Tool.asmref", "e", `{"reference": "GUID:@9"}`)
	w.refsAsset("ProjectSettings/EditorBuildSettings.asset", "f", "--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - guid: @9\n")
	w.refs([]string{refsGUID("9")},
		"Assets/Game.asmdef|||references", "Assets/Glow.shadergraph|||", "Assets/Group.asset|Group|MonoBehaviour|icon.m_AssetGUID",
		"Assets/Menu.uss|||", "Assets/Ship.fbx.meta|||ModelImporter.remap", "Packages/com.us.tools/Tool.asmref|||reference",
		"ProjectSettings/EditorBuildSettings.asset||EditorBuildSettings|m_Scenes.Array.data[0].guid")
	for _, asset := range []string{"Game.asmdef", "Glow.shadergraph", "Group.asset", "Menu.uss", "Ship.fbx"} {
		contains(t, w.run("refs", "--deps", asset).stdout, "on 1 asset:", "unresolved "+refsGUID("9"))
	}
}

func TestRefsListsDependencies(t *testing.T) {
	w := refsWorld(t)
	w.refs([]string{"--deps", "Level.unity"}, "Assets/Level.unity|Ann|Player|skins.Array.data[0]", "Assets/Level.unity|Ann||m_SourcePrefab")
	w.refs([]string{"--deps", "Hero.prefab", "--in", "Assets/Code"}, "Assets/Hero.prefab|Hero|Player|m_Script", "Assets/Hero.prefab|Hero|Door|m_Script")
	contains(t, w.exits(1, "refs", "--deps", "Player.speed").stderr, "no asset of the project")
}

func TestRefsSaysWhatItCouldNotRead(t *testing.T) {
	w := refsWorld(t)
	w.refsAsset("Assets/Old.unity", "7", "\x00\x00\x01")
	w.refsAsset("Assets/Torn.mat", "8", "--- !u!21 &1\nMaterial:\n<<<<<<< HEAD\n  a: {fileID: 1, guid: @4, type: 3}\n=======\n>>>>>>> other\n")
	contains(t, w.run("refs", "Skin.png").stdout, "Assets/Torn.mat\n  6:", "Assets/Old.unity is binary", "Torn.mat:5: the file has an unresolved merge conflict")
}

func TestRefsRefusesWhatItCannotName(t *testing.T) {
	w := refsWorld(t)
	w.refsAsset("Assets/More/Skin.png", "7", "")
	contains(t, w.exits(1, "refs", "Skin.png").stderr, "fits 2 assets", "Assets/More/Skin.png")
	contains(t, w.exits(1, "refs", "Playe.speed").stderr, "no asset or script", "Assets/Code/Player.cs")
	contains(t, w.exits(1, "refs", "Player", "--in", "Nowhere").stderr, "no file or folder")
	contains(t, w.exits(1, "refs", "-C", w.home, "Player").stderr, "no Unity project")
	w.exits(2, "refs")
}

func TestRefsToolIsBoundedAndSeesNewFiles(t *testing.T) {
	material := "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &1\nMaterial:\n  a: {fileID: 1, guid: " + refsGUID("4") + ", type: 3}\n"
	w := refsWorld(t,
		with(call("unity_refs", input{"target": "Skin.png"})),
		with(write("Assets/New/Fresh.mat", material)),
		with(call("unity_refs", input{"target": "Skin.png", "in": "Assets/New"})),
		done)
	for i := range 600 {
		w.write(fmt.Sprintf("Assets/Materials/Material %d.mat", i), material)
	}
	results := w.work()
	contains(t, results[0], "602 files refer", "... and ", "not shown", "Set in to")
	equal(t, "bounded", len(results[0]) < 12_000, true)
	contains(t, results[2], "1 reference", "Assets/New/Fresh.mat")
	contains(t, w.run("refs", "Skin.png").stdout, "603 files refer", "Material 599.mat", "Add --all")
	contains(t, w.run("refs", "Skin.png", "--all").stdout, "603 references", "Material 599.mat\n  5: (Material) a")
}

func TestRefsFindsAFieldInEachItemOfAnArray(t *testing.T) {
	w := exampleWorld(t)
	const item = "Assets/Data/LightTank.asset|LightTank|TankStats|gears.Array.data"
	w.refs([]string{"TankStats.gears.label"}, item+"[0].label", item+"[1].label", item+"[2].label")
	w.refs([]string{"TankStats.gears[1].label"}, item+"[1].label")
}

func TestRefsFollowsTheBaseClassThatIsInScope(t *testing.T) {
	w := refsWorld(t)
	w.write("Assets/Code/Door.cs", "namespace Props { class Actor : UnityEngine.MonoBehaviour {} class Door : Actor {} }")
	contains(t, w.run("refs", "Assets/Code/Actor.cs").stdout, "of their own: Player.")
}
