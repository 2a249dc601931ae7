package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func id(digit string) string       { return strings.Repeat(digit, 32) }
func metaText(digit string) string { return "fileFormatVersion: 2\nguid: " + id(digit) + "\n" }

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func scan(t *testing.T, root string) *Snapshot {
	t.Helper()
	s, err := (&Project{Root: root}).Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// listed writes each entry as path=first digit of its GUID.
func listed(s *Snapshot) (lines []string) {
	for _, e := range s.Entries() {
		lines = append(lines, e.Path+"="+e.GUID[:min(1, len(e.GUID))])
	}
	return lines
}

func TestFind(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"one/.git": "", "one/src/Game/Assets/A/a": "", "one/src/Game/ProjectSettings/ProjectVersion.txt": "\uFEFFm_EditorVersion: 6000.0.1f1\r\n",
		"two/.git": "", "two/A/Assets/a": "", "two/A/ProjectSettings/a": "", "two/B/Assets/a": "", "two/B/ProjectSettings/a": "",
	})
	for _, from := range []string{"one", "one/src/Game/Assets/A"} {
		p, err := Find(filepath.Join(dir, from))
		if err != nil {
			t.Fatal(err)
		}
		same(t, "version", p.Version(), "6000.0.1f1")
	}
	if _, err := Find(filepath.Join(dir, "two")); err == nil || !strings.HasSuffix(err.Error(), "A, B") {
		t.Errorf("with two projects: %v", err)
	}
	if _, err := Find(dir); !errors.Is(err, ErrNotFound) {
		t.Errorf("outside a repository: %v", err)
	}
}

func TestScanPairsAssetsWithMetaFiles(t *testing.T) {
	s := scan(t, folderOf(t, map[string]string{
		"Assets/a": "", "Assets/a.meta": "\uFEFF\r\nguid: " + id("A") + " \r\n",
		"Assets/B.PNG": "", "Assets/b.png.meta": metaText("a"),
		"Assets/bare": "", "Assets/torn": "", "Assets/torn.meta": "guid: 12",
		"Assets/Empty.meta": metaText("1") + "folderAsset: yes\n", "Assets/.hidden": "", "Assets/Samples~/x": "",
		"Assets/china": "", "Assets/china.meta": "guid: " + strings.Repeat("Zz", 27) + "Q=\n",
	}))
	same(t, "entries", listed(s), []string{"Assets/B.PNG=a", "Assets/a=a", "Assets/bare=", "Assets/china=", "Assets/torn="})
	same(t, "orphans", s.Orphans(), []Orphan{{"Assets/Empty.meta", id("1"), true}})
	same(t, "duplicates", s.DuplicateGUIDs(), []Duplicate{{id("a"), []string{"Assets/B.PNG", "Assets/a"}}})
	same(t, "encoded", s.HasEncodedGUIDs(), true)
}

func TestScanShowsPackagesUnderTheirNames(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"Game/Packages/manifest.json": "\uFEFF" + `{"dependencies": {
			"near": "file:../../Shared", "cached": "2.0.0", "gone": "1.0.0", "com.unity.modules.ui": "1.0.0"}}`,
		"Game/Packages/Folder/package.json": `{"name": "inner"}`, "Game/Packages/Folder/package.json.meta": metaText("1"),
		"Shared/package.json": "{}", "Shared/package.json.meta": metaText("2"),
		"Game/Library/PackageCache/cached@2.0.0/x": "two", "Game/Library/PackageCache/cached@2.0.0/x.meta": metaText("3"),
		"Game/Library/PackageCache/cached@3.0.0/x": "three", "Game/Library/PackageCache/inner@1.0.0/x": "",
	})
	s := scan(t, filepath.Join(dir, "Game"))
	same(t, "entries", listed(s), []string{"Packages/cached/x=3", "Packages/inner/package.json=1", "Packages/near/package.json=2"})
	same(t, "missing", s.MissingPackages(), []string{"gone"})
	path, _ := s.PathOf(id("3"))
	data, _ := s.ReadFile(path)
	same(t, "the cached file", string(data), "two")
}

func TestScanFollowsLinksOnce(t *testing.T) {
	dir := folderOf(t, map[string]string{"Game/Assets/a": "", "Shared/b": "", "Shared/b.meta": metaText("b")})
	for link, target := range map[string]string{"Game/Assets/Link": "Shared", "Game/Assets/Up": "Game", "Shared/Back": "Game/Assets", "Shared/Self": "Shared"} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	same(t, "entries", listed(scan(t, filepath.Join(dir, "Game"))),
		[]string{"Assets/Link=", "Assets/Link/Back=", "Assets/Link/Self=", "Assets/Link/b=b", "Assets/Up=", "Assets/a="})
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	before := scan(t, folderOf(t, map[string]string{"Assets/Old/a": "a", "Assets/Old/a.meta": metaText("a"), "Assets/b": "", "Assets/b.meta": metaText("b")}))
	const asset = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
	after := before.With(map[string][]byte{
		"Assets/Old/a": nil, "Assets/Old/a.meta": nil, "Assets/b.meta": []byte(metaText("c")), "Assets/New/d": []byte(asset), "README.md": {},
	})
	same(t, "before", listed(before), []string{"Assets/Old=", "Assets/Old/a=a", "Assets/b=b"})
	same(t, "after", listed(after), []string{"Assets/New=", "Assets/New/d=", "Assets/b=c"})
	if _, err := after.ReadFile("Assets/Old/a"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a removed file: %v", err)
	}
	var visited string
	same(t, "error", after.EachText(t.Context(), func(path string, _ []byte) { visited += path }), nil)
	same(t, "texts", visited, "Assets/New/d")
}

func TestEachTextReadsWholeFiles(t *testing.T) {
	for _, size := range []int{512, headSize - 1, headSize, headSize + 1, 5 * headSize} {
		text := ("--- !u!1 &1\n" + strings.Repeat("0123456789", size))[:size]
		var got string
		err := scan(t, folderOf(t, map[string]string{"Assets/a.custom": text})).EachText(t.Context(), func(_ string, data []byte) { got = string(data) })
		if err != nil || got != text {
			t.Errorf("read %d of %d bytes: %v", len(got), size, err)
		}
	}
}
