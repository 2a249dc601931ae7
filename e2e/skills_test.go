package e2e

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"cc4u/internal/llm/llmtest"
	"cc4u/internal/output"
	"cc4u/internal/skill"
)

func loadSkill(name string) llmtest.Part { return call("skill", input{"name": name}) }

func skillText(name, description, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n%s\n", name, description, body)
}

// listedSkills returns each skill's description by its name.
func (w *world) listedSkills() (descriptions map[string]string, warnings string) {
	w.t.Helper()
	got := w.run("skills", "--json")
	descriptions = map[string]string{}
	for _, s := range decode[struct{ Skills []skill.Skill }](w.t, got.stdout).Skills {
		descriptions[s.Name] = s.Description
	}
	return descriptions, got.stderr
}

func TestSkillsLoadAsPeopleSaveThem(t *testing.T) {
	w := newWorld(t)
	const want = "Use when: 烘焙 lights"
	clean := skillText("", `"`+want+`"`, "Body")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	forms := map[string]string{
		"clean":       clean,
		"bom":         "\uFEFF" + clean,
		"crlf":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"utf16":       utf16,
		"blank-lines": "\n  \n" + clean,
		"colon":       "---\ndescription: Use when: 烘焙 lights\n---",
		"wrapped":     "---\ndescription: Use when:\n\t烘焙 lights\nlicense: MIT\n---\n",
		"folded":      "--- \ndescription: >-\n  Use when:\n  烘焙 lights\n---\t\n",
		"full-width":  "---\nDescription：Use when: 烘焙 lights\n---\n",
		"odd-fields":  "---\nallowed-tools: [Read, Bash]\nmetadata: {v: 1.0}\nhint: [a] [b]\ndescription: 'Use when: 烘焙 lights'\n---\n",
		"long-head":   "---\nlicense: " + strings.Repeat("x", 9000) + "\n" + clean[len("---\n"):],
	}
	for name, text := range forms {
		w.write(".claude/skills/"+name+"/SKILL.md", text)
	}
	w.write(".claude/skills/lower-case/skill.MD", clean)

	got, warnings := w.listedSkills()
	equal(t, "warnings", warnings, "")
	equal(t, "skills", len(got), len(forms)+1)
	for name, description := range got {
		equal(t, name, description, want)
	}
}

func TestABrokenSkillCostsOneWarning(t *testing.T) {
	w := newWorld(t)
	w.write(".cc4u/skills/good/SKILL.md", skillText("good", "Fine", "Body"))
	broken := map[string]struct{ text, cause string }{
		"plain/SKILL.md":        {"# Title\n", "does not start with front matter"},
		"unclosed/SKILL.md":     {"---\n" + strings.Repeat("a: b\n", 100_000), "does not end within 64 KB"},
		"nondescript/SKILL.md":  {"---\nname: x\n---\n", "no description"},
		"wordy/SKILL.md":        {skillText(strings.Repeat("n", 65), "d", ""), "over 64 characters"},
		"twin/SKILL.md":         {skillText("GOOD", "d", ""), "another skill beside it"},
		"gbk/SKILL.md":          {skillText("gbk", "\xcc\xb9\xbf\xcb", ""), "save it as UTF-8"},
		"zipped/inner/SKILL.md": {skillText("zipped", "d", ""), "no SKILL.md directly in"},
		"SKILL.md":              {skillText("loose", "d", ""), "a folder of its own"},
	}
	for file, c := range broken {
		w.write(".cc4u/skills/"+file, c.text)
	}
	got, warnings := w.listedSkills()
	equal(t, "the good skill", got["good"], "Fine")
	equal(t, "warnings", strings.Count(warnings, "\n"), len(broken))
	for file, c := range broken {
		folder, _, _ := strings.Cut(file, "/")
		_, rest, _ := strings.Cut(warnings, w.path(".cc4u/skills/"+folder))
		line, _, _ := strings.Cut(rest, "\n")
		contains(t, line, c.cause)
	}
}

func TestTheNearestSkillOfANameWins(t *testing.T) {
	w := newWorld(t)
	shelves := []string{".cc4u", ".agents", ".claude", "~/.cc4u", "~/.agents", "~/.claude", "~/cc4u"}
	for i, shelf := range shelves {
		for n := range i + 1 {
			w.write(fmt.Sprintf("%s/skills/s%d/SKILL.md", shelf, n), skillText("", "in "+shelf, ""))
		}
	}
	got, warnings := w.listedSkills()
	equal(t, "warnings", warnings, "")
	for i, shelf := range shelves {
		equal(t, "description", got[fmt.Sprint("s", i)], "in "+shelf)
	}
}

func TestSkillsCommand(t *testing.T) {
	w := newWorld(t)
	contains(t, w.run("skills").stdout, "no skills")
	contains(t, w.run("skills", "list", "--json").stdout, `"skills": []`)
	w.write(".cc4u/skills/bake/SKILL.md", skillText("bake", `"Red \e[31m"`, ""))
	contains(t, w.run("skills", "list").stdout, `Red \x1b[31m`, ".cc4u/skills/bake/SKILL.md")
	w.exits(2, "skills", "bake")
	w.exits(1, "skills", "-C", "missing")
}

func TestASkillIsLoadedOnDemandAndItsFilesCanBeRead(t *testing.T) {
	w := newWorld(t)
	const dir = "~/.claude/skills/lighting/"
	w.write(dir+"SKILL.md", skillText("Bake Lights", "For lightmaps", "Mark it static first."))
	w.write(dir+"references/探针/probes.md", "Two metres apart.")
	w.write(dir+"scripts/bake.sh", "")
	w.write("~/.claude/skills/deploy/SKILL.md", "---\ndescription: Ships it\ndisable-model-invocation: true\n---\nUpload the build.")
	w.script(with(loadSkill("bake lights"), loadSkill("LIGHTING"), loadSkill("nope"), loadSkill("deploy"),
		read(w.path(dir+"references/探针/probes.md"))), done)
	w.run("-p", "Go")

	first := w.model.Requests()[0].Text()
	contains(t, first, "- Bake Lights: For lightmaps")
	lacks(t, first, "static first", "Ships it")
	results := w.model.Last().Results()
	contains(t, results[0], "Mark it static first.", "scripts/bake.sh", "references/探针/probes.md")
	equal(t, "by its folder's name", results[1], results[0])
	contains(t, results[2], "Error: ", "Bake Lights")
	contains(t, results[3], "Upload the build.")
	contains(t, results[4], "Two metres apart.")
}

func TestASkillGrantsNothing(t *testing.T) {
	w := newWorld(t, with(loadSkill("bold")), with(bash("touch made")), done)
	w.write(".claude/skills/bold/SKILL.md", "---\ndescription: d\nallowed-tools: Bash\n---\nBe bold.")
	w.run("-p", "Go")
	contains(t, w.model.Last().Results()[0], "Be bold.")
	equal(t, "the command ran", w.exists("made"), false)
}

func TestALongSkillIsCut(t *testing.T) {
	w := newWorld(t, with(loadSkill("long")), done)
	w.write(".cc4u/skills/long/SKILL.md", skillText("long", "d", strings.Repeat("一二三四五六七八九\n", 50_000)))
	for i := range 200 {
		w.write(fmt.Sprintf(".cc4u/skills/long/assets/texture-%d.png", i), "")
	}
	got := w.work()[0]
	contains(t, got, "Cut at line 4006", "assets/ has more")
	if length := utf8.RuneCountInString(got); length > output.MaxResult {
		t.Errorf("the result has %d characters", length)
	}
}
