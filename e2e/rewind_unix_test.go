//go:build unix

package e2e

import (
	"os"
	"testing"
)

func TestRewindRestoresModesLinksAndEmptyFolders(t *testing.T) {
	w := newWorld(t)
	w.write("tools/run.sh", "#!/bin/sh\r\n\xff")
	w.write("~/outside.txt", "outside")
	must(t, os.Chmod(w.path("tools/run.sh"), 0o555))
	must(t, os.Mkdir(w.path("tools/empty"), 0o710))
	must(t, os.Symlink("nowhere", w.path("tools/dangling")))
	must(t, os.Symlink(w.home, w.path("tools/home")))
	before := w.rewindTree()
	w.rewindTurn("Delete", rewindDelete("tools"))
	equal(t, "the link's target", w.read("~/outside.txt"), "outside")
	w.run("rewind", "last")
	equal(t, "files", w.rewindTree(), before)
}

func TestRewindLimitRefusesARemovalButNoMove(t *testing.T) {
	w := newWorld(t, with(rewindDelete("art"), rewindMove("art", "moved")), done)
	w.write("art/huge.psd", "")
	must(t, os.Truncate(w.path("art/huge.psd"), 1<<30+1))
	contains(t, w.work()[0], "nothing was changed", "at most 1 GiB")
	equal(t, "moved", w.exists("moved/huge.psd"), true)
	w.run("rewind", "last")
	equal(t, "moved back", w.exists("art/huge.psd"), true)
}
