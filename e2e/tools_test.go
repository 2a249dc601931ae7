package e2e

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEditKeepsEveryOtherByte(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"BOM and CRLF": {"\uFEFF// 玩家\r\n\ta = 1;\r\nend", "\uFEFF// 玩家\r\n\ta = 2;\r\nb\r\nend"},
		"GBK":          {"// \xcd\xe6\xbc\xd2\na = 1;\n", "// \xcd\xe6\xbc\xd2\na = 2;\nb\n"},
		"UTF-16":       {"\xff\xfea\x00 \x00=\x00 \x001\x00;\x00\r\x00\n\x00", "\xff\xfea\x00 \x00=\x00 \x002\x00;\x00\r\x00\n\x00b\x00\r\x00\n\x00"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(read("Player.cs")), with(edit("Player.cs", "a = 1;", "a = 2;\nb")), done)
			w.write("Player.cs", c.before)
			contains(t, w.work()[0], "a = 1;")
			equal(t, "Player.cs", w.read("Player.cs"), c.after)
		})
	}
}

func TestEncodingSettingLetsChineseIntoAGBKFile(t *testing.T) {
	w := newWorld(t, with(read("a.cs"), edit("a.cs", "玩家", "敌人")), done)
	w.write("a.cs", "// \xcd\xe6\xbc\xd2\n")
	w.write(".cc4u/settings.json", `{"encoding": "GBK"}`)
	contains(t, w.work()[0], "玩家")
	equal(t, "a.cs", w.read("a.cs"), "// \xb5\xd0\xc8\xcb\n")
}

func TestAChangeBetweenRunsIsNotOverwritten(t *testing.T) {
	w := newWorld(t, with(read("a.txt"), read("b.txt")), done, with(write("a.txt", "model"), write("b.txt", "model")), done)
	w.write("a.txt", "first")
	w.write("b.txt", "first")
	w.work()
	w.write("a.txt", "user")
	contains(t, w.work("-c")[2], "Error: ", "changed")
	equal(t, "files", w.read("a.txt")+" "+w.read("b.txt"), "user model")
}

func TestFileToolsStayInsideTheWorkspace(t *testing.T) {
	w := newWorld(t)
	sibling := w.dir + "-secrets"
	w.write(sibling+"/key", "hidden")
	w.write("~/shared/lib", "added")
	w.write("a.txt", "inside")
	w.script(with(read(w.path("a.txt")), read(w.path("~/shared/lib")), read(sibling+"/key"), write("../out", "x")), done)

	results := w.work("--add-dir", w.path("~/shared"))
	contains(t, results[0], "inside")
	contains(t, results[1], "added")
	contains(t, results[2], "Error: ", "outside the workspace")
	equal(t, "a file was written outside", w.exists("../out"), false)
}

func TestSearchSkipsIgnoredAndGeneratedFiles(t *testing.T) {
	w := newWorld(t, with(call("grep", input{"pattern": "needle"}), call("glob", input{"pattern": "**/*.cs"})), done)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n")
	w.write(".gitignore", "Build/\r\n")
	for _, name := range []string{"Assets/Library/Kept.cs", "Library/Generated.cs", "Build/Ignored.cs"} {
		w.write(name, "needle\n")
	}
	for _, result := range w.work() {
		contains(t, result, "Assets/Library/Kept.cs")
		lacks(t, result, "Generated.cs", "Ignored.cs")
	}
}

func TestImageArrivesScaled(t *testing.T) {
	w := newWorld(t, with(read("wide.png")), done, done)
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 3136, 200))))
	w.write("wide.png", file.String())
	w.work()

	sent, err := png.DecodeConfig(bytes.NewReader(w.model.Last().Blocks("tool_result")[0].Content[1].Source.Data))
	must(t, err)
	equal(t, "size", [2]int{sent.Width, sent.Height}, [2]int{1568, 100})
	contains(t, w.work("-c", "--model", "deepseek-v4-pro")[0], "cannot see")
}

func TestLongOutputKeepsHeadAndTailAndCanBePaged(t *testing.T) {
	w := newWorld(t)
	saved := regexp.MustCompile(regexp.QuoteMeta(w.home) + `\S*\w`)
	w.model.SetScript(func(r *request) reply {
		return []reply{
			with(bash("seq 1 100000")),
			with(call("read", input{"path": saved.FindString(r.LastText()), "offset": 50000, "limit": 1})),
			done,
		}[r.Number]
	})
	results := w.work()
	if size := utf8.RuneCountInString(results[0]); size > 50_000 || !strings.HasPrefix(results[0], "1\n2\n") {
		t.Errorf("the result has %d characters, and starts %.20q", size, results[0])
	}
	contains(t, results[0], "99999\n100000")
	contains(t, results[1], "50000\n")
}
