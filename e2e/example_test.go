package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// exampleWorld is newWorld with a copy of the example Unity project as its folder.
func exampleWorld(t testing.TB, replies ...reply) *world {
	w := newWorld(t, replies...)
	copyExample(t, w.dir)
	return w
}

// copyExample leaves out CoinRun, which is a project of its own.
func copyExample(t testing.TB, dir string) {
	must(t, os.CopyFS(dir, os.DirFS("../examples")))
	must(t, os.RemoveAll(filepath.Join(dir, "CoinRun")))
}

func TestExampleIsOfferedTheUnitySkills(t *testing.T) {
	w := exampleWorld(t)
	w.write(".cc4u/skills/unity-prefabs/SKILL.md", "---\ndescription: Our own rules.\n---\n")
	listing := w.run("skills")
	contains(t, listing.stdout, "unity-serialization", "unity-assemblies-tests", "Our own rules.", " built-in\n")
	equal(t, "skills named unity-prefabs", strings.Count(listing.stdout, "\nunity-prefabs"), 1)
	equal(t, "warnings", listing.stderr, "")
	lacks(t, w.run("skills", "-C", w.home).stdout, "unity-")
}
