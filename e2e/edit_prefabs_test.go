package e2e

import (
	"regexp"
	"strings"
	"testing"
)

const (
	turretPath = "Assets/Prefabs/Turret.prefab"
	enemyPath  = "Assets/Prefabs/EnemyTank.prefab"
)

// inspected returns what show prints of some objects, without what tells which file holds them.
func (w *world) inspected(file string, objects ...string) string {
	var all strings.Builder
	for _, object := range objects {
		own, _, _ := strings.Cut(w.run("show", file, object).stdout, "Children:")
		all.WriteString(own)
	}
	var values []string
	for line := range strings.Lines(all.String()) {
		if line = strings.Replace(line, "*: ", ": ", 1); regexp.MustCompile(`^  \w+: `).MatchString(line) && !strings.Contains(line, "AnglesHint: {x: 0, y: 0, z: 0}") {
			values = append(values, strings.TrimSpace(line))
		}
	}
	return strings.Join(values, "\n")
}

func (w *world) staysSound() { contains(w.t, w.run("check").stdout, "No errors or warnings") }

func TestUnpackKeepsWhatTheSceneShows(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `[
		{"op": "set", "object": "Player/Turret", "component": "Turret", "property": "turnSpeed", "value": 7},
		{"op": "create", "name": "Flag", "parent": "Player/Turret"},
		{"op": "add_component", "object": "Player/Turret/Muzzle", "component": "Light"},
		{"op": "remove_component", "object": "Player", "component": "BoxCollider"},
		{"op": "remove_component", "object": "Player/Turret", "component": "MeshRenderer"}]`)
	objects := []string{"Player", "Player/Turret", "Player/Turret/Muzzle", "Player/Turret/Flag", "RepairPad"}
	before := w.inspected(arenaPath, objects...)
	contains(t, before, "turnSpeed: 7", "speed: 8")

	equal(t, "the diff", w.editExits(0, arenaPath, `{"op": "unpack", "object": "Player"}`).stdout, arenaPath+"\n  Player m_SourcePrefab "+tankPrefab+" -> None\n")
	contains(t, w.run("show", arenaPath).stdout, "Player: MeshFilter, MeshRenderer, Rigidbody, Tank, PlayerDriver\n  Turret <"+turretPath+">")
	equal(t, "the values", w.inspected(arenaPath, objects...), before)

	w.editExits(0, arenaPath, `{"op": "unpack", "object": "Player/Turret"}`)
	contains(t, w.run("show", arenaPath).stdout, "  Turret: MeshFilter, Turret\n    Muzzle: Light\n    Flag\n")
	equal(t, "the values", w.inspected(arenaPath, objects...), before)
	w.staysSound()
}

func TestUnpackingAVariantLeavesItsBase(t *testing.T) {
	w := exampleWorld(t)
	done := w.editExits(0, arenaPath, `[{"op": "instantiate", "prefab": "`+enemyPath+`", "name": "Boss", "as": "boss"},
		{"op": "unpack", "object": "$boss", "completely": true}, {"op": "set", "object": "$boss", "property": "speed", "value": 1},
		{"op": "unpack", "object": "Wave1/Enemy"}, {"op": "set", "object": "Wave1/Enemy", "property": "speed", "value": 2}]`)
	contains(t, done.stdout, "Wave1/Enemy m_SourcePrefab "+enemyPath+" -> "+tankPrefab, "Wave1/Enemy/Tank speed 5 -> 2")
	contains(t, w.run("show", arenaPath).stdout, "Enemy <"+tankPrefab+">", "Boss: MeshFilter", "  Turret: MeshFilter")
	for _, object := range []string{"Boss", "Wave1/Enemy"} {
		contains(t, w.inspected(arenaPath, object, object+"/Turret"), "health: 60", "turnSpeed: 45", "turret: "+object+"/Turret (Turret)")
	}
	w.staysSound()
}

const squadScript = `using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Serialization;
[System.Serializable] public class Order { public int priority; }
public class Squad : MonoBehaviour {
    public int[] ranks;
    public List<Transform> posts;
    [SerializeReference] public List<Order> orders;
    [FormerlySerializedAs("size")] public int count;
}`

func TestListsAndManagedReferencesBecomeValues(t *testing.T) {
	for _, op := range []string{"unpack", "apply"} {
		t.Run(op, func(t *testing.T) {
			w := exampleWorld(t)
			w.write("Assets/Squad.cs", squadScript)
			w.write("Assets/Squad.cs.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n")
			w.editExits(0, tankPrefab, `{"op": "add_component", "component": "Squad", "value": {"ranks": [1], "posts": [], "count": 1}}`)
			w.editExits(0, arenaPath, `[
			{"op": "set", "object": "Player", "property": "ranks", "value": [1, 2, 300]},
			{"op": "set", "object": "Player", "property": "count", "value": 4},
			{"op": "set", "object": "Player", "property": "posts", "value": [null, "Player/Turret/Muzzle"]},
			{"op": "set", "object": "Player", "property": "orders", "value": [{"class": "Order", "priority": 9}]}]`)
			w.write(arenaPath, strings.Replace(w.read(arenaPath), "propertyPath: count", "propertyPath: size", 1))
			w.editExits(0, arenaPath, `{"op": "`+op+`", "object": "Player"}`)
			holder := map[string]string{"unpack": arenaPath, "apply": tankPrefab}[op]
			contains(t, w.read(holder), "  ranks: 01000000020000002c010000\n  posts:\n  - {fileID: 0}\n  - {fileID: ", "  orders:\n  - rid: ", "  count: 4\n",
				"type: {class: Order, ns: , asm: Assembly-CSharp}\n      data:\n        priority: 9\n")
			lacks(t, w.read(arenaPath), "managedReferences", "Array.size", "size: 4")
			contains(t, w.run("show", arenaPath, "Player").stdout, "Player/Turret/Muzzle (Transform)")
			w.staysSound()
		})
	}
}

func TestExtractLeavesAnInstanceThatCanBePlacedAgain(t *testing.T) {
	w := exampleWorld(t)
	before := w.inspected(arenaPath, "RepairPad", "Player")
	done := w.editExits(0, arenaPath, `[{"op": "extract", "object": "RepairPad", "prefab": "Assets/Props/维修.prefab", "as": "pad"},
		{"op": "instantiate", "prefab": "$pad", "name": "Second"}, {"op": "extract", "object": "Player", "prefab": "Assets/Props/Hero.prefab"}]`)
	contains(t, done.stderr, "RepairPad/TriggerZone onEnter", "None in the prefab")
	contains(t, done.stdout, "RepairPad m_SourcePrefab None -> Assets/Props/维修.prefab", "Player m_SourcePrefab "+tankPrefab+" -> Assets/Props/Hero.prefab")
	lacks(t, done.stdout, "removed", "Player (Tank) -> Player (Tank)")
	equal(t, "the values", w.inspected(arenaPath, "RepairPad", "Player"), before)
	contains(t, w.run("show", arenaPath, "RepairPad").stdout, "on Player")
	contains(t, w.run("show", arenaPath, "Second").stdout, "on None")
	contains(t, w.run("show", "Assets/Props/Hero.prefab").stdout, "a variant of "+tankPrefab, "PlayerDriver")
	w.staysSound()
}

func TestOtherFilesFollowWhatIsExtractedFromAPrefab(t *testing.T) {
	for _, sign := range []string{"", "-"} { // an instance can't derive a negative fileID
		t.Run("sign"+sign, func(t *testing.T) {
			w := exampleWorld(t)
			w.editExits(0, turretPath, `{"op": "add_component", "object": "Muzzle", "component": "Light"}`)
			id := regexp.MustCompile(`!u!108 &(\d+)`).FindStringSubmatch(w.read(turretPath))[1]
			w.write(turretPath, strings.ReplaceAll(w.read(turretPath), id, sign+id))
			w.editExits(0, arenaPath, `[{"op": "instantiate", "prefab": "`+turretPath+`", "name": "Tower"},
			{"op": "set", "object": "Tower/Muzzle", "component": "Light", "property": "range", "value": 31},
			{"op": "set", "object": "Player/Turret/Muzzle", "component": "Light", "property": "range", "value": 32},
			{"op": "create", "name": "Smoke", "parent": "Tower/Muzzle"}]`)
			objects := []string{"Tower", "Tower/Muzzle", "Tower/Muzzle/Smoke", "Player/Turret/Muzzle"}
			before, scene := w.inspected(arenaPath, objects...), w.read(arenaPath)
			contains(t, before, "m_Range: 31", "m_Range: 32")

			w.editExits(0, turretPath, `{"op": "extract", "object": "Muzzle", "prefab": "Assets/Muzzle.prefab"}`)
			equal(t, "the values", w.inspected(arenaPath, objects...), before)
			equal(t, "whether the scene changed", w.read(arenaPath) != scene, sign == "-")
			lacks(t, w.read(arenaPath), "-"+id)
			w.staysSound()
		})
	}
}

func TestApplyMovesAllButThePlaceAndWhatLeadsOut(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `[
		{"op": "instantiate", "prefab": "`+turretPath+`", "name": "Rear", "parent": "Player"},
		{"op": "set", "object": "Player", "component": "Tank", "property": "turret", "value": "Player/Rear"},
		{"op": "set", "object": "Player/Rear", "property": "muzzle", "value": "Ground"},
		{"op": "set", "object": "Player/Turret", "property": "muzzle", "value": "Wave2"},
		{"op": "create", "name": "Flag", "parent": "Player/Turret/Muzzle"},
		{"op": "set", "object": "Wave1/Enemy/Turret", "property": "muzzle", "value": "Flag"},
		{"op": "remove_component", "object": "Player", "component": "BoxCollider"}]`)
	objects := []string{"Player", "Player/Rear", "Player/Turret", "Player/Turret/Muzzle/Flag", "Wave1/Enemy/Turret"}
	before := w.inspected(arenaPath, objects...)

	done := w.editExits(0, arenaPath, `{"op": "apply", "object": "Player"}`)
	contains(t, done.stderr, "is used by 1 other file", "still overridden", "Player/Turret/Turret muzzle", "Player/Rear/Turret muzzle")
	equal(t, "the values", w.inspected(arenaPath, objects...), before)
	contains(t, w.run("show", tankPrefab).stdout, "Tank: MeshFilter, MeshRenderer, Rigidbody, Tank, PlayerDriver", "      Flag+\n  Rear <")
	contains(t, w.inspected(tankPrefab, "Tank", "Rear"), "speed: 8", "turret: Tank/Rear (Turret)", "muzzle: None", "m_LocalPosition: {x: 0, y: 0, z: 0}")
	contains(t, w.editExits(1, arenaPath, `{"op": "apply", "object": "Player"}`).stderr, "can't hold", "muzzle")
	w.staysSound()
}

func TestApplyOnePropertyToAPrefabOfTheNest(t *testing.T) {
	w := exampleWorld(t)
	set := `{"op": "set", "object": "Wave1/Enemy/Turret", "property": "turnSpeed", "value": 11}, {"op": "set", "object": "Wave1/Enemy", "property": "speed", "value": 3}`
	apply := `{"op": "apply", "object": "Wave1/Enemy/Turret", "component": "Turret", "property": "Turn Speed", "prefab": "`
	w.editExits(0, arenaPath, "["+set+","+apply+tankPrefab+`"}]`)
	contains(t, w.read(tankPrefab), "propertyPath: turnSpeed\n      value: 11\n")
	contains(t, w.read(turretPath), "turnSpeed: 90")
	lacks(t, w.read(enemyPath)+w.read(arenaPath), "propertyPath: turnSpeed")

	w.editExits(0, arenaPath, "["+strings.Replace(set, "11", "12", 1)+`, {"op": "create", "name": "Sight", "parent": "Wave1/Enemy/Turret"},
		{"op": "apply", "object": "Wave1/Enemy/Turret", "prefab": "`+turretPath+`"}]`)
	contains(t, w.read(turretPath), "turnSpeed: 12", "m_Name: Sight")
	lacks(t, w.read(tankPrefab)+w.read(arenaPath), "propertyPath: turnSpeed", "Sight")
	contains(t, w.read(arenaPath), "propertyPath: speed\n      value: 3\n")
	contains(t, w.run("show", arenaPath, "Player/Turret/Sight").stdout, "Sight")
	w.staysSound()
}

func TestApplyingARemovalThatOthersUseNeedsForce(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `[{"op": "instantiate", "prefab": "`+tankPrefab+`", "name": "Wreck"}, {"op": "remove_component", "object": "Wreck", "component": "Tank"},
		{"op": "instantiate", "prefab": "`+turretPath+`", "name": "Stump"}, {"op": "delete", "object": "Stump/Muzzle", "force": true},
		{"op": "create", "file": "`+enemyPath+`", "name": "Flash", "parent": "Muzzle"}]`)
	contains(t, w.editExits(1, arenaPath, `{"op": "apply", "object": "Wreck"}`).stderr, "Player (Tank) would go too", "RepairPad", `"force"`)
	contains(t, w.editExits(1, arenaPath, `{"op": "apply", "object": "Stump"}`).stderr, enemyPath, `"force"`)
	w.editExits(0, arenaPath, `{"op": "apply", "object": "Wreck", "component": "Tank", "force": true}`)
	lacks(t, w.read(tankPrefab), "health")
	contains(t, w.run("show", arenaPath, "RepairPad").stdout, "on None")
}

func TestAForcedApplyRemovesWhatWasAddedToTheLostObject(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `[{"op": "instantiate", "prefab": "`+turretPath+`", "name": "Stump"}, {"op": "delete", "object": "Stump/Muzzle", "force": true},
		{"op": "instantiate", "prefab": "`+turretPath+`", "name": "Spare"}, {"op": "create", "name": "Flash", "parent": "Spare/Muzzle"},
		{"op": "add_component", "object": "Spare/Muzzle", "component": "Light"}]`)
	w.editExits(1, arenaPath, `{"op": "apply", "object": "Stump"}`)
	contains(t, w.editExits(0, arenaPath, `{"op": "apply", "object": "Stump", "force": true}`).stderr, "Spare/Muzzle/Flash is removed", "(Light) is removed")
	lacks(t, w.read(arenaPath), "Flash")
	lacks(t, w.run("check", arenaPath).stdout, "error:")
}

func TestPrefabOperationsSayWhyNot(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, `{"op": "instantiate", "prefab": "`+enemyPath+`", "parent": "Player"}`)
	before := w.read(arenaPath)
	for op, cause := range map[string]string{
		`{"op": "unpack", "object": "Ground"}`:                                       "is no prefab instance",
		`{"op": "unpack", "object": "Player/Turret"}`:                                "unpack its root, Player",
		`{"op": "extract", "object": "Ground"}`:                                      `"prefab": "Assets/Prefabs/Ground.prefab"`,
		`{"op": "extract", "object": "Ground", "prefab": "` + tankPrefab + `"}`:      "already exists",
		`{"op": "extract", "object": "Player/Turret", "prefab": "Assets/A.prefab"}`:  "part of an instance",
		`{"op": "apply", "object": "Ground"}`:                                        "extract makes a prefab",
		`{"op": "apply", "object": "Wave1/Enemy"}`:                                   "has no override",
		`{"op": "apply", "object": "Player"}`:                                        "can't contain itself",
		`{"op": "apply", "object": "Player", "property": "m_Name"}`:                  "named after its file",
		`{"op": "apply", "object": "Player", "component": "Tank", "property": "sp"}`: "speed",
		`{"op": "apply", "object": "Player", "prefab": "` + turretPath + `"}`:        "but from " + tankPrefab,
	} {
		contains(t, w.editExits(1, arenaPath, op).stderr, "nothing was changed", cause)
	}
	equal(t, "the scene", w.read(arenaPath), before)
}
