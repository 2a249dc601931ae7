package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

const crateScript = `using UnityEngine;
public enum Loot { None, Coins, Gems }
[System.Serializable] public class Drop { public GameObject prefab; public int count; }
public class Crate : MonoBehaviour, IBreakable {
    public string label;
    public Loot loot;
    public LayerMask breaks;
    public Color tint = Color.white;
    public Material skin;
    public Drop[] drops;
    public int[] slots;
    public float weight = 7;
}
public interface IBreakable {}
`

// findWorld is the example with a scene of crates, a damaged prefab's worth of missing references, and textures.
func findWorld(t *testing.T, replies ...reply) *world {
	w := exampleWorld(t, replies...)
	w.write("Packages/manifest.json", `{"dependencies": {}}`)
	w.refsAsset("Assets/Scripts/Crate.cs", "1", crateScript)
	w.refsAsset("Assets/Scripts/IronCrate.cs", "2", "public class IronCrate : Crate {}")
	w.refsAsset("Assets/Scenes/Depot.unity", "3", findCrate(10, `"\u7BB1\u5B50"`, "@1", `  label: "\u8BBE\u7F6E \u97F3\
    \u91CF caf\xE9 \U0001F600"
  loot: 2
  breaks: {serializedVersion: 2, m_Bits: 48}
  tint: {r: 1, g: 0.5, b: 0, a: 1}
  skin: {fileID: 2100000, guid: @f, type: 2}
  drops:
  - {prefab: {fileID: 20}, count: 1}
  - {prefab: {fileID: 0}, count: 5}
  slots: 0300000009000000
  weight: 0.100000001
  gone: {fileID: 0}
`)+strings.NewReplacer("m_Layer: 0", "m_Layer: 5", "m_IsActive: 1", "m_IsActive: 0").Replace(findCrate(20, "Iron Crate", "@2", "  label: Heavy\n  drops: []\n")))
	for digit, size := range map[string]int{"4": 4096, "5": 512} {
		w.refsAsset(fmt.Sprintf("Assets/Art/Size%d.png", size), digit, "")
		w.editExits(0, fmt.Sprintf("Assets/Art/Size%d.png", size), fmt.Sprintf(`{"op": "set", "property": "maxTextureSize", "value": %d}`, size))
	}
	return w
}

func findCrate(id int, name, script, fields string) string {
	return fmt.Sprintf(`--- !u!1 &%[1]d
GameObject:
  m_Component:
  - component: {fileID: %[1]d1}
  - component: {fileID: %[1]d2}
  m_Layer: 0
  m_Name: %[2]s
  m_TagString: Untagged
  m_IsActive: 1
--- !u!4 &%[1]d1
Transform:
  m_GameObject: {fileID: %[1]d}
  m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}
  m_LocalPosition: {x: %[1]d, y: 0, z: 0}
  m_Children: []
  m_Father: {fileID: 0}
--- !u!114 &%[1]d2
MonoBehaviour:
  m_GameObject: {fileID: %[1]d}
  m_Enabled: 1
  m_Script: {fileID: 11500000, guid: %[3]s, type: 3}
  m_Name: 
%[4]s`, id, name, script, fields)
}

// found runs a query, and returns each match as "Stem:Object(Component) property=value".
func (w *world) found(query ...string) string {
	type answer struct {
		Matches []struct {
			File, Object, Component string
			Values                  map[string]string
		}
	}
	var lines []string
	for _, m := range decode[answer](w.t, w.run(append([]string{"find", "--json"}, query...)...).stdout).Matches {
		stem, _, _ := strings.Cut(m.File[strings.LastIndex(m.File, "/")+1:], ".")
		line := strings.TrimSuffix(fmt.Sprintf("%s:%s(%s)", stem, m.Object, m.Component), "()")
		for _, property := range slices.Sorted(maps.Keys(m.Values)) {
			line += " " + property + "=" + m.Values[property]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestFindAnswers(t *testing.T) {
	const box, iron = "Depot:箱子(Crate)", "Depot:Iron Crate(IronCrate)"
	w := findWorld(t)
	for query, want := range map[string]string{
		"t:Crate":                                box + "; " + iron,
		"t:IBreakable":                           box + "; " + iron,
		"t:ironcrate":                            iron,
		"t:Crate -t:IronCrate":                   box,
		"t:Collider -t:Rigidbody":                "Arena:Ground(BoxCollider); Arena:RepairPad(BoxCollider)",
		"t:Collider t:PlayerDriver":              "Arena:Player(BoxCollider)",
		"t:ScriptableObject":                     "LightTank:LightTank(TankStats)",
		"t:Prefab -t:Rigidbody":                  "Turret:Turret",
		"is:variant":                             "EnemyTank:EnemyTank",
		"t:Scene":                                "Arena:(DefaultImporter)",
		"t:Tank speed>5":                         "Arena:Player(Tank) speed=8",
		"t:Tank health<=60 in:Arena":             "Arena:Wave1/Enemy(Tank) health=60; Arena:Wave1/Enemy[2](Tank) health=60",
		"speed>5 mass=1":                         "Arena:Player(Tank) Rigidbody.m_Mass=1 speed=8",
		"t:Tank tag:Player show:health":          "Arena:Player(Tank) health=100",
		"t:Tank tag:Player Rigidbody.mass=1":     "Arena:Player(Tank) Rigidbody.m_Mass=1",
		"t:Crate weight=7":                       iron + " weight=7",
		"t:Crate weight=.1":                      box + " weight=0.100000001",
		"t:Crate loot=gems":                      box + " loot=Gems",
		"t:Crate loot!=Gems":                     iron + " loot=None",
		"t:Crate loot=None":                      iron + " loot=None",
		"t:Crate breaks:Water":                   box + " breaks=Water | UI",
		"t:Crate breaks=Water":                   "",
		"t:Crate tint=#FF8000":                   box + " tint={r: 1, g: 0.5, b: 0, a: 1}",
		"t:Crate drops.count>1":                  box + " drops[1].count=5",
		"t:Crate drops[0].count>1":               "",
		"t:Crate drops[*].prefab=\"Iron Crate\"": box + " drops[0].prefab=Iron Crate",
		"t:Crate drops.length=0":                 iron + " drops.Array.size=0",
		"t:Crate drops=[]":                       iron + " drops=[]",
		"t:Crate slots=9":                        box + " slots[1]=9",
		"t:Crate label:EAV":                      iron + " label=Heavy",
		"position=(20,0,0) rotation.y=90":        "Depot:Iron Crate(Transform) localEulerAngles.y=90 m_LocalPosition={x: 20, y: 0, z: 0}",
		"t:Crate skin=null":                      box + " skin=unresolved " + refsGUID("f") + "; " + iron + " skin=None",
		"t:Crate skin=missing":                   box + " skin=unresolved " + refsGUID("f"),
		"is:missing":                             box + " skin=Missing " + refsGUID("f"),
		"is:null":                                box + " drops[1].prefab=None skin=Missing " + refsGUID("f") + "; " + iron + " skin=None",
		"layer:UI -is:active":                    "Depot:Iron Crate",
		"-is:active":                             "Depot:Iron Crate",
		"name:enemy*":                            "EnemyTank:EnemyTank; Arena:Wave1/Enemy; Arena:Wave1/Enemy[2]",
		"name:Player/Turret":                     "Arena:Player/Turret",
		"name：箱子":                                "Depot:箱子",
		"text:音量":                                box + " label=设置 音量 café 😀",
		"text:CAFÉ":                              box + " label=设置 音量 café 😀",
		"text:😀":                                 box + " label=设置 音量 café 😀",
		"ref:Crimson.mat in:Assets\\Prefabs":     "EnemyTank:EnemyTank(MeshRenderer) m_Materials[0]=Assets/Materials/Crimson.mat",
		"materials=Crimson.mat in:Prefabs":       "EnemyTank:EnemyTank(MeshRenderer) m_Materials[0]=Assets/Materials/Crimson.mat",
		"ref:Tank.prefab name:Enemy is:leaf":     "",
		"ref:Tank.prefab name:Player":            "Arena:Player m_SourcePrefab=Assets/Prefabs/Tank.prefab",
		"is:override in:Arena":                   "Arena:Player m_TagString=Player; Arena:Player(Tank) speed=8; Arena:Player(PlayerDriver) added=true",
		"in:Arena t:Light or t:PlayerDriver":     "Arena:Directional Light(Light); Arena:Player(PlayerDriver)",
		"(t:Tank speed>5) or (t:Crate loot=2)":   "Arena:Player(Tank) speed=8; " + box + " loot=Gems",
		"t:Crate -(loot=Gems or weight<1)":       iron + " loot=None weight=7",
		"t:TextureImporter maxTextureSize>2048":  "Size4096:(TextureImporter) maxTextureSize=4096",
		"t:Texture Android.maxSize<2048":         "Size512:(TextureImporter) maxTextureSize=512",
		"t:Material _Color.r>0.5":                "Crimson:Crimson(Material) _Color.r=0.7",
		"t:Rigidbody2D gravityScale>1":           "",
	} {
		equal(t, query, w.found(query), want)
	}
}

func TestFindTakesAShadersName(t *testing.T) {
	w := findWorld(t)
	w.refsAsset("Assets/Fog.shader", "6", `Shader "Custom/Mist" { SubShader {} }`)
	w.editExits(0, "Assets/Materials/Olive.mat", `{"op": "set", "property": "shader", "value": "Custom/Mist"}`)
	equal(t, "Unity's", w.found("t:Material shader=standard"), "Crimson:Crimson(Material) m_Shader=built-in Standard shader")
	equal(t, "the project's", w.found("t:Material shader=Custom/*"), "Olive:Olive(Material) m_Shader=Assets/Fog.shader")
}

func TestFindReadsNumbersWithNoLeadingZero(t *testing.T) {
	w := findWorld(t)
	guardReplace(w, "Assets/Scenes/Depot.unity", "weight: 0.100000001", "weight: -.5")
	for _, query := range []string{"t:Crate weight<0", "t:Crate weight=-0.5"} {
		equal(t, query, w.found(query), "Depot:箱子(Crate) weight=-.5")
	}
}

func TestFindTakesWhatShellsPass(t *testing.T) {
	w := findWorld(t)
	for _, args := range [][]string{
		{"-is:active", "layer:UI"},
		{"-is:", "active"}, // PowerShell
		{"name:Iron Crate"},
		{"layer:UI", "-name:Main Camera", "-C", w.dir},
		{"--", "-is:active"},
		{"name:'Iron Crate'", "and", "not", "is:active"},
	} {
		equal(t, fmt.Sprint(args), w.found(args...), "Depot:Iron Crate")
	}
	contains(t, w.exits(1, "find", "t:Rigidbody", "mass").stderr, "in a shell") // the shell took >10
}

func TestFindNamesAMistake(t *testing.T) {
	w := findWorld(t)
	for query, want := range map[string]string{
		"t:Rigidbdy":                       `"Rigidbody"`,
		"t:Crat in:Arena":                  `"Crate"`,
		"t:Drop":                           "no component",
		"t:Rigidbody mas>10":               `"m_Mass"`,
		"t:Rigidbody2D gravty>1":           "has no property",
		"name:Nobody sped>1":               `"speed"`,
		"t:Crate show:wieght":              `"weight"`,
		"t:Crate gone=null":                `has no property "gone"`,
		"t:IronCrate drops.cout>1":         `"count"`,
		"t:Crate name:Nobody loot=Gem":     `"Gems"`,
		"t:Crate weight>heavy":             "holds a number",
		"t:Crate tint>1":                   "tint",
		"t:Crate skin=Olve.mat":            "Olive.mat",
		"t:TextureImporter maxSise>1":      "has no property",
		"tag:Playr":                        `"Player"`,
		"layer:Watr":                       `"Water"`,
		"is:activ":                         `"active"`,
		"tga:Player":                       `"tag:Player"`,
		"in:Assets/Prefbs":                 "Assets/Prefabs",
		"ref:Olve.mat":                     "Olive.mat",
		"t:Tank speed>5 or t:Crate":        "parentheses",
		"(t:Tank":                          "lacks a )",
		"t:Tank or":                        "missing",
		`name:"Iron`:                       "closing",
		"t:Tank speed> health>1":           "lacks its value",
		strings.Repeat("(a=1 or b=1) ", 9): "limit",
	} {
		contains(t, w.exits(1, "find", query).stderr, want)
	}
}

func TestFindNamesWhatItCouldNotSearch(t *testing.T) {
	w := findWorld(t)
	w.write("Assets/Old.unity", "\x00\x00\x01\x02binary")
	w.write("Assets/Torn.prefab", strings.Replace(w.read(tankPrefab), "--- !u!54", "<<<<<<< HEAD\n--- !u!54", 1))
	contains(t, w.run("find", "t:Rigidbody").stdout, "5 matches", "Not searched: ", "Assets/Old.unity: binary", "Assets/Torn.prefab")
	lacks(t, w.run("find", "t:Rigidbody in:Assets/Scenes").stdout, "Not searched")

	w.write("Packages/manifest.json", `{"dependencies": {"com.example.absent": "1.0.0"}}`)
	contains(t, w.run("find", "is:missing").stdout, "Nothing matches", "Depot.unity > 箱子", "packages that are not on disk")
}

func TestFindToolIsBoundedAndKeepsToTheRules(t *testing.T) {
	w := findWorld(t, with(call("unity_find", input{"query": "t:Crate show:weight"}), call("unity_find", input{"query": "t:Rigidbody"})), done)
	var crates strings.Builder
	for i := range 1000 {
		crates.WriteString(findCrate(100+i, fmt.Sprint("Crate", i), "@1", ""))
	}
	w.refsAsset("Assets/Scenes/Warehouse.unity", "6", crates.String())
	results := w.work("--deny", "read(Assets/Prefabs/Tank.prefab)")
	contains(t, results[0], "1002 matches in 2 files", "Warehouse.unity (1000)", "weight in all: 7 ×1001", "990 more not shown. Narrow")
	if len(results[0]) > 12_000 {
		t.Errorf("the answer has %d bytes", len(results[0]))
	}
	contains(t, results[1], "Nothing matches", "Assets/Prefabs/Tank.prefab: a rule forbids reading it")
	contains(t, w.run("find", "--all", "t:Crate").stdout, "Crate999")
}

func TestGrepFindsEscapedText(t *testing.T) {
	grep := func(pattern string) reply { return with(call("grep", input{"pattern": pattern})) }
	results := findWorld(t, grep("音量"), grep(`\\u97F3`), grep("loot: 2"), done).work()
	contains(t, results[0], "Depot.unity", `25:`, `label: "设置 音量 café 😀"`)
	contains(t, results[1], `\u8BBE\u7F6E`)
	contains(t, results[2], "27:")
}
