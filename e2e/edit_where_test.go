package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func (w *world) editWhere(status int, ops string) result {
	w.t.Helper()
	w.stdin = ops
	defer func() { w.stdin = "" }()
	return w.exits(status, "edit")
}

// valuesOf lists the values that a query shows, in the order EnemyTank, Tank, and the Arena's Player and two enemies.
func (w *world) valuesOf(query string) string {
	var values []string
	for match := range strings.SplitSeq(w.found(query), "; ") {
		_, value, _ := strings.Cut(match, "=")
		values = append(values, value)
	}
	return strings.Join(values, " ")
}

func TestWhereChangesTheMatchesAndNothingElse(t *testing.T) {
	const enemyPrefab = "Assets/Prefabs/EnemyTank.prefab"
	for name, test := range map[string]struct {
		op, query, want, summary string
		untouched                []string
	}{
		"the prefab suffices": {
			`"op": "set", "where": "t:Rigidbody", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "9 9 9 9 9",
			"5 matches in 3 files; done to 1; 4 in instances got it", []string{arena, enemyPrefab},
		},
		"an override would keep it out": {
			`"op": "set", "where": "t:Tank", "property": "speed", "value": 2`, "t:Tank show:speed", "2 2 2 2 2", "done to 2", []string{enemyPrefab},
		},
		"an instance that overrides it doesn't match": {
			`"op": "set", "where": "t:Tank speed=5", "property": "speed", "value": 2`, "t:Tank show:speed", "2 2 8 2 2", "done to 1", []string{arena, enemyPrefab},
		},
		"only instances match": {
			`"op": "set", "where": "t:Rigidbody in:Arena", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "1 1 9 9 9", "done to 3", []string{tankPrefab, enemyPrefab},
		},
		"an instance doesn't match": {
			`"op": "set", "where": "t:Rigidbody -tag:Player", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "9 9 1 9 9", "1 in instances didn't match", nil,
		},
		"a variant doesn't match, and its instances do": {
			`"op": "set", "where": "t:Rigidbody -name:EnemyTank", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "1 9 9 9 9", "done to 3", nil,
		},
		"a field that the prefab lacked": {
			`"op": "set", "where": "t:Tank -tag:Player", "property": "armour", "value": 9`, "t:Tank show:armour", "9 9 3 9 9", "1 in instances didn't match", nil,
		},
		"the prefabs are asked for": {
			`"op": "set", "where": "t:Rigidbody in:Prefabs", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "9 9 9 9 9", "3 more in instances elsewhere", []string{arena},
		},
		"a scene is kept out": {
			`"op": "set", "where": "t:Rigidbody -in:Arena", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "9 9 1 1 1", "3 in instances didn't match", nil,
		},
		"a file of its own": {
			`"op": "set", "file": "Arena", "where": "name:Enemy", "component": "Rigidbody", "property": "mass", "value": 9`, "t:Rigidbody show:mass", "1 1 1 9 9", "done to 2", []string{tankPrefab},
		},
		"the GameObject's own": {
			`"op": "set", "where": "t:Tank", "property": "layer", "value": "Water"`, "t:Tank show:m_Layer", "Water Water Water Water Water", "done to 1", []string{arena},
		},
		"an angle": {
			`"op": "set", "where": "t:Transform t:Tank", "property": "rotation.y", "value": 30`, "t:Transform t:Tank show:rotation.y", "30 30 30 30 30", "done to 5", nil,
		},
		"an item, once": {
			`"op": "insert_item", "where": "t:MeshRenderer t:Tank", "property": "materials", "index": 0, "value": null`, "t:MeshRenderer t:Tank show:materials[1]",
			"Assets/Materials/Crimson.mat Assets/Materials/Olive.mat Assets/Materials/Olive.mat Assets/Materials/Crimson.mat Assets/Materials/Crimson.mat", "5 matches", nil,
		},
		"a component, once": {
			`"op": "add_component", "where": "t:Tank", "component": "Light", "value": {"range": 4}`, "t:Light t:Tank show:range", "4 4 4 4 4", "done to 1", []string{arena},
		},
		"a child": {
			`"op": "create", "where": "t:Tank", "name": "Flag"`, "name:Flag show:name", "Flag Flag Flag Flag Flag", "done to 1", []string{arena},
		},
		"removing": {
			`"op": "remove_component", "where": "t:Collider t:Tank"`, "t:Collider show:name", "Ground RepairPad", "done to 1", []string{arena},
		},
		"deleting": {
			`"op": "delete", "where": "name:Enemy* or name:Enemy/Turret"`, "t:Tank show:name", "EnemyTank Tank Player", "1 passed over", []string{enemyPrefab},
		},
		"reverting": {
			`"op": "revert", "where": "t:Tank", "property": "speed"`, "t:Tank show:speed", "5 5 5 5 5", "done to 1", []string{enemyPrefab},
		},
		"materials": {
			`"op": "set", "where": "t:Material", "property": "_Color", "value": "#FF0000"`, "t:Material show:_Color", "#FF0000 #FF0000", "done to 2", nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := exampleWorld(t)
			w.write("Assets/Scripts/Tank.cs", strings.Replace(w.read("Assets/Scripts/Tank.cs"), "float speed = 5;", "float speed = 5; public int armour = 3;", 1))
			before := map[string]string{}
			for _, path := range test.untouched {
				before[path] = w.read(path)
			}
			contains(t, w.editWhere(0, "{"+test.op+"}").stdout, test.summary)
			equal(t, test.query, w.valuesOf(test.query), test.want)
			for path, text := range before {
				equal(t, path, w.read(path), text)
			}
			w.run("check")
		})
	}
}

func TestWhereRefusesAndChangesNothing(t *testing.T) {
	w := exampleWorld(t)
	before := w.read(tankPrefab) + w.read(arena)
	for op, want := range map[string]string{
		`"op": "set", "where": "t:Tank speed>99", "property": "speed", "value": 1`:          "Nothing matches",
		`"op": "set", "where": "t:Tank sped>1", "property": "speed", "value": 1`:            `"speed"`,
		`"op": "set", "where": "t:Tank", "object": "Tank", "property": "speed", "value": 1`: "in place of",
		`"op": "set", "where": "t:Collider", "property": "mass", "value": 5`:                "Arena.unity > Ground",
		`"op": "add_component", "where": "t:Tank -tag:Player", "component": "Light"`:        "Player: it doesn't match",
		`"op": "delete", "where": "t:Prefab"`:                                               "a prefab's root",
		`"op": "add_tag", "where": "t:Tank", "name": "Boss"`:                                `no "where"`,
	} {
		contains(t, w.editWhere(1, `[{"op": "set", "where": "t:Tank", "property": "health", "value": 1}, {`+op+"}]").stderr, "nothing was changed", want)
		equal(t, "files", w.read(tankPrefab)+w.read(arena), before)
	}
}

func TestAgentChangesSixtyTexturesInOneCall(t *testing.T) {
	ops := []input{{"op": "set", "where": "t:TextureImporter maxTextureSize>1024", "property": "maxTextureSize", "value": 1024}}
	w := exampleWorld(t, with(call("unity_edit", input{"ops": ops})), with(call("unity_find", input{"query": "is:unused in:Art"})), done)
	for i := range 60 {
		w.write(fmt.Sprintf("Assets/Art/%d.png", i), strings.Repeat("x", i))
		w.write(fmt.Sprintf("Assets/Art/%d.png.meta", i), fmt.Sprintf("fileFormatVersion: 2\nguid: a%031d\n", i))
	}
	results := w.work()
	contains(t, results[0], "60 matches in 60 files; done to 60.")
	if len(results[0]) > 4000 {
		t.Errorf("the result has %d bytes", len(results[0]))
	}
	equal(t, "changed", strings.Count(w.found("t:TextureImporter maxTextureSize=1024"), "=1024"), 60)
	contains(t, results[1], "60 files:\nAssets/Art/59.png bytes: 59\nAssets/Art/58.png")
}

func TestWhereKeepsToTheRules(t *testing.T) {
	edit := call("unity_edit", input{"ops": []input{{"op": "set", "where": "t:Tank", "property": "speed", "value": 2}}})
	w := exampleWorld(t, with(edit), done)
	before := w.read(tankPrefab)
	contains(t, w.work("--deny", "edit(Assets/Scenes/**)")[0], "denied")
	equal(t, "prefab", w.read(tankPrefab), before)
}
