package files

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func newGame(t *testing.T) *project {
	t.Helper()
	p := newProject(t, map[string]string{
		".env":                  "speed",
		"Assets/Art/Tank.FBX":   "speed\x00",
		"Assets/Player.cs":      "{\r\n\tint speed;\r\n}",
		"Assets/Player.cs.meta": "Speed",
		"Library/Cache/Ugui.cs": "speed",
		"ProjectSettings/Old":   playerInGBK,
		"README":                "",
	})
	p.Hides = func(abs string) bool { return filepath.Base(abs) == ".env" }
	return p
}

func TestGrep(t *testing.T) {
	p := newGame(t)
	const player = "Assets/Player.cs\n2:\tint speed;\n"
	for input, want := range map[string]string{
		`{"pattern": "speed"}`:                                             player,
		`{"pattern": "speed", "path": "Assets/Player.cs"}`:                 player,
		`{"pattern": "SPEED", "ignore_case": true, "glob": "!*.meta"}`:     player,
		`{"pattern": "[Ss]peed", "path": "Assets", "glob": "Assets/*.cs"}`: player,
		`{"pattern": ";$", "context": 1}`:                                  "Assets/Player.cs\n1-{\n2:\tint speed;\n3-}\n",
		`{"pattern": "peed", "files_only": true}`:                          "Assets/Player.cs\nAssets/Player.cs.meta\n",
		`{"pattern": "speed", "path": "Library"}`:                          "Library/Cache/Ugui.cs\n1:speed\n",
		`{"pattern": "玩家", "encoding": "gbk"}`:                             "ProjectSettings/Old\n1:玩家\n",
		`{"pattern": "speed", "path": ".env"}`:                             "No matches in 0 files.\n[" + skippedNote + "]",
	} {
		p.wantText("grep", input, want)
	}
	if text := p.run("grep", `{"pattern": "玩家"}`).Text; !strings.Contains(text, "1 file could not be decoded, such as ProjectSettings/Old") {
		t.Errorf("a missed GBK file gave %q", text)
	}
	p.wantError("grep", `{"pattern": "Update("}`, "RE2")
	p.wantError("grep", `{"pattern": "a\\nb"}`, "spans lines")
	p.wantError("grep", `{"pattern": "a", "path": "missing"}`, "does not exist")
}

func TestGlob(t *testing.T) {
	p := newGame(t)
	absolute := filepath.ToSlash(p.path("Assets/*.cs"))
	for input, want := range map[string]string{
		`{"pattern": "*.{cs,fbx}"}`:              "Assets/Art/Tank.FBX\nAssets/Player.cs\n",
		`{"pattern": "assets/ART/**/*.fbx"}`:     "Assets/Art/Tank.FBX\n",
		`{"pattern": "./*"}`:                     "README\n",
		`{"pattern": "Assets/*"}`:                "Assets/Player.cs\nAssets/Player.cs.meta\n",
		`{"pattern": "Art/*", "path": "Assets"}`: "Assets/Art/Tank.FBX\n",
		`{"pattern": "Library/**/*.cs"}`:         "Library/Cache/Ugui.cs\n",
		`{"pattern": "*.unity"}`:                 "No files match.\n[" + skippedNote + "]",
		fmt.Sprintf(`{"pattern": %q}`, absolute): "Assets/Player.cs\n",
	} {
		p.wantText("glob", input, want)
	}
	p.wantError("glob", `{"pattern": "[a"}`, "not a valid glob")
}

func TestSearchResultsAreBounded(t *testing.T) {
	p := newProject(t, map[string]string{"lines": strings.Repeat("x\n", 400), "wide": strings.Repeat(strings.Repeat("y", 999)+"\n", 200)})
	p.wantEnding("grep", `{"pattern": "x"}`, "300:x\n[cut after 300 lines; the rest starts at lines:301; narrow pattern, path or glob]")
	p.wantEnding("grep", `{"pattern": "y"}`, "the rest starts at wide:162; narrow pattern, path or glob]")
	for i := range maxGlobFiles {
		p.save(fmt.Sprint(i), "")
	}
	p.wantEnding("glob", `{"pattern": "*"}`, "[the first 300 of 302 files; narrow the pattern or path]")
}
