package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func coinRunWorld(t *testing.T) *world {
	w := newWorld(t)
	must(t, os.CopyFS(w.dir, os.DirFS("../examples/CoinRun")))
	return w
}

func TestCoinRunIsWhatItsOperationsBuild(t *testing.T) {
	w := coinRunWorld(t)
	w.staysSound()
	committed := coinRunMeaning(w)

	for _, file := range coinRunFiles(w) {
		if !strings.HasPrefix(file, "Assets/Scripts") && file != "Packages/manifest.json" && file != "ProjectSettings/ProjectVersion.txt" {
			must(t, os.Remove(w.path(file)))
		}
	}
	for _, folder := range []string{"Animation", "Materials", "Prefabs", "Scenes"} {
		must(t, os.Remove(w.path("Assets/"+folder)))
	}
	w.stdin = w.read("build.json")
	equal(t, "warnings", w.run("edit").stderr, "")
	w.stdin = ""
	w.staysSound()

	built := coinRunMeaning(w)
	equal(t, "files and objects", len(built), len(committed))
	for _, part := range slices.Sorted(maps.Keys(committed)) {
		if built[part] != committed[part] {
			t.Errorf("%s differs; if that is meant, build the game again as its README says. Built:\n%.3000s\nCommitted:\n%.3000s",
				part, built[part], committed[part])
		}
	}
}

// coinRunFiles lists the files that Unity reads.
func coinRunFiles(w *world) (files []string) {
	for _, top := range []string{"Assets", "Packages", "ProjectSettings"} {
		must(w.t, fs.WalkDir(os.DirFS(w.dir), top, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, file)
			}
			return err
		}))
	}
	return files
}

// coinRunMeaning describes a project without what is random. A file's lines give its form, but are sorted, since
// documents are in the order of their fileIDs. What show prints tells where each value is, and where references lead.
func coinRunMeaning(w *world) map[string]string {
	savedID := regexp.MustCompile(`(guid: |fileID: |&)-?\w+`)
	shownID := regexp.MustCompile(`(?m)^(\S+) #-?\d+$`)
	meaning := map[string]string{}
	for _, file := range coinRunFiles(w) {
		meaning["the form of "+file] = strings.Join(slices.Sorted(strings.Lines(savedID.ReplaceAllString(w.read(file), "ID"))), "")
		switch path.Ext(file) {
		case ".unity", ".prefab":
			hierarchy := decode[struct{ Objects []struct{ Path string } }](w.t, w.run("show", file, "--json").stdout)
			for _, o := range hierarchy.Objects {
				meaning[file+" > "+o.Path] = shownID.ReplaceAllString(w.run("show", file, o.Path, "--all").stdout, "$1")
			}
			fallthrough
		case ".asset", ".mat", ".physicMaterial", ".anim", ".controller":
			meaning[file] = shownID.ReplaceAllString(w.run("show", file).stdout, "$1")
		}
	}
	return meaning
}

// coinRunEngine is as much of Unity's API as the game's scripts use.
const coinRunEngine = `
namespace UnityEngine.Events { public class UnityEvent { public void Invoke() {} } }
namespace UnityEngine.SceneManagement { public class SceneManager { public static void LoadScene(string sceneName) {} } }
namespace UnityEngine.UI { public class Text : MonoBehaviour { public string text; } }
namespace UnityEngine {
	public class GameObject { public void SetActive(bool value) {} }
	public class Component {
		public GameObject gameObject;
		public T GetComponent<T>() => default;
		public bool TryGetComponent<T>(out T component) => throw null;
	}
	public class MonoBehaviour : Component {}
	public class Collider : Component {}
	public class Rigidbody : Component { public void AddForce(Vector3 force) {} }
	public class ScriptableObject {}
	public class SerializeField : System.Attribute {}
	public class RequireComponent : System.Attribute { public RequireComponent(System.Type type) {} }
	public class CreateAssetMenuAttribute : System.Attribute { public string menuName; }
	public struct Vector3 {
		public Vector3(float x, float y, float z) {}
		public static Vector3 operator *(Vector3 a, float d) => a;
	}
	public class Input { public static float GetAxis(string axisName) => 0; }
	public class Application { public static void Quit() {} }
	public class Debug { public static void Log(object message) {} }
}`

func TestCoinRunCompilesWithoutWarnings(t *testing.T) {
	w := coinRunWorld(t)
	scripts, err := fs.Glob(os.DirFS(w.dir), "Assets/Scripts/*.cs")
	must(t, err)
	equal(t, "scripts", len(scripts), 5)
	w.write("Library/Engine.cs", coinRunEngine)
	compileAsEditor(w,
		compileAssembly{name: "Engine", scripts: []string{"Library/Engine.cs"}},
		// Unity too turns off CS0649, which every private serialized field would give.
		compileAssembly{name: "Assembly-CSharp", references: []string{"Engine"}, scripts: scripts, options: "/warnaserror+ /nowarn:0649"})
}
