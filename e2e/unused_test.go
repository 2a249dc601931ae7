package e2e

import (
	"encoding/hex"
	"os"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/unused"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"

func unusedIn(w *world, args ...string) (paths []string, notes string) {
	result := decode[unused.Result](w.t, w.run(append([]string{"unused", "--json"}, args...)...).stdout)
	for _, asset := range result.Assets {
		paths = append(paths, asset.Path)
	}
	return paths, strings.Join(result.Notes, "\n")
}

func unusedRef(asset string) string {
	return "{fileID: 11400000, guid: " + pathsGUID(asset) + ", type: 3}"
}

// unusedBinary is the start of a binary asset that refers to another.
func unusedBinary(asset string) string {
	guid, _ := hex.DecodeString(pathsGUID(asset))
	for i, b := range guid {
		guid[i] = b<<4 | b>>4
	}
	header := []byte{0, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0, 15} // the sizes of metadata and file, and the version
	return string(slices.Concat(header, make([]byte, 40), guid, []byte{3, 0, 0, 0, 0}))
}

func TestUnusedListsLargestFirstWhatNothingReaches(t *testing.T) {
	w := pathsWorld(t)
	for _, kept := range []string{
		"Assets/Editor/Icon.png", "Assets/Plugins/Android/icon.png", "Assets/Gizmos/Tank.png", "Assets/Old.cs", "Assets/Old.shader", "Assets/link.xml", "Assets/LICENSE.txt",
		"Assets/Art/Default.png", "Assets/Art/Splash.png", "Assets/Art/Ground.png", "Assets/Art/Bundled/A.png", "Assets/Art/Named.json", "Assets/Art/Lit.png",
	} {
		pathsAdd(w, kept, "kept")
	}
	w.write("Assets/Old.cs", `class Old { string file = folder + "/Named.json"; }`)
	w.write("Assets/Old.cs.meta", w.read("Assets/Old.cs.meta")+"MonoImporter:\n  defaultReferences:\n  - icon: "+unusedRef("Assets/Art/Default.png")+"\n")
	w.write("Assets/Art/Bundled.meta", w.read("Assets/Art/Bundled.meta")+"DefaultImporter:\r\n  assetBundleName: art\r\n")
	w.write("ProjectSettings/ProjectSettings.asset", pathsData("  splash: "+unusedRef("Assets/Art/Splash.png")+"\n"))
	pathsAdd(w, "Assets/Art/Terrain.asset", unusedBinary("Assets/Art/Ground.png"))
	pathsAdd(w, "Assets/Art/Materials/Lit.mat", pathsData("  texture: "+unusedRef("Assets/Art/Lit.png")+"\n"))
	pathsAdd(w, "Assets/Art/Lamp.fbx", "Kaydara\x00Lit\x00\x01Material")
	w.write("Assets/Art/Lamp.fbx.meta", w.read("Assets/Art/Lamp.fbx.meta")+"ModelImporter:\n  materials:\n    materialLocation: 0\n")
	uses := ""
	for _, asset := range []string{"Assets/Art/Terrain.asset", "Assets/Art/Lamp.fbx", "Assets/Models/Rock.fbx", "Assets/UI/Hud.uxml", "Assets/Sprites/Gem.png", "Assets/Data/Flow.asset"} {
		uses += "  - " + unusedRef(asset) + "\n"
	}
	w.write(pathsMenu, pathsData("  uses:\n"+uses))
	pathsAdd(w, "Assets/Art/旧.png", strings.Repeat("x", 3000))
	pathsAdd(w, "Assets/Scenes/Draft.unity", pathsData("  sky: "+unusedRef("Assets/Art/旧.png")+"\n"))

	paths, _ := unusedIn(w)
	equal(t, "unused", strings.Join(paths, " "), "Assets/Art/旧.png Assets/Scenes/Draft.unity")
	contains(t, w.run("unused").stdout, "2 assets in Assets", "2.9 KB  Assets/Art/旧.png")
	inFolder, notes := unusedIn(w, `assets\art`)
	equal(t, "in a folder", strings.Join(inFolder, " "), "Assets/Art/旧.png")
	contains(t, notes, "delete them too: Assets/Scenes/Draft.unity")

	before := w.run("check").stdout
	for _, path := range paths {
		must(t, os.Remove(w.path(path)))
		must(t, os.Remove(w.path(path+".meta")))
	}
	equal(t, "findings", w.run("check").stdout, before)
	equal(t, "output", w.run("unused").stdout, "Nothing in Assets is unused.\n")
	contains(t, w.run("unused", "--json").stdout, `"assets": []`)
}

func TestUnusedKeepsWhatScriptsAndYooAssetName(t *testing.T) {
	w := exampleWorld(t)
	for _, asset := range []string{"Assets/Data/表.json", "Assets/Data/Up.png", "Assets/Raw/UI/Coin.png", "Assets/Icons/Gem.png"} {
		pathsAdd(w, asset, "x")
	}
	pathsAdd(w, "Assets/Load.cs", "class Load { string a = dir + \"/\xb1\xed.json\", b = dir + \"/up.PNG\", c = \"Assets/Icons/\" + id; }")
	pathsAdd(w, "Assets/Collector.asset", pathsData("  Collectors:\n  - CollectPath: Assets/Raw\n    CollectorGUID: \n"))
	paths, _ := unusedIn(w)
	equal(t, "unused", strings.Join(paths, " "), "Assets/Icons/Gem.png")
	first, _, _ := strings.Cut(w.run("unused").stdout, "\n")
	contains(t, first, "Some of these may be used", "Assets/Load.cs:1")
}

func TestUnusedSaysWhatItCannotSee(t *testing.T) {
	w := exampleWorld(t)
	scene := w.read(guardScene)
	w.write(guardScene, lfsPointer)
	first, _, _ := strings.Cut(w.run("unused").stdout, "\n")
	contains(t, first, "Some of these may be used", guardScene+" (a Git LFS pointer)")

	w.write(guardScene, "")
	contains(t, w.run("unused").stdout, guardScene+" (damaged)")

	w.write(guardScene, scene)
	guardSpare(w)
	guardReplace(w, metaBuildSettings, "enabled: 1", "enabled: 0")
	paths, notes := unusedIn(w)
	equal(t, "unused", strings.Join(paths, " "), "Assets/Materials/Spare.mat")
	contains(t, notes, "no enabled scene", "every scene counts as used")

	contains(t, w.exits(1, "unused", "Assets/Materails").stderr, "no folder", "Assets/Materials")
	w.exits(2, "unused", "a", "b")
}
