//go:build unix

package e2e

import "testing"

func TestMergeAsksOnATerminal(t *testing.T) {
	r := clashing(t)
	r.conflicts("merge", "other")
	term := r.terminal(120, 30, "merge")
	term.await("Your pick")
	term.send("heavy\r")
	term.await("it takes a number")
	term.send("T\r")
	equal(t, "status", term.wait(), 0)
	contains(t, r.read(arenaPath), "value: 5\n")
	equal(t, "unmerged", r.unmerged(), "")
}
