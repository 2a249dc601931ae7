package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const bandScript = `using UnityEngine; using UnityEngine.Events; using System.Collections.Generic;
[System.Serializable] class Song { public string title; public int bars = 8; }
class Band : MonoBehaviour {
	public int[] beats; public List<string> names; public List<Song> songs; public Transform[] seats; public float volume; public UnityEvent onPlay;
	public void Start() {} public void Skip(int bars) {}
}`

func bandWorld(t *testing.T) *world {
	w := exampleWorld(t)
	w.asset("Assets/Band.cs", bandScript, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Band","value":{"beats":[1,2,3],"names":["a","b","a"],
		"songs":[{"title":"One","bars":1},{"title":"Two","bars":2}],"seats":["Tank","Tank/Turret"],"volume":1,"onPlay":"no listeners"}}`)
	return w
}

func listOp(op, object, property, rest string) string {
	return fmt.Sprintf(`{"op":%q,"object":%q,"property":%q%s}`, op, object, property, rest)
}

// shown is one property on a line.
func (w *world) shown(file, object, property string) string {
	_, value, _ := strings.Cut(strings.ReplaceAll(w.run("show", file, object, "--property", property).stdout, "*:", ":"), ":")
	value, _, _ = strings.Cut(value, "[* overridden")
	return strings.Join(strings.Fields(value), " ")
}

func TestItemsAreInsertedAndRemoved(t *testing.T) {
	w := bandWorld(t)
	for _, at := range [][2]string{{tankPrefab, "Tank"}, {arena, "Player"}} {
		file, object := at[0], at[1]
		for _, c := range []struct{ property, insert, want, remove string }{
			{"beats", `,"value":7`, "[1, 2, 3, 7]", `,"value":7`},
			{"beats", `,"index":0,"value":-1`, "[-1, 1, 2, 3]", `,"index":0`},
			{"beats", `,"index":1`, "[1, 0, 2, 3]", `,"index":1,"value":0`},
			{"names", `,"index":1,"value":"新"`, "[a, 新, b, a]", `,"value":"新"`},
			{"songs", `,"index":1,"value":{"title":"New"}`, "[{title: One, bars: 1}, {title: New, bars: 8}, {title: Two, bars: 2}]", `,"value":{"bars":8}`},
			{"songs", `,"index":0`, `[{title: "", bars: 8}, {title: One, bars: 1}, {title: Two, bars: 2}]`, `,"index":0`},
			{"seats", `,"index":0,"value":null`, "[None, " + object + " (Transform), " + object + "/Turret (Transform)]", `,"value":null`},
		} {
			before := w.read(file)
			equal(t, "warnings", w.editExits(0, file, listOp("insert_item", object, c.property, c.insert)).stderr, "")
			equal(t, c.property+c.insert, w.shown(file, object, c.property), c.want)
			w.editExits(0, file, listOp("remove_item", object, c.property, c.remove))
			equal(t, file+" after "+c.property+c.remove, w.read(file), before)
		}
	}
	contains(t, w.editExits(0, arena, listOp("remove_item", "Player", "songs[0]", "")).stdout, "songs[0]", "{title: One, bars: 1}")
	contains(t, w.read(arena), "songs.Array.size\n      value: 1\n", "songs.Array.data[0].title\n      value: Two\n")
	w.editExits(0, arena, listOp("remove_item", "Player", "seats", `,"value":"Player"`))
	equal(t, "seats", w.shown(arena, "Player", "seats"), "[Player/Turret (Transform)]")
	contains(t, w.run("check").stdout, "No errors or warnings")
}

func TestAWrongItemIsRefused(t *testing.T) {
	w := bandWorld(t)
	for op, cause := range map[string]string{
		listOp("insert_item", "", "beats", `,"index":4`):                    "from 0 to 3",
		listOp("insert_item", "", "beats", `,"index":-1`):                   "from 0 to 3",
		listOp("insert_item", "", "beats", `,"value":"x"`):                  "whole number",
		listOp("insert_item", "", "volume", `,"value":1`):                   "not a list",
		listOp("insert_item", "", "onPlay", ""):                             "add_listener",
		listOp("insert_item", "", "m_Children", `,"component":"Transform"`): "reparent",
		listOp("remove_item", "", "beats", ""):                              `"index", from 0 to 2`,
		listOp("remove_item", "", "beats[3]", ""):                           "from 0 to 2",
		listOp("remove_item", "", "beats[1]", `,"index":0`):                 "the list itself",
		listOp("remove_item", "", "beats", `,"value":9`):                    "no item",
		listOp("remove_item", "", "beats", `,"index":0,"value":2`):          "but item 1",
		listOp("remove_item", "", "names", `,"value":"a"`):                  "0, 2",
		listOp("remove_item", "", "songs", `,"value":{"titel":"a"}`):        "title",
		`{"op":"remove_item"}`:                                              `"op": "remove_item"`,
	} {
		contains(t, w.editExits(1, tankPrefab, op).stderr, cause)
	}
}

func TestMovingAPrefabsItemsNamesTheOverridesThatStay(t *testing.T) {
	w := bandWorld(t)
	w.editExits(0, arena, batch(listOp("set", "Player", "songs[0].bars", `,"value":5`), listOp("set", "Wave1/Enemy[2]", "songs[1].bars", `,"value":5`)))
	w.editExits(0, enemyPrefab, listOp("insert_item", "", "beats", `,"value":4`))

	warning := w.editExits(0, tankPrefab, listOp("insert_item", "", "songs", `,"index":1`), "--dry-run").stderr
	contains(t, warning, arena+" > Wave1/Enemy[2] ([1])")
	lacks(t, warning, "Player")
	contains(t, w.editExits(0, tankPrefab, listOp("remove_item", "", "beats[0]", ""), "--dry-run").stderr, enemyPrefab, "(size, [3])")
	equal(t, "a warning for the end", w.editExits(0, tankPrefab, listOp("insert_item", "", "songs", "")).stderr, "")
}

func TestAListenerIsRemoved(t *testing.T) {
	w := bandWorld(t)
	empty := w.read(tankPrefab)
	w.editExits(0, tankPrefab, batch(
		listOp("add_listener", "", "onPlay", `,"target":"Tank","method":"Band.Skip","value":4`),
		listOp("add_listener", "", "onPlay", `,"target":"Tank/Turret","method":"SetActive","value":true`),
		listOp("add_listener", "", "onPlay", `,"target":"Tank","method":"Band.Start"`)))
	for rest, cause := range map[string]string{"": "3 listeners", `,"target":"Tank"`: "2 listeners", `,"index":3`: "no listener",
		`,"method":"Tank.Start"`: "no listener", `,"index":0,"method":"Start"`: "no listener", `,"target":"Nobody"`: "Nobody"} {
		contains(t, w.editExits(1, tankPrefab, listOp("remove_listener", "", "onPlay", rest)).stderr, cause, "[0] Band.Skip(4) on Tank", "[2] Band.Start()")
	}

	contains(t, w.editExits(0, arena, listOp("remove_listener", "Player", "onPlay", `,"method":"Band.Skip"`)).stdout, "Band.Skip(4)")
	contains(t, w.run("show", arena, "Player").stdout, "[0] GameObject.SetActive(true) on Player/Turret", "[1] Band.Start() on Player")
	contains(t, w.read(arena), "m_Calls.Array.size\n      value: 2\n")

	contains(t, w.editExits(0, tankPrefab, listOp("remove_listener", "", "onPlay", `,"target":"Tank/Turret"`)).stderr, arena+" > Player")
	w.editExits(0, tankPrefab, batch(listOp("remove_listener", "", "onPlay", `,"index":1`), listOp("remove_listener", "", "onPlay", "")))
	equal(t, "the prefab", w.read(tankPrefab), empty)
	contains(t, w.editExits(1, tankPrefab, listOp("remove_listener", "", "onPlay", "")).stderr, "has no listeners")
}
