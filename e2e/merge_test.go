package e2e

import (
	"cmp"
	"os"
	"strings"
	"testing"
)

type mergeConflict struct{ ID, File, Object, Component, Property, Base, Ours, Theirs, Message, Suggestion string }

// sides writes the files base, ours and theirs. Each of the last two is the file after operations, or after a replacement "old => new".
func (w *world) sides(file, ours, theirs string) {
	w.t.Helper()
	base := w.read(file)
	w.write("~/base", base)
	for name, change := range map[string]string{"~/ours": ours, "~/theirs": theirs} {
		if old, replacement, isText := strings.Cut(change, " => "); isText {
			contains(w.t, base, old)
			w.write(file, strings.Replace(base, old, replacement, 1))
		} else {
			w.editExits(0, file, "["+change+"]")
		}
		w.write(name, w.read(file))
		w.write(file, base)
	}
}

// mergeInto merges those files into the project's, and returns the open conflicts.
func (w *world) mergeInto(file string, status int, flags ...string) []mergeConflict {
	w.t.Helper()
	args := append([]string{"merge", w.path("~/base"), w.path("~/ours"), w.path("~/theirs"), "-o", file, "--json"}, flags...)
	report := decode[struct{ Conflicts []mergeConflict }](w.t, w.exits(status, args...).stdout)
	contains(w.t, w.run("check").stdout, "No errors or warnings")
	return report.Conflicts
}

// changes is the diff from the base to the merged file.
func (w *world) changes(file string) string { return w.run("diff", w.path("~/base"), file).stdout }

func sets(object, property, value string) string {
	return `{"op": "set", "object": "` + object + `", "property": "` + property + `", "value": ` + value + `}`
}

func TestMergeJoinsWhatDoesNotClash(t *testing.T) {
	for name, c := range map[string]struct {
		file, ours, theirs string
		want               []string
	}{
		"neighbouring fields": {tankPrefab, sets("Tank", "health", "50"), sets("Tank", "speed", "9"), []string{"health 100 -> 50", "speed 5 -> 9"}},
		"overrides":           {arenaPath, sets("Player", "health", "50"), sets("Player", "mass", "9"), []string{"health 100 -> 50", "m_Mass 1 -> 9"}},
		"children": {arenaPath, `{"op": "create", "name": "甲", "parent": "Wave2"}`, `{"op": "create", "name": "乙", "parent": "Wave2"}`,
			[]string{"Wave2/甲 added", "Wave2/乙 added"}},
		"roots": {arenaPath, `{"op": "create", "name": "A"}, {"op": "delete", "object": "Ground"}`, `{"op": "create", "name": "B"}`,
			[]string{"A added", "B added", "Ground removed"}},
		"components": {tankPrefab, `{"op": "add_component", "component": "Light"}`, `{"op": "add_component", "component": "AudioSource"}`,
			[]string{"Light added", "AudioSource added"}},
		"both use a part of an instance": {arenaPath, `{"op": "create", "name": "A", "parent": "Player/Turret/Muzzle"}`,
			`{"op": "create", "name": "B", "parent": "Player/Turret/Muzzle"}`, []string{"Muzzle/A added", "Muzzle/B added"}},
		"a move and an edit": {arenaPath, `{"op": "reparent", "object": "RepairPad", "parent": "Wave2"}`, sets("RepairPad", "tag", `"Finish"`),
			[]string{"moved under Wave2", "Finish"}},
		"a material": {oliveMaterial, `{"op": "set", "property": "_Metallic", "value": 1}`, `{"op": "set", "property": "_Glossiness", "value": 0.9}`,
			[]string{"_Metallic 0 -> 1", "-> 0.9"}},
		"a list's two ends": {lightTank, `{"op": "insert_item", "property": "gears", "index": 0, "value": {"label": "Crawl"}}`,
			`{"op": "insert_item", "property": "gears", "value": {"label": "Turbo"}}`, []string{"gears[0] added", "Crawl", "Turbo"}},
		"jitter gives way": {tankPrefab, "m_Size: {x: 1, => m_Size: {x: 1.0000001,", sets("Tank", "m_Size.y", "4"), []string{"m_Size.y 1 -> 4"}},
		"deleted, and saved again": {arenaPath, `{"op": "delete", "object": "Directional Light"}`, "  m_SpotAngle: 30\n =>   m_SpotAngle: 30\n  m_OfANewerUnity: 1\n",
			[]string{"Directional Light removed"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := exampleWorld(t)
			w.sides(c.file, c.ours, c.theirs)
			w.mergeInto(c.file, 0)
			contains(t, w.changes(c.file), c.want...)
		})
	}
}

func TestMergeAsksAboutTrueConflicts(t *testing.T) {
	const deleteWave = `{"op": "delete", "object": "Wave1"}`
	listener := func(amount string) string {
		return `{"op": "add_listener", "object": "RepairPad", "property": "onEnter", "target": "Player", "method": "Tank.Repair", "value": ` + amount + `}`
	}
	for name, c := range map[string]struct {
		file, ours, theirs, message string
		picks                       map[string]string // what the diff has after each, with ! before what it lacks
	}{
		"a value": {tankPrefab, sets("Tank", "mass", "3"), sets("Tank", "mass", "5"), "Tank/Rigidbody m_Mass: base 1, ours 3, theirs 5",
			map[string]string{"ours": "1 -> 3", "Theirs": "1 -> 5", "4.5": "1 -> 4.5"}},
		"a name": {tankPrefab, sets("Tank", "m_Name", `"A"`), sets("Tank", "m_Name", `"B"`), "m_Name: base Tank, ours A, theirs B",
			map[string]string{"坦克: #1": "坦克: #1", `"both"`: "both"}},
		"a vector": {tankPrefab, sets("Tank", "m_Size.x", "3"), sets("Tank", "m_Size.y", "5"), "Tank/BoxCollider m_Size: base",
			map[string]string{"theirs": "m_Size.y 1 -> 5|!m_Size.x", "[3, 5, 1]": "m_Size.x 1 -> 3|m_Size.y 1 -> 5"}},
		"a vector's overrides": {arenaPath, sets("Player", "m_LocalPosition.x", "33"), sets("Player", "m_LocalPosition.z", "55"), "Player/Transform m_LocalPosition: base {x: ",
			map[string]string{"theirs": "55|!33", "33,0.5,55": "33|55"}},
		"a rotation": {arenaPath, sets("Ground", "rotation", "[0, 90, 0]"), sets("Ground", "rotation", "[0, 45, 0]"), "Ground/Transform m_LocalRotation",
			map[string]string{"theirs": "45|!90"}},
		"deleted and changed": {arenaPath, sets("Wave1/Enemy", "mass", "7"), deleteWave, "they deleted Wave1, you changed its Enemy/Rigidbody m_Mass",
			map[string]string{"ours": "1 -> 7|!removed", "theirs": "Wave1 removed"}},
		"deleted and added to": {arenaPath, deleteWave, `{"op": "create", "name": "Boss", "parent": "Wave1/Enemy"}`, "you deleted Wave1, they added Wave1/Enemy/Boss",
			map[string]string{"ours": "Wave1 removed|!Boss", "theirs": "Boss added|!removed"}},
		"deleted and referred to": {arenaPath, deleteWave, `{"op": "add_listener", "object": "RepairPad", "property": "onEnter", "target": "Wave1/Enemy", "method": "Tank.Repair", "value": 5}`,
			"they referred to it in RepairPad/TriggerZone onEnter[1].m_Target", map[string]string{"ours": "Wave1 removed", "theirs": "on Wave1/Enemy|!removed"}},
		"a deletion that cleared a reference": {arenaPath, sets("Player", "mass", "7"), `{"op": "delete", "object": "Player", "force": true}`, "they deleted Player",
			map[string]string{"ours": "1 -> 7|!onEnter", "theirs": "Player removed"}},
		"removed from an instance": {arenaPath, `{"op": "remove_component", "object": "Player", "component": "BoxCollider"}`, sets("Player", "isTrigger", "true"),
			"you removed Player (BoxCollider), they changed or used it", map[string]string{"ours": "BoxCollider removed", "theirs": "m_IsTrigger|!removed"}},
		"moved by both": {arenaPath, `{"op": "reparent", "object": "Ground", "parent": "Wave1"}`, `{"op": "reparent", "object": "Ground", "parent": "Wave2"}`,
			"Ground parent: base None, ours Wave1", map[string]string{"ours": "under Wave1", "theirs": "under Wave2"}},
		"moved into each other": {arenaPath, `{"op": "reparent", "object": "Ground", "parent": "Wave2"}`, `{"op": "reparent", "object": "Wave2", "parent": "Ground"}`,
			"below itself", map[string]string{"ours": "Ground moved under Wave2", "theirs": "Wave2 moved under Ground"}},
		"the same component": {arenaPath, `{"op": "add_component", "object": "Ground", "component": "AudioSource", "value": {"pitch": 2}}`,
			`{"op": "add_component", "object": "Ground", "component": "AudioSource"}`, "both added an AudioSource to Ground",
			map[string]string{"theirs": "AudioSource added|![2]", "both": "AudioSource[2] added"}},
		"listeners at one place": {arenaPath, listener("11"), listener("22"), "ours Tank.Repair(11) on Player, theirs Tank.Repair(22) on Player",
			map[string]string{"theirs": "22|!11", "both": "Repair(11)|Repair(22)", "suggested": "Repair(11)|Repair(22)"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := exampleWorld(t)
			w.sides(c.file, c.ours, c.theirs)
			conflicts := w.mergeInto(c.file, 1)
			equal(t, "conflicts", len(conflicts), 1)
			contains(t, conflicts[0].Message, c.message)
			// Their use of what we deleted stays, as if we had deleted it afterwards.
			left := map[string]string{"deleted and referred to": "Tank.Repair(5) on None", "removed from an instance": "(not in Tank.prefab)"}
			contains(t, w.run("diff", w.path("~/ours"), c.file).stdout, cmp.Or(left[name], "No changes"))
			for pick, wants := range c.picks {
				w.mergeInto(c.file, 0, "--pick", conflicts[0].ID+"="+pick)
				for want := range strings.SplitSeq(wants, "|") {
					if unwanted, isUnwanted := strings.CutPrefix(want, "!"); isUnwanted {
						lacks(t, w.changes(c.file), unwanted)
					} else {
						contains(t, w.changes(c.file), want)
					}
				}
			}
		})
	}
}

func TestMergeRenumbersADifferentObjectUnderOneFileID(t *testing.T) {
	w := exampleWorld(t)
	object := func(name string) string {
		return "--- !u!1 &77\nGameObject:\n  m_Component:\n  - component: {fileID: 78}\n  m_Name: " + name +
			"\n--- !u!4 &78\nTransform:\n  m_GameObject: {fileID: 77}\n  m_Children: []\n  m_Father: {fileID: 0}\n"
	}
	const roots = "--- !u!1660057539"
	w.sides(arenaPath, roots+" => "+object("Mine")+roots, roots+" => "+object("Yours")+roots)
	w.mergeInto(arenaPath, 0)
	contains(t, w.changes(arenaPath), "Mine added", "Yours added")
}

func TestMergeJoinsAnimators(t *testing.T) {
	w := exampleWorld(t)
	const controller = "Assets/Hero.controller"
	w.editExits(0, controller, `[{"op": "new"}, {"op": "add_state", "name": "Idle"}]`)
	state := func(name string) string {
		return `{"op": "add_parameter", "name": "Speed", "type": "float"}, {"op": "add_parameter", "name": "To` + name + `", "type": "trigger"},
			{"op": "add_state", "name": "` + name + `"}, {"op": "add_transition", "from": "Idle", "to": "` + name + `", "conditions": ["To` + name + `"]}`
	}
	w.sides(controller, state("Run"), state("Jump"))
	w.mergeInto(controller, 0)
	graph := w.run("show", controller).stdout
	contains(t, graph, "Idle -> Run when ToRun", "Idle -> Jump when ToJump")
	equal(t, "parameters called Speed", strings.Count(graph, "Speed: float"), 1)
}

func TestMergeKeepsOurBytesAndNeedsNoProject(t *testing.T) {
	w := newWorld(t)
	const meta = "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\nTextureImporter:\n  isReadable: 0\n  maxTextureSize: 2048\n\n  userData: \n"
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	ours := strings.Replace(meta, "isReadable: 0", "isReadable: 1", 1)
	w.write("base", meta)
	w.write("ours", windows(ours))
	w.write("theirs", strings.Replace(meta, "2048", "512", 1))
	w.run("merge", "base", "ours", "theirs")
	equal(t, "the result", w.read("ours"), windows(strings.Replace(ours, "2048", "512", 1)))

	w.write("base", "")
	w.write("theirs", strings.Replace(w.read("ours"), "0123", "9999", 1))
	contains(t, w.exits(1, "merge", "base", "ours", "theirs").stdout, "guid: base (none), ours 0123")
}

func TestMergeRefusesBadInputAndLeavesOursAlone(t *testing.T) {
	w := exampleWorld(t)
	w.sides(tankPrefab, sets("Tank", "mass", "3"), sets("Tank", "mass", "5"))
	ours, theirs := w.read("~/ours"), w.read("~/theirs")
	args := []string{"merge", w.path("~/base"), w.path("~/ours"), w.path("~/theirs")}
	id := decode[struct{ Conflicts []mergeConflict }](t, w.exits(1, append(args, "--json", "--dry-run")...).stdout).Conflicts[0].ID
	for cause, c := range map[string]struct{ theirs, pick string }{
		"binary":               {theirs: "\x00\x00\x01"},
		"LFS pointer":          {theirs: "version https://git-lfs.github.com/spec/v1\noid sha256:00\n"},
		"theirs, line":         {theirs: strings.Replace(theirs, "m_Layer: 0", "m_Layer: [", 1)},
		"an earlier conflict":  {theirs: strings.Replace(theirs, "  m_Mass", "<<<<<<< HEAD\n  m_Mass", 1)},
		"empty":                {theirs: "\n"},
		"no conflict abc":      {pick: "abc=ours"},
		"takes a number":       {pick: id + "=heavy"},
		"theirs or a value":    {pick: id + "=both"},
		`not "1\n  m_Drag: 9"`: {pick: id + "=1\n  m_Drag: 9"},
	} {
		w.write("~/theirs", cmp.Or(c.theirs, theirs))
		contains(t, w.exits(1, append(args, "--pick", cmp.Or(c.pick, id+"=ours"))...).stderr, cause, "ours is untouched")
		equal(t, "ours after "+cause, w.read("~/ours"), ours)
	}
	w.exits(2, args[:3]...)
	w.exits(2, append(args, "--pick", "theirs")...)
	must(t, os.Remove(w.path("~/base")))
	w.exits(1, args...)
}

func TestMergeAsksAboutAStateOrParameterThatIsGone(t *testing.T) {
	const controller = "Assets/Hero.controller"
	const use = `{"op": "add_transition", "from": "Idle", "to": "Run", "conditions": ["Speed > 1"]}`
	w := exampleWorld(t)
	w.editExits(0, controller, `[{"op": "new"}, {"op": "add_state", "name": "Idle"}, {"op": "add_state", "name": "Run"},
		{"op": "add_parameter", "name": "Speed", "type": "float"}]`)
	base := w.read(controller)

	w.sides(controller, `{"op": "remove_state", "name": "Run"}`, use)
	conflict := w.mergeInto(controller, 1)[0]
	contains(t, conflict.Message, "you deleted", "Run")
	equal(t, "the file with our side", w.read(controller), w.read("~/ours"))
	w.mergeInto(controller, 0, "--theirs")
	contains(t, w.run("show", controller).stdout, "Idle -> Run when Speed")

	w.write(controller, base)
	w.sides(controller, `{"op": "remove_parameter", "name": "Speed"}, {"op": "add_state", "name": "Jump"}`, use)
	conflict = w.mergeInto(controller, 1, "--theirs")[0]
	contains(t, conflict.Message, `uses the parameter "Speed"`)
	w.run("merge", w.path("~/base"), w.path("~/ours"), w.path("~/theirs"), "-o", controller, "--pick", conflict.ID+"=both")
	contains(t, w.run("show", controller).stdout, "Jump", "Idle -> Run when Speed")
}
