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
