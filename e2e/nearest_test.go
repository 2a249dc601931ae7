package e2e

import (
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

// answer is a call, and what its result must hold.
type answer struct {
	call llmtest.Part
	want string
}

// answers makes the calls in one reply, and returns their results.
func (w *world) answers(cases []answer, args ...string) []string {
	w.t.Helper()
	var calls []llmtest.Part
	for _, c := range cases {
		calls = append(calls, c.call)
	}
	w.script(with(calls...), done)
	results := w.work(args...)
	equal(w.t, "results", len(results), len(cases))
	for i, result := range results {
		contains(w.t, result, cases[i].want)
	}
	return results
}

func unityEdit(path string, op input) llmtest.Part {
	return call("unity_edit", input{"path": path, "ops": []input{op}})
}

func TestAWrongPathOffersTheNearest(t *testing.T) {
	const script, prefab = `; did you mean "Assets/Scripts/Tank.cs"?`, `; did you mean "` + tankPrefab + `"?`
	w := exampleWorld(t)
	w.write("Library/Cache/Notes.txt", "")
	w.write("Assets/脚本/玩家控制.cs", "")
	w.answers([]answer{
		{read("Tank.cs"), "Error: Tank.cs does not exist" + script},
		{read("/path/to/Tank.cs"), script},
		{read("Prefabs/Tank"), `did you mean one of "` + tankPrefab},
		{read("Assets/玩家控制器.cs"), `"Assets/脚本/玩家控制.cs"`},
		{read("Library/Cache/Note.txt"), `"Library/Cache/Notes.txt"`},
		{read("Zzz.cs"), "find the right path with glob"},
		{edit("Assets/tank.cs", "a", "b"), script},
		{write("/path/to/Tank.cs", ""), script},
		{call("grep", input{"pattern": "a", "path": "Script"}), `"Assets/Scripts"`},
		{call("glob", input{"pattern": "Prefabs/*.prefab"}), `did you mean "Assets/Prefabs"?`},
		{call("glob", input{"pattern": "**/Tnak.cs"}), `No files match; did you mean`},
		{call("move", input{"from": "Tank.prefab", "to": "Assets/A.prefab"}), prefab},
		{call("delete", input{"path": "Assets/Tank.prefab"}), prefab},
		{call("unity_show", input{"path": "Assets/Tank.prefab"}), prefab},
		{call("unity_show", input{"path": "/path/to/Tank.prefab"}), prefab},
		{unityEdit("Assets/Tank.prefab", input{"op": "delete"}), prefab},
		{unityEdit("/path/to/Tank.prefab", input{"op": "delete"}), prefab},
		{call("unity_refs", input{"target": "Assets/Tank.prefab"}), prefab},
		{call("unity_check", input{"path": "Assets/Tank.prefab"}), prefab},
		{edit("Assets/Scripts/Tank.cs", "public class tank: MonoBehaviour", "x"), "class Tank : MonoBehaviour"},
	})
	for _, args := range [][]string{{"show"}, {"refs"}, {"check"}, {"rm"}, {"refs", "Tank", "--in"}} {
		contains(t, w.exits(1, append(args, "Assets/Tank.prefab")...).stderr, prefab)
	}
	contains(t, w.exits(1, "mv", "Tank.prefab", "Assets/A.prefab").stderr, prefab)
}

func TestOffersNameNothingThatARuleHides(t *testing.T) {
	w := exampleWorld(t)
	for _, dir := range []string{"Assets/Vault/", "Assets/Vault/Old/"} {
		w.write(dir+"Launch.prefab", w.read(tankPrefab))
		w.write(dir+"Launcher.cs", "class Launcher : MonoBehaviour {}")
	}
	cases := []answer{
		{read("Launch.prefab"), "Error: "},
		{call("grep", input{"pattern": "a", "path": "Assets/Valt"}), "Error: "},
		{call("glob", input{"pattern": "Launchr.cs"}), "No files"},
		{call("delete", input{"path": "Launcher.cs"}), "Error: "},
		{call("unity_show", input{"path": "Assets/Launch.prefab"}), "Error: "},
		{call("unity_show", input{"path": "Launch.prefab"}), "Error: "},
		{call("unity_check", input{"path": "Assets/Valt"}), "Error: "},
		{call("unity_refs", input{"target": "Launchr"}), "Error: "},
		{unityEdit(arena, input{"op": "instantiate", "prefab": "Launch"}), "Error: "},
		{unityEdit(tankPrefab, input{"op": "add_component", "component": "Launchr"}), "Error: "},
	}
	reveals := func(result string) bool {
		return strings.Contains(result, "Vault") || strings.Contains(result, `"Launcher"`)
	}
	for _, result := range w.answers(cases) {
		equal(t, "offered in "+result, reveals(result), true)
	}
	for _, result := range w.answers(cases, "--deny", "read(Assets/Vault/**)") {
		equal(t, "offered in "+result, reveals(result), false)
	}
}

func TestAWrongNameInAnAssetOffersTheNearest(t *testing.T) {
	w := exampleWorld(t)
	for ops, want := range map[string]string{
		`{"op":"delete","object":"Playr"}`:                                                                   `did you mean "Player"?`,
		`{"op":"delete","object":"TriggerZone"}`:                                                             `is a "component", of the "object" "RepairPad"`,
		`{"op":"remove_component","object":"Player","component":"Collider"}`:                                 `did you mean "BoxCollider"?`,
		`{"op":"set","object":"Player","component":"Rigidbody","property":"mas","value":1}`:                  `did you mean one of "m_Mass", `,
		`{"op":"set","object":"Player","component":"Tank","property":"mass","value":1}`:                      `use "component": "Rigidbody", "property": "m_Mass"`,
		`{"op":"set","object":"Player","property":"localPositon.y","value":1}`:                               `"component": "Transform", "property": "m_LocalPosition.y"`,
		`{"op":"set","object":"Player","property":"isActiv","value":false}`:                                  `use "property": "m_IsActive"`,
		`{"op":"set","object":"Player","property":"zzz","value":1}`:                                          `give the "component"; use one of "Transform"`,
		`{"op":"set","object":"Player","property":"size.q","value":1}`:                                       `use one of "x", "y", "z"`,
		`{"op":"set","object":"Ground","property":"materials[0]","value":"Crimson"}`:                         `did you mean "Assets/Materials/Crimson.mat"?`,
		`{"op":"set","object":"Ground","property":"materials[0]","value":"Assets/Olive.mat"}`:                `did you mean "Assets/Materials/Olive.mat"?`,
		`{"op":"revert","object":"Player","component":"Tank","property":"sped"}`:                             `did you mean "speed"?`,
		`{"op":"instantiate","prefab":"Tank"}`:                                                               `did you mean "` + tankPrefab + `"?`,
		`{"op":"add_component","object":"Ground","component":"PlayerDrive"}`:                                 `"PlayerDriver"`,
		`{"op":"add_listener","object":"RepairPad","property":"onEnter","target":"Player","method":"Repar"}`: `did you mean "Tank.Repair"?`,
	} {
		contains(t, w.editExits(1, arena, ops).stderr, want)
	}
	contains(t, w.exits(1, "show", arena, "Player", "--component", "Tank", "--property", "mass").stderr, `"component": "Rigidbody", "property": "m_Mass"`)
	contains(t, w.exits(1, "show", arena, "Player", "--component", "Rigidbdy").stderr, `did you mean "Rigidbody"?`)
	contains(t, w.run("show", arena, "--find", "Muzle").stdout, `found 0 objects; did you mean "Muzzle"?`)
	contains(t, w.exits(1, "refs", "Turet.range").stderr, `"Turret.range"`)
	contains(t, w.exits(1, "refs", "Tank.Speed").stderr, `did you mean "speed"?`)
	contains(t, w.exits(1, "refs", "Tank.Repar").stderr, `did you mean "Repair"?`)
}

func TestAWrongSkillTypeTaskOrJobOffersTheNearest(t *testing.T) {
	w := newWorld(t)
	w.write(".cc4u/skills/release-notes/SKILL.md", "---\nname: release-notes\ndescription: Writes them.\n---\nWrite.\n")
	w.answers([]answer{
		{call("skill", input{"name": "release"}), `did you mean "release-notes"?`},
		{call("agent", input{"type": "explorer", "description": "d", "prompt": "p"}), `did you mean "explore"?`},
		{call("task", input{"action": "create", "subject": "Fix the tank"}), "1"},
		{call("task", input{"action": "get", "id": 7}), `1 "Fix the tank"`},
		{call("bash", input{"command": "echo hi", "background": true}), "job 1"},
		{call("job", input{"action": "wait", "id": 1}), "ended"},
		{call("job", input{"action": "output", "id": 7}), "job 1 (echo hi)"},
	})
}

func TestAWrongMCPNameOffersTheNearest(t *testing.T) {
	const echo = `did you mean "mcp__unity__echo"?`
	w := newWorld(t)
	w.useEditor(editorEntry(t, "small"))
	w.answers([]answer{
		{viaMCP("echo", "hi"), "echo: hi"},
		{directMCP("ehco", ""), echo},
		{call("mcp__other__echo", input{}), echo},
		{call("mcp", input{"action": "schema", "tool": "echo_text"}), echo},
		{call("mcp", input{"action": "list", "server": "unity-mcp"}), `did you mean "unity"?`},
	})
}
