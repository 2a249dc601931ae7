package search

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/corpustest"
)

func grep(t testing.TB, root, expr string, q Query) []File {
	t.Helper()
	var err error
	q.Pattern, err = Compile(expr, false)
	must(t, err)
	paths, err := Files(t.Context(), root, root)
	must(t, err)
	files, err := Grep(t.Context(), paths, q)
	must(t, err)
	return files
}

func wantLines(t *testing.T, content, expr string, q Query, want ...Line) {
	t.Helper()
	q.Limit = 100
	var got []Line
	for _, f := range grep(t, tree(t, map[string]string{"a": content}, ""), expr, q) {
		must(t, f.Err)
		got = f.Lines
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s in %.40q:\n got %v\nwant %v", expr, content, got, want)
	}
}

func TestEncodingsAndEndings(t *testing.T) {
	gbk, err := textfile.Lookup("gbk")
	must(t, err)
	for _, content := range []string{"玩", "\uFEFF玩\r\n", "\xff\xfe\xa9\x73\r\x00\n\x00", "\xfe\xff\x73\xa9", "\xcd\xe6\r\n"} {
		wantLines(t, content, "^玩$", Query{Encoding: gbk}, Line{1, "玩", true})
	}
	wantLines(t, "a\x00", "a", Query{})
}

func TestThePrefilterLosesNoMatch(t *testing.T) {
	lines := []string{"void Update()", "VOID UPDATE", "", "École", "école [x]", "玩家 speed", "ababc", "ac", "x = 10;", "\xffz"}
	for _, expr := range []string{
		"", "^$", "Update", "(?i)update", "(?i)ÉCOLE", `(?i)\[X\]`, "(?i)玩家 SPEED", "(?i:void) UPDATE", "speed|Update|ac",
		`Update|\d+`, "a(ba)*b?c", "(ab){2}c", "(ab){0,2}c", "(speed)?;", `\x{FFFD}z`, `\bvoid\s+\w+\(`,
	} {
		var want []Line
		re := regexp.MustCompile(expr)
		for i, line := range lines {
			if re.MatchString(line) {
				want = append(want, Line{i + 1, strings.ToValidUTF8(line, "\uFFFD"), true})
			}
		}
		wantLines(t, strings.Join(lines, "\n")+"\n", expr, Query{}, want...)
	}
}

func TestThePrefilterLosesNoMatchOfRandomPatterns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var expression func(depth int) string
	expression = func(depth int) (expr string) {
		for range 1 + random.IntN(4) {
			atom := pick("a", "b", "k", "1", "-", "玩", "é", `\d`, `\w`, `\s`, "[ab]", "[^a]", "[a玩]", `\p{Han}`, ".", `\b`, "(?:$)", `\x{FFFD}`)
			if depth > 0 && random.IntN(4) == 0 {
				atom = pick("(", "(?i:", "(a|") + expression(depth-1) + ")"
			}
			expr += atom + pick("", "", "", "", "+", "*", "?", "{2}", "{2,}", "{1,3}", "{0,2}", "{0}")
		}
		return expr
	}
	lines := []string{strings.Repeat("a", 70) + "1"}
	for range 90 {
		var line string
		for range random.IntN(14) {
			line += pick("a", "a", "b", "A", "k", "K", "1", "2", "-", " ", "玩", "家", "é", "É", "\xff")
		}
		lines = append(lines, line)
	}
	exprs := []string{`\w{70}\d`, `[ab]{64,}\d`}
	for range 5000 {
		exprs = append(exprs, expression(2))
	}
	text := []byte(strings.Join(lines, "\n") + "\n")
	for _, expr := range exprs {
		pattern, err := Compile(expr, false)
		must(t, err)
		var got, want []int
		for i, line := range lines {
			if pattern.re.MatchString(line) {
				want = append(want, i+1)
			}
		}
		s := scanner{query: Query{Pattern: pattern, Limit: len(lines)}, number: 1}
		s.scan(text, 0)
		for _, line := range s.lines {
			got = append(got, line.Number)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s matches lines %v, not %v", expr, got, want)
		}
	}
}

func TestContextIsNotRepeated(t *testing.T) {
	wantLines(t, "1\n2\nx\n4\nx\n6\n7\n8\nx", "x", Query{Context: 1},
		Line{2, "2", false}, Line{3, "x", true}, Line{4, "4", false}, Line{5, "x", true}, Line{6, "6", false},
		Line{8, "8", false}, Line{9, "x", true})
}

func TestMatchesAroundTheEndOfABlock(t *testing.T) {
	for _, gap := range []int{2, 6, 10} {
		filler := (blockSize - gap) / 2
		wantLines(t, strings.Repeat("-\n", filler)+"match\nnext\nlast\n", "match", Query{Context: 1},
			Line{filler, "-", false}, Line{filler + 1, "match", true}, Line{filler + 2, "next", false})
	}
}

func TestALongLineIsCutAroundItsMatch(t *testing.T) {
	long := strings.Repeat("玩", blockSize/2)
	wantLines(t, long+"match"+long+"\nmatch", "match", Query{},
		Line{1, "…" + long[:99] + "match" + long[:195] + "…", true}, Line{2, "match", true})
}

func TestStoppingEarlyKeepsTheFirstFiles(t *testing.T) {
	content := map[string]string{}
	for i := range 100 {
		content[fmt.Sprintf("%02d", i)] = "x\nx\n"
	}
	var names []string
	for _, f := range grep(t, tree(t, content, ""), "x", Query{Limit: 6}) {
		names = append(names, filepath.Base(f.Path))
	}
	if want := []string{"00", "01", "02", "03"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

// BenchmarkGrep walks and searches all of the Unity project that CC4U_CORPUS names.
func BenchmarkGrep(b *testing.B) {
	root := corpustest.Dir(b)
	for _, c := range []struct{ name, expr string }{
		{"literal", "m_IsTrigger: 1"},
		{"folded", "(?i)boxcollider"},
		{"regexp", `m_Name: \w+Button$`},
		{"alternatives", "BoxCollider|Rigidbody|AudioSource"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				grep(b, root, c.expr, Query{Limit: 1 << 30})
			}
		})
	}
}
