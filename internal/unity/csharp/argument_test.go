package csharp

import (
	"fmt"
	"strings"
	"testing"
)

func TestStringArguments(t *testing.T) {
	for code, want := range map[string]string{
		`transform.parent?.Find("Arm/Hand");`:                          `transform.parent.Find 0 Arm/Hand`,
		`GetComponent<UnityEngine.Animator>().Find(1, "x");`:           `GetComponent<Animator>().Find 1 x`,
		`parts[i + 1].Find(name: "设置");`:                               `parts[].Find 0 设置`,
		`((Transform)t).Find("\u8bbe");`:                               `().Find 0 设`,
		`Find<List<int>>(@"a\b""");`:                                   `.Find 0 a\b"`,
		`Find("Level" + n); Find($"Slot{i}/x");`:                       `.Find 0 Level…, .Find 0 Slot…`,
		`Find(nameof(Tank.Fire), 2f);`:                                 `.Find 0 Fire`,
		`const string Key = "k"; Find(Key);`:                           `.Find 0 k`,
		`string key = "k"; Find(key);`:                                 ``,
		`const string k = "k"; void M(string k) { Find(k); }`:          ``,
		`Find(a ? "b" : "c"); Find("A".ToLower()); Find(x + "y");`:     ``,
		`// Find("a")` + "\n" + `var s = "Find(\"b\")"; Other("c");`:   ``,
		`if (hit.collider.tag == "A" || "B" != tag) go.tag = "C";`:     `hit.collider.tag 0 A, .tag 0 B, go.tag 0 C`,
		`if (other.tag.Equals("A")) { string tag = "B"; }`:             `other.tag 0 A`,
		`if (tag == "A" + n) new Row { tag = "B", x = 1, tag = "C" };`: ``,
		`Find(nameof()); Find("open`:                                   ``,
	} {
		var got []string
		for _, a := range StringArguments([]byte("class C { void M() { "+code+" } }"), func(m string) bool { return m == "Find" || m == "tag" }) {
			if a.Prefix {
				a.Text += "…"
			}
			got = append(got, fmt.Sprintf("%s.%s %d %s", a.Receiver, a.Member, a.Position, a.Text))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q, want %s", code, got, want)
		}
	}
}

func TestAStringArgumentKnowsItsClassAndLine(t *testing.T) {
	src := "\uFEFFnamespace N {\r\nclass A<T> where T : class { class Inner {}\r\nconst string K = \"k\";\r\nvoid M() { Find(K); } }\r\nclass B { int x = Find(\"b\"); } }"
	var got []string
	for _, a := range StringArguments([]byte(src), func(m string) bool { return m == "Find" }) {
		got = append(got, fmt.Sprint(a.Class, a.Line))
	}
	if strings.Join(got, " ") != "A3 B5" {
		t.Errorf("got %q", got)
	}
}
