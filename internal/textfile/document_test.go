package textfile

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"
)

// TestMain fixes the seed, so that a failure repeats. The flag -rapid.seed overrides it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func named(t rapid.TB, name string) Encoding {
	t.Helper()
	e, err := Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func parse(t rapid.TB, raw, encoding string) *Document {
	t.Helper()
	d, err := Parse([]byte(raw), Hints{Named: named(t, encoding)})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

const playerInGBK = "\xcd\xe6\xbc\xd2" // 玩家

func TestReplace(t *testing.T) {
	for _, c := range []struct{ name, raw, encoding, old, new, want string }{
		{"BOM and CRLF", "\uFEFFa\r\n\tb", "", "a\n\tb", "a\nx\n\tb", "\uFEFFa\r\nx\r\n\tb"},
		{"CRLF in the input", "a\nb\n", "", "a\r\nb", "x\r\ny", "x\ny\n"},
		{"context keeps mixed endings", "a\r\nb\nc\r\nd\n", "", "a\nb\nc\nd", "A\nb\nc\nD", "A\r\nb\nc\r\nD\n"},
		{"after the last line", "a\r\nb", "", "b", "b\nc", "a\r\nb\r\nc"},
		{"UTF-16", "\xff\xfea\x00\r\x00\n\x00", "", "a", "玩\n", "\xff\xfe\xa9\x73\r\x00\n\x00\r\x00\n\x00"},
		{"a BOM beats the name", "\uFEFFa", "gbk", "a", "玩", "\uFEFF玩"},
		{"named GBK", "// " + playerInGBK, "GB2312", "家", "家玩家", "// " + playerInGBK + playerInGBK},
		{"ASCII in unnamed GBK", playerInGBK + "\nx = 1", "", "x = 1", "x = 2", playerInGBK + "\nx = 2"},
		{"ASCII next to unnamed GBK", playerInGBK + "HP", "", "HP", "MP", playerInGBK + "MP"},
		{"placeholders as context", "a // caf\xe9\n", "", "a // caf\uFFFD", "b // caf\uFFFD", "b // caf\xe9\n"},
		{"a BOM and a stray byte", "\uFEFF\xff a", "", "a", "玩", "\uFEFF\xff 玩"},
		{"a real placeholder", "a\uFFFDb", "", "a\uFFFDb", "x\uFFFDy", "x\uFFFDy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			change, err := parse(t, c.raw, c.encoding).Replace(c.old, c.new, false)
			if err != nil || string(change.Data) != c.want {
				t.Errorf("got %q, %v; want %q", change.Data, err, c.want)
			}
		})
	}
}

func TestReplaceRefuses(t *testing.T) {
	for _, c := range []struct{ name, raw, encoding, old, new, want string }{
		{"empty", "a", "", "", "b", "old is empty"},
		{"no change", "a\n", "", "a\n", "a\r\n", "the same"},
		{"two matches", "a\nb\na", "", "a", "b", "2 times (lines 1, 3)"},
		{"overlapping matches", "aaa", "", "aa", "b", "2 times"},
		{"many matches", strings.Repeat("a", 99), "", "a", "b", "more than 10 times"},
		{"near miss", "using X;\n\tint speed = 1;\n\tJump();\n}\n", "", "  int sped = 1;\n  Jump();", "", "line 2:\n\tint speed = 1;\n\tJump();"},
		{"far miss", "using X;\n", "", "Destroy(gameObject)", "", "nor anything like it"},
		{"lone CR", "a\rb\r", "", "a\nb", "", "lone CR"},
		{"non-ASCII old", playerInGBK, "", "玩家", "x", "pass encoding"},
		{"non-ASCII new", playerInGBK + " a", "", "a", "玩", "pass encoding"},
		{"wrong encoding", "\xff\xff a", "gbk", "a", "玩", "not valid gbk"},
		{"not representable", "a", "gbk", "a", "玩😀!", `can't represent "😀"`},
		{"Shift-JIS trail byte", "\x95\x5c", "", `\`, "/", "in half"},
		{"GBK trail byte starts the match", "\xab\x68p", "", "hp", "hq", "in half"},
		{"GB18030 digit", "\x81\x30\x81\x37", "", "7", "x", "in half"},
		{"named trail byte", "\x95\x5c", "shift_jis", `\`, "/", "not found"},
		{"GBK named UTF-8", playerInGBK + " a", "utf-8", "a", "玩", "not valid UTF-8"},
		{"placeholder written back", "\uFEFFa\xffb", "", "a\uFFFDb", "x\uFFFDy", "would be lost"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := parse(t, c.raw, c.encoding).Replace(c.old, c.new, false)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error = %v, want %q in it", err, c.want)
			}
		})
	}
}

func TestReplaceAllIsBounded(t *testing.T) {
	change, err := parse(t, strings.Repeat("a\n", maxMatches), "").Replace("a", "b", true)
	if err != nil || string(change.Data) != strings.Repeat("b\n", maxMatches) || !strings.HasSuffix(change.Diff("f"), "not shown]\n") {
		t.Errorf("at the limit: %d places, %v", change.Places, err)
	}
	if _, err := parse(t, strings.Repeat("a", maxMatches+1), "").Replace("a", "b", true); err == nil {
		t.Error("past the limit, there was no error")
	}
}

func TestAHugeDiffIsCutAtALine(t *testing.T) {
	change, err := Create(strings.Repeat("玩家\n", maxDiffBytes), Encoding{})
	diff := change.Diff("f")
	if err != nil || len(diff) > maxDiffBytes+100 || !strings.HasSuffix(diff, "+玩家\n[the rest of the diff is not shown]\n") {
		t.Errorf("the diff has %d bytes, %v", len(diff), err)
	}
}

func TestRewriteKeepsTheBytesOfUnchangedLines(t *testing.T) {
	d := parse(t, "a\r\n// "+playerInGBK+"\nb\r\n", "")
	change, err := d.Rewrite("x\n" + strings.Replace(d.Text(), "b", "y\nz", 1))
	if want := "x\r\na\r\n// " + playerInGBK + "\ny\r\nz\r\n"; err != nil || string(change.Data) != want {
		t.Errorf("got %q, %v; want %q", change.Data, err, want)
	}
}

func TestUndecodableBytesCannotBeMoved(t *testing.T) {
	for raw, encoding := range map[string]string{
		"\xff\na\nb\n":       "utf-8",
		"\uFEFF\xff\na\nb\n": "",
		"\xff\xfe\x00\xdc\n\x00a\x00\n\x00b\x00\n\x00": "",
	} {
		if change, err := parse(t, raw, encoding).Rewrite("a\nb\n\uFFFD\n"); err == nil {
			t.Errorf("%q became %q", raw, change.Data)
		}
	}
}

func TestNamingUTF8KeepsTheNote(t *testing.T) {
	for _, hints := range []Hints{{Named: named(t, "utf-8")}, {Fallback: named(t, "utf-8")}} {
		format, err := FormatOf([]byte(playerInGBK), hints)
		if note := format.Note([]byte(playerInGBK)); err != nil || !strings.Contains(note, "not valid UTF-8") {
			t.Errorf("%+v: note %q, %v", hints, note, err)
		}
	}
}

func TestTheFallbackIsOnlyForInvalidUTF8(t *testing.T) {
	for _, raw := range []string{"玩家", playerInGBK} {
		if d, err := Parse([]byte(raw), Hints{Fallback: named(t, "gbk")}); err != nil || d.Text() != "玩家" {
			t.Errorf("%q is not read as 玩家: %v", raw, err)
		}
	}
}

func TestBinary(t *testing.T) {
	for _, raw := range []string{"a\x00b\x00", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		if _, err := Parse([]byte(raw), Hints{}); !errors.Is(err, ErrBinary) {
			t.Errorf("%q: %v, want ErrBinary", raw, err)
		}
	}
}

func TestLookupRefuses(t *testing.T) {
	for _, name := range []string{"ansi", "iso-2022-jp", "hz-gb-2312"} {
		if _, err := Lookup(name); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestString(t *testing.T) {
	for _, raw := range []string{"玩", "\uFEFF玩", "\xff\xfe\xa9\x73", "\xfe\xff\x73\xa9"} {
		if got := String([]byte(raw)); got != "玩" {
			t.Errorf("String(%q) = %q", raw, got)
		}
	}
}

// sample describes a kind of file: its characters, and bytes that it can't decode.
type sample struct{ encoding, bom, letters, junk string }

var samples = []sample{
	{"utf-8", "", "玩é😀", ""},
	{"utf-8", "\uFEFF", "玩é😀", "\xf0\x90\x80 "},
	{"utf-16le", "\xff\xfe", "玩😀\u0a0d", "\x00\xd8 \x00"},
	{"utf-16be", "\xfe\xff", "玩😀\u0d0a", ""},
	{"gbk", "", "玩家玥", ""},
	{"gb18030", "", "玩😀", ""},
	{"big5", "", "功能", ""},
	{"shift_jis", "", "表ｱソ", ""},
	{"euc-kr", "", "한똠", ""},
	{"windows-1252", "", "é€", ""},
}

func (s sample) text(extra ...string) *rapid.Generator[string] {
	pieces := slices.Concat(strings.Split(s.letters+"h0\\ \t\n", ""), extra)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(p []string) string { return strings.Join(p, "") })
}

func (s sample) encode(t *rapid.T, text string) string {
	data, err := named(t, s.encoding).encode(text)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryByteOutsideAnEditSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(samples).Draw(t, "sample")
		before := s.bom + s.junk + s.encode(t, s.text("\r\n", "\r").Draw(t, "before"))
		after := s.encode(t, s.text("\r\n", "\r").Draw(t, "after")) + s.junk
		old := "<" + s.text("\r\n").Draw(t, "old") + ">"
		replacement := "(" + s.text().Draw(t, "new") + ")"

		d := parse(t, before+s.encode(t, old)+after, s.encoding)
		change, err := d.Replace(toLF(old), replacement, false)
		if err != nil {
			t.Fatal(err)
		}
		middle, keptBefore := bytes.CutPrefix(change.Data, []byte(before))
		middle, keptAfter := bytes.CutSuffix(middle, []byte(after))
		if !keptBefore || !keptAfter || toLF(named(t, s.encoding).decode(middle)) != replacement {
			t.Fatalf("%q became %q", d.raw, change.Data)
		}
		patched, err := udiff.Apply(d.Text(), change.edits)
		if want := parse(t, string(change.Data), s.encoding).Text(); err != nil || patched != want || change.Diff("a") == "" {
			t.Fatalf("the diff gives %q, %v; want %q", patched, err, want)
		}
	})
}

func TestAnUnnamedEncodingIsEditedRightOrNotAtAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(samples[4:]).Draw(t, "sample")
		text := s.text().Draw(t, "text")
		old := rapid.SampledFrom([]string{"h", `\`, "0", "h0", "c", " ", "\n"}).Draw(t, "old")
		d := parse(t, s.encode(t, text), "")
		if d.misfit == "" {
			return // by chance valid UTF-8
		}
		change, err := d.Replace(old, "X", true)
		if err != nil && strings.TrimSpace(old) == "" && strings.Contains(text, old) {
			t.Fatalf("white space is never part of a character: %v", err)
		}
		if want := s.encode(t, strings.ReplaceAll(text, old, "X")); err == nil && string(change.Data) != want {
			t.Fatalf("%q became %q, want %q", d.raw, change.Data, want)
		}
	})
}
