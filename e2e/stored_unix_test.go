//go:build unix

package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
)

// storedWorld holds what an earlier cc4u stored. Samples have no thinking, whose signature is bound to the path.
func storedWorld(t *testing.T, sample string, replies ...reply) *world {
	w := keylessWorld(t, replies...)
	places := strings.NewReplacer(
		"WORKSPACE_PATH", w.dir, "WORKSPACE_HASH", fmt.Sprintf("%.8x", sha256.Sum256([]byte(w.dir))), "SERVER_URL", w.model.URL)
	for folder, target := range map[string]string{"project": "", "state": "~/cc4u/state/"} {
		files := os.DirFS("testdata/" + sample + "/" + folder)
		must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(files, name)
			w.write(target+places.Replace(name), places.Replace(string(data)))
			return err
		}))
	}
	return w
}

func TestFormat1SessionResumesWithItsKeyAndSettings(t *testing.T) {
	w := storedWorld(t, "format1", with(write("a.txt", "third"), bash("git push")), done)
	contains(t, w.run("sessions").stdout, "auqpjmp3fu", "修复坦克")
	results := w.work("-c")
	contains(t, w.model.Last().Text(), "修复坦克", "Edited a.txt", "Paint the turret", "The tank is mended.")
	equal(t, "key", w.lastKey(), "sample-key")
	equal(t, "a file that the session had read", w.read("a.txt"), "third")
	contains(t, results[len(results)-1], "bash(git push*)")
}

func TestFormat1CheckpointRestores(t *testing.T) {
	w := storedWorld(t, "format1")
	w.run("rewind", "1")
	equal(t, "contents", w.read("a.txt")+w.read("b.txt"), "first\r\nmoved")
	equal(t, "the turn's folder", w.exists("sub"), false)
}

func TestFormat1TasksOpen(t *testing.T) {
	contains(t, storedWorld(t, "format1").run("tasks").stdout, "Design the tank", "Build the tank", "#1")
}
