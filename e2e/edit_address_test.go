package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// coinWorld has four objects named Coin at the top of the arena, the first with three BoxColliders.
func coinWorld(t *testing.T, replies ...reply) *world {
	w := exampleWorld(t, replies...)
	const coin, collider = `{"op":"create","name":"Coin"},`, `{"op":"add_component","object":"Coin[1]","component":"BoxCollider"},`
	w.editExits(0, arena, "["+strings.Repeat(coin, 4)+strings.Repeat(collider, 3)+`{"op":"create","name":"Muzzle"}]`)
	return w
}

// idsByPath is of the arena, and also requires that no two objects share a path.
func (w *world) idsByPath() map[string]string {
	w.t.Helper()
	objects := decode[struct{ Objects []struct{ Path, ID string } }](w.t, w.run("show", arena, "--json").stdout).Objects
	ids := map[string]string{}
	for _, o := range objects {
		ids[o.Path] = o.ID
	}
	equal(w.t, "distinct paths", len(ids), len(objects))
	return ids
}

func deactivate(object string) string {
	return fmt.Sprintf(`{"op":"set","object":%q,"property":"m_IsActive","value":false}`, object)
}

func editInput(t *testing.T, ops ...string) input {
	return input{"path": arena, "ops": decode[[]input](t, "["+strings.Join(ops, ",")+"]")}
}

const (
	deleteSecondCoin = `{"op":"delete","object":"Coin[2]"}`
	placeEnemy       = `{"op":"instantiate","prefab":"` + enemyPrefab + `","name":"Enemy","parent":"Wave1"}`
	deleteFirstEnemy = `{"op":"delete","object":"Wave1/Enemy"}`
)

func TestAnAddressThatTheBatchHasShifted(t *testing.T) {
	w := coinWorld(t)
	before, server := w.read(arena), serveStart(w)
	defer server.hangUp()
	const resize = `{"op":"set","object":"Coin","component":"BoxCollider%s","property":"m_Size.x","value":7}`
	for name, c := range map[string]struct{ first, second, address string }{
		"delete":                 {deleteSecondCoin, `{"op":"delete","object":"Coin[3]"}`, "Coin[3]"},
		"the same twice":         {deleteSecondCoin, deleteSecondCoin, "Coin[2]"},
		"beside an older one":    {placeEnemy, deactivate("Wave1/Enemy"), "Wave1/Enemy"},
		"through an older one":   {placeEnemy, deactivate("Enemy/Turret"), "Enemy/Turret"},
		"an older one elsewhere": {`{"op":"create","name":"Ground","parent":"Wave2"}`, deactivate("Ground"), "Ground"},
		"before an older one":    {`{"op":"create","name":"Ground","index":0}`, deactivate("Ground"), "Ground"},
		"rename":                 {`{"op":"set","object":"Coin","property":"m_Name","value":"Gem"}`, deactivate("Coin[2]"), "Coin[2]"},
		"rename to a taken name": {`{"op":"set","object":"Wave2","property":"m_Name","value":"Wave1"}`, deactivate("Wave1"), "Wave1"},
		"reparent":               {`{"op":"reparent","object":"Coin[2]","parent":"Wave2"}`, deactivate("Coin[3]"), "Coin[3]"},
		"reorder":                {`{"op":"reparent","object":"Coin[4]","index":0}`, deactivate("Coin[2]"), "Coin[2]"},
		"duplicate":              {`{"op":"duplicate","object":"Ground","name":"Ground"}`, deactivate("Ground"), "Ground"},
		"the end of another":     {`{"op":"delete","object":"Wave1"},{"op":"delete","object":"Muzzle"}`, deactivate("Muzzle"), "Muzzle"},
		"removed component":      {`{"op":"remove_component","object":"Coin","component":"BoxCollider"}`, fmt.Sprintf(resize, "[2]"), "BoxCollider[2]"},
		"added component":        {`{"op":"add_component","object":"Coin","component":"BoxCollider"}`, fmt.Sprintf(resize, ""), "BoxCollider"},
		"parent":                 {deleteSecondCoin, `{"op":"create","name":"Glow","parent":"Coin[3]"}`, "Coin[3]"},
		"from":                   {deleteFirstEnemy, `{"op":"add_component","object":"Wave2","component":"BoxCollider","from":"Wave1/Enemy"}`, "Wave1/Enemy"},
		"reference":              {deleteFirstEnemy, `{"op":"set","object":"Player","component":"Tank","property":"turret","value":"Wave1/Enemy/Turret"}`, "Wave1/Enemy/Turret"},
		"target": {deleteSecondCoin,
			`{"op":"add_listener","object":"RepairPad","component":"TriggerZone","property":"onEnter","target":"Coin[3]","method":"SetActive","value":true}`, "Coin[3]"},
	} {
		t.Log(name)
		quoted := fmt.Sprintf("%q", c.address)
		contains(t, server.fails("unity_edit", editInput(t, c.first, c.second)), "nothing was changed", quoted, "#fileID")
		contains(t, w.editExits(0, arena, "["+c.first+","+c.second+"]", "--dry-run").stderr, "warning", quoted)
	}
	equal(t, "the scene", w.read(arena), before)

	ids := w.idsByPath()
	w.editExits(0, arena, "["+deleteSecondCoin+`,{"op":"delete","object":"Coin[3]"}]`)
	equal(t, "the coin that the command leaves second", w.idsByPath()["Coin[2]"], ids["Coin[3]"])
}

func TestAddressesThatABatchLeavesClear(t *testing.T) {
	w := coinWorld(t)
	ids, server := w.idsByPath(), serveStart(w)
	defer server.hangUp()
	for _, ops := range [][]string{
		{`{"op":"delete","object":"Coin[3]"}`, deleteSecondCoin, deactivate("Coin")},
		{deleteSecondCoin, deactivate("#" + ids["Coin[3]"])},
		{placeEnemy, deactivate("Wave1/Enemy[3]"), deactivate("Wave1/Enemy[1]/Turret"), deactivate("Enemy[2]")},
		{`{"op":"delete","object":"Wave2"}`, `{"op":"create","name":"Wave2"}`, `{"op":"create","name":"A","parent":"Wave2"}`, deactivate("A")},
		{`{"op":"set","object":"Wave1","property":"m_Name","value":"First"}`, deactivate("First/Enemy[2]"), deactivate("Enemy/Turret")},
		{`{"op":"duplicate","object":"Wave1"}`, deactivate("Wave1 (1)/Enemy[2]"), deactivate("Wave1/Enemy")},
		{`{"op":"add_component","object":"Wave2","component":"BoxCollider"}`, `{"op":"set","object":"Wave2","component":"BoxCollider","property":"m_Size.x","value":7}`},
	} {
		call := editInput(t, ops...)
		call["dry_run"] = true
		server.ok("unity_edit", call)
		equal(t, "warnings", w.editExits(0, arena, "["+strings.Join(ops, ",")+"]", "--dry-run").stderr, "")
	}
}

func TestAnAddressThatTheUserHasShifted(t *testing.T) {
	w := coinWorld(t)
	ids, server := w.idsByPath(), serveStart(w)
	defer server.hangUp()
	server.ok("unity_show", input{"path": arena})
	w.editExits(0, arena, "["+deleteSecondCoin+`,{"op":"remove_component","object":"Coin","component":"BoxCollider"},
		{"op":"delete","object":"Wave1"},{"op":"delete","object":"Muzzle"}]`)
	before := w.read(arena)
	stale := func(op, address string) {
		t.Helper()
		contains(t, server.fails("unity_edit", editInput(t, op)), "has changed since it was last shown", fmt.Sprintf("%q", address))
	}
	contains(t, server.fails("unity_edit", editInput(t, deactivate("Coin[3]"))), "#"+ids["Coin[3]"]+", which is now Coin[2]")
	stale(`{"op":"remove_component","object":"Coin","component":"BoxCollider[2]"}`, "BoxCollider[2]")
	stale(`{"op":"create","name":"Glow","parent":"Coin[2]"}`, "Coin[2]")
	stale(deactivate("Muzzle"), "Muzzle")
	equal(t, "the scene", w.read(arena), before)

	// Neither a look at something else nor an edit of it makes an address safe.
	server.ok("unity_show", input{"path": arena, "object": "Ground"})
	server.ok("unity_edit", editInput(t, deactivate("Ground"), deactivate("#"+ids["Coin[3]"])))
	stale(deactivate("Coin[3]"), "Coin[3]")

	server.ok("unity_show", input{"path": arena})
	server.ok("unity_edit", editInput(t, deactivate("Coin[3]"), deactivate("Muzzle")))

	// The caller knows what its own edits have placed, but not what they have shifted.
	server.ok("unity_edit", editInput(t, `{"op":"delete","object":"Wave2"}`, `{"op":"create","name":"Wave2"}`, deleteSecondCoin))
	server.ok("unity_edit", editInput(t, deactivate("Wave2")))
	stale(deleteSecondCoin, "Coin[2]")
}

func TestTheAgentIsRefusedAnAddressThatHasShiftedSinceItLooked(t *testing.T) {
	look, change := call("unity_show", input{"path": arena}), call("unity_edit", editInput(t, deactivate("Wave1/Enemy")))
	w := exampleWorld(t, with(look), with(call("unity_edit", editInput(t, deleteFirstEnemy))), with(change), done)
	contains(t, w.work()[2], "Error: ", "has changed since it was last shown")
}

func TestEveryObjectHasAPathOfItsOwn(t *testing.T) {
	w := exampleWorld(t)
	create := func(parent string, names ...string) {
		for _, name := range names {
			w.editExits(0, arena, fmt.Sprintf(`{"op":"create","name":%q,"parent":%q}`, name, parent))
		}
	}
	create("", "On/Off", "Slot[2]", "On", "Slot", "Yes/No")
	alone := w.idsByPath()
	create("On", "Off")
	create("", "Slot")
	ids := w.idsByPath()
	for path, was := range map[string]string{`On\/Off`: "On/Off", `Slot\[2]`: "Slot[2]", "Yes/No": "Yes/No", "On": "On"} {
		if ids[path] == "" || ids[path] != alone[was] {
			t.Errorf("%s is #%s, and %s was #%s", path, ids[path], was, alone[was])
		}
	}
	for _, path := range []string{`On\/Off`, "On/Off", `Slot\[2]`, "Slot[2]", "Yes/No"} {
		shown := decode[struct{ Objects []struct{ ID string } }](t, w.run("show", arena, path, "--json").stdout)
		equal(t, "the object at "+path, shown.Objects[0].ID, ids[path])
		changes := decode[struct{ Changes []struct{ Object string } }](t, w.editExits(0, arena, deactivate(path), "--json").stdout).Changes
		equal(t, "the object changed", changes[0].Object, path)
	}
}

func TestDeletingAPartThatASceneHangsOnNeedsForce(t *testing.T) {
	const turretPrefab = "Assets/Prefabs/Turret.prefab"
	for name, c := range map[string]struct{ hang, file, object, user string }{
		"an object, from the outer prefab": {`{"op":"create","name":"Flag","parent":"Player/Turret/Sight"}`, tankPrefab, "Tank/Turret/Sight", "Flag"},
		"an object, from the inner prefab": {`{"op":"create","name":"Flag","parent":"Player/Turret/Sight"}`, turretPrefab, "Sight", "Flag"},
		"an instance, through a variant":   {`{"op":"instantiate","prefab":"` + tankPrefab + `","name":"Toy","parent":"Wave1/Enemy/Turret/Sight"}`, tankPrefab, "Tank/Turret/Sight", "Toy"},
		"a component":                      {`{"op":"add_component","object":"Player/Turret/Sight","component":"SphereCollider"}`, tankPrefab, "Tank/Turret/Sight", "SphereCollider"},
	} {
		t.Run(name, func(t *testing.T) {
			w := exampleWorld(t)
			w.editExits(0, turretPrefab, `{"op":"create","name":"Sight"}`)
			remove := fmt.Sprintf(`{"op":"delete","object":%q`, c.object)
			w.editExits(0, c.file, remove+"}", "--dry-run")

			w.editExits(0, arena, c.hang)
			before := w.read(c.file)
			contains(t, w.editExits(1, c.file, remove+"}").stderr, arena, c.user, `"force": true`)
			equal(t, "the prefab", w.read(c.file), before)
			w.editExits(0, c.file, remove+`,"force":true}`)
		})
	}
}

func TestAnObjectGoesBeforeThePrefabsOwnChildren(t *testing.T) {
	w := exampleWorld(t)
	children := func() (names []string) {
		for _, o := range decode[struct{ Objects []struct{ Path string } }](t, w.run("show", arena, "--json").stdout).Objects {
			if name, ok := strings.CutPrefix(o.Path, "Player/"); ok && !strings.Contains(name, "/") {
				names = append(names, name)
			}
		}
		return names
	}
	for _, step := range []struct{ op, want string }{
		{`{"op": "create", "name": "Last", "parent": "Player"}`, "Turret Last"},
		{`{"op": "create", "name": "B", "parent": "Player", "index": 0}`, "B Turret Last"},
		{`{"op": "create", "name": "A", "parent": "Player", "index": 0}`, "A B Turret Last"},
		{`{"op": "reparent", "object": "Player/Last", "index": 1}`, "A Last B Turret"},
		{`{"op": "delete", "object": "Player/A"}`, "Last B Turret"},
		{`{"op": "reparent", "object": "Player/Last", "index": 2}`, "B Turret Last"},
	} {
		w.editExits(0, arena, step.op)
		equal(t, step.op, strings.Join(children(), " "), step.want)
	}
	contains(t, w.read(arena), "insertIndex: 0", "insertIndex: -1")
	contains(t, w.run("check").stdout, "No errors or warnings")
}
