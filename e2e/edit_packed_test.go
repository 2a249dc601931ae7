package e2e

import (
	"strings"
	"testing"
)

func TestAPackedListIsSetByItem(t *testing.T) {
	w := hornWorld(t)
	for _, c := range [][3]string{
		{"beats", `[1,2]`, "  beats: 0100000002000000\n"},
		{"beats[0]", `-1`, "  beats: ffffffff02000000\n"},
		{"beats[2]", `3`, "  beats: ffffffff0200000003000000\n"},
		{"beats.Array.size", `4`, "  beats: ffffffff020000000300000003000000\n"},
		{"beats.Array.size", `0`, "  beats: \n"},
		{"notes[0]", `"B"`, "  notes: 01\n"},
		{"notes.Array.size", `2`, "  notes: 0101\n"},
	} {
		w.editExits(0, tankPrefab, setHorn("Tank", c[0], c[1]))
		contains(t, w.read(tankPrefab), c[2])
	}
	contains(t, w.editExits(1, tankPrefab, setHorn("Tank", "notes[5]", "0")).stderr, "past its end")
	contains(t, w.editExits(1, tankPrefab, setHorn("Tank", "notes[0]", "256")).stderr, "from 0 to 255")
}

func TestTheOverridesOfAPackedListAreReadAsTheList(t *testing.T) {
	w := hornWorld(t)
	w.editExits(0, tankPrefab, batch(setHorn("Tank", "beats", "[1,2]"), setHorn("Tank", "volume", "0"), setHorn("Tank", "key", "0")))
	before := w.read(arena)
	w.editExits(0, arena, batch(setHorn("Player", "volume", "4"), setHorn("Player", "key", "32")))
	w.write(arena, strings.NewReplacer("propertyPath: volume\n", "propertyPath: beats.Array.size\n", "propertyPath: key\n", "propertyPath: beats.Array.data[3]\n").Replace(w.read(arena)))

	shown := w.run("show", arena, "Player", "--component", "Horn").stdout
	contains(t, shown, "beats*: [1, 2, 2, 32]")
	lacks(t, shown, "Array.")
	overridden := w.read(arena)
	w.editExits(0, arena, setHorn("Player", "volume", "1"))
	w.editExits(0, arena, setHorn("Player", "volume", "0"))
	equal(t, "after another field came and went", w.read(arena), overridden)
	contains(t, w.editExits(0, arena, `{"op":"revert","object":"Player","property":"beats"}`).stdout, "beats [1, 2, 2, 32] -> [1, 2] (override)")
	equal(t, "the scene", w.read(arena), before)
}

func TestAPackedListIsOverriddenBySizeAndItem(t *testing.T) {
	w := hornWorld(t)
	for _, inPrefab := range []string{"[1,2]", "[]"} {
		w.editExits(0, tankPrefab, setHorn("Tank", "beats", inPrefab))
		before := w.read(arena)
		report := w.editExits(0, arena, setHorn("Player", "beats", "[1,5,-7]"), "--json").stdout
		contains(t, w.read(arena), "beats.Array.size\n      value: 3\n", "beats.Array.data[1]'\n      value: 5\n", "beats.Array.data[2]'\n      value: -7\n")
		equal(t, "whether the first item is overridden", strings.Contains(w.read(arena), "beats.Array.data[0]"), inPrefab == "[]")
		w.editExits(0, arena, batch(setHorn("Player", "beats[1]", "6"), setHorn("Player", "beats.Array.size", "2")))
		contains(t, w.run("show", arena, "Player", "--property", "beats").stdout, "[1, 6]")
		lacks(t, w.read(arena), "beats.Array.data[2]")
		w.undo(arena, report)
		equal(t, "the scene", w.read(arena), before)
	}
}

func TestAPackedListIsOverriddenInsideAnItemAndOverAVariant(t *testing.T) {
	w := exampleWorld(t)
	w.asset("Assets/Horn.cs", `[System.Serializable] class Bar { public bool[] rests; } class Horn : UnityEngine.MonoBehaviour { public Bar[] bars; public int[] beats; }`, "")
	w.editExits(0, tankPrefab, `{"op":"add_component","component":"Horn","value":{"bars":[{"rests":[true]}],"beats":[1,2]}}`)
	w.editExits(0, arena, setHorn("Player", "bars[1]", `{}`))
	contains(t, w.read(arena), "bars.Array.data[1].rests.Array.size\n      value: 0\n") // or Unity would repeat the item before's
	w.editExits(0, arena, setHorn("Player", "bars[1].rests", `[false,true]`))
	contains(t, w.run("show", arena, "Player", "--property", "bars").stdout, "{rests: [1]}", "{rests: [0, 1]}")

	w.editExits(0, "Assets/Prefabs/EnemyTank.prefab", setHorn("", "beats", "[1,3,4]"))
	before := w.read(arena)
	contains(t, w.editExits(0, arena, setHorn("Wave1/Enemy[2]", "beats[2]", "9")).stdout, "beats [1, 3, 4] -> [1, 3, 9] (override)")
	equal(t, "the overrides of beats", strings.Count(w.read(arena), "beats."), 1)
	w.editExits(0, arena, setHorn("Wave1/Enemy[2]", "beats[2]", "4"))
	equal(t, "the scene", w.read(arena), before)
}
