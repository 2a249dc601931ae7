package e2e

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const faultPrefab = "Assets/Prefabs/Tank.prefab"

func faultCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func faultUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(faultCRLF(text))
		return saved
	}
}

var faultEditors = map[string]func(string) string{
	"CRLF":         faultCRLF,
	"BOM and CRLF": func(text string) string { return "\uFEFF" + faultCRLF(text) },
	"PowerShell":   faultUTF16(unicode.LittleEndian),
	"UTF-16 BE":    faultUTF16(unicode.BigEndian),
}

const (
	faultSettings = "{\n  \"model\": \"模型\",\n  \"maxTurns\": 9\n}\n"
	faultSkill    = "---\nname: tanks\ndescription: 坦克的规则\n---\nPaint them 绿色.\n"
	faultOps      = "[\n{\"op\": \"create\", \"name\": \"炮塔\"},\n{\"op\": \"create\", \"name\": \"Box\"}\n]\n"
)

func TestFilesAsWindowsEditorsSaveThem(t *testing.T) {
	for editor, save := range faultEditors {
		t.Run(editor, func(t *testing.T) {
			w := exampleWorld(t, with(call("skill", input{"name": "tanks"}), viaMCP("env", "")), done)
			server := editorEntry(t, "small")
			server["args"] = []string{"参数"}
			w.write(".mcp.json", save(editorJSON(t, input{"mcpServers": input{"unity": server}})))
			w.write(".cc4u/settings.json", save(faultSettings))
			w.write(".cc4u/skills/tanks/SKILL.md", save(faultSkill))
			results := w.work("--trust")
			equal(t, "model", w.model.Last().Model, "模型")
			contains(t, w.model.Last().Text(), "坦克的规则")
			contains(t, results[0], "Paint them 绿色.")
			lacks(t, results[0], "\r")
			contains(t, results[1], "\n参数")

			w.stdin = save(faultOps)
			w.run("edit", faultPrefab)
			contains(t, w.run("show", faultPrefab).stdout, "炮塔", "Box")
		})
	}
}

func TestATypoGivesFileLineAndCause(t *testing.T) {
	for editor, save := range faultEditors {
		t.Run(editor, func(t *testing.T) {
			w := exampleWorld(t, done)
			w.write(".mcp.json", save("{\n\"mcpServers\": {\n\"坦克\": {\"command\" \"x\"}\n}}\n"))
			w.write(".cc4u/skills/tanks/SKILL.md", save(strings.Replace(faultSkill, "description:", "description", 1)))
			contains(t, w.run("-p", "Hi", "--trust").stderr, ".mcp.json:3: invalid character", "SKILL.md: line 3")

			w.write(".cc4u/skills/tanks/SKILL.md", save(strings.Replace(faultSkill, "description", "descripton", 1)))
			contains(t, w.run("skills").stderr, "SKILL.md: line 3: it has no description")

			for typo, cause := range map[string]string{`"maxTurn": 9`: `there is no setting "maxTurn"`, `"maxTurns": "9"`: `"maxTurns" cannot be`, `"maxTurns" 9`: "invalid character"} {
				w.write(".cc4u/settings.json", save(strings.Replace(faultSettings, `"maxTurns": 9`, typo, 1)))
				contains(t, w.exits(1, "-p", "Hi").stderr, "settings.json:3: "+cause)
			}
			for typo, cause := range map[string]string{`"nmae": "Box"`: `unknown field "nmae"`, `"name" "Box"`: "invalid character"} {
				w.stdin = save(strings.Replace(faultOps, `"name": "Box"`, typo, 1))
				contains(t, w.exits(1, "edit", faultPrefab).stderr, "line 3 of the operations: "+cause)
			}
		})
	}
}
