package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	renameTank   = "Assets/Tank.cs"
	renamePrefab = "Assets/Tank.prefab"
	renameScene  = "Assets/Main.unity"
	renameClip   = "Assets/Roll.anim"
)

// renameGUID makes one of two digits.
func renameGUID(n int) string { return strings.Repeat(fmt.Sprintf("%02d", n), 16) }

func renameScript(n int) string { return "{fileID: 11500000, guid: " + renameGUID(n) + ", type: 3}" }

const renameTankText = `using UnityEngine;

namespace Game
{
    public class Tank : MonoBehaviour
    {
        public float speed = 1, mass; // speed
        [field: SerializeField] public int Ammo { get; set; }
        public Gear[] gears;
        [SerializeReference] public Dash move;

        public virtual void Fire() { Debug.Log($"at {speed}"); }
        public void Load(Tank other) { Invoke("Fire", other.speed); }
        void SetSpeed(float speed) { this.speed = speed; }
    }

    [System.Serializable] public class Gear { public float ratio; public Gear[] inner; }
}
`

func renameListener(target, class, method string) string {
	return fmt.Sprintf("      - m_Target: {fileID: %s}\n        m_TargetAssemblyTypeName: %s,\n          Assembly-CSharp\n        m_MethodName: %s\n        m_Mode: 1\n", target, class, method)
}

func renameOverride(path, value, reference string) string {
	return fmt.Sprintf("    - target: {fileID: 3, guid: %s, type: 3}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: %s}\n", renameGUID(20), path, value, reference)
}

// renameProject has a prefab with a Tank, a scene with an instance of it, a HeavyTank and a Turret, and a clip and a preset.
// The Turret has a speed and a Fire of its own.
func renameProject(t *testing.T, replies ...reply) checkWorld {
	w := checkWorld{serialWorld(t, replies...)} // so that a test can have several
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n")
	w.asset(renameTank, renameGUID(10), renameTankText)
	w.asset("Assets/HeavyTank.cs", renameGUID(11), "using Game;\nclass HeavyTank : Tank { public override void Fire() { base.Fire(); speed = 0; } }\n")
	w.asset("Assets/Turret.cs", renameGUID(12), "class Turret : UnityEngine.MonoBehaviour { public float speed; public void Fire() { speed++; } }\n")
	w.asset("Assets/Dash.cs", renameGUID(13), "namespace Game\n{\n    [System.Serializable] public class Dash { public float range; public Dash() {} [System.Serializable] public class Trail {} }\n}\n")
	w.asset(renamePrefab, renameGUID(20), checkHeader+`--- !u!1 &1
GameObject:
  m_Component:
  - component: {fileID: 2}
  - component: {fileID: 3}
  - component: {fileID: 4}
  m_Name: Tank
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Children: []
  m_Father: {fileID: 0}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: `+renameScript(10)+`
  m_EditorClassIdentifier: Assembly-CSharp::Game.Tank
  speed: 5
  <Ammo>k__BackingField: 3
  gears:
  - ratio: 2
    inner:
    - ratio: 4
      inner: []
  move:
    rid: 7
  onHit:
    m_PersistentCalls:
      m_Calls:
`+renameListener("3", "Game.Tank", "Fire")+strings.Replace(renameListener("3", "Game.Tank", "set_Ammo"), "m_Mode: 1", "m_Mode: 3", 1)+`  references:
    version: 2
    RefIds:
    - rid: 7
      type: {class: Dash, ns: Game, asm: Assembly-CSharp}
      data:
        range: 9
    - rid: 8
      type: {class: Dash/Trail, ns: Game, asm: Assembly-CSharp}
      data: 
--- !u!95 &4
Animator:
  m_GameObject: {fileID: 1}
  m_Controller: {fileID: 9100000, guid: `+renameGUID(31)+`, type: 2}
`)
	w.asset(renameScene, renameGUID(21), checkHeader+`--- !u!1 &10
GameObject:
  m_Component:
  - component: {fileID: 11}
  - component: {fileID: 12}
  - component: {fileID: 13}
  m_Name: Base
--- !u!4 &11
Transform:
  m_GameObject: {fileID: 10}
  m_Children: []
  m_Father: {fileID: 0}
--- !u!114 &12
MonoBehaviour:
  m_GameObject: {fileID: 10}
  m_Script: `+renameScript(11)+`
  speed: 6
--- !u!114 &13
MonoBehaviour:
  m_GameObject: {fileID: 10}
  m_Script: `+renameScript(12)+`
  speed: 7
  onAim:
    m_PersistentCalls:
      m_Calls:
`+renameListener("13", "Turret", "Fire")+renameListener("12", "HeavyTank", "Fire")+`--- !u!1001 &20
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
`+renameOverride("speed", "8", "0")+renameOverride("gears.Array.data[0].inner.Array.data[0].ratio", "1", "0")+
		renameOverride("'managedReferences[9]'", "Assembly-CSharp Game.Dash", "0")+renameOverride("managedReferences[7].range", "2", "0")+
		`  m_SourcePrefab: {fileID: 100100000, guid: `+renameGUID(20)+`, type: 3}
`)
	curve := "  - attribute: speed\n    path: \n    classID: 114\n    script: " + renameScript(10) + "\n"
	w.asset(renameClip, renameGUID(30), checkHeader+"--- !u!74 &7400000\nAnimationClip:\n  m_Name: Roll\n  m_FloatCurves:\n"+curve+
		"  m_ClipBindingConstant:\n    genericBindings:\n    - path: 0\n      attribute: 254213878\n      script: "+renameScript(10)+"\n  m_EditorCurves:\n"+curve+
		"  m_Events:\n  - time: 0\n    functionName: Fire\n")
	w.asset("Assets/Tank.controller", renameGUID(31), checkHeader+"--- !u!91 &9100000\nAnimatorController:\n  m_Name: Tank\n"+
		"--- !u!1102 &5\nAnimatorState:\n  m_Motion: {fileID: 7400000, guid: "+renameGUID(30)+", type: 2}\n")
	w.asset("Assets/Fast.preset", renameGUID(32), checkHeader+"--- !u!181963792 &2655988077585873504\nPreset:\n  m_TargetType:\n    m_NativeTypeID: 114\n    m_ManagedTypePPtr: "+
		renameScript(10)+"\n  m_Properties:\n  - target: {fileID: 0}\n    propertyPath: speed\n    value: 9\n    objectReference: {fileID: 0}\n")
	return w
}

// assets returns every file below Assets, by its path.
func (w checkWorld) assets() map[string]string {
	files := map[string]string{}
	must(w.t, fs.WalkDir(os.DirFS(w.dir), "Assets", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = w.read(filepath.FromSlash(name))
		}
		return err
	}))
	return files
}

// renameEdits are pairs of old and new text, by file.
type renameEdits map[string][]string

// renames requires exactly those edits and no other, and that check finds nothing new. It returns the output.
func (w checkWorld) renames(edits renameEdits, args ...string) string {
	w.t.Helper()
	want := w.assets()
	for name, pairs := range edits {
		for i := 0; i < len(pairs); i += 2 {
			contains(w.t, want[name], pairs[i])
			want[name] = strings.ReplaceAll(want[name], pairs[i], pairs[i+1])
		}
	}
	if _, err := os.Stat(w.path("../.git")); err != nil {
		w.commit()
	}
	result := w.exits(0, append([]string{"rename"}, args...)...)
	for name, text := range w.assets() {
		if _, stayed := want[name]; stayed {
			equal(w.t, name, text, want[name])
		}
	}
	w.finds("", "--since", "HEAD")
	return result.stdout + result.stderr
}

func (w checkWorld) refusesRename(message string, args ...string) {
	w.t.Helper()
	before := w.assets()
	contains(w.t, w.exits(1, append([]string{"rename"}, args...)...).stderr, message)
	equal(w.t, "whether the files are as they were", maps.Equal(before, w.assets()), true)
}

func speedEdits() renameEdits {
	return renameEdits{
		renameTank:            {"float speed = 1", "float pace = 1", "{speed}", "{pace}", "other.speed", "other.pace", "this.speed", "this.pace"},
		"Assets/HeavyTank.cs": {"speed", "pace"},
		renamePrefab:          {"speed", "pace"},
		renameScene:           {"speed: 6", "pace: 6", "propertyPath: speed", "propertyPath: pace"},
		renameClip:            {"speed", "pace", "254213878", "1885762340"},
		"Assets/Fast.preset":  {"speed", "pace"},
	}
}

func TestRenameCarriesAFieldEverywhere(t *testing.T) {
	w := renameProject(t)
	before := w.assets()
	contains(t, w.run("rename", "Tank.speed", "pace", "--dry-run").stdout, "Tank/Tank pace renamed from speed", "nothing was written")
	equal(t, "whether a dry run leaves the files", maps.Equal(before, w.assets()), true)
	lacks(t, w.renames(speedEdits(), "Game.Tank.speed", "pace"), "still need")
}

func TestRenameFinishesWhatTheUserBeganInTheScript(t *testing.T) {
	w := renameProject(t)
	w.commit()
	w.replace(renameTank, "float speed = 1", "float pace = 1")
	w.finds("error missing-field, warning lost-field", "--since", "HEAD")
	edits := speedEdits()
	edits[renameTank] = edits[renameTank][2:]
	w.renames(edits, "Tank.speed", "pace")
	w.refusesRename(`no member "speed", and nothing uses`, "Tank.speed", "pace")
}

func TestRenameReachesFieldsInsideOtherClasses(t *testing.T) {
	for target, edits := range map[string]renameEdits{
		"Gear.ratio": {renameTank: {"ratio", "other"}, renamePrefab: {"ratio", "other"}, renameScene: {"ratio", "other"}},
		"Gear.inner": {renameTank: {"inner", "other"}, renamePrefab: {"inner", "other"}, renameScene: {"inner", "other"}},
		"Tank.gears": {renameTank: {"gears", "other"}, renamePrefab: {"gears", "other"}, renameScene: {"gears", "other"}},
		"Dash.range": {"Assets/Dash.cs": {"range", "other"}, renamePrefab: {"range", "other"}, renameScene: {"range", "other"}},
		"Tank.Ammo":  {renameTank: {"Ammo", "other"}, renamePrefab: {"Ammo", "other"}},
	} {
		t.Run(target, func(t *testing.T) { renameProject(t).renames(edits, target, "other") })
	}
}

func TestRenameKeepsEncodingsAndLineEnds(t *testing.T) {
	w := renameProject(t)
	const comment = "// \xcb\xd9\xb6\xc8\r\n" // in GBK
	w.write("Assets/HeavyTank.cs", comment+w.read("Assets/HeavyTank.cs"))
	for _, name := range []string{renameTank, renamePrefab} {
		w.write(name, "\uFEFF"+strings.ReplaceAll(w.read(name), "\n", "\r\n"))
	}
	w.renames(speedEdits(), "Tank.speed", "pace")

	w.run("rename", "Tank.pace", "速度")
	contains(t, w.read("Assets/HeavyTank.cs"), comment, "\xcb\xd9\xb6\xc8 = 0")
	contains(t, w.read(renamePrefab), `"\u901F\u5EA6": 5`+"\r\n")
	contains(t, w.read(renameScene), `propertyPath: "\u901F\u5EA6"`)
	w.run("rename", "Tank.速度", "speed")
	w.git("diff", "--exit-code")
}

func TestRenameLetsTheLoadedValueWinOverALeftover(t *testing.T) {
	w := renameProject(t)
	w.replace(renamePrefab, "  speed: 5\n", "  pace: 0\n  speed: 5\n")
	w.replace(renameScene, "    m_Modifications:\n", "    m_Modifications:\n"+renameOverride("pace", "0", "0"))
	edits := speedEdits()
	edits[renamePrefab] = append(edits[renamePrefab], "  pace: 0\n", "")
	edits[renameScene] = append(edits[renameScene], renameOverride("pace", "0", "0"), "")
	contains(t, w.renames(edits, "Tank.speed", "pace"), "leftover value for pace")
}

func fireEdits() renameEdits {
	return renameEdits{
		renameTank: {"Fire", "Shoot"}, "Assets/HeavyTank.cs": {"Fire", "Shoot"}, renamePrefab: {"Fire", "Shoot"}, renameClip: {"Fire", "Shoot"},
		renameScene: {renameListener("12", "HeavyTank", "Fire"), renameListener("12", "HeavyTank", "Shoot")},
	}
}

func TestRenameCarriesAMethodAndItsOverrides(t *testing.T) {
	for _, target := range []string{"Tank.Fire", "HeavyTank.Fire()"} {
		renameProject(t).renames(fireEdits(), target, "Shoot")
	}
}

func TestRenameGivesAnimationEventsToTheClassThatPlaysThem(t *testing.T) {
	w := renameProject(t)
	w.renames(renameEdits{
		"Assets/Turret.cs": {"Fire", "Shoot"}, renameScene: {renameListener("13", "Turret", "Fire"), renameListener("13", "Turret", "Shoot")},
	}, "Turret.Fire", "Shoot")

	w = renameProject(t)
	w.replace(renamePrefab, "  m_Name: Tank\n", "  - component: {fileID: 9}\n  m_Name: Tank\n")
	w.write(renamePrefab, w.read(renamePrefab)+"--- !u!114 &9\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n  m_Script: "+renameScript(12)+"\n")
	w.refusesRename("call both Tank.Fire and Turret.Fire", "Tank.Fire", "Shoot")
}

func TestRenameChangesTheEventsOfModelsAndMessages(t *testing.T) {
	const model = "Assets/Hero.fbx"
	w := renameProject(t)
	w.write(model, "")
	w.write(model+".meta", "\uFEFFfileFormatVersion: 2\nguid: "+renameGUID(40)+"\nModelImporter:\n  animations:\n    clipAnimations:\n    - name: Run\n      events:\n      - time: 0\n        functionName: Fire\n")
	w.replace("Assets/Turret.cs", "speed++;", `SendMessage("Fire");`)
	contains(t, w.run("rename", "Tank.Fire", "Shoot", "--dry-run").stderr, model+".meta were left: Turret has a method Fire too")

	w.replace("Assets/Turret.cs", "void Fire()", "void Aim()")
	w.replace(renameScene, "m_MethodName: Fire", "m_MethodName: Aim")
	edits := fireEdits()
	edits[model+".meta"], edits["Assets/Turret.cs"] = []string{"Fire", "Shoot"}, []string{"Fire", "Shoot"}
	w.renames(edits, "Tank.Fire", "Shoot")
}

func TestRenameOverridesTheMethodOfARetargetedListener(t *testing.T) {
	const call = "onHit.m_PersistentCalls.m_Calls.Array.data[0]."
	for target, want := range map[string]string{"Tank.Fire": "Fire", "Turret.Fire": "Shoot"} {
		w := renameProject(t)
		w.replace(renameScene, "    m_Modifications:\n", "    m_Modifications:\n"+renameOverride(call+"m_Target", "", "13"))
		w.commit()
		w.run("rename", target, "Shoot")
		contains(t, w.read(renameScene), "propertyPath: "+call+"m_MethodName\n      value: "+want+"\n")
		w.finds("", "--since", "HEAD")
	}
}

func TestRenameCarriesASerializedClass(t *testing.T) {
	edits := func() renameEdits {
		return renameEdits{renameTank: {"Dash", "Sprint"}, renamePrefab: {"Dash", "Sprint"}, renameScene: {"Dash", "Sprint"}}
	}
	w := renameProject(t)
	script := strings.ReplaceAll(w.read("Assets/Dash.cs"), "Dash", "Sprint")
	w.renames(edits(), "Dash", "Sprint")
	equal(t, "script", w.read("Assets/Sprint.cs"), script)

	w = renameProject(t)
	w.commit()
	w.write("Assets/Dash.cs", script)
	w.renames(edits(), "Game.Dash", "Sprint")

	renameProject(t).renames(renameEdits{"Assets/Dash.cs": {"Trail", "Wake"}, renamePrefab: {"Trail", "Wake"}}, "Dash.Trail", "Wake")
}

func TestRenameMovesAClassToAnotherNamespace(t *testing.T) {
	w := renameProject(t)
	w.replace("Assets/Dash.cs", "Dash() {}", "Dash() {} Gear gear;")
	w.replace("Assets/Turret.cs", "public float", "Game.Dash dash; public float")
	w.renames(renameEdits{
		"Assets/Dash.cs": {"namespace Game", "using Game;\nnamespace Moves"}, renameTank: {"using UnityEngine;\n", "using UnityEngine;\nusing Moves;\n"},
		"Assets/Turret.cs": {"Game.", "Moves."}, renamePrefab: {"ns: Game", "ns: Moves"}, renameScene: {"Game.Dash", "Moves.Dash"},
	}, "Dash", "Moves.Dash")
	w.refusesRename("declares more than Tank", "Tank", "Units.Tank")

	renameProject(t).renames(renameEdits{
		"Assets/HeavyTank.cs": {"Game;\n", "Game;\n\nnamespace Units\n{\n", "} }\n", "} }\n}\n"}, renameScene: {"HeavyTank", "Units.HeavyTank"},
	}, "HeavyTank", "Units.HeavyTank")
}

func TestRenameMovesAComponentsScriptWithItsGUID(t *testing.T) {
	for _, name := range []string{"Panzer", "TANK"} {
		w := renameProject(t)
		meta, script := w.read(renameTank+".meta"), strings.ReplaceAll(renameTankText, "Tank", name)
		output := w.renames(renameEdits{"Assets/HeavyTank.cs": {": Tank", ": " + name}, renamePrefab: {"Game.Tank", "Game." + name}}, "Tank", name)
		contains(t, output, "Assets/"+name+".cs moved from Assets/Tank.cs")
		files := w.assets()
		equal(t, "script", files["Assets/"+name+".cs"], script)
		equal(t, ".meta file", files["Assets/"+name+".cs.meta"], meta)
		equal(t, "old files", files[renameTank]+files[renameTank+".meta"], "")
	}
}

func TestRenameChangesTheElementsOfUXML(t *testing.T) {
	w := renameProject(t)
	w.asset("Assets/Menu.uxml", renameGUID(41), `<UXML xmlns:g="Game"><g:Dash name="Dash"></g:Dash><Game.Dash/><Game.Dashboard/></UXML>`)
	w.run("rename", "Dash", "Sprint")
	equal(t, "UXML", w.read("Assets/Menu.uxml"), `<UXML xmlns:g="Game"><g:Sprint name="Dash"></g:Sprint><Game.Sprint/><Game.Dashboard/></UXML>`)
}

func TestRenameRefusesAndChangesNothing(t *testing.T) {
	w := renameProject(t)
	w.asset("Assets/Panzer.cs", renameGUID(42), "class Other : UnityEngine.MonoBehaviour { public override string ToString() => null; }\n")
	for _, c := range [][3]string{
		{"Tank.speed", "mass", "taken by Tank.mass"}, {"Tank.speed", "Fire", "taken"}, {"Tank.speed", "m_Enabled", "taken"}, {"Tank", "Gear", "taken"},
		{"Tank.speed", "top speed", "no C# identifier"}, {"Tank.speed", "class", "no C# identifier"}, {"Tank.speed", "2x", "no C# identifier"},
		{"Tank.speed", "speed", "already"}, {"Tank.speed", "Turret.pace", "can't move"}, {"Tank.sped", "pace", "speed"}, {"Tnak.speed", "pace", "Tank"},
		{"Rigidbody.mass", "weight", "Unity's"}, {"Other.ToString", "Text", "overrides"}, {"Tank", "Panzer", "Panzer.cs already exists"},
		{"Assets/Tank.prefab", "Panzer", "move it"}, {"Tank.prefab", "Panzer", "move it"}, {"Tank.speed", " ", `give the new "name"`},
	} {
		w.refusesRename(c[2], c[0], c[1])
	}
	w.exits(2, "rename", "Tank.speed")
}

func TestRenameKeepsUnitysMessages(t *testing.T) {
	w := renameProject(t)
	w.asset("Assets/Mine.cs", renameGUID(42), "class Mine : UnityEngine.MonoBehaviour { void Update() {} void Arm() {} }\nclass Plain { void Update() {} }\n")
	w.refusesRename("would no longer run", "Mine.Update", "Tick")
	w.refusesRename("would run unasked", "Mine.Arm", "Start")
	w.run("rename", "Plain.Update", "Step")
	w.run("rename", "Mine.Update", "Tick", "--force")
	contains(t, w.read("Assets/Mine.cs"), "void Tick() {} void Arm()", "Plain { void Step()")
}

func TestRenameTellsOfUsesThatItCannotChange(t *testing.T) {
	w := renameProject(t)
	w.asset("Assets/Old.prefab", renameGUID(43), "\x00\x00\x00float\x00speed\x00")
	w.asset("Assets/LightingData.asset", renameGUID(44), "\x00\x00\x00float\x00mass\x00")
	w.asset("Assets/Large.unity", renameGUID(45), "version https://git-lfs.github.com/spec/v1\n")
	w.refusesRename(`(Assets/Old.prefab); give the field [FormerlySerializedAs("speed")]`, "Tank.speed", "pace")
	contains(t, w.run("rename", "Tank.speed", "pace", "--force", "--dry-run").stderr, "Old.prefab", "keep the old name")
	contains(t, w.run("rename", "Tank.mass", "weight").stderr, "Assets/Large.unity can't be read")

	w.replace(renameTank, "public float speed", `[FormerlySerializedAs("speed")] public float speed`)
	w.run("rename", "Tank.speed", "pace")
	contains(t, w.read(renameTank), `[FormerlySerializedAs("speed")] public float pace`)

	w.replace(renamePrefab, "  m_Name", "\tm_Name")
	w.refusesRename("can't be parsed (Assets/Tank.prefab)", "Tank.gears", "cogs")
}

func TestRenameIsAnOperationAmongOthers(t *testing.T) {
	w := renameProject(t, with(call("unity_edit", input{"ops": []input{
		{"op": "set", "file": renamePrefab, "object": "Tank", "component": "Tank", "property": "speed", "value": 11},
		{"op": "rename", "target": "Tank.speed", "name": "pace"},
		{"op": "rename", "target": "Tank", "name": "Panzer"},
		{"op": "set", "file": renameScene, "object": "Base", "component": "HeavyTank", "property": "pace", "value": 12},
	}})), done)
	w.asset("Assets/Spy.cs", renameGUID(46), "class Spy { void See(dynamic it) { it.speed = 1; } }\n")
	result := strings.Join(w.work(), "\n")
	contains(t, result, "Assets/Panzer.cs moved from", "Assets/Spy.cs:1: class Spy")
	lacks(t, result, "Error", "lost-", "missing-")
	contains(t, w.read(renamePrefab), "pace: 11")
	contains(t, w.read(renameScene), "pace: 12")
	contains(t, w.read("Assets/Panzer.cs"), "class Panzer", "float pace")
}
