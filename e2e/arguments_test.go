package e2e

import (
	"strings"
	"testing"

	"cc4u/internal/unity/meta"
)

func TestMistypedCommandIsNoPrompt(t *testing.T) {
	w := newWorld(t)
	for typed, meant := range map[string]string{
		"chek": "check", "Check": "check", "chekc --json": "check", "-C . chek Assets": "check", "shwo Assets/Tank.prefab Turret": "show",
		"session list": "sessions", "docter": "doctor", "renam Tank.speed topSpeed": "rename", "fnd t:Light": "find", "hepl": "help",
	} {
		contains(t, w.exits(2, strings.Fields(typed)...).stderr, "did you mean "+meant+"?", "put -- before")
	}
	equal(t, "requests", len(w.model.Requests()), 0)
}

func TestMistypedLookingPromptsReachTheModel(t *testing.T) {
	for _, args := range [][]string{
		{"-p", "chek"}, {"chek", "-p"}, {"--", "chek"}, {"chek Assets/Tank.prefab"}, {"hello"}, {"检查"}, {"tests", "--model", "m"},
		{"text", "overflows", "the", "button"}, {"how", "Tank.cs", "works"}, {"fix", "Tank.cs"}, {"tests", "Tank.cs", "should", "have"},
	} {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			w := newWorld(t, done)
			w.run(args...)
			equal(t, "requests", len(w.model.Requests()), 1)
		})
	}
}

func TestMoveIntoAMissingFolderNamesTheCause(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Rock.png", "")
	for _, from := range []string{"Assets/Prefabs/Tank.prefab", "Assets/Rock.png"} {
		said := w.exits(1, "mv", from, "Assets/NewFolder").stderr
		contains(t, said, "there is no folder Assets/NewFolder", "write Assets/NewFolder/ ")
		lacks(t, said, "force")
		w.exits(1, "mv", from, "Assets/NewFolder", "--force")
	}
	equal(t, "NewFolder exists", w.exists("Assets/NewFolder"), false)
	contains(t, w.exits(1, "mv", "Assets/Prefabs/Tank.prefab", "Assets/v1.2").stderr, "v1.2 is no .prefab file")
	contains(t, w.exits(1, "mv", "Assets/Materials", "Assets/Old~").stderr, "imports nothing at Assets/Old~")
	w.write("Assets/LICENSE.txt", "")
	w.run("mv", "Assets/LICENSE.txt", "Assets/LICENSE")
}

func TestMoveSeveral(t *testing.T) {
	w := exampleWorld(t)
	w.run("cp", "Assets/Scenes/Arena.unity", "Assets/Scenes/Menu.unity")
	w.write(metaBuildSettings, strings.Replace(w.read(metaBuildSettings), "  m_Scenes:\n",
		"  m_Scenes:\n  - enabled: 1\n    path: Assets/Scenes/Menu.unity\n    guid: "+meta.GUIDOf(w.path("Assets/Scenes/Menu.unity"))+"\n", 1))
	args := []string{"mv", "Assets/Scenes/*", "Assets/Data", "Assets/Data/LightTank.asset", "Assets/[New]"}
	const moved = `Moved Assets/Scenes/Arena.unity to Assets/[New]/Arena.unity, with its .meta file
Moved Assets/Scenes/Menu.unity to Assets/[New]/Menu.unity, with its .meta file
Moved Assets/Data to Assets/[New]/Data, with its .meta file
Created Assets/[New].meta
Updated ` + metaBuildSettings + "\n"
	equal(t, "dry run", w.run(append(args, "--dry-run")...).stdout, moved+"Dry run: nothing was written.\n")
	equal(t, "output", w.run(args...).stdout, moved)
	contains(t, w.read(metaBuildSettings), "Assets/[New]/Arena.unity", "Assets/[New]/Menu.unity")
	w.run("check")

	report := decode[meta.Report](t, w.run("mv", "-C", "Assets/Materials", "Assets/[New]/*.UNITY", "Assets/Scenes", "--json").stdout)
	equal(t, "moves", len(report.Moved), 4)
	equal(t, "the third", report.Moved[2], meta.Moved{From: "Assets/[New]/Menu.unity", To: "Assets/Scenes/Menu.unity"})
}

func TestMoveSeveralIsAllOrNothing(t *testing.T) {
	w := exampleWorld(t)
	const olive, crimson = "Assets/Materials/Olive.mat", "Assets/Materials/Crimson.mat"
	w.write("Assets/Data/crimson.mat", "")
	w.write("Assets/Shaders/Water.shader", "Shader \"Water\" {\n#include \"Waves.cginc\"\n}\n")
	w.write("Assets/Shaders/Waves.cginc", "")
	before := metaNames(w, "Assets") + metaNames(w, "Assets/Materials")
	for _, c := range [][]string{
		{olive, "Assets/Materials/Crimsn.mat", "Assets/New", crimson},
		{olive, "Assets/*.png", "Assets/New", "matches nothing"},
		{olive, crimson, "Assets/Data", "another name"},
		{crimson, "Assets/Data/crimson.mat", "Assets/New", "have one name"},
		{olive, crimson, "Assets/Prefabs/Tank.prefab", "is not a folder"},
		{olive, crimson, "Assets/New.mat", "is not a folder"},
		{olive, crimson, "Attic", "are still used"},
		{olive, "Assets/Data", "Assets/Data", "into itself"},
		{olive, "Assets/Shaders/Waves.cginc", "Assets/New", "Water.shader:2"},
	} {
		last := len(c) - 1
		contains(t, w.exits(1, append([]string{"mv"}, c[:last]...)...).stderr, c[last])
	}
	equal(t, "folders", metaNames(w, "Assets")+metaNames(w, "Assets/Materials"), before)
	w.run("mv", "Assets/Shaders/Water.shader", "Assets/Shaders/Waves.cginc", "Assets/New") // together they stay neighbours
	contains(t, w.exits(2, "mv", olive).stderr, "where to")
}

func TestDeleteSeveral(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/notes.txt", "")
	w.write("Assets/Prefabs/.keep", "")
	said := w.exits(1, "rm", "Assets/notes.txt", "Assets/Materials/Olive.mat").stderr
	contains(t, said, "Assets/Materials/Olive.mat is still used", "Tank.prefab")
	lacks(t, said, "notes.txt")
	// The scene stays, and so would lose its tanks.
	contains(t, w.exits(1, "rm", "Assets/Scenes/Arena.unity.meta", "Assets/Prefabs").stderr, "Assets/Prefabs are still used")
	w.exits(1, "rm", "Assets/notes.txt", "Assets/missing.txt")
	w.run("rm", "Assets/notes.txt", "--dry-run")
	equal(t, "notes.txt exists", w.exists("Assets/notes.txt"), true)

	w.run("rm", "-r", "--force", "Assets/Scenes")
	// Only the others use each of these.
	report := decode[meta.Report](t, w.run("rm", "Assets/Materials", "Assets/Prefabs/*", "Assets/Materials/Olive.mat", "Assets/Materials/", "--json").stdout)
	equal(t, "deleted", len(report.Deleted), 8)
	equal(t, "left", metaNames(w, "Assets/Prefabs"), ".keep")
}

func TestEditTakesItsOperationsAsPeopleGiveThem(t *testing.T) {
	w := exampleWorld(t)
	const tank, ops = "Assets/Prefabs/Tank.prefab", `[{"op": "set", "object": "Tank", "component": "BoxCollider", "property": "m_Size.x", "value": 2}]`
	w.write("ops.json", "\uFEFF"+ops+"\r\n")
	w.write("ops.txt", "\xff\xfe"+strings.Join(strings.Split(ops, ""), "\x00")+"\x00") // as > writes it in Windows PowerShell
	w.write("whole.json", strings.Replace(ops, "{", `{"file": "Tank.prefab", `, 1))
	for _, args := range [][]string{
		{tank, "ops.json"}, {"ops.json", tank}, {tank, ops}, {tank, "--ops", "ops.txt"}, {"whole.json"}, {"-C", "Assets", tank, "ops.json"},
	} {
		contains(t, w.run(append([]string{"edit", "--dry-run"}, args...)...).stdout, "m_Size.x 1 -> 2")
	}
	contains(t, w.exits(1, "edit", tank, "opps.json").stderr, "reading the operations", "opps.json")
	contains(t, w.exits(1, "edit", tank, `[{op: set}]`).stderr, "line 1 of the operations")
	contains(t, w.exits(1, "edit", tank, "Turret.prefab", "whole.json").stderr, "finds its own files")
	w.stdin = ops
	contains(t, w.run("edit", tank, "-").stdout, "m_Size.x 1 -> 2")

	// An asset of that extension is still the FILE.
	w.write("Assets/levels.json", "[]")
	w.write("Assets/levels.json.meta", string(meta.NewImported("TextScriptImporter", 0)))
	w.stdin = `[{"op": "set", "property": "userData", "value": "mine"}]`
	w.run("edit", "Assets/levels.json")
	contains(t, w.read("Assets/levels.json.meta"), "userData: mine")
}

func TestEditSeveralFiles(t *testing.T) {
	w := exampleWorld(t)
	const turret = "Assets/Prefabs/Turret.prefab"
	before := w.read(turret)
	w.write("ops.json", `[{"op": "create", "name": "Marker", "as": "m"}, {"op": "add_component", "object": "$m", "component": "AudioSource"}]`)
	contains(t, w.exits(1, "edit", turret, "Assets/Materials/Olive.mat", "ops.json").stderr, "nothing was changed", "on Assets/Materials/Olive.mat")
	equal(t, "prefab", w.read(turret), before)
	w.run("edit", "Assets/Prefabs/T*", "Turret.prefab", "ops.json")
	for _, file := range []string{turret, "Assets/Prefabs/Tank.prefab"} {
		equal(t, "markers in "+file, strings.Count(w.read(file), "m_Name: Marker"), 1)
	}
}

func TestWildcardsStayInTheCurrentFolder(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Empty/.keep", "")
	w.write("Assets/notes.txt", "")
	w.write("README.md", "")
	for _, paths := range [][]string{{"*"}, {"./*.md"}, {"*/*.txt"}, {"Assets/notes.txt", "*.md"}} {
		contains(t, w.exits(1, append([]string{"rm", "-C", "Assets/Empty"}, paths...)...).stderr, "does not exist")
	}
	w.exits(1, "mv", "-C", "Assets/Empty", "*.md", "Docs/")
	w.write("Assets/Empty/README.md", "")
	w.exits(1, "rm", "-C", "Assets/Empty", "Assets/notes.txt", "README.md")
	w.run("rm", "-C", "Assets/Empty", "Assets/*.txt")
	equal(t, "the project's README.md exists", w.exists("README.md"), true)
	equal(t, "notes.txt exists", w.exists("Assets/notes.txt"), false)
}

func TestHabitualRfBreaksNoReference(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.exits(1, "rm", "-rf", "Assets/Materials").stderr, "still used", "--force")
	contains(t, w.run("rm", "-f", "Assets/Materials", "--dry-run").stdout, "broken")
	contains(t, w.run("rm", "-rf", "Assets/Materials", "--force").stdout, "broken")
}
