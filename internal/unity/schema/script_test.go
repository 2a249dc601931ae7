package schema

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

type files = map[string]string

const usings = "using System; using System.Collections.Generic; using UnityEngine; using UnityEngine.Events;\n"

func scanned(t testing.TB, contents files) *project.Snapshot {
	t.Helper()
	tree := fstest.MapFS{"ProjectSettings/ProjectVersion.txt": {Data: []byte("m_EditorVersion: 2022.3.10f1\n")}}
	for name, text := range contents {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	snapshot, err := (&project.Project{Root: root}).Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func spellAll[T any](items []T, spell func(T) string) string {
	var words []string
	for _, item := range items {
		words = append(words, spell(item))
	}
	return strings.Join(words, " ")
}

func scriptFields(fields []Field) []Field {
	return filter(fields, func(f Field) bool { return f.File != "" })
}

// form spells how a type is saved: {inline fields}, *reference, enum:bits, &managed, ?unknown.
func form(t *Type, depth int) string {
	switch t.Kind {
	case Struct:
		if t.File == "" || depth > 2 {
			return t.String()
		}
		return "{" + fieldForms(t, depth+1) + "}"
	case List:
		return map[bool]string{true: "packed"}[t.Packed] + "[" + form(t.Elem, depth) + "]"
	case Object:
		return "*" + t.FullName()
	case Enum:
		return fmt.Sprintf("%s:%d", t.FullName(), t.Bits)
	case Managed:
		return "&" + t.String()
	case Unknown:
		return "?" + t.String()
	default:
		return t.String()
	}
}

func fieldForms(t *Type, depth int) string {
	return spellAll(scriptFields(t.Fields()), func(f Field) string {
		return strings.Join(append([]string{f.Name}, f.Former...), "~") + map[bool]string{true: "#"}[f.Conditional] + "=" + form(f.Type, depth)
	}) + map[bool]string{false: " ..."}[t.Complete()]
}

func inUTF16(text string) string {
	data, _ := binary.Append([]byte{0xFF, 0xFE}, binary.LittleEndian, utf16.Encode([]rune(text)))
	return string(data)
}

// Each case gives the saved form of the class of Assets/A.cs.
var forms = map[string]struct {
	files files
	want  string
}{
	"which members": {files{"Assets/A.cs": usings + `class A : MonoBehaviour { public int a, b; int no1; [SerializeField] protected string c;
		public static int no2; public const int no3 = 1; public readonly int no4; [NonSerialized] public int no5; public event Action no6;
		[field: SerializeField, FormerlySerializedAs("old")] public float P { get; private set; } [SerializeField] public int No7 { get; set; }
		[field: SerializeField] int No8 { get; } public int No9 { get; set; } const string Was = "x"; [FormerlySerializedAs(Was + "y")] public char d; }`},
		"a=int b=int c=string <P>k__BackingField~old=float d~xy=char"},
	"which types": {files{"Assets/A.cs": usings + `class A : MonoBehaviour { public Dictionary<int, int> no1; public int[,] no2; public int[][] no3;
		public List<List<int>> no4; public List<int>[] no5; public IShape no6; public int? no7; public Action no8; public D no9; public object no10;
		public (int, int) no11; public decimal no12; public Plain no13; public Plain[] no14; public Heir no15; public Abstract no16; public E? no17; public Wide no18;
		public string? a; public Marked? b; public Int32[] c; public List<E> d; public float[] e; public Collider f; public A g; public Vector3Int h;
		public KeyCode i; public Absent j; public Absent[] k; public Grandchild l; public Hit m; public UnityEvent<int> n; public Bag o; public OnAbsent p; }
		interface IShape { } delegate void D(); class Plain { public int p; } [Serializable] class Marked { public int m; } class Heir : Marked { public int h; }
		[Serializable] abstract class Abstract { } enum E : byte { } enum Wide : long { } [Serializable] class Grandchild : Heir, IDisposable, IAbsent { public int g; }
		[Serializable] class Hit : UnityEvent<float> { public int more; } [Serializable] class Bag : Dictionary<int, int> { public int[] keys; }
		[Serializable] class OnAbsent : Absent { }`},
		"a=string b={m=int} c=packed[int] d=packed[E:8] e=[float] f=*UnityEngine.Collider g=*A h=Vector3Int i=UnityEngine.KeyCode:32 j=?Absent k=[?Absent] " +
			"l={m=int h=int g=int} m={more=int} n=UnityEvent<int> o={keys=packed[int]} p=?OnAbsent"},
	"managed references": {files{"Assets/A.cs": usings + `class A : MonoBehaviour { [SerializeReference] IShape a; [SerializeReference] List<Plain> b;
		[SerializeReference] object c; [SerializeReference] Absent d; [SerializeReference] GameObject e; } interface IShape { } class Plain { }`},
		"a=&IShape b=[&Plain] c=&object d=&Absent e=*UnityEngine.GameObject"},
	"each nests a Settings": {files{
		"Assets/Alpha.cs":    usings + `class Alpha : MonoBehaviour { [Serializable] public class Settings { public int alpha; } }`,
		"Assets/Settings.cs": usings + `[Serializable] class Settings { public int outer; }`,
		"Assets/A.cs": usings + `class A : MonoBehaviour { public Settings a; public Alpha.Settings b; public global::Settings c;
			[Serializable] public class Settings { public float beta; } }`,
	}, "a={beta=float} b={alpha=int} c={outer=int}"},
	"inherited nested types": {files{
		"Assets/Base.cs": usings + `class Base : MonoBehaviour { protected enum Shown : short { } enum Hidden : byte { } public Hidden a; }`,
		"Assets/A.cs":    `class A : Base { public Shown b; public Hidden c; public Inner d; [System.Serializable] class Inner { public Shown e; } } enum Shown { } enum Hidden { }`,
	}, "a=Base.Hidden:8 b=Base.Shown:16 c=Hidden:32 d={e=Base.Shown:16}"},
	"namespaces, usings and aliases": {files{
		"Assets/Many.cs": `namespace Game { enum Near { } enum Color { } namespace Sub { enum Rel { } } } namespace Lib { enum Near { } enum Used { } enum Twice { }
			class Holder { public enum Held { } } } namespace Other { enum Used { } enum Twice { } enum Unseen { } enum Aliased { } } namespace All { enum Everywhere { } }`,
		"Assets/Usings.cs": `global using All;`,
		"Assets/A.cs": `using UnityEngine; using Lib; using static Lib.Holder; using O = Other; using X = Other.Aliased; using Ints = System.Collections.Generic.List<int>;
			namespace Game.Play { using Sub; class A : MonoBehaviour { public Near a; public Used b; public Color c; public UnityEngine.Color d; public Rel e;
			public Held f; public O.Used g; public X h; public Ints i; public Unseen j; public Everywhere k; public Sub.Rel l; } }`,
	}, "a=Game.Near:32 b=Lib.Used:32 c=Game.Color:32 d=Color e=Game.Sub.Rel:32 f=Lib.Holder.Held:32 g=Other.Used:32 h=Other.Aliased:32 i=packed[int] " +
		"j=?Unseen k=All.Everywhere:32 l=Game.Sub.Rel:32"},
	"global usings with arguments": {files{
		"Assets/B.cs": `global using static Box<E>; global using Es = Box<E>; global using Self = Box<Self>; enum E { } class Box<T> { [System.Serializable] public class Lid { public T t; } }`,
		"Assets/A.cs": `class A { public Lid a; public Es.Lid b; public Absent c; public Self no; }`,
	}, "a={t=E:32} b={t=E:32} c=?Absent"},
	"an ambiguous name":              {files{"Assets/B.cs": `namespace P { enum E { } } namespace Q { enum E { } }`, "Assets/A.cs": `using P; using Q; class A { public E a; }`}, "a=?E"},
	"a missing using":                {files{"Assets/A.cs": `class A : MonoBehaviour { public List<Vector2> a; }`}, "a=[Vector2]"},
	"a name that a library may have": {files{"Assets/A.cs": `using System.Numerics; class A : UnityEngine.MonoBehaviour { public Vector2 a; }`}, "a=?Vector2"},
	"partial classes": {files{
		"Assets/A.Gun.cs":    `using Lib; partial class A : IAbsent { public E a; partial class In { public int x; } } namespace Lib { enum E { } partial class A { public int no; } }`,
		"Assets/A.cs":        usings + `partial class A : MonoBehaviour { public In b; public E c; [Serializable] partial class In { public int y; } }`,
		"Assets/Editor/A.cs": `partial class A { public int no; }`,
	}, "a=Lib.E:32 b={x=int y=int} c=?E"},
	"generics": {files{
		"Assets/Pool.cs": usings + `class Pool : MonoBehaviour { public int plain; } class Pool<T, U> : Pool { public T a; public List<U> b; public Slot c;
			[Serializable] public class Slot { public U u; } } class Half<V> : Pool<Pair<V>, V> { } [Serializable] struct Pair<T> { public T x; public T[] xs; }`,
		"Assets/A.cs": `class A : Half<A> { public Pair<int[]> d; public Pool<int, bool>.Slot e; public Pool<int, int> f; }`,
	}, "plain=int a={x=*A xs=[*A]} b=[*A] c={u=*A} d={x=packed[int]} e={u=bool} f=*Pool"},
	"what no rule is known for": {files{
		"ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 6000.7.0f1",
		"Assets/A.cs":                        usings + `[Serializable] class A { public Dictionary<int, int> no; [SerializeField] Dictionary<int, int> a; public Wide b; public A c; } enum Wide : long { }`,
	}, "a=?Dictionary<int, int> b=?Wide c=?A"},
	"generics before 2020.1": {files{
		"ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2019.4.41f2",
		"Assets/A.cs":                        usings + `class A { public Box<int> no; public IntBox a; } [Serializable] class Box<T> { public T t; } [Serializable] class IntBox : Box<int> { }`,
	}, "a={t=int}"},
	"assemblies": {files{
		"Assets/Game.asmdef":  `{"name": "Game", "references": ["GUID:0123456789abcdef0123456789abcdef", "Named"]}`,
		"Assets/A.cs":         `using UnityEngine; class A { public One a; public Two b; public Unseen c; public Color d; public Joined e; }`,
		"Assets/1/One.asmdef": `{"name": "One"}`, "Assets/1/One.asmdef.meta": "guid: 0123456789abcdef0123456789abcdef", "Assets/1/One.cs": `public enum One { } enum Color { }`,
		"Assets/2/Two.asmdef": "\uFEFF" + `{"name": "Named"}`, "Assets/2/Two.cs": `public enum Two { }`,
		"Assets/3/Three.asmdef": `{"name": "Three"}`, "Assets/3/Three.cs": `public enum Unseen { } public enum One : byte { }`,
		"Assets/3/More/To.asmref": `{"reference": "Named"}`, "Assets/3/More/Joined.cs": `public enum Joined { }`,
	}, "a=One:32 b=Two:32 c=?Unseen d=Color e=Joined:32"},
	"predefined assemblies": {files{
		"Assets/A.cs": `class A { public First a; public Tool b; public Auto c; public Manual d; }`, "Assets/Plugins/P.cs": `public enum First { }`,
		"Assets/Editor/T.cs": `public enum Tool { }`, "Assets/1/1.asmdef": `{"name": "1"}`, "Assets/1/1.cs": `public enum Auto { }`,
		"Assets/2/2.asmdef": `{"name": "2", "autoReferenced": false}`, "Assets/2/2.cs": `public enum Manual { }`,
	}, "a=First:32 b=?Tool c=Auto:32 d=?Manual"},
	"packages": {files{
		"Packages/manifest.json": `{"dependencies": {"net": "1", "com.unity.ugui": "1"}}`, "Library/PackageCache/net@1/Net.asmdef": `{"name": "Net"}`,
		"Library/PackageCache/net@1/Networked.cs":             `namespace Net { public partial class Networked : UnityEngine.MonoBehaviour { public int id; } }`,
		"Library/PackageCache/net@1/Rest.cs":                  `namespace Net { partial class Networked { public Mode mode; } public enum Mode { } public enum Side { } }`,
		"Library/PackageCache/com.unity.ugui@1/UI.asmdef":     `{"name": "UnityEngine.UI"}`,
		"Library/PackageCache/com.unity.ugui@1/Navigation.cs": `namespace UnityEngine.UI { [System.Serializable] public struct Navigation { public int onDisk; } }`,
		"Assets/A.cs": `using Net; using UnityEngine.UI; class A : Networked { public Side a; public Navigation b; public Image c; }`,
	}, "id=int mode=Net.Mode:32 a=Net.Side:32 b={onDisk=int} c=*UnityEngine.UI.Image"},
	"an absent base":                  {files{"Assets/A.cs": `class A : Absent { public int a; }`}, "a=int ..."},
	"a base that depends on a symbol": {files{"Assets/A.cs": "class A :\n#if ODIN\nAbsent\n#else\nUnityEngine.MonoBehaviour\n#endif\n{ public A a; }"}, "a=*A ..."},
	"directives": {files{"Assets/A.cs": "class A {\n#if UNITY_EDITOR && UNITY_2022_3_OR_NEWER && UNITY_2022 && UNITY_2022_3\npublic int a;\n#endif\n" +
		"#if !UNITY_EDITOR || UNITY_2023_1_OR_NEWER || UNITY_5 || UNITY_2022_2\npublic int no;\n#endif\n#if MINE\npublic int b, c;\n#else\npublic float b; public int c;\n#endif\n}"},
		"a=int b#=?float c#=int"},
	"cycles": {files{"Assets/A.cs": usings + `class A : MonoBehaviour { public Loop a; public Node b; public Grows<int> c; public Late d; }
		class Loop : Pool { } class Pool : Loop { } [Serializable] class Node { public List<Node> n; } class Grows<T> : Holds<Grows<Grows<T>>> { }
		class Holds<T> : MonoBehaviour { } class Late : Early { } class Early : Holds<Late> { }`}, "a=?Loop b={n=[{n=[{n=[Node]}]}]} c=*Grows d=*Late"},
	"encodings": {files{
		"Assets/A.cs": "\uFEFFclass A : 坦克\r\n{\r\n#if UNITY_EDITOR\r\npublic 玩家 a;\r\n#endif\r\n}\r\n",
		"Assets/B.cs": inUTF16("class 坦克 { public int 速度; }"),
		"Assets/C.cs": "[System.Serializable] class \xcd\xe6\xbc\xd2 { public int \xcd\xe6; }",
	}, "速度=int a={玩=int}"},
}

func TestSavedForms(t *testing.T) {
	for name, test := range forms {
		t.Run(name, func(t *testing.T) {
			snapshot := scanned(t, test.files)
			loaded := New(snapshot)
			if err := loaded.Load(t.Context()); err != nil {
				t.Fatal(err)
			}
			var group sync.WaitGroup
			for _, set := range []*Set{New(snapshot), loaded, loaded} {
				group.Go(func() {
					if got := fieldForms(set.File("Assets/A.cs"), 0); got != test.want {
						t.Errorf("\n got %s\nwant %s", got, test.want)
					}
				})
			}
			group.Wait()
		})
	}
}

func classOf(t *testing.T, source string) *Type {
	return New(scanned(t, files{"Assets/A.cs": usings + source})).File("Assets/A.cs")
}

func TestAnUnserializedFieldSaysWhy(t *testing.T) {
	class := classOf(t, `class B : MonoBehaviour { int a; } class A : B { public List<Dictionary<int, int>> b; public int C { get; set; } public Plain d; } class Plain { }`)
	got := spellAll(scriptFields(class.Unserialized()), func(f Field) string { return f.Name + ": " + f.Why + "." })
	if want := "a: it is not public and has no [SerializeField]. b: Unity does not serialize .NET's Dictionary. " +
		"C: it is a property without [field: SerializeField]. d: Plain is not marked [Serializable]."; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestEnumValues(t *testing.T) {
	for declaration, want := range map[string]string{
		"enum E { A, B, C = 10, D, E = -1, F }":                                      "[{A 0} {B 1} {C 10} {D 11} {E -1} {F 0}]",
		"[Flags] enum E { A = 1 << 3, B = 0x1_0, C = A | B, D = ~0, E = 1 << 31 }":   "flags [{A 8} {B 16} {C 24} {D -1} {E -2147483648}]",
		"enum E : uint { A = ~0u, B = (uint)Other.Y + K.One, C = 0b11 * (2 + 'a') }": "[{A 4294967295} {B 7} {C 297}]",
		"enum E : sbyte { A = Later, Later = sbyte.MinValue, C = (int)KeyCode.A }":   "[{A -128} {Later -128} {C 97}]",
		"enum E { A = Absent.X, B, C = 2, D = D, F = 1 / 0 }":                        "open [{C 2}]",
		"enum E { A,\n#if MINE\nB,\n#endif\nC, D = 9, F }":                           "open [{A 0} {B 1} {D 9} {F 10}]",
	} {
		enum := classOf(t, "class A { public E e; } enum Other { X = 5, Y } class K { public const int One = 1; }\n"+declaration).Field("e").Type
		if got := map[bool]string{true: "flags "}[enum.Flags] + map[bool]string{true: "open "}[enum.Open] + fmt.Sprint(enum.Members); got != want {
			t.Errorf("%s:\n got %s\nwant %s", declaration, got, want)
		}
	}
}

func spellValue(v *Value) string {
	switch {
	case v == nil:
		return "?"
	case len(v.Children) == 0:
		return v.Text
	}
	return "(" + spellAll(v.Children, func(child *Value) string { return strings.TrimPrefix(child.Key+":"+spellValue(child), ":") }) + ")"
}

func TestDefaults(t *testing.T) {
	const others = `enum E { P, Q = 4 } [Serializable] class S { public int n = 1; int hidden; } class B : MonoBehaviour { public int inherited = 1; }`
	for members, want := range map[string]string{
		`public int a, b = -3, c = K * 2, d = F(), e = Static; const int K = 4; static int Static = 1;`:                                            "0 -3 8 ? ?",
		`public float a = 0.1f, b = 1 / 2, c = 1f / 3, d = Mathf.Infinity, e = float.MaxValue, f = 1e-5f; public double g = .1f;`:                  "0.1 0 0.33333334 Infinity 3.4028235e+38 0.00001 0.10000000149011612",
		`public bool a = true, b; public char c = 'a'; public ulong d = ulong.MaxValue; public E e = E.Q, f = (E)7;`:                               "1 0 97 18446744073709551615 4 7",
		`public string a = "x\t\"y\"", b = @"c:\""d", c = string.Empty, d = null!, e = $"{1}";`:                                                    "x\t\"y\" c:\\\"d   ?",
		`public Vector3 a = new Vector3(1, 2.5f), b = Vector3.up, c = Vector3.one * 2, d = Vector2.one; public Vector2Int e = new(1, 2);`:          "(x:1 y:2.5 z:0) (x:0 y:1 z:0) ? ? (x:1 y:2)",
		`public Color a = Color.white, b = new Color(1, 0, 0), c = new Color32(1, 2, 3, 4); public Color32 d = new Color32(1, 0, 0, 255);`:         "(r:1 g:1 b:1 a:1) (r:1 g:0 b:0 a:1) ? (rgba:4278190081)",
		`public LayerMask a = ~0; public Rect b = new Rect(0, 0, 1, 2); public Quaternion c = Quaternion.identity, d = Quaternion.Euler(0, 1, 0);`: "(m_Bits:4294967295) (x:0 y:0 width:1 height:2) (x:0 y:0 z:0 w:1) ?",
		`public int[] a = { 1, 2 }, b = new int[2], c = { F() }; public List<E> d = new List<E>(8) { E.Q }, e = new(), f = new List<E>(all);`:      "(1 2) (0 0) ? (4)  ?",
		`public S a, b = new S(), c = new S { n = 2, hidden = 3 }, d = new S(1); public Absent e;`:                                                 "  (n:2) ? ?",
		`public int a = 1, b = 2; A() { b = 3; } A(int x) { a = x; }`:                                                                              "1 3",
	} {
		fields := scriptFields(classOf(t, "class A : MonoBehaviour { "+members+" }"+others).Fields())
		if got := spellAll(fields, func(f Field) string { return spellValue(f.Default) }); got != want {
			t.Errorf("%s:\n got %s\nwant %s", members, got, want)
		}
	}
	for _, constructor := range []string{"A() { Setup(); }", "A() { inherited = 2; }", "A() : base(1) { }", "A(int x) { }"} {
		class := classOf(t, "class A : B { public int a = 1; "+constructor+" }"+others)
		if class.Field("a").Default != nil || class.Field("inherited").Default != nil || class.Base.Field("inherited").Default == nil || class.Field("m_Enabled").Default == nil {
			t.Errorf("%s: the scripts' defaults, and no others, should be unknown", constructor)
		}
	}
}

func family(t *testing.T) (*project.Snapshot, *Set) {
	snapshot := scanned(t, files{
		"Assets/Unit.cs": usings + `[DisallowMultipleComponent, RequireComponent(typeof(Rigidbody))] abstract class Unit<T> : MonoBehaviour, IHurt {
			public Stats stats; public virtual void Hit(T by) { } static void No() { } public int Health { get; private set; } }`,
		"Assets/Hurt.cs":        `interface IHurt : IAny { } interface IAny { }`,
		"Assets/Stats.cs":       `[System.Serializable] class Stats { public Rank rank; }`,
		"Assets/Boxed.cs":       `class Boxed : Box<Stats> { } class Box<T> { public T t; }`,
		"Assets/Ranks.cs":       `using Many = System.Collections.Generic.List<Rank>; class Ranks : Box<Fancy> { public Many many; }`,
		"Assets/Rank.cs":        `enum Rank { }`,
		"Assets/Tank.cs":        `using Base = Unit<int>; [UnityEngine.RequireComponent(typeof(Fancy))] partial class Tank : Base { public override void Hit(System.Int32 by) { } }`,
		"Assets/Tank.cs.meta":   "guid: 11111111111111111111111111111111",
		"Assets/Tank.Gun.cs":    `partial class Tank { }`,
		"Assets/Renamed.cs":     `class Heavy : Tank { Rank unsaved; } class Helper { }`,
		"Assets/Fancy.cs":       `class Fancy : UnityEngine.UI.Image { public Tank tank; }`,
		"Assets/Online.cs":      `class Online : Absent { public int id; }`,
		"Assets/Online.cs.meta": "guid: 22222222222222222222222222222222",
		"Assets/Other.cs":       `namespace Other { class Tank { public class Shell { } } class Light : Tank { } }`,
		"Assets/Editor/Tool.cs": `class Tool : UnityEngine.MonoBehaviour { }`,
		"Assets/Gizmo.cs":       "#if UNITY_EDITOR\nclass Gizmo : UnityEngine.MonoBehaviour { }\n#endif",
	})
	return snapshot, New(snapshot)
}

func fullNames(types []*Type) string { return spellAll(types, (*Type).FullName) }

func requireText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func TestWhatDecidesAttaching(t *testing.T) {
	_, set := family(t)
	for file, want := range map[string]string{
		"Unit": "Unit abstract generic", "Tank": "Tank", "Renamed": "Heavy", "Editor/Tool": "Tool editor", "Gizmo": "Gizmo editor", "Rank": "", "Gone": "",
	} {
		var got string
		if class := set.File("Assets/" + file + ".cs"); class != nil {
			got = class.Name + map[bool]string{true: " abstract"}[class.Abstract] + map[bool]string{true: " generic"}[class.Generic] + map[bool]string{true: " editor"}[class.EditorOnly]
		}
		requireText(t, file, got, want)
	}
	heavy := set.File("Assets/Renamed.cs")
	requireText(t, "requirements", fullNames(heavy.Requires()), "UnityEngine.Rigidbody Fancy")
	requireText(t, "exclusive", heavy.Exclusive().String(), "Unit<int>")
	requireText(t, "methods", spellAll(filter(heavy.Methods(), func(m Method) bool { return m.File != "" }), func(m Method) string {
		return fmt.Sprint(m.Owner.Name, ".", m.Name, m.Params, m.Public)
	}), "Tank.Hit[int] true Unit.set_Health[int] false")
}

func TestAScriptStartsWithMonoBehavioursFields(t *testing.T) {
	_, set := family(t)
	header := spellAll(set.Class(classMonoBehaviour).Fields(), func(f Field) string { return f.Name })
	for digit, own := range map[string]string{"1": "stats", "2": "id"} {
		ref := yaml.Ref{ID: sourceScriptID, GUID: strings.Repeat(digit, 32), Type: 3}
		class := set.Script(ref)
		requireText(t, class.Name, spellAll(class.Fields(), func(f Field) string { return f.Name }), header+" "+own)
		if back, _ := set.ScriptRef(class); back != ref || class.Kind != Object || class.Complete() != (own == "stats") {
			t.Errorf("%s: reference %v, kind %d, complete %v", class, back, class.Kind, class.Complete())
		}
	}
}

func TestAssignableTo(t *testing.T) {
	_, set := family(t)
	for pair, want := range map[string]Verdict{
		"Heavy Unit": Yes, "Heavy IAny": Yes, "Heavy Component": Yes, "Fancy Graphic": Yes, "Heavy Fancy": No, "Fancy IHurt": No, "Heavy Other.Tank": No,
		"BoxCollider Button": No, "Unit Heavy": No, "Online Component": Unsure, "Online Heavy": No,
	} {
		from, to, _ := strings.Cut(pair, " ")
		if got := set.Named(from)[0].AssignableTo(set.Named(to)[0]); got != want {
			t.Errorf("%s = %d, want %d", pair, got, want)
		}
	}
	if ListOf(intType).AssignableTo(ListOf(floatType)) != No {
		t.Error("one list is taken for another")
	}
}

func TestLookUps(t *testing.T) {
	_, set := family(t)
	for name, want := range map[string]string{
		"Tank": "Other.Tank Tank", "other.tank": "Other.Tank", "Tank.Shell": "Other.Tank.Shell", "Light": "Other.Light UnityEngine.Light", "Unit<int>": "Unit UnityEngine.UI.CanvasScaler.Unit", "Nothing": "", "": "",
	} {
		requireText(t, "named "+name, fullNames(set.Named(name)), want)
	}
	for name, want := range map[string]string{"Unit": "Heavy Tank", "IAny": "Heavy IHurt Tank Unit", "Other.Tank": "Other.Light", "Graphic": "Fancy", "Heavy": ""} {
		requireText(t, "derived from "+name, fullNames(set.Derived(set.Named(name)[0])), want)
	}
	for file, want := range map[string]string{"Rank": "Boxed Other Rank Ranks Renamed Stats Tank.Gun Tank Unit", "Fancy": "Fancy", "Gone": "Gone"} {
		requireText(t, "dependents of "+file, spellAll(set.Dependents([]string{"Assets/" + file + ".cs"}), project.Stem), want)
	}
	requireText(t, "mentioning", spellAll(set.Mentioning("Hit"), project.Stem), "Tank Unit")
	if shell := set.Instance(SavedName{"Tank/Shell", "Other", "Assembly-CSharp"}); shell == nil || shell.Kind != Struct || set.Instance(SavedName{"Tank/Shell", "Other", "Elsewhere"}) != nil {
		t.Errorf("instance = %v", shell)
	}
}

func TestOnlyTheScriptsThatMatterAreParsed(t *testing.T) {
	_, set := family(t)
	set.File("Assets/Unit.cs").Fields()
	var parsed []string
	for path, known := range set.scripts.scripts {
		if known.outline != nil {
			parsed = append(parsed, project.Stem(path))
		}
	}
	slices.Sort(parsed)
	requireText(t, "parsed", strings.Join(parsed, " "), "Stats Unit")
}

func TestALoadedSetOutlivesItsFiles(t *testing.T) {
	snapshot, old := family(t)
	if err := old.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	const changed = "[System.Serializable] class Stats { public float speed; }"
	if err := os.WriteFile(filepath.Join(snapshot.Project.Root, "Assets/Stats.cs"), []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
	now := old.With(snapshot.With(map[string][]byte{"Assets/Stats.cs": []byte(changed), "Assets/Gizmo.cs": nil}), []string{"Assets/Stats.cs", "Assets/Gizmo.cs", "Assets/Rank.cs"})
	if err := now.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	requireText(t, "changes", spellAll(now.Changes(old), project.Stem), "Gizmo Stats")
	requireText(t, "now", fieldForms(now.File("Assets/Tank.cs"), 0), "stats={speed=float}")
	requireText(t, "before", fieldForms(old.File("Assets/Tank.cs"), 0), "stats={rank=Rank:32}")
}

// Whatever the scripts say, every question has an answer.
func FuzzScripts(f *testing.F) {
	for _, test := range forms {
		f.Add(test.files["Assets/A.cs"])
	}
	f.Add("global using X = X.Y; global using static X; using static A; class A : A.B, I { enum E : E { P = Q, Q = P } const X c = c; public X x = c; } interface I : I { }")
	empty := scanned(f, files{"Assets/A.cs": ""})
	f.Fuzz(func(t *testing.T, source string) {
		set := New(empty.With(map[string][]byte{"Assets/A.cs": []byte(source), "Assets/B.cs": []byte(source[:len(source)/2])}))
		for _, class := range set.Declared("Assets/A.cs") {
			for _, field := range slices.Concat(class.Fields(), class.Unserialized()) {
				if field.Type == nil || class.AssignableTo(class) != Yes {
					t.Errorf("%s.%s has no type, or the class is not itself", class, field.Name)
				}
			}
			class.Methods()
			class.Requires()
			set.Derived(class)
		}
	})
}
