package e2e

import (
	"os"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
	"cc4u/internal/unity/meta"
)

const metaBuildSettings = "ProjectSettings/EditorBuildSettings.asset"

func metaMove(from, to string) llmtest.Part { return call("move", input{"from": from, "to": to}) }
func metaDelete(path string) llmtest.Part   { return call("delete", input{"path": path}) }

// metaNames lists a folder as it is spelt on disk.
func metaNames(w *world, dir string) string {
	entries, err := os.ReadDir(w.path(dir))
	must(w.t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestMoveTakesTheMetaAlongIntoNewFolders(t *testing.T) {
	w := exampleWorld(t)
	before := w.read("Assets/Prefabs/Tank.prefab.meta")
	report := decode[meta.Report](t, w.run("mv", "Assets/Prefabs/Tank.prefab", "Assets/车辆/Heavy/", "--json").stdout)
	equal(t, "move", report.Moved[0], meta.Moved{From: "Assets/Prefabs/Tank.prefab", To: "Assets/车辆/Heavy/Tank.prefab"})
	equal(t, "new files", strings.Join(report.Created, " "), "Assets/车辆/Heavy.meta Assets/车辆.meta")
	equal(t, ".meta file", w.read("Assets/车辆/Heavy/Tank.prefab.meta"), before)
	contains(t, w.read("Assets/车辆.meta"), "folderAsset: yes")
	lacks(t, w.run("check").stdout, "-meta")
}

func TestMoveIntoAFolderAndFromASubfolder(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.run("mv", "-C", "Assets/Materials", "Olive.mat", "../Data").stdout, "to Assets/Data/Olive.mat, with its .meta file")
	w.run("mv", "-C", "Assets/Materials", "Assets/Data", "Assets/Prefabs")
	equal(t, "folder", metaNames(w, "Assets/Prefabs/Data"), "LightTank.asset LightTank.asset.meta Olive.mat Olive.mat.meta")
	lacks(t, w.run("check").stdout, "-meta")
}

func TestMoveChangesOnlyLetterCase(t *testing.T) {
	w := exampleWorld(t)
	must(t, os.Rename(w.path("Assets/Data/LightTank.asset.meta"), w.path("Assets/Data/lightTank.asset.META")))
	w.run("mv", "Assets/Data/LightTank.asset", "Assets/Data/LIGHTTANK.asset")
	w.run("mv", "Assets/Data", "Assets/data")
	equal(t, "folder", metaNames(w, "Assets/data"), "LIGHTTANK.asset LIGHTTANK.asset.meta")
	contains(t, metaNames(w, "Assets"), "data data.meta")
}

func TestMovedSceneStaysInTheBuild(t *testing.T) {
	w := exampleWorld(t)
	saved := "\uFEFF" + strings.ReplaceAll(w.read(metaBuildSettings), "\n", "\r\n")
	w.write(metaBuildSettings, saved)
	contains(t, w.run("mv", "Assets/Scenes", "Assets/关卡").stdout, "Updated "+metaBuildSettings)
	contains(t, w.read(metaBuildSettings), `path: "Assets/\u5173\u5361/Arena.unity"`+"\r\n")
	w.run("mv", "Assets/关卡/Arena.unity", "Assets/Scenes/Arena.unity")
	equal(t, "settings", w.read(metaBuildSettings), saved)
}

func TestMoveRefusesAndLosesNothing(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Old.mat.meta", string(meta.New(false)))
	const olive = "Assets/Materials/Olive.mat"
	before := metaNames(w, "Assets/Materials")
	for _, test := range [][3]string{
		{olive, "Assets/Materials/Crimson.mat", "already exists"},
		{olive, "Assets/Materials", "is there already"},
		{olive, "Assets/Old.mat", "Old.mat.meta is in the way"},
		{olive, "Assets/Olive.meta", "holds an asset's GUID"},
		{olive + ".meta", "Assets/Olive.mat.meta", "belongs to"},
		{olive, "../Olive.mat", "outside"},
		{olive, "", "empty"},
		{"Assets/Materials", "Assets/Materials/Old", "into itself"},
		{"Assets/*.mat", "Assets/Data", "does not exist"},
		{olive, ".", "still used"},
		{olive, olive + ".bak", "still used"},
		{"Assets/Materials", "Assets/Materials~", "still used"},
	} {
		contains(t, w.exits(1, "mv", test[0], test[1]).stderr, test[2])
	}
	equal(t, "folder", metaNames(w, "Assets/Materials"), before)
}

func TestMoveOutOfAssetsAndBackKeepsTheGUID(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.run("mv", "Assets/Materials", "Attic/Materials", "--force").stdout, "now broken in", "Tank.prefab")
	equal(t, "Attic.meta exists", w.exists("Attic.meta"), false)
	w.write("Attic/Materials/More/notes.txt", "")
	w.write("Attic/Materials/.hidden/notes.txt", "")
	contains(t, w.run("mv", "Attic/Materials", "Assets").stdout, "Created Assets/Materials/More.meta, Assets/Materials/More/notes.txt.meta\n")
	lacks(t, w.run("check").stdout, "missing")
}

func TestDeleteNamesUsersAndNeedsForce(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.exits(1, "rm", "Assets/Scripts/Turret.cs").stderr, "Assets/Prefabs/Turret.prefab", "--force")
	contains(t, w.exits(1, "rm", "Assets/Scripts/Turret.cs.meta").stderr, "Assets/Prefabs/Turret.prefab")
	report := decode[meta.Report](t, w.exits(1, "rm", "Assets/Scenes", "--json").stdout)
	equal(t, "user", report.References[0].File, metaBuildSettings)
	equal(t, "deleted files", len(report.Deleted), 0)

	w.run("rm", "Assets/Scenes", "--force")
	// The prefabs use each other, but nothing else does now.
	equal(t, "output", w.run("rm", "Assets/Prefabs").stdout, "Deleted Assets/Prefabs, with its .meta file\n")
	lacks(t, metaNames(w, "Assets"), "Scenes", "Prefabs")
}

func TestDeletingACopyWithTheSameGUIDBreaksNothing(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Copy.mat", w.read("Assets/Materials/Olive.mat"))
	w.write("Assets/Copy.mat.meta", w.read("Assets/Materials/Olive.mat.meta"))
	w.run("rm", "Assets/Copy.mat")
	lacks(t, metaNames(w, "Assets"), "Copy")
}

func TestMoveAndDeleteWorkOutsideUnity(t *testing.T) {
	w := newWorld(t, with(write("a.txt", "a"), metaMove("a.txt", "docs/b.txt"), metaDelete("old"), metaDelete(".")), done)
	w.write("old/x.txt", "")
	w.write("old.meta", "not Unity's")
	results := w.work()
	equal(t, "move", results[1], "Moved a.txt to docs/b.txt")
	contains(t, results[3], "Error:")
	equal(t, "top", metaNames(w, "."), "docs old.meta")
	equal(t, "docs", metaNames(w, "docs"), "b.txt")
}

func TestDeleteToolNeedsForceToo(t *testing.T) {
	const script = "Assets/Scripts/Turret.cs"
	w := exampleWorld(t, with(metaDelete(script), call("delete", input{"path": script, "force": true})), done, done)
	results := w.work()
	contains(t, results[0], "Error:", "Turret.prefab", "force")
	contains(t, results[1], "Deleted "+script)
	equal(t, ".meta file exists", w.exists(script+".meta"), false)
}

func TestPermissionsHoldInsideAMovedOrDeletedFolder(t *testing.T) {
	w := newWorld(t, with(metaDelete("keys"), metaMove("keys", "open"), metaDelete("clone"), metaMove("plain", "locked")), done)
	for _, name := range []string{"keys/deep/a.pem", "clone/.git/HEAD", "plain/a.txt"} {
		w.write(name, "")
	}
	for _, result := range w.work("--deny", "Read(*.pem)", "--deny", "Edit(locked/*.txt)") {
		contains(t, result, "Error: denied")
	}
	equal(t, "top", metaNames(w, "."), "clone keys plain")
}

func TestOneRuleIsOfferedForAWholeFolder(t *testing.T) {
	w := newWorld(t, with(metaDelete("old")), done)
	w.write("old/a.txt", "")
	w.run("-p", "Tidy up.")
	result := w.model.Last().Results()[0]
	contains(t, result, "--allow")
	lacks(t, result, "a.txt")
}
