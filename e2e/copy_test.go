package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"cc4u/internal/unity/meta"
)

const (
	oliveMaterial = "Assets/Materials/Olive.mat"
	enemyVariant  = "Assets/Prefabs/EnemyTank.prefab"
)

// requireCopy compares a copy with its original but for the name and the GUID.
func (w *world) requireCopy(t *testing.T, from, to, oldName, newName string) {
	t.Helper()
	equal(t, to, w.read(to), strings.Replace(w.read(from), oldName, newName, 1))
	guid := regexp.MustCompile(`(?m)^guid: [0-9a-f]{32}`)
	equal(t, to+".meta", guid.ReplaceAllString(w.read(to+".meta"), ""), guid.ReplaceAllString(w.read(from+".meta"), ""))
	lacks(t, w.read(to+".meta"), guid.FindString(w.read(from+".meta")))
}

func TestCpCopiesUnderANewGUID(t *testing.T) {
	w := exampleWorld(t)
	report := decode[meta.Report](t, w.run("cp", oliveMaterial, "Assets/New/森林.mat", "--json").stdout)
	equal(t, "the copy", report.Copied[0].To, "Assets/New/森林.mat")
	w.requireCopy(t, oliveMaterial, "Assets/New/森林.mat", "m_Name: Olive", `m_Name: "\u68EE\u6797"`)
	w.run("cp", enemyVariant, "Assets/Boss.prefab")
	w.requireCopy(t, enemyVariant, "Assets/Boss.prefab", "value: EnemyTank", "value: Boss")

	must(t, os.Mkdir(w.path("Assets/Prefabs/Empty"), 0o755))
	w.write("Assets/Prefabs/Empty.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\nfolderAsset: yes\n")
	contains(t, w.run("cp", "Assets/Prefabs", "Assets/Spare").stdout, "Copied Assets/Prefabs to Assets/Spare", "still lead to the originals")
	w.requireCopy(t, enemyVariant, "Assets/Spare/EnemyTank.prefab", "", "")
	equal(t, "an empty folder's .meta file", w.exists("Assets/Spare/Empty.meta"), false)
	contains(t, w.run("check").stdout, "No errors or warnings")

	for _, test := range [][3]string{
		{oliveMaterial, "Assets/Materials/Crimson.mat", "already exists"},
		{oliveMaterial, "Assets/Materials", "already exists"},
		{oliveMaterial, "Assets/Forest", "Forest.mat"},
		{oliveMaterial + ".meta", "Assets/Forest.mat.meta", "is no asset"},
		{"Assets/Materials", "Assets/Materials/More", "into itself"},
		{"Assets/Materials/Oliv.mat", "Assets/Forest.mat", oliveMaterial},
		{"Assets/Scripts", "Assets/More", "would not compile"},
	} {
		contains(t, w.exits(1, "cp", test[0], test[1]).stderr, test[2])
	}
	equal(t, "a refused copy", w.exists("Assets/More"), false)
	contains(t, w.run("cp", "Assets/Scripts/Tank.cs", "Assets/Jeep.cs", "--force").stdout, "Rename what the copy declares")
	contains(t, w.run("-p", "cp", "--help").stdout, "cc4u [PROMPT]")
}

func TestTheCopyOperationMakesAssetsThatLaterOnesUse(t *testing.T) {
	w := exampleWorld(t)
	w.writeAsset("Assets/Sand.png", "b", "\x89PNG\x00")
	w.write("Assets/Sand.png.meta", w.read("Assets/Sand.png.meta")+"TextureImporter:\n  maxTextureSize: 64\n")
	done := w.editExits(0, arenaPath, `[
		{"op": "copy", "from": "Sand.png", "file": "Assets/Dune.png", "as": "dune"},
		{"op": "copy", "from": "Olive.mat", "file": "Assets/Desert.mat", "as": "desert"},
		{"op": "set", "object": "$desert", "property": "texture", "value": "$dune"},
		{"op": "copy", "from": "Tank.prefab", "file": "Assets/Jeep.prefab", "as": "jeep"},
		{"op": "instantiate", "prefab": "$jeep"},
		{"op": "copy", "from": "Assets/Data", "file": "Assets/Spare"}]`)
	contains(t, done.stdout, "Assets/Dune.png added", "Assets/Jeep.prefab added", "None -> Assets/Dune.png")
	contains(t, done.stderr, "still lead to the originals")
	w.requireCopy(t, "Assets/Sand.png", "Assets/Dune.png", "", "")
	w.requireCopy(t, tankPrefab, "Assets/Jeep.prefab", "m_Name: Tank\n", "m_Name: Jeep\n")
	w.requireCopy(t, lightTank, "Assets/Spare/LightTank.asset", "", "")
	contains(t, w.run("check").stdout, "No errors or warnings")

	for fields, cause := range map[string]string{
		`"from": "Assets/Scripts/Tank.cs", "file": "Assets/Jeep.cs"`: "its classes twice",
		`"from": "Olive.mat", "file": "Assets/Desert.mat"`:           "already exists",
		`"from": "Olive.mat", "file": "Assets/Olive.asset"`:          "Olive.mat",
		`"file": "Assets/Olive.mat"`:                                 `"op": "copy"`,
	} {
		contains(t, w.editExits(1, arenaPath, `{"op": "copy", `+fields+`}`).stderr, cause)
	}

	w.run("rm", oliveMaterial, "--force") // what was broken before is no reason to refuse
	w.editExits(0, "Assets/Broken.prefab", `{"op": "copy", "from": "Tank.prefab"}`)
}

func TestARenamedAssetTakesItsNewName(t *testing.T) {
	w := exampleWorld(t)
	w.write(oliveMaterial, "\uFEFF"+strings.ReplaceAll(w.read(oliveMaterial), "\n", "\r\n"))
	scene := w.run("show", arenaPath, "--json").stdout
	for _, test := range [][4]string{
		{oliveMaterial, "Assets/#2 Forest.mat", "m_Name: Olive", "m_Name: '#2 Forest'"},
		{lightTank, "Assets/Data/lighttank.asset", "m_Name: LightTank", "m_Name: lighttank"},
		{tankPrefab, "Assets/Prefabs/Jeep.prefab", "m_Name: Tank\n", "m_Name: Jeep\n"},
		{enemyVariant, "Assets/Boss.prefab", "value: EnemyTank", "value: Boss"},
	} {
		want := strings.Replace(w.read(test[0]), test[2], test[3], 1)
		report := decode[meta.Report](t, w.run("mv", test[0], test[1], "--json").stdout)
		equal(t, test[1], w.read(test[1]), want)
		equal(t, "updated", strings.Join(report.Updated, " "), test[1])
	}
	names := regexp.MustCompile(`"path": ?"[^"]*"`)
	equal(t, "the scene's names", strings.Join(names.FindAllString(w.run("show", arenaPath, "--json").stdout, -1), ""), strings.Join(names.FindAllString(scene, -1), ""))

	w.writeAsset("Assets/Light.asset", "d", "\x00\x00\x00binary")
	contains(t, w.run("mv", "Assets/Light.asset", "Assets/Dark.asset").stdout, "keeps its old m_Name")
}

func TestARewindUndoesARenameWithItsName(t *testing.T) {
	w := exampleWorld(t)
	before := w.rewindTree()
	w.rewindTurn("Rename", rewindMove(oliveMaterial, "Assets/New/Forest.mat"))
	contains(t, w.read("Assets/New/Forest.mat"), "m_Name: Forest")
	w.run("rewind", "1")
	equal(t, "files", w.rewindTree(), before)
}
