package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// In these scripts «word» must be renamed, a line with "// listed" must be listed, and all else must be left in silence.
func TestRenameChangesOnlyTheCodeThatItIsSureOf(t *testing.T) {
	for name, c := range map[string]struct{ target, script string }{
		"field": {"Tank.speed", `using System.Collections.Generic;
using UnityEngine;
class Single<T> : MonoBehaviour { public static T Instance { get; set; } }
class Boat { public float speed; float Twice() => speed * 2; }
class Tank : Single<Tank> {
    public float a = 1, «speed» = 2;
    public Tank next; public Boat boat; public List<Tank> all; Animator animator;
    float Half => «speed» / 2;
    float Pick(bool b) { return b ? «speed» : -«speed»; }
    void Parameter(float speed) { this.«speed» = speed; Parameter(speed: speed); }
    void Local() { { float speed = 1; speed++; } «speed»++; }
    void Later() { float b = 0, speed = 1; speed++; }
    void Loop(float[] v) { foreach (var speed in v) { print(speed); } print(«speed»); }
    void Lambda(List<float> v) { v.ForEach(speed => print(speed)); print(«speed»); }
    void Hidden(float renamed) { speed = renamed; } // listed
    void Text() { print($"{«speed»:0.0} speed {next.«speed»}{«speed»}" + nameof(«speed»)); /* speed */ }
    void Others() { boat.speed = animator.speed + GetComponent<Animator>().speed + Time.speed + transform.position.speed; }
    void Chains() { next?.next.«speed» = all[0].«speed» + Instance.«speed» + Tank.Instance.«speed»; }
    void Compare() { if (a < «speed» && «speed» > a) Set(a < «speed», a > 1); }
#if UNITY_IOS
    void Phone() { «speed» = 1; }
#endif
    class Inner { float Of(Tank t) => t.«speed»; }
    class Other { float speed; float Own() => speed; }
}
class User : MonoBehaviour {
    Boat it;
    void Found(Collider c) { var t = c.GetComponent<Tank>(); t.«speed» = GetComponent<Tank>().«speed»; }
    void Out() { if (TryGetComponent(out Tank t)) t.«speed» = 1; }
    void Cast(object o) { ((Tank)o).«speed» = (o as Tank).«speed»; if (o is Tank t) t.«speed» = 0; }
    void Each() { foreach (var t in FindObjectsOfType<Tank>()) t.«speed» = 0; }
    void Made(Tank prefab) { var t = new Tank { a = 1, «speed» = 2 }; var b = new Boat() { speed = Instantiate(prefab).«speed» }; var n = new { speed = 1 }; }
    void Shadow() { it.speed = 1; { Tank it = null; it.«speed» = 1; } it.speed = 2; }
    void Either(bool b, Tank t) { var v = b ? null : t; v.speed = 1; } // listed
    void Unknown(List<Tank> v) { v.ForEach(t => t.speed = 0); } // listed
    void Generic<T>(T t) where T : Tank { t.speed = 0; } // listed
    void Pattern(object o) { if (o is Tank { speed: 1 }) return; } // listed
    void Reflect(SerializedObject o) { o.FindProperty("speed"); } // listed
    void Parameter(Animator a) { a.SetFloat("speed", 1); }
}
`},
		"method": {"Tank.Fire", `using UnityEngine;
interface IGun { void «Fire»(); }
class Bow : IGun { void IGun.«Fire»() {} }
class Tank : MonoBehaviour, IGun {
    public void «Fire»() { «Fire»(1); Invoke("«Fire»", 1); Invoke(nameof(«Fire»), 1); }
    public void «Fire»(int times) { System.Action a = «Fire»; }
    void Use(IGun gun, Torch torch) { gun.«Fire»(); torch.Fire(); var e = Element.Fire; }
    void Send() { SendMessage("Fire"); } // listed
}
class Torch : MonoBehaviour { public void Fire() { Invoke("Fire", 1); } }
enum Element { Water, Fire }
`},
		"member named like a type that is not at hand": {"Host.Network", `class Host {
    public Network «Network» { get; set; }
    void Take(Network.Request r) { «Network» = null; this.«Network».Stop(); }
    void Either() { Network.Stop(); } // listed
}
`},
		"custom editor": {"Tank.speed", `class Tank : UnityEngine.MonoBehaviour { float «speed»; }
[CustomEditor(typeof(Tank))] class TankEditor : Editor {
    void OnEnable() { var own = serializedObject.FindProperty("«speed»"); }
    void Nested() { var other = boat.serializedObject.FindProperty("speed"); } // listed
}
`},
		"tuples, nullable values, delegates and switch arms": {"Gear.speed", `using System;
struct Gear {
    public float «speed»;
    (Gear a, int b) pair; Gear? maybe; Func<Gear> make;
    float Field() => pair.a.speed; // listed
    float Local() { (Gear a, int b) both = pair; return both.a.speed; } // listed
    float Value() => maybe.Value.speed; // listed
    float Maybe() => maybe?.speed ?? 0; // listed
    float Made() => make().speed; // listed
    float Arm(object o) => o switch { float speed => speed, int n when n > «speed» => n, _ => «speed» };
    Func<float, float> Lambda(int n) => n switch { _ => speed => speed };
    float Cast(object o) { Take((float)«speed», ((Gear)o).«speed»); }
}
`},
		"imported member": {"Tank.speed", `using static Level;
class Level { public static Tank Hero; }
class Tank : UnityEngine.MonoBehaviour {
    public float «speed»;
    void Go() { Hero.speed = 1; } // listed
}
`},
		"type in an arm": {"Dash", "class «Dash» {}\nclass User { int Of(object o) => o switch { «Dash» => 1, _ => 0 }; }\n"},
		"attribute": {"MarkAttribute", `class «MarkAttribute» : System.Attribute {}
[«Mark»] class User {
    [Other, «Mark»(1)] int a; [field: «Mark»] int B { get; } [«MarkAttribute»] int c;
    const int Mark = 0; int Of([«Mark»] int[] all) => all[Mark];
}
`},
		"captured by a member": {"Tank.speed", `class Outer { static int renamed; class Tank {
    float «speed»;
    void Go() { renamed++; } // listed
    class Inner { int renamed; void Go() { renamed++; } }
} }
`},
		"captured by a class": {"Game.Dash", `using Library;
namespace Library { class renamed {} }
namespace Game {
    class «Dash» {}
    class User { renamed theirs; } // listed
    class Clear { Library.renamed theirs; }
}
`},
		"generic class":           {"Pool", "class «Pool»<T> { public «Pool»() {} static «Pool»<T> one = new «Pool»<T>(); }\n"},
		"member of a nested enum": {"Mode.Fast", "class Tank { public enum Mode { Slow = 1, «Fast» = 2 } }\nclass User { bool Is(Tank.Mode m) => m == Tank.Mode.«Fast»; }\n"},
		"delegate":                {"Hit", "class Tank { delegate void «Hit»(int n); «Hit» onHit; }\n"},
		"class": {"Game.Dash", `using System.Collections.Generic;
using Alias = Game.«Dash»;
namespace Game {
    class «Dash» { public «Dash»() {} ~«Dash»() {} public static «Dash» Make() => new «Dash»(); public class Part {} }
    class Long : «Dash» { List<«Dash»> all; «Dash»[] array; «Dash».Part part; Dictionary<int, «Dash»> byID; }
    enum State { Dash, Idle }
    class Hero {
        public «Dash» Dash { get; set; }
        void Use(object o) { Dash = («Dash»[])o; if (o is «Dash» d) Dash = o as «Dash»; var t = typeof(«Dash»); var s = State.Dash; }
        void Both() { Dash.Make(); } // listed
    }
    class Runner { void Dash() {} void Go() { Dash(); this.Dash(); } }
    static class More { static void Of(this «Dash» d, params «Dash»[] rest) {} static event «Dash» Made; public static implicit operator «Dash»(int n) => null; }
    class Caster { object Go(object o) { «Dash».Make(); return («Dash»)o; } }
}
namespace Other { class Dash {} class User { Dash own; Game.«Dash» theirs; } }
`},
	} {
		t.Run(name, func(t *testing.T) {
			w := checkWorld{newWorld(t)}
			w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n")
			marked := regexp.MustCompile(`«(\w+)»`)
			w.asset("Assets/All.cs", renameGUID(10), marked.ReplaceAllString(c.script, "$1"))
			listed := map[int]bool{}
			for _, l := range decode[struct{ Lines []struct{ Line int } }](t, w.run("rename", c.target, "renamed", "--json").stdout).Lines {
				listed[l.Line] = true
			}
			got := strings.Split(w.read("Assets/All.cs"), "\n")
			for i, want := range strings.Split(marked.ReplaceAllString(c.script, "renamed"), "\n") {
				if got[i] != want || listed[i+1] != strings.HasSuffix(want, "// listed") {
					t.Errorf("line %d (listed: %v)\n got: %s\nwant: %s", i+1, listed[i+1], got[i], want)
				}
			}
		})
	}
}
