package csharp

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func testSymbols(symbol string, inEditor bool) Truth {
	switch {
	case symbol == "ON", symbol == "EDITOR" && inEditor:
		return True
	case symbol == "OFF", symbol == "EDITOR":
		return False
	}
	return Maybe
}

func parse(src string) *File { return Parse([]byte(src), testSymbols) }

func join[T any](items []T, separator string, spell func(T) string) string {
	var words []string
	for _, item := range items {
		words = append(words, spell(item))
	}
	return strings.Join(words, separator)
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func spellType(n TypeName) string {
	return when(n.Global, "::") + join(n.Parts, ".", func(p NamePart) string {
		return p.Name + when(len(p.Args) > 0, "<"+join(p.Args, ",", spellType)+">")
	}) + strings.Join(n.Suffixes, "")
}

func spellExpr(e *Expr) string {
	if e.Kind == Other {
		return "?"
	}
	return when(e.Kind == New || e.Kind == Array, "new") + e.Text + spellType(e.Type) +
		when(len(e.Args) > 0, "("+join(e.Args, ",", spellExpr)+")") + when(len(e.Items) > 0, "{"+join(e.Items, ",", spellExpr)+"}")
}

func spellMember(m Member) string {
	text := when(m.Conditional, "#") + m.Name
	switch m.Kind {
	case FieldMember:
		text += ":" + spellType(m.Type)
	case PropertyMember:
		text += "{" + when(m.Auto, "auto") + when(m.Setter != nil, ";set") + "}"
	case MethodMember, ConstructorMember:
		text += "(" + join(m.Params, ";", spellType) + ")" + when(m.DoesMore, "...")
	case EnumMember:
	}
	if m.Value != nil {
		text += "=" + spellExpr(m.Value)
	}
	return text
}

// sketch is a type on one line.
func sketch(t *Type) string {
	return strings.TrimSpace(strings.TrimPrefix(t.Scope.Namespace+"."+t.Name, ".") + when(len(t.TypeParams) > 0, fmt.Sprint(t.TypeParams)) +
		when(len(t.Bases) > 0, "<"+join(t.Bases, "/", spellType)) + when(len(t.Interfaces) > 0, "+"+join(t.Interfaces, "+", spellType)) +
		when(t.EditorOnly, " editor") + " " + join(t.Members, " ", spellMember))
}

func inUTF16(text string) string {
	data := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

var outlines = map[string]struct{ src, want string }{
	"fields": {`class A { public int a, b = F(1, 2), c; Vector3 [] d; static int e = 1; const int f = 1; event Action i = () => { }; int[,][] j;
		public delegate List<int> K<T>(T t); public int @class; global::N.B<int?, (int, int)>.C l; public fixed byte m[4]; }`,
		"A a:int b:int=? c:int d:Vector3[] e:int f:int=1 j:int[,][] class:int l:::N.B<int?,>.C m:byte | K[T]"},
	"initialisers": {`class A { Map<int, B> a = new Map<int, B>() { {1, 2} }, b; bool c = x < y, d = z > 1; Action e = () => { int no, neither; };
		float f = -.5e-3f * (1 + 2); V g = new(1f, y: 2) { z = 3 }; int[] h = new int[2], i = { 1, 2, }, j = new[] { 'x' }; string k = nameof(A.B) + "}"; }`,
		`A a:Map<int,B>=newMap<int,B>{new{1,2}} b:Map<int,B> c:bool=? d:bool=? e:Action=? f:float=*(-(.5e-3f),+(1,2)) g:V=new(1f,y(2)){z(3)} ` +
			`h:int[]=newint(2) i:int[]=new{1,2} j:int[]=new{'x'} k:string=+("B","}")`},
	"enums": {`enum E : byte { [X(1, 2)] P, Q = 1 << 3, R = P | Q & ~0, S = (int)F.G + 1, T = (P) - 1, U = unchecked((int)0xFF), V = (int)-1, }`,
		"E<byte P Q=<<(1,3) R=|(P,&(Q,~(0))) S=+(int(F.G),1) T=-(P,1) U=int(0xFF) V=int(-(1))"},
	"lambdas in arguments": {`class A { void F() => G(() => { a(); }, [() => { b(); }]); B b = new B(x => { return x; }); public int z; }`, "A F() b:B=newB(?) z:int"},
	"properties": {`class A { int P { get; private set; } = 1; int Q { get; } int R => new[] { 1 }.Length; int S { get => 1; set { } }
		int this[int i] { set { } } abstract int T { get; set; } int z; }`, "A P{auto;set}=1 Q{auto} R{} S{;set} T{;set} z:int"},
	"methods": {`class A { public A(int x) : this() { } A() { this.a = 1; b = 2; } A(B b) => F(); ~A() { } public static A operator +(A a, A b) => a;
		void F<T>([In] ref int a, out Map<int, T> b, string c = "x,y", params int[] d) where T : new() { void Local() { } }
		public async Task G() => await H(x => { }); void IFoo.H() { } }`,
		"A A(int)... A() A(B)... F(int;Map<int,T>;string;int[]) G() H()"},
	"literals": {`class A { /* public int no; } */ // }
		static string a = "}\"}", b = @"}""\", c = $"{{ {(x ? "}" : $"{'"'}")} {t:h\\:m}", d = """ " } """, e = $@"{f("}")}
		}"; static char f = '}', g = '\'';
		#region it's { not code
		public int z; }`, "A a:string b:string c:string d:string e:string f:char g:char z:int"},
	"types": {`namespace N.M { public abstract class A<in T, [X] U> : X, global::I.IFoo<T, int> where T : Z, Y { struct S { int s; }; int a; } }`,
		"N.M.A[T U]<X+::I.IFoo<T,int> a:int | N.M.S s:int"},
	"file-scoped namespace": {`namespace N; record R(int X) : Q(X); record struct S; class A : B { }`, "N.R<Q | N.S | N.A<B"},
	"branches that each open a brace": {"#if X\nclass A : B {\n#else\nclass A : C {\n#endif\n" +
		"#if X\nvoid F() {\n#elif Y\npublic int y; void F(int a) {\n#endif\n#if X\n}\n#else\n}\n#endif\npublic int z; }", "A<B | A<C F() y:int F(int) z:int"},
	"branches in a heading": {"class A :\n#if X\nB\n#else\nC\n#endif\n, I { }\n#if X\nclass D : B\n#else\npublic class D : C\n#endif\n{ int d; }", "A<B/C+I | D<B/C d:int"},
	"branches in a body": {"class A { void F() {\n#if X\nif (a) {\n#else\nif (b) {\n#endif\n} }\n#if X\nvoid G(int a)\n#else\nvoid G()\n#endif\n{ } int z =\n#if X\n1\n#else\n-2\n#endif\n; }",
		"A F() #G(int) #G() z:int=?"},
	"branches that are ruled out": {"#define MINE\nclass A {\n#if OFF && X // why\nit's { \"no code\n #if ON\n#else\n#endif\n#elif !(OFF || !MINE)\nint a;\n#else\nint b;\n#endif\n" +
		"#if X == ON\nint c;\n#elif false\nint d;\n#endif\n}", "A a:int #c:int"},
	"the Editor's":  {"#if EDITOR\nclass A { }\n#else\nclass B { }\n#endif\n#if EDITOR || X\nclass C { }\n#endif", "A editor | C"},
	"mark and CRLF": {"\uFEFF#if X\r\nclass 坦克 {\u3000public int 速度; }\r\n#endif", "坦克 速度:int"},
	"UTF-16":        {inUTF16("class 坦克 { public int 速度; }"), "坦克 速度:int"},
	"GBK":           {"class \xcd\xe6\xbc\xd2 { public int \xcd\xe6; }", "玩家 玩:int"},
	"Shift JIS":     {"class A { static string s = \"\x95\x5c\"; public int z; }", "A s:string z:int"},
	"broken":        {"} class A { static string s = \"open\n; public int z; void F( ; public int", "A s:string z:int F()"},
}

func TestParse(t *testing.T) {
	for name, test := range outlines {
		if got := join(parse(test.src).Types, " | ", sketch); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
		requireSkimFindsAll(t, name, []byte(test.src))
	}
}

func TestUsingsBelongToTheirScope(t *testing.T) {
	file := parse(`global using A.B; using static C; namespace N.M { using X = D.E<int>; class T { } }`)
	var got []string
	for scope := file.Types[0].Scope; scope != nil; scope = scope.Parent {
		got = append(got, scope.Namespace+"("+join(scope.Usings, ";", func(u Using) string {
			return when(u.Global, "global ") + when(u.Static, "static ") + when(u.Alias != "", u.Alias+"=") + spellType(u.Target)
		})+")")
	}
	if want := []string{"N.M(X=D.E<int>)", "N()", "(global A.B;static C)"}; !slices.Equal(got, want) {
		t.Errorf("scopes = %q, want %q", got, want)
	}
}

func TestLinesAreThoseOfTheNames(t *testing.T) {
	a := parse("/*\n*/ [A]\r\nclass A { string s = @\"\n\";\n[B]\npublic int a,\nb;\n#if OFF\n\n#endif\nvoid F() { } }").Types[0]
	if got := fmt.Sprint(a.Line, a.Members[1].Line, a.Members[2].Line, a.Members[3].Line); got != "3 6 7 11" {
		t.Errorf("lines = %s", got)
	}
}

func TestSkimPassesOverProse(t *testing.T) {
	got := Skim([]byte("using X = N.B; using (var a = b) { }\n// class No { }\n/* this class is not one */ subclass Neither { }\nclass /* ; */ A : // {\n X where T : class { }"))
	if want := "{[A] [N B X] false}"; fmt.Sprint(got) != want {
		t.Errorf("summary = %v, want %s", got, want)
	}
}

func TestDeepNestingIsCutOff(t *testing.T) {
	for _, opener := range []string{"(", "-", "{", "new A(", "class A {", "namespace A {", "A<", "1+", "(int)"} {
		if types := parse("class First { int a = " + strings.Repeat(opener, 2000)).Types; len(types) == 0 || types[0].Name != "First" {
			t.Errorf("%s: the first class is lost", opener)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range outlines {
		f.Add([]byte(test.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		Skim(src)
		for _, declared := range Parse(src, testSymbols).Types {
			if declared.Name == "" || declared.Scope == nil {
				t.Errorf("a type without a name or a scope: %+v", declared)
			}
		}
	})
}

// In real code a field that is marked on its own line must be found, and skimming must find what parsing does.
func TestRealCodeHasNothingMissed(t *testing.T) {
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
		requireSkimFindsAll(t, path, src)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if marked == 0 {
		t.Error("the folder has no marked field")
	}
	t.Logf("%d marked fields in %d files", marked, files)
}

func requireSkimFindsAll(t *testing.T, name string, src []byte) {
	t.Helper()
	summary := Skim(src)
	for _, declared := range Parse(src, testSymbols).Types {
		if !slices.Contains(summary.Declares, declared.Name) {
			t.Errorf("%s: Skim misses %s", name, declared.Name)
		}
		for _, base := range slices.Concat(declared.Bases, declared.Interfaces) {
			if !slices.Contains(summary.Extends, base.Last()) {
				t.Errorf("%s: Skim misses %s's base %s", name, declared.Name, base.Last())
			}
		}
	}
}

func requireMarkedFields(t *testing.T, path string, src []byte) (marked int) {
	found := map[string]bool{}
	for _, declared := range Parse(src, testSymbols).Types {
		for _, m := range declared.Members {
			found[m.Name] = found[m.Name] || m.Has("SerializeField")
		}
	}
	for line := range strings.Lines(string(src)) {
		declaration, _, ends := strings.Cut(strings.TrimSpace(line), ";")
		if !ends || !strings.HasPrefix(declaration, "[SerializeField] ") || strings.ContainsAny(declaration, "({,") {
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
