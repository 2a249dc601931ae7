package e2e

import (
	"testing"

	"golang.org/x/text/unicode/norm"

	"cc4u/internal/unity/meta"
)

const composedMaterial = "Assets/Café/ガラス.mat"

// decomposedWorld has a material whose path is stored as macOS may store it.
func decomposedWorld(t *testing.T, replies ...reply) *world {
	w := exampleWorld(t, replies...)
	w.run("mv", "Assets/Materials/Olive.mat", norm.NFD.String(composedMaterial))
	return w
}

func TestDecomposedNameMatchesInTheFileTools(t *testing.T) {
	w := decomposedWorld(t, with(
		read(composedMaterial), call("glob", input{"pattern": "ガラス.mat"}), call("glob", input{"pattern": "assets/café/*.mat"}),
		call("grep", input{"pattern": "^Material", "path": "Assets/Café"}), write("Assets/Café/new.txt", ""),
	), done)
	results := w.work()
	contains(t, results[0], "Material:")
	for _, result := range results[1:4] {
		contains(t, result, norm.NFD.String(composedMaterial))
	}
	equal(t, "the new file is in the same folder", w.exists(norm.NFD.String("Assets/Café/new.txt")), true)
}

func TestDecomposedNameIsCoveredByADenial(t *testing.T) {
	w := decomposedWorld(t, with(read(composedMaterial), read(norm.NFD.String(composedMaterial))), done)
	for _, result := range w.work("--deny", "read(ガラス.*)") {
		contains(t, result, "Error: denied")
	}
}

func TestDecomposedNameMatchesInTheUnityCommands(t *testing.T) {
	w := decomposedWorld(t)
	contains(t, w.run("refs", composedMaterial).stdout, "Tank.prefab")
	contains(t, w.run("show", "ガラス.mat").stdout, "Material")
	w.run("mv", composedMaterial, "Assets/Resources/")
	equal(t, "left behind", metaNames(w, norm.NFD.String("Assets/Café")), "")

	w.write("Assets/Scripts/Paint.cs", `class Paint { object glass = UnityEngine.Resources.Load("ガラス"); }`)
	w.write("Assets/Scripts/Paint.cs.meta", string(meta.New(false)))
	contains(t, w.exits(1, "mv", "Assets/Resources/ガラス.mat", "Assets/Materials").stderr, "Paint.cs:1")
}
