package e2e

import (
	"fmt"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

const (
	guardTank, guardTankGUID = "Assets/Scripts/Tank.cs", "a1da7158c7d131dd44e05d5caaa2d4b8"
	guardTurret              = "Assets/Scripts/Turret.cs"
	guardStats               = "Assets/Scripts/TankStats.cs"
	guardPrefab              = "Assets/Prefabs/Tank.prefab"
	guardVariant             = "Assets/Prefabs/EnemyTank.prefab"
	guardScene               = "Assets/Scenes/Arena.unity"
	guardOlive               = "Assets/Materials/Olive.mat"
	guardOliveGUID           = "17ad8e7a38b9a61f2394c850060d9cb9"

	guardBroke = "Newly broken"
)

// guardChange is one change, as tools make it and as a command does.
type guardChange func(w *world) (calls []llmtest.Part, command string)

func guardWrites(path, content string) guardChange {
	return func(w *world) ([]llmtest.Part, string) {
		w.write("staged", content)
		return []llmtest.Part{write(path, content)}, fmt.Sprintf(`mkdir -p "$(dirname %s)" && cp staged %[1]s`, path)
	}
}

func guardEdits(path, old, replacement string) guardChange {
	return func(w *world) ([]llmtest.Part, string) {
		contains(w.t, w.read(path), old)
		_, command := guardWrites(path, strings.Replace(w.read(path), old, replacement, 1))(w)
		return []llmtest.Part{read(path), edit(path, old, replacement)}, command
	}
}

func guardMoves(from, to string) guardChange {
	return func(*world) ([]llmtest.Part, string) {
		return []llmtest.Part{call("move", input{"from": from, "to": to, "force": true})}, "mv " + from + " " + to
	}
}

func guardDeletes(path string) guardChange {
	return func(*world) ([]llmtest.Part, string) {
		return []llmtest.Part{call("delete", input{"path": path, "force": true})}, fmt.Sprintf("rm -rf %s %[1]s.meta", path)
	}
}

func guardReplace(w *world, path, old, replacement string) {
	contains(w.t, w.read(path), old)
	w.write(path, strings.Replace(w.read(path), old, replacement, 1))
}

func guardAsset(w *world, path, guid, content string) {
	w.write(path, content)
	w.write(path+".meta", "fileFormatVersion: 2\nguid: "+guid+"\n")
}

// guardFreshClone makes the project depend on a package that is not on disk.
func guardFreshClone(w *world) {
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "2.0.0"}}`)
}

func guardBaseClass(w *world) {
	guardReplace(w, guardTank, "[SerializeField] int health = 100;", "")
	guardReplace(w, guardTank, ": MonoBehaviour", ": Unit")
	guardAsset(w, "Assets/Scripts/Unit.cs", strings.Repeat("1a", 16),
		"namespace Arena { public abstract class Unit : UnityEngine.MonoBehaviour { [SerializeField] protected int health; } }")
}

func guardClip(w *world) {
	guardAsset(w, "Assets/Data/Recoil.anim", strings.Repeat("2b", 16),
		"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n  m_Name: Recoil\n  m_Events:\n  - time: 0.5\n    functionName: Reload\n")
	guardReplace(w, guardTurret, "public void TurnTowards", "void Reload() {}\npublic void TurnTowards")
}

// guardClipOn has a prefab play the clip, and gives a second class the method that it calls.
func guardClipOn(prefab, field string) func(*world) {
	return func(w *world) {
		guardClip(w)
		guardReplace(w, prefab, field, "  clip: {fileID: 7400000, guid: "+strings.Repeat("2b", 16)+", type: 2}\n"+field)
		guardReplace(w, guardTank, "public void Aim", "void Reload() {}\npublic void Aim")
	}
}

func guardSpare(w *world) {
	guardAsset(w, "Assets/Materials/Spare.mat", strings.Repeat("3c", 16), w.read(guardOlive))
}

type guardCase struct {
	name   string
	setUp  func(*world)
	change guardChange
	want   []string // nothing for a harmless change
}

var guardBreaking = []guardCase{
	{"rename a field", nil, guardEdits(guardTank, "float speed", "float pace"),
		[]string{"lost-field: Tank.speed", "if it is now pace (" + guardTank + `:11), put [FormerlySerializedAs("speed")]`, "Held by " + guardPrefab + ", " + guardScene}},
	{"remove a field", nil, guardEdits(guardTank, "[SerializeField] int health = 100;", ""), []string{"Tank.health", guardVariant + ", " + guardPrefab}},
	{"comment a field out", nil, guardEdits(guardTank, "[SerializeField] int health", "// [SerializeField] int health"), []string{"Tank.health"}},
	{"stop serializing a field", nil, guardEdits(guardTank, "[SerializeField] float speed", "float speed"), []string{"Tank.speed", "serialize it again"}},
	{"make a field a property", nil, guardEdits(guardStats, "maxHealth = 100;", "maxHealth { get; set; }"), []string{"TankStats.maxHealth", "LightTank.asset"}},
	{"rename a field that is overridden two prefabs up", nil, guardEdits(guardTurret, "float turnSpeed", "float rate"),
		[]string{"Turret.turnSpeed", "Held by " + guardVariant + ", Assets/Prefabs/Turret.prefab"}},
	{"rename a field of a nested struct", nil, guardEdits(guardStats, "string label", "string title"), []string{"Gear.label", `As("label")`, "LightTank.asset"}},
	{"stop serializing a nested struct", nil, guardEdits(guardStats, "[Serializable]", ""), []string{"Gear.label", "Gear.speedFactor"}},
	{"rename a field of a base class", guardBaseClass, guardEdits("Assets/Scripts/Unit.cs", "int health", "int life"), []string{"Unit.health", "now life", guardVariant}},
	{"drop a former name that is still saved", func(w *world) {
		guardReplace(w, guardTank, "float speed", `[FormerlySerializedAs("speed")] float pace`)
	},
		guardEdits(guardTank, `[FormerlySerializedAs("speed")]`, ""), []string{"Tank.speed", "now pace"}},
	{"rename a UnityEvent's method", nil, guardEdits(guardTank, "void Repair", "void Heal"), []string{"lost-method: Tank.Repair", "UnityEvent", guardScene}},
	{"make that method private", nil, guardEdits(guardTank, "public void Repair", "void Repair"), []string{"Tank.Repair"}},
	{"make that method static", nil, guardEdits(guardTank, "public void Repair", "public static void Repair"), []string{"Tank.Repair"}},
	{"give that method another parameter", nil, guardEdits(guardTank, "Repair(int amount)", "Repair(float amount)"), []string{"Tank.Repair"}},
	{"rename an animation event's method", guardClip, guardEdits(guardTurret, "void Reload", "void Refill"), []string{"Turret.Reload", "animation event", "Recoil.anim"}},
	{"rename it where the clip plays, with a namesake elsewhere", guardClipOn("Assets/Prefabs/Turret.prefab", "  turnSpeed:"),
		guardEdits(guardTurret, "void Reload", "void Refill"), []string{"Turret.Reload", "Recoil.anim"}},
	{"rename a class", nil, guardEdits(guardTank, "class Tank", "class Panzer"), []string{"class-mismatch", "Panzer.cs", guardPrefab}},
	{"rename a script", nil, guardMoves(guardTank, "Assets/Scripts/Panzer.cs"), []string{"class-mismatch: Assets/Scripts/Panzer.cs holds the class Tank"}},
	{"make a component a plain class", nil, guardEdits(guardTurret, " : MonoBehaviour", ""), []string{"class-mismatch", "Turret.prefab"}},
	{"delete a script", nil, guardDeletes(guardTank), []string{"missing-script: " + guardTank + " is gone", guardTankGUID, guardPrefab}},
	{"delete a script on a fresh clone", guardFreshClone, guardDeletes(guardTank), []string{"missing-script: " + guardTank + " is gone"}},
	{"delete a prefab", nil, guardDeletes(guardVariant), []string{"missing-prefab", guardScene}},
	{"delete a folder", nil, guardDeletes("Assets/Materials"), []string{"Olive.mat is gone", "Crimson.mat is gone"}},
	{"delete a scene of the build", nil, guardDeletes(guardScene), []string{"missing-build-scene"}},
	{"change a GUID", nil, guardEdits(guardTank+".meta", guardTankGUID, strings.Repeat("4d", 16)), []string{"no longer has the GUID " + guardTankGUID}},
	{"reuse a GUID", guardSpare, guardEdits("Assets/Materials/Spare.mat.meta", strings.Repeat("3c", 16), guardOliveGUID), []string{"duplicate-guid"}},
	{"refer to a made-up GUID", nil, guardEdits(guardPrefab, guardOliveGUID, strings.Repeat("5e", 16)), []string{"missing-reference", "5e5e"}},
	{"refer to a made-up GUID on a fresh clone", guardFreshClone, guardEdits(guardPrefab, guardOliveGUID, strings.Repeat("5e", 16)), []string{"unknown-guid", "5e5e"}},
	{"renumber a component that a scene refers to", nil, guardEdits(guardPrefab, "&2110847329633649649", "&77"), []string{"dangling-fileid", "missing-reference: " + guardScene}},
	{"leave a merge conflict", nil, guardEdits(guardTank, "using UnityEngine;", "<<<<<<< ours\nusing UnityEngine;\n=======\n>>>>>>> theirs"), []string{"merge-conflict"}},
}

var guardHarmless = []guardCase{
	{"rename a field with its former name", nil, guardEdits(guardTank, "float speed", `[FormerlySerializedAs("speed")] float pace`), nil},
	{"rename an array of structs with its former name", nil, guardEdits(guardStats, "public Gear[] gears", `[FormerlySerializedAs("gears")] public List<Gear> ratios`), nil},
	{"rename a nested struct", nil, guardEdits(guardStats, "public Gear[] gears;", "[Serializable] public class Ratio { public string label; public float speedFactor; }\npublic Ratio[] gears;"), nil},
	{"add a field", nil, guardEdits(guardTank, "float speed = 5;", "float speed = 5; public int armour;"), nil},
	{"make a serialized field public", nil, guardEdits(guardTank, "[SerializeField] float speed", "public float speed"), nil},
	{"rename a field that is not serialized", nil, guardEdits("Assets/Scripts/PlayerDriver.cs", "Tank tank;", "Tank driven;"), nil},
	{"rename a field that no asset holds", func(w *world) {
		guardReplace(w, guardTank, "float speed = 5;", "float speed = 5; public int turnSpeed;")
	},
		guardEdits(guardTank, "int turnSpeed", "int agility"), nil},
	{"remove a comment and a string that look like fields", func(w *world) {
		guardReplace(w, guardTank, "float speed = 5;", `float speed = 5; /* public int m_Enabled; */ string s = "; public int m_Name;";`)
	}, guardEdits(guardTank, `/* public int m_Enabled; */ string s = "; public int m_Name;";`, ""), nil},
	{"remove a field that the base class has too", func(w *world) {
		guardBaseClass(w)
		guardReplace(w, guardTank, "float speed = 5;", "float speed = 5; public int health;")
	},
		guardEdits(guardTank, "public int health;", ""), nil},
	{"rename a method that no asset calls", nil, guardEdits(guardTank, "void Aim", "void Point"), nil},
	{"rename a parameter", nil, guardEdits(guardTank, "Repair(int amount)", "Repair(System.Int32 points)"), nil},
	{"remove an overload that no asset calls", func(w *world) {
		guardReplace(w, guardTank, "public void Aim", "public void Repair() {}\npublic void Aim")
	},
		guardEdits(guardTank, "public void Repair() {}", ""), nil},
	{"rename another class's method of that name", func(w *world) {
		guardReplace(w, guardTurret, "public void TurnTowards", "public void Repair(int n) {}\npublic void TurnTowards")
	},
		guardEdits(guardTurret, "void Repair", "void Fix"), nil},
	{"rename a namesake of an animation event's method", guardClipOn(guardPrefab, "  health:"), guardEdits(guardTurret, "void Reload", "void Refill"), nil},
	{"change a namespace", nil, guardEdits(guardTank, "namespace Arena", "namespace Battle"), nil},
	{"change a value", nil, guardEdits(guardVariant, "value: 60", "value: 70"), nil},
	{"change a file that was already broken", func(w *world) { guardReplace(w, guardPrefab, guardOliveGUID, strings.Repeat("5e", 16)) },
		guardEdits(guardPrefab, "  health: 100", "  health: 90"), nil},
	{"move a file that was already broken", func(w *world) { guardReplace(w, guardPrefab, guardOliveGUID, strings.Repeat("5e", 16)) },
		guardMoves(guardPrefab, "Assets/Data/Tank.prefab"), nil},
	{"move a script", nil, guardMoves(guardTank, "Assets/Data/Tank.cs"), nil},
	{"rename a material", nil, guardMoves(guardOlive, "Assets/Materials/橄榄.mat"), nil},
	{"rename a folder", nil, guardMoves("Assets/Scripts", "Assets/Code"), nil},
	{"delete what nothing uses", guardSpare, guardDeletes("Assets/Materials/Spare.mat"), nil},
	{"add a script in a new folder", nil, guardWrites("Assets/Scripts/AI/Brain.cs", "class Brain : UnityEngine.MonoBehaviour {}"), nil},
	{"add a shader", nil, guardWrites("Assets/Materials/Flat.shader", `Shader "Flat" {}`), nil},
	{"write outside Assets", nil, guardWrites("docs/notes.md", "speed"), nil},
}

// guardEachWay makes each change in a new project through the tools, and in another through the shell.
func guardEachWay(t *testing.T, cases []guardCase, verify func(t *testing.T, c guardCase, last string, out result, byTool bool)) {
	t.Parallel()
	for _, c := range cases {
		for _, way := range []string{"tools", "shell"} {
			t.Run(c.name+"/"+way, func(t *testing.T) {
				w := exampleWorld(t)
				if c.setUp != nil {
					c.setUp(w)
				}
				calls, command := c.change(w)
				if way == "shell" {
					calls = []llmtest.Part{bash(command)}
				}
				w.script(with(calls...), done, done)
				out := guardRun(w)
				verify(t, c, w.model.Last().Results()[len(calls)-1], out, way == "tools")
			})
		}
	}
}

func guardRun(w *world, args ...string) result {
	w.t.Helper()
	return w.run(append([]string{"-p", "Do the work.", "--permission-mode", "bypass"}, args...)...)
}

func TestGuardCatchesEachWayToBreakAProject(t *testing.T) {
	guardEachWay(t, guardBreaking, func(t *testing.T, c guardCase, last string, out result, byTool bool) {
		if byTool && strings.HasPrefix(last, "Error: ") {
			contains(t, strings.ToLower(last), guardRefusals[c.name])
			equal(t, "a refusal is expected", guardRefusals[c.name] != "", true)
			return
		}
		contains(t, last, append(c.want, guardBroke)...)
		contains(t, out.stderr, append(c.want, "left the Unity project broken")...)
	})
}

// guardRefusals are the changes that a tool may refuse beforehand, with a word of its reason.
var guardRefusals = map[string]string{
	"change a GUID":                               "guid",
	"reuse a GUID":                                "guid",
	"refer to a made-up GUID":                     "5e5e",
	"refer to a made-up GUID on a fresh clone":    "5e5e",
	"renumber a component that a scene refers to": "2110847329633649649",
}

func TestGuardIsSilentOnHarmlessChanges(t *testing.T) {
	guardEachWay(t, guardHarmless, func(t *testing.T, _ guardCase, last string, out result, _ bool) {
		lacks(t, last, "Error: ", guardBroke, "has none", "could not")
		lacks(t, out.stderr, "broken", "guard")
	})
}
