package yaml

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

func object(fields string) string { return head + "--- !u!114 &1\nMonoBehaviour:\n" + fields }

// outline writes a tree on one line.
func outline(n Node) string {
	if n.Kind() == Scalar {
		return fmt.Sprintf("%q", n.Text())
	}
	var parts []string
	for child := range n.Children() {
		if n.Kind() == Mapping {
			parts = append(parts, child.Key()+"="+outline(child))
		} else {
			parts = append(parts, outline(child))
		}
	}
	return fmt.Sprintf(map[Kind]string{Mapping: "{%s}", Sequence: "[%s]"}[n.Kind()], strings.Join(parts, " "))
}

var samples = map[string]string{
	"  a: 01000000\n  b: 0000000000000000e000000000000000\n  c: On\n": `{a="01000000" b="0000000000000000e000000000000000" c="On"}`,
	"  a: \n  b:\n  c: x  \n": `{a="" b="" c="x"}`,
	"  a: {fileID: -1, guid: ab,\n    type: 3}\n  b: {}\n  c: []\n":    `{a={fileID="-1" guid="ab" type="3"} b={} c=[]}`,
	"  a:\n  - 1\n  -\n  - x: 1\n    y:\n    - - 2\n      - 3\n  b: 4": `{a=["1" "" {x="1" y=[["2" "3"]]}] b="4"}`,
	"  a:\n    data:\n      x: 1\n    data:\n      x: 2\n":             `{a={data={x="1"} data={x="2"}}}`,
	"  a:\n  - first:\n      : Any\n  - '': x\n":                       `{a=[{first={="Any"}} {="x"}]}`,
	"  <Name>k__BackingField: a:b # c\n  Exclude Win: 1\n":             `{<Name>k__BackingField="a:b # c" Exclude Win="1"}`,
	"  a: one\n    two\n\n    three\n  b: -1\n":                        `{a="one two\nthree" b="-1"}`,
	"  a: 'it''s\n    here: yes\n\n'\n  b: 1\n":                        `{a="it's here: yes\n" b="1"}`,
	`  a: "\u4F60\xE9\U0001F600\uD83D\uDE00\n\"\\"` + "\n":             `{a="你é😀😀\n\"\\"}`,
	"  a: \"one\\\n    \\ two\n    three\"\n":                          `{a="one two three"}`,
	"  a:\n  - 'x: y'\n  - {x: 'a, b', y: }\n":                         `{a=["x: y" {x="a, b" y=""}]}`,
	"  a: |\n    x: 1\n      y\n  b: 1\n":                              `{a="x: 1\n  y" b="1"}`,
}

func TestValues(t *testing.T) {
	for fields, want := range samples {
		clean := object(fields)
		for _, text := range []string{clean, bom + strings.ReplaceAll(clean, "\n", "\r\n"), "\n" + clean + "\n\n"} {
			file, err := Parse("a", text)
			if err != nil {
				t.Errorf("%q: %v", text, err)
				continue
			}
			if got := outline(file.Docs[0].Body); got != want {
				t.Errorf("%q:\n got %s\nwant %s", text, got, want)
			}
			accountForEveryByte(t, file)
		}
	}
}

func TestDocumentsAndPlaces(t *testing.T) {
	text := head + "--- !u!4 &-9223372036854775807 stripped\nTransform:\n  a: 1\n--- !u!1 &9007199254740993\nGameObject:\n" +
		"  list:\n  - {fileID: 0}\n  - inner: {fileID: 5, guid: 0000000000000000E000000000000000, type: 0}\n"
	file, err := Parse("a", text)
	if err != nil {
		t.Fatal(err)
	}
	first, second := file.Docs[0], file.Docs[1]
	at := strings.Index(text, "0000E")
	found, path := file.DocumentAt(at).Body.Locate(at)
	got := fmt.Sprintln(first.Class, first.ID, first.Stripped, second.Type(), second.ID, path, found.Line(), found.Ref().ID, found.Ref().IsBuiltin(), file.DocumentAt(3))
	if want := "4 -9223372036854775807 true GameObject 9007199254740993 list.Array.data[1].inner 10 5 true <nil>\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		object("  a: {x: 1\n  b: 2\n"):                             "a:5: a '{' is not closed",
		object("  a: {x: 1"):                                       "a:5: a '{' is never closed",
		object("  a: 'x\n--- !u!1 &2\nB:\n  b: 'y'\n"):             "a:5: a quote is never closed",
		object("  a: 'x' y\n"):                                     "a:5: there is text after",
		object("  a: 1\n    b: 2\n"):                               "a:6: a line is out of place",
		object("  a: 1\n b: 2\n"):                                  "a:6: a line is out of place",
		object("  a: 1\n  - 2\n"):                                  "a:6: a line is out of place",
		object("  a: 1\n\tb: 2\n"):                                 "a:6: a line starts with a tab",
		object("  a: 1\n  m_Nam"):                                  `a:6: expected "key: value"`,
		object("  a: 1\n--- !u!1 &99999999999999999999\n"):         "a:6: an object's header",
		object("  a: 1\n--- !u!1 &2\n"):                            "a:6: an object has no class name",
		object("<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> b"): "a:5: the file has an unresolved merge conflict",
		object("  a: " + strings.Repeat("[", 1_000_000)):           "a:5: values nest deeper",
		object("  a:\n  " + strings.Repeat("- ", 1000)):            "a:6: values nest deeper",
		"\x00\x00\x01":                                             "a: the file is binary",
		"version https://git-lfs.github.com/spec/v1\n":             "a: the file is a Git LFS pointer",
		"{\n}":          "a: the file is JSON",
		"\xff\xfe%\x00": "a: the file is UTF-16",
		"\r\n":          "a: the file is empty",
	} {
		if _, err := Parse("a", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.90q: got %v, want %s", text, err, want)
		}
	}
}

// accountForEveryByte requires that all outside keys and scalars is punctuation, a header or a comment.
func accountForEveryByte(t *testing.T, file *File) {
	t.Helper()
	pos := len(file.Text) - len(strings.TrimPrefix(file.Text, bom))
	skipTo := func(start, end uint32) {
		if int(start) < pos {
			t.Fatalf("%s:%d: nodes overlap", file.Name, file.Line(pos))
		}
		for line := range strings.Lines(file.Text[pos:start]) {
			if rest := strings.Trim(line, " \t\r\n-:,{}[]"); rest != "" && !strings.ContainsAny(rest[:1], "%#!") {
				t.Fatalf("%s:%d: %q belongs to no node", file.Name, file.Line(pos), line)
			}
		}
		pos = int(end)
	}
	var nodes []node
	if len(file.Docs) > 0 {
		nodes = file.Docs[0].Body.in.nodes
	}
	for _, n := range nodes {
		skipTo(n.keyStart, n.keyEnd)
		if n.kind == Scalar {
			skipTo(n.start, n.end)
		}
	}
	skipTo(uint32(len(file.Text)), 0)
}

func FuzzParse(f *testing.F) {
	for fields := range samples {
		f.Add(fields)
	}
	f.Fuzz(func(t *testing.T, fields string) {
		asset, assetErr := Parse("a", object(fields))
		meta, metaErr := ParseMeta("a.meta", "guid: 1\nx:\n"+fields)
		for file, err := range map[*File]error{asset: assetErr, meta: metaErr} {
			if problem, ok := errors.AsType[*Error](err); err != nil && (!ok || problem.Cause == "") {
				t.Fatalf("an error with no cause: %v", err)
			}
			if err == nil {
				accountForEveryByte(t, file)
				for _, doc := range file.Docs {
					outline(doc.Body)
					doc.Body.Locate(doc.Span.End / 2)
				}
			}
		}
	})
}

// corpus returns the text of each file for which keep says so.
func corpus(t testing.TB, keep func(path, text string) bool) map[string]string {
	root := os.Getenv("CC4U_CORPUS")
	if root == "" {
		t.Skip("CC4U_CORPUS is not set")
	}
	texts := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if keep(path, string(data)) {
			texts[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func isAsset(_, text string) bool { return strings.HasPrefix(strings.TrimPrefix(text, bom), "%YAML") }

func TestCorpus(t *testing.T) {
	for _, kind := range []struct {
		keep  func(path, text string) bool
		parse func(name, text string) (*File, error)
	}{
		{isAsset, Parse},
		{func(path, _ string) bool { return strings.HasSuffix(path, ".meta") }, ParseMeta},
	} {
		texts := corpus(t, kind.keep)
		for path, text := range texts {
			if file, err := kind.parse(path, text); err != nil {
				t.Error(err)
			} else {
				accountForEveryByte(t, file)
			}
		}
		if t.Logf("%d files", len(texts)); len(texts) == 0 {
			t.Error("the corpus is empty")
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	texts, size := corpus(b, isAsset), 0
	for _, text := range texts {
		size += len(text)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for path, text := range texts {
			if _, err := Parse(path, text); err != nil {
				b.Fatal(err)
			}
		}
	}
}
