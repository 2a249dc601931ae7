package csharp

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

// sketch is a script on one line.
func sketch(s *Script) string {
	if s == nil {
		return "nil"
	}
	words := []string{dotted(s.Namespace, strings.Join(s.Lineage, "<"))}
	for i, set := range []bool{!s.Complete, s.Abstract, s.Enum, s.Serializable} {
		if set {
			words = append(words, []string{"incomplete", "abstract", "enum", "serializable"}[i])
		}
	}
	for _, name := range s.Requires {
		words = append(words, "needs:"+name)
	}
	for _, f := range s.Fields {
		words = append(words, strings.Join(append([]string{f.Name}, f.FormerNames...), "~")+":"+f.Type)
	}
	for _, m := range s.Methods {
		words = append(words, fmt.Sprintf("%s%s(%s)", map[bool]string{true: "+"}[m.Public], m.Name, strings.Join(m.Params, ";")))
	}
	return strings.Join(words, " ")
}

func inUTF16(text string) string {
	data := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

var outlines = map[string]struct{ src, want string }{
	"what is serialized": {`class A { public int a, b = F(1, 2), c; int no; [SerializeField] Vector3 [] d; public static int e;
		public const int f = 1; public readonly int g; [System.NonSerialized] public int h; public event Action i;
		[Header("x"), UnityEngine.SerializeReferenceAttribute] IShape j; public delegate void K(); public int @class; }`,
		"A a:int b:int c:int d:Vector3[] j:IShape class:int"},
	"initializers": {`class A { public Map<int, B> a = new Map<int, B, C>() { {1, 2} }, b; public bool c = x < y, d = z > 1;
		public Action e = () => { int no, neither; }; public (int x, int y)? f; }`,
		"A a:Map<int,B> b:Map<int,B> c:bool d:bool e:Action f:(intx,inty)?"},
	"lambdas in arguments": {`class A { void F() => G(() => { a(); }, [() => { b(); }]); B b = new B(x => { return x; }); public int z; }`, "A z:int F()"},
	"former names":         {`class A { [FormerlySerializedAs("x")] [FormerlySerializedAs(@"y"), Tooltip("z")] public int a; }`, "A a~x~y:int"},
	"properties": {`class A { [field: SerializeField] public int P { get; private set; } = 1; [SerializeField] public int Q { get; set; }
		public int R => new[] { 1 }.Length; public int S { get => 1; set { } } public int this[int i] { set { } } public int z; }`,
		"A <P>k__BackingField:int z:int set_P(int) +set_Q(int) +set_S(int)"},
	"methods": {`class A { public A(int x) : this() { } ~A() { } static void S() { } public static A operator +(A a, A b) => a;
		void F<T>([In] ref int a, out Map<int, T> b, string c = "x,y", params int[] d) where T : new() { void Local() { } }
		public async Task G() => await H(x => { }); void IFoo.H() { } }`,
		"A F(int;Map<int,T>;string;int[]) +G() H()"},
	"literals": {`class A { /* public int no; } */ // }
		string a = "}\"}", b = @"}""\", c = $"{{ {(x ? "}" : $"{'"'}")} {t:h\\:m}", d = """ " } """, e = $@"{f("}")}
		}"; char f = '}', g = '\'';
		#region it's { not code
		public int z; }`, "A z:int"},
	"types": {`using X = Some.Base; namespace N.M { [Serializable, RequireComponent(typeof(U.B), typeof(C))]
		public abstract class A<T> : X, global::I.IFoo<T, int> where T : Z, Y { enum E : byte { P, Q } struct S { public int s; } public int a; } }`,
		"N.M.A<Base<IFoo incomplete abstract serializable needs:B needs:C a:int | N.M.E enum | N.M.S s:int"},
	"file-scoped namespace": {`namespace N; record R(int X); class A : MonoBehaviour { }`, "N.R | N.A<MonoBehaviour"},
	"branches that each open a brace": {"#if X\nclass A : MonoBehaviour {\n#else\nclass A : ScriptableObject {\n#endif\n" +
		"#if X\nvoid F() {\n#elif Y\npublic int y; void F(int a) {\n#endif\n#if X\n}\n#else\n}\n#endif\npublic int z; }",
		"A<MonoBehaviour<ScriptableObject y:int z:int F() F(int)"},
	"branches in a body": {"class A { void F() {\n#if X\nif (a) {\n#else\nif (b) {\n#endif\n} }\n#if X\nvoid G(int a)\n#else\nvoid G()\n#endif\n{ } public int z; }",
		"A z:int F() G(int) G()"},
	"mark and CRLF": {"\uFEFF#if X\r\nclass 坦克 {\u3000public int 速度; }\r\n#endif", "坦克 速度:int"},
	"UTF-16":        {inUTF16("class A { public int 速度; }"), "A 速度:int"},
	"GBK":           {"class A { public int \xcd\xe6\xbc\xd2; }", "A 玩家:int"},
	"Shift JIS":     {"class A { string s = \"\x95\x5c\"; public int z; }", "A z:int"},
	"broken":        {"} class A { string s = \"open\n; public int z; void F( ; public int", "A z:int F()"},
}

func TestOutline(t *testing.T) {
	for name, test := range outlines {
		var got []string
		for _, s := range Outline([]byte(test.src)) {
			got = append(got, sketch(s))
		}
		if got := strings.Join(got, " | "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestLinesAreThoseOfTheNames(t *testing.T) {
	s := Outline([]byte("/*\n*/ [A]\r\nclass A { string s = @\"\n\";\n[B]\npublic int a,\nb;\nvoid F() { } }"))[0]
	if got := fmt.Sprint(s.Line, s.Fields[0].Line, s.Fields[1].Line, s.Methods[0].Line); got != "3 6 7 8" {
		t.Errorf("lines = %s", got)
	}
}

func FuzzOutline(f *testing.F) {
	for _, test := range outlines {
		f.Add([]byte(test.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		for _, s := range Outline(src) {
			if s.Name == "" || s.Lineage[0] != s.Name {
				t.Errorf("a type without a name: %+v", s)
			}
		}
	})
}

// In real code a field that is marked on its own line must be found.
func TestCorpusHasNoMarkedFieldMissed(t *testing.T) {
	root := os.Getenv("CC4U_CSHARP")
	if root == "" {
		t.Skip("set CC4U_CSHARP to a folder of C# files")
	}
	files, marked := 0, 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".cs" {
			return err
		}
		src, err := os.ReadFile(path)
		files++
		marked += requireMarkedFields(t, path, src)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if marked == 0 {
		t.Error("the corpus has no marked field")
	}
	t.Logf("%d marked fields in %d files", marked, files)
}

func requireMarkedFields(t *testing.T, path string, src []byte) (marked int) {
	found := map[string]bool{}
	for _, s := range Outline(src) {
		for _, field := range s.Fields {
			found[field.Name] = true
		}
	}
	for line := range strings.Lines(string(src)) {
		declaration, _, ends := strings.Cut(strings.TrimSpace(line), ";")
		if !ends || !strings.HasPrefix(declaration, "[SerializeField] ") || strings.ContainsAny(declaration, "({,") ||
			strings.Contains(declaration, " readonly ") || strings.Contains(declaration, " static ") {
			continue
		}
		declaration, _, _ = strings.Cut(declaration, "=")
		words := strings.Fields(declaration)
		if marked++; !found[strings.TrimPrefix(words[len(words)-1], "@")] {
			t.Errorf("%s: missed %s", path, strings.TrimSpace(line))
		}
	}
	return marked
}
