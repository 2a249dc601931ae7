package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"cc4u/internal/unity/show"
)

const (
	arena      = "Assets/Scenes/Arena.unity"
	assetStart = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
)

func TestShowHierarchyAndInspector(t *testing.T) {
	w := exampleWorld(t)
	w.env["ANTHROPIC_API_KEY"] = ""
	tree := w.run("show", arena).stdout
	contains(t, tree, "Player* <Assets/Prefabs/Tank.prefab>: MeshFilter, MeshRenderer, BoxCollider, Rigidbody, Tank*, PlayerDriver+\n  Turret <Assets/Prefabs/Turret.prefab>",
		"Wave1\n  Enemy <Assets/Prefabs/EnemyTank.prefab>", "\n  Enemy[2] <")
	contains(t, w.run("show", arena, "Player", "--component", "tank").stdout,
		"speed*: 8\n", "health: 100\n", "turret: Player/Turret (Turret)\n", "stats: Assets/Data/LightTank.asset\n")
	contains(t, w.run("show", arena, "RepairPad").stdout, "message: 坦克已修复\n", "[0] Tank.Repair(25) on Player\n")
	contains(t, w.run("show", arena, "Wave1/Enemy[2]", "--property", "m_Materials").stdout, "m_Materials: [Assets/Materials/Crimson.mat]")
	contains(t, w.run("show", arena, "--find", "muzz").stdout, "found 3 objects", "Wave1/Enemy[2]/Turret/Muzzle\n")
	contains(t, w.run("show", arena, "--component", "Rigidbody").stdout, "found 3 objects")
	contains(t, w.run("show", arena, "--depth", "1").stdout, "Wave1 (6 inside)")
	contains(t, w.run("show", "Assets/Data/LightTank.asset").stdout, "TankStats #", "{label: Sprint, speedFactor: 1.5}")
	contains(t, w.run("show", "Assets/Materials/Olive.mat").stdout, "_Color: {r: ")

	w.write(arena, "\uFEFF"+strings.ReplaceAll(w.read(arena), "\n", "\r\n"))
	equal(t, "with a BOM and CRLF, by another name", w.run("-C", "Assets/Scripts", "show", `scenes\ARENA.unity`).stdout, tree)
	equal(t, "from outside", w.run("-C", w.home, "show", w.path(arena)).stdout, tree)
}

func TestShowJSON(t *testing.T) {
	w := exampleWorld(t)
	type report struct {
		Objects []struct {
			Path, Name, ID string
			Active         bool
			Components     []struct {
				Type, ID   string
				Properties map[string]any
			}
		}
	}
	all := decode[report](t, w.run("show", arena, "--json").stdout).Objects
	equal(t, "objects", len(all), 15)
	last := all[12]
	equal(t, "object", fmt.Sprintln(last.Path, last.Name, last.Active, last.Components[0].Type), "Wave1/Enemy[2]/Turret/Muzzle Muzzle true Transform\n")
	contains(t, w.run("show", arena, "#"+last.ID).stdout, last.Path+"\n")

	player := decode[report](t, w.run("show", arena, "Player", "--json").stdout).Objects
	equal(t, "speed", player[0].Components[5].Properties["speed"], any("8"))
}

func TestShowNamesWhatItCannotRead(t *testing.T) {
	w := exampleWorld(t)
	for cause, text := range map[string]string{
		": the file is binary":            "\x00\x00\x01",
		": the file is a Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
		":3: the file has an unresolved":  assetStart + "<<<<<<< HEAD\n",
		":5: a '{' is never closed":       assetStart + "--- !u!1 &1\nGameObject:\n  a: {fileID: 1",
	} {
		w.write("Assets/Bad.asset", text)
		contains(t, w.exits(1, "show", "Assets/Bad.asset").stderr, "Assets/Bad.asset"+cause)
	}
	contains(t, w.exits(1, "show", "Nothing.unity").stderr, "no asset Nothing.unity")
	contains(t, w.exits(1, "show", arena, "Turret").stderr, "fits 3 objects", "Player/Turret")
	contains(t, w.exits(1, "show", arena, "Player", "--property", "sped").stderr, "no property", "speed")
	w.exits(2, "show")

	w.write("Assets/Prefabs/Turret.prefab", assetStart+"oops")
	contains(t, w.run("show", arena).stdout, "opaque: Assets/Prefabs/Turret.prefab:3: ")
}

func TestShowPagesALargeSceneWithoutLosingALine(t *testing.T) {
	w := exampleWorld(t)
	var scene strings.Builder
	scene.WriteString(assetStart)
	for i := range 1500 {
		fmt.Fprintf(&scene, "--- !u!1 &%d\nGameObject:\n  m_Name: \"\\u6811\\e[31m %d\"\n", i+1, i)
	}
	w.write("Assets/Big.unity", scene.String())

	seen, next := "", regexp.MustCompile(`continue with --offset (\d+)`)
	for offset := []string{"", "1"}; offset != nil; {
		page := w.run("show", "Assets/Big.unity", "--offset", offset[1]).stdout
		if len(page) > show.PageSize {
			t.Fatalf("a page has %d bytes", len(page))
		}
		seen, offset = seen+page[:strings.LastIndex(page, "\n[")+1], next.FindStringSubmatch(page)
	}
	all := w.run("show", "Assets/Big.unity", "--all").stdout
	equal(t, "the pages together", seen, all[:strings.LastIndex(all, "\n[")+1])
	contains(t, all, `树\x1b[31m 1499`)

	w.script(with(read("Assets/Big.unity")), done)
	contains(t, w.work()[0], "unity_show", "continue with offset=61")
}

func TestAgentKnowsTheProjectAndSeesItChange(t *testing.T) {
	look := call("unity_show", input{"path": arena, "object": "RepairPad", "component": "Zone"})
	w := exampleWorld(t, with(look, bash("cd Assets/Scripts && sed s/TriggerZone/Zone/ TriggerZone.cs >Zone.cs && rm TriggerZone.cs && mv TriggerZone.cs.meta Zone.cs.meta"), look), done)
	results := w.work()
	contains(t, results[0], "Error: ", `did you mean "TriggerZone"?`)
	contains(t, results[2], "m_Script: Assets/Scripts/Zone.cs")

	first := w.model.Requests()[0]
	contains(t, first.System[0].Text, "unity_refs")
	contains(t, first.Text(), "6000.0", arena, "unity-serialization")
	if size := promptBytes(t, first); size > 13_000 {
		t.Errorf("system prompt and tools take %d bytes", size)
	}
}

func TestUnityToolsFromASubfolderAndUnderRules(t *testing.T) {
	w := exampleWorld(t, with(call("unity_show", input{"path": arena}), call("unity_show", input{"path": "olive.mat"}), write("../x", "x")), done)
	results := w.work("-C", "Assets/Scripts", "--deny", "read(Olive.mat)")
	contains(t, results[0], "RepairPad")
	contains(t, results[1], "Error: denied")
	contains(t, results[2], "Error: ", "can only be read")
}

func TestShowTakesWhatDiffAndTheInspectorCallThings(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.run("show", "arena", "Player/Rigidbody").stdout, "m_Mass: 1")
	contains(t, w.run("show", "Tank").stdout, "Tank.prefab: 3 objects")
	contains(t, w.run("show", "Olive.mat", "--property", "_Color").stdout, "_Color: {r: ")
	contains(t, w.run("show", arena, "--component", "RenderSettings").stdout, "found 1 object", " RenderSettings\n")
	contains(t, w.exits(1, "show", arena, "Player", "--property", "mas").stderr, `"property": "m_Mass"`)
	contains(t, w.exits(1, "show", "Assets/Scenes").stderr, "is a folder")

	narrowed := w.run("show", arena, "Player", "--property", "speed", "--depth", "1", "--json").stdout
	contains(t, narrowed, `"speed": "8"`, `"Player/Turret"`)
	lacks(t, narrowed, "m_Mass", "Muzzle")

	w.write("Assets/Panel.prefab", assetStart+"--- !u!1 &1\nGameObject:\n  m_Name: Panel\n--- !u!224 &2\nRectTransform:\n  m_GameObject: {fileID: 1}\n")
	contains(t, w.run("show", "Panel", "Panel", "--component", "Transform").stdout, "RectTransform #2")
}

func TestUnityCommandsTakeTheSameNames(t *testing.T) {
	w := exampleWorld(t)
	for _, command := range []string{"show", "refs", "check"} {
		want := w.run(command, "Assets/Prefabs/Tank.prefab").stdout
		for _, name := range []string{`..\Prefabs\Tank.prefab`, "tank.prefab", `assets\prefabs\tank.prefab`} {
			equal(t, command+" "+name, w.run("-C", "Assets/Scenes", command, name).stdout, want)
		}
	}
	contains(t, w.run("refs", "Tank").stdout, "Player (Tank) m_Script - inherited from its prefab")
}

func TestRefsAndCheckKeepToReadRules(t *testing.T) {
	w := exampleWorld(t, with(call("unity_refs", input{"target": "Tank.speed"}), call("unity_check", input{"path": "arena.unity"})), done)
	results := w.work("--deny", "read(Arena.unity)")
	contains(t, results[0], "= 5", "left out: "+arena)
	lacks(t, results[0], "= 8")
	contains(t, results[1], "Error: denied")
}

func TestAPlaceToLookInMayBeAFoldersName(t *testing.T) {
	w := diffWorld(t).world
	w.editExits(0, arena, `{"op": "create", "name": "Wave3"}`)
	w.write("Assets/Scenes/Notes.txt", "")
	for _, c := range []struct {
		status int
		args   []string
		want   string
	}{
		{0, []string{"refs", "Tank.prefab", "--in"}, "1 reference"},
		{0, []string{"diff", "--since", "HEAD"}, "Wave3 added"},
		{1, []string{"check"}, "Notes.txt"},
	} {
		contains(t, w.exits(c.status, append(c.args, "scenes")...).stdout, c.want)
	}
	w.write("Assets/Data/Scenes/Keep.txt", "")
	contains(t, w.exits(1, "check", "Scenes").stderr, "Assets/Data/Scenes, Assets/Scenes")
}
