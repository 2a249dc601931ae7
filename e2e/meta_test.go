package e2e

import (
	"os"
	"strings"
	"testing"

	"cc4u/internal/unity/meta"
)

func TestNewAssetsGetMetaFiles(t *testing.T) {
	w := exampleWorld(t, with(
		write("Assets/AI/敌人/Brain.cs", "class Brain {}"),
		write("Packages/tools/Runtime/Tool.cs", "class Tool {}"),
		write("Assets/Kept.txt", ""),
		write("Assets/Docs~/a.md", ""), write("Assets/.hidden", ""), write("notes/a.md", ""), write("ProjectSettings/a.json", "{}"),
	), done)
	w.write("Packages/tools/package.json", `{"name": "com.us.tools"}`)
	w.write("Packages/tools/package.json.meta", string(meta.New(false)))
	kept := string(meta.New(false))
	w.write("Assets/Kept.txt.meta", kept)

	results := w.work()
	contains(t, results[0], ".meta file", meta.GUIDOf(w.path("Assets/AI/敌人/Brain.cs")))
	contains(t, results[1], ".meta file")
	lacks(t, strings.Join(results[2:], "\n"), ".meta")
	equal(t, "the .meta file that was there", w.read("Assets/Kept.txt.meta"), kept)
	for _, name := range []string{"Assets/Docs~.meta", "notes.meta", "Packages/tools.meta"} {
		equal(t, name+" exists", w.exists(name), false)
	}
	lacks(t, w.run("check").stdout, "-meta", "duplicate-guid")
}

func TestModelCannotMakeUpAGUID(t *testing.T) {
	const name, madeUp = "Assets/Scripts/Tank.cs.meta", "a1b2c3d4e5f60718293a4b5c6d7e8f90"
	w := exampleWorld(t)
	guid := meta.GUIDOf(w.path("Assets/Scripts/Tank.cs"))
	w.write(name, "\uFEFFfileFormatVersion: 2\r\nguid: "+guid+"\r\nMonoImporter:\r\n  executionOrder: 0\r\n")
	w.script(with(
		write("Assets/New.cs.META", "fileFormatVersion: 2\nguid: "+madeUp+"\n"),
		write("Elsewhere/New.cs.meta", "fileFormatVersion: 2\nguid: "+madeUp+"\n"),
		edit(name, guid, madeUp),
		edit(name, "guid: "+guid+"\n", ""),
		edit(name, "executionOrder: 0", "executionOrder: 100"),
	), done)
	results := w.work()
	for _, result := range results[:4] {
		contains(t, strings.ToLower(result), "error:", "guid")
	}
	contains(t, w.read(name), guid, "executionOrder: 100\r\n")
	equal(t, "the new .meta file exists", w.exists("Assets/New.cs.META"), false)
}

func TestTextEditMayNotBreakAnAsset(t *testing.T) {
	const prefab = "Assets/Prefabs/Turret.prefab"
	w := exampleWorld(t)
	before := w.read(prefab)
	w.script(with(
		edit(prefab, meta.GUIDOf(w.path("Assets/Scripts/Turret.cs")), "a1b2c3d4e5f60718293a4b5c6d7e8f90"),
		call("edit", input{"path": prefab, "old": "m_GameObject: {fileID: ", "new": "m_GameObject: {fileID: [", "all": true}),
		write("Assets/New.prefab", "GameObject:\n  m_Name: New\n"),
		edit(prefab, "m_Name: Turret", "m_Name: Tower"),
		write("Assets/Copy.prefab", before),
	), done)
	results := w.work()
	for _, result := range results[:3] {
		contains(t, result, "Error:", "was not written")
	}
	contains(t, results[0], "a1b2c3d4e5f60718293a4b5c6d7e8f90")
	equal(t, "prefab", w.read(prefab), strings.Replace(before, "m_Name: Turret", "m_Name: Tower", 1))
	contains(t, results[4], "Created Assets/Copy.prefab, with a .meta file")
}

func TestConflictIsMendedStepByStep(t *testing.T) {
	const prefab = "Assets/Prefabs/Turret.prefab"
	const ours, theirs = "<<<<<<< ours\n", "=======\n  m_Name: Tower\n>>>>>>> theirs\n"
	w := exampleWorld(t, with(edit(prefab, ours, ""), edit(prefab, theirs, "")), done)
	before := w.read(prefab)
	w.write(prefab, strings.Replace(before, "  m_Name: Turret\n", ours+"  m_Name: Turret\n"+theirs, 1))
	lacks(t, strings.Join(w.work(), "\n"), "Error:")
	equal(t, "prefab", w.read(prefab), before)
}

func TestOpenEditorProtectsScenes(t *testing.T) {
	const scene = "Assets/Scenes/Arena.unity"
	for kind, lock := range metaLocks {
		t.Run(kind, func(t *testing.T) {
			w := exampleWorld(t, with(edit(scene, "%YAML 1.1", "%YAML 1.1 "), metaMove("Assets/Scenes", "Assets/Levels"), write("Assets/a.txt", "")), done)
			w.write("Temp/UnityLockfile", "")
			w.run("mv", scene, "Assets/Arena.unity") // the file alone is what a crash leaves

			file, err := os.OpenFile(w.path("Temp/UnityLockfile"), os.O_RDWR, 0)
			must(t, err)
			defer file.Close()
			must(t, lock(file))
			contains(t, w.exits(1, "mv", "Assets/Arena.unity", scene).stderr, "Editor has this project open", "--force")
			w.run("mv", "Assets/Arena.unity", scene, "--force")
			contains(t, w.exits(1, "rm", "Assets/Scenes").stderr, "Editor has this project open", scene)

			results := w.work("--allow", "Edit")
			contains(t, results[0], "Error: denied", "unsaved work in "+scene)
			contains(t, results[1], "Error: denied", "unsaved work in "+scene)
			contains(t, results[2], "Created")
		})
	}
}
