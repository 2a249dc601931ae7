package e2e

import (
	"regexp"
	"strings"
	"testing"
)

const coinOps = `[
	{"op": "new", "file": "Assets/Data/Heavy/重型.asset", "script": "TankStats", "value": {"maxHealth": 250}, "as": "heavy"},
	{"op": "new", "file": "assets\\prefabs\\Coin.prefab", "as": "coin"},
	{"op": "create", "name": "Glow", "parent": "$coin"},
	{"op": "add_component", "object": "$coin/Glow", "component": "Light"},
	{"op": "add_component", "object": "$coin", "component": "Tank", "value": {"stats": "$heavy"}},
	{"op": "new", "file": "Assets/Prefabs/Big Coin.prefab", "prefab": "$coin", "as": "big"},
	{"op": "set", "object": "$big/Glow", "component": "Light", "property": "range", "value": 30},
	{"op": "instantiate", "prefab": "$big", "as": "first"},
	{"op": "instantiate", "prefab": "$big", "as": "second"},
	{"op": "set", "object": "$second", "property": "position", "value": [1, 2, 3]},
	{"op": "create", "name": "Late", "parent": "$coin"},
	{"op": "set", "object": "$first/Late", "property": "m_IsActive", "value": false}]`

const arenaPath = "Assets/Scenes/Arena.unity"

func TestOneCallMakesAssetsAndUsesThem(t *testing.T) {
	w := exampleWorld(t)
	contains(t, w.editExits(0, arenaPath, coinOps, "--dry-run").stdout, "Assets/Prefabs/Coin.prefab")
	equal(t, "a folder after a dry run", w.exists("Assets/Data/Heavy"), false)

	done := w.editExits(0, arenaPath, coinOps)
	equal(t, "warnings", done.stderr, "")
	contains(t, w.run("check").stdout, "No errors or warnings")
	contains(t, w.read("Assets/Data/Heavy.meta"), "folderAsset: yes")
	contains(t, w.read("Assets/Data/Heavy/重型.asset"), "--- !u!114 &11400000\n", `m_Name: "\u91CD\u578B"`, "maxHealth: 250")
	guid := regexp.MustCompile(`guid: \w+`)
	for made, like := range map[string]string{"Assets/Data/Heavy/重型.asset": lightTank, "Assets/Prefabs/Coin.prefab": tankPrefab} {
		equal(t, made+".meta", guid.ReplaceAllString(w.read(made+".meta"), ""), guid.ReplaceAllString(w.read(like+".meta"), ""))
	}
	contains(t, w.run("show", arenaPath, "Big Coin[2]").stdout, "Assets/Data/Heavy/重型.asset", "x: 1, y: 2, z: 3")
	contains(t, w.run("show", arenaPath, "Big Coin/Glow").stdout, "m_Range: 30")
	contains(t, w.run("show", arenaPath, "Big Coin/Late").stdout, "inactive")
	lacks(t, w.run("show", arenaPath, "Big Coin[2]/Late").stdout, "inactive")
}

func TestAFailedOperationLeavesNoNewFile(t *testing.T) {
	w := exampleWorld(t)
	w.write("Assets/Gone.prefab.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n")
	before := w.read(arenaPath)
	for last, cause := range map[string]string{
		`{"op": "new", "file": "Assets/Prefabs/tank.prefab"}`:                         "Assets/Prefabs/Tank.prefab already exists",
		`{"op": "new", "file": "Assets/Prefabs/Coin.prefab"}`:                         "already exists",
		`{"op": "new", "file": "Assets/Gone.prefab"}`:                                 "left from an asset that is gone",
		`{"op": "new", "file": "A.prefab"}`:                                           "such as Assets/A.prefab",
		`{"op": "new", "file": "Assets/../../A.prefab"}`:                              "not in Assets",
		`{"op": "new", "file": "Packages/com.absent/A.prefab"}`:                       "not in Assets",
		`{"op": "new", "file": "Assets/Old~/A.prefab"}`:                               `ignores "Old~"`,
		`{"op": "new", "file": "Assets/A?.prefab"}`:                                   "Windows can't hold",
		`{"op": "new", "file": "Assets/Prefabs/Tank.prefab/A.prefab"}`:                "is a file",
		`{"op": "new", "file": "Assets/A.txt"}`:                                       ".prefab",
		`{"op": "new", "file": "Assets/A.prefab", "script": "Tank"}`:                  `takes no "script"`,
		`{"op": "new", "file": "Assets/A.asset", "script": "Tank"}`:                   "use add_component",
		`{"op": "new", "file": "Assets/A.asset", "script": "TankStat"}`:               "TankStats.cs",
		`{"op": "new", "file": "Assets/A.prefab", "prefab": "Assets/A.prefab"}`:       "A.prefab",
		`{"op": "create", "name": "A", "as": "coin"}`:                                 "has the label",
		`{"op": "delete", "object": "$con"}`:                                          "$coin",
		`{"op": "create", "file": "Assets/A.prefab", "name": "A"}`:                    `{"op": "new"}`,
		`{"op": "reparent", "object": "$first", "parent": "$coin"}`:                   "is in Assets/Prefabs/Coin.prefab",
		`{"op": "instantiate", "prefab": "$big", "parent": "$coin"}`:                  "contain itself",
		`{"op": "set", "object": "$coin", "property": "turret", "value": "$first"}`:   "no other file can refer to",
		`{"op": "delete", "object": "$coin/Late"}, {"op": "delete", "object": "$no"}`: "operation 14",
	} {
		contains(t, w.editExits(1, arenaPath, strings.TrimSuffix(coinOps, "]")+","+last+"]").stderr, "nothing was changed", cause)
	}
	equal(t, "the scene", w.read(arenaPath), before)
	equal(t, "a new folder", w.exists("Assets/Data/Heavy"), false)
}

func TestAComponentOfAPackageThatIsTurnedOffIsWarnedOf(t *testing.T) {
	w := exampleWorld(t)
	const ops = `[{"op": "new"}, {"op": "add_component", "component": "Rigidbody2D"}, {"op": "add_component", "component": "BoxCollider2D"},
		{"op": "add_component", "component": "AudioSource"}]`
	warnings := w.editExits(0, "Assets/A.prefab", ops).stderr
	contains(t, warnings, "Rigidbody2D needs the package com.unity.modules.physics2d")
	equal(t, "warnings", strings.Count(warnings, "needs the package"), 1)

	w.write("Packages/packages-lock.json", `{"dependencies": {"com.unity.modules.physics2d": {"version": "1.0.0"}}}`)
	lacks(t, w.editExits(0, "Assets/B.prefab", ops).stderr, "needs the package")
}

func TestAClipGoesWhereTheProjectsVersionKeepsIt(t *testing.T) {
	const guid = "0123456789abcdef0123456789abcdef"
	w := exampleWorld(t)
	w.write("Assets/Ding.wav", "RIFF")
	w.write("Assets/Ding.wav.meta", "fileFormatVersion: 2\nguid: "+guid+"\n")
	for version, field := range map[string]string{"2022.3.20f1": "m_audioClip", "6000.0.32f1": "m_Resource", "6000.3.1f1": "m_Resource"} {
		w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: "+version+"\n")
		for _, name := range []string{"clip", "audioClip", "m_audioClip"} {
			file := "Assets/" + version + name + ".prefab"
			w.editExits(0, file, `[{"op": "new"}, {"op": "add_component", "component": "AudioSource", "value": {"`+name+`": "Assets/Ding.wav"}}]`)
			contains(t, w.read(file), field+": {fileID: 8300000, guid: "+guid)
			equal(t, "uses of the clip", strings.Count(w.read(file), guid), 1)
			contains(t, w.editExits(1, file, `{"op": "set", "property": "`+name+`", "value": "Assets/Materials/Olive.mat"}`).stderr, "AudioClip")
		}
	}
}

func TestAnInstanceOrACopyStartsWithValues(t *testing.T) {
	w := exampleWorld(t)
	done := w.editExits(0, arenaPath, `[
		{"op": "new", "file": "Assets/Boss.prefab", "prefab": "Assets/Prefabs/Tank.prefab", "value": {"health": 500}},
		{"op": "create", "name": "Group"},
		{"op": "instantiate", "prefab": "Assets/Boss.prefab", "parent": "Group", "value": {"position": [1, 2, 3], "Rigidbody": {"mass": 7}}},
		{"op": "duplicate", "object": "Boss", "name": "Twin", "value": {"position.x": 9}}]`)
	equal(t, "warnings under a parent at the origin", done.stderr, "")
	contains(t, w.run("show", arenaPath, "Group/Twin").stdout, "health: 500", "m_Mass*: 7", "x: 9, y: 2, z: 3")
	contains(t, w.editExits(0, arenaPath, `{"op": "create", "name": "A", "parent": "Twin", "value": {"position": [1, 0, 0]}}`).stderr, "relative to the parent")
}
